"""Verifying a boosting model from the definition, stage by stage.

Comparing two models' predictions fails as soon as one tie falls differently. So the audit never
fits a rival. It follows the model's own trees, and asks of each choice whether the definition
allows it. Its arithmetic is its own: it takes only data types from `method/`.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .claim import Claim
from .precision import FLOAT32
from .readers import read_claim
from .stages import judge
from .verdict import Audit, Departure, cannot_judge

__all__ = ["Audit", "Departure", "audit"]

NEAR_MISS = (
    "That is within float32's rounding. If the program computes in float32, add"
    ' "precision": "float32" to the run.'
)


def audit(
    model: Any,
    X: Any = None,
    y: Any = None,
    sample_weight: Any = None,
    *,
    settings: Mapping[str, Any] | None = None,
    **fit_arguments: Any,
) -> Audit:
    """Check the start value, the bags, every split, every stop, every leaf and the scores.

    A model that cannot be judged raises `InputError`. It never passes by default.

    Args:
        model: A fitted model of ours, XGBoost's, LightGBM's or scikit-learn's; the path of an
            XGBoost or LightGBM model file; or a run in the JSON form, which carries its own data.
        X: The features that it was fitted to.
        y: The targets.
        sample_weight: The weights, if it had any.
        settings: For XGBoost, which saves few of them: its settings, under its own names.
        fit_arguments: Whatever else our `fit` was given, such as `exposure`. XGBoost's
            `base_margin` and LightGBM's `init_score` are passed as `offset`.

    Examples:
        >>> from reference_sgb import GradientBoostingRegressor
        >>> X, y = [[1], [2], [3], [4]], [1, 3, 7, 9]
        >>> model = GradientBoostingRegressor(n_estimators=1, max_depth=1).fit(X, y)
        >>> audit(model, X, y).ok
        True
        >>> print(audit(model, X, [1, 2, 8, 9]).departure)
        stage 1, root: found the saved gain 36; expected 49
    """
    given = {"X": X, "y": y, "sample_weight": sample_weight, **fit_arguments}
    try:
        claim = read_claim(model, {k: v for k, v in given.items() if v is not None}, settings or {})
        verdict = judge(claim)
        return replace(verdict, hint=NEAR_MISS) if _is_near_miss(claim, verdict) else verdict
    except OverflowError:
        raise cannot_judge("a model whose scores overflow") from None


def _is_near_miss(claim: Claim, verdict: Audit) -> bool:
    """Whether a run that stated no precision would get further if it stated float32."""
    if not verdict.departure or not claim.precision_is_assumed:
        return False
    stages = max(verdict.departure.stage, 1)
    conventions = replace(claim.conventions, precision=FLOAT32)
    again = judge(replace(claim, conventions=conventions, trees=claim.trees[:stages])).departure
    return again is None or again[:2] != verdict.departure[:2]

"""Verifying a boosting model from the definition, stage by stage.

Comparing two models' predictions fails as soon as one tie falls differently. So the audit
never fits a rival. It follows the model's own trees, and asks of each choice whether the
definition allows it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import InputError
from ..estimators.base import GradientBoosting
from ..method.sample import Sample, Vector, weighted_mean
from ..method.tree import add_tree
from .audit_tree import ROUNDING, TOLERANCE, Counts, TreeAudit, same_step
from .claims import Claim
from .claims_from_models import cannot_judge, from_ours, from_sklearn
from .run_json import from_json

SKLEARN_MODELS = "GradientBoostingRegressor", "GradientBoostingClassifier"


class Departure(NamedTuple):
    """The first place where a model leaves the definition. Stage 0 is the start value."""

    stage: int
    node: str
    found: str
    expected: str

    def __str__(self) -> str:
        return f"stage {self.stage}, {self.node}: found {self.found}; expected {self.expected}"


@dataclass(frozen=True)
class Audit:
    """The verdict.

    Attributes:
        departure: The first departure, or None.
        splits: The number of splits checked.
        ties: How many of them had a rival with the same gain.
        leaves: The number of leaves checked.
        closest: The narrowest margin by which a choice won, as a share of its gain.
    """

    departure: Departure | None
    splits: int
    ties: int
    leaves: int
    closest: float = field(repr=False)

    @property
    def ok(self) -> bool:
        """Whether everything is as the definition says."""
        return self.departure is None

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        checked = f"splits checked: {self.splits:,} ({self.ties:,} tied); leaves: {self.leaves:,}"
        return f"ok; {checked}" if self.ok else f"FAILED at {self.departure}"


def audit(
    model: Any, X: Any = None, y: Any = None, sample_weight: Any = None, **fit_arguments: Any
) -> Audit:
    """Check the start value, every split, every stop, every leaf and the final scores.

    A model that cannot be judged raises `InputError`. It never passes by default.

    Args:
        model: One of our fitted models; scikit-learn's, for squared error or two-class log loss;
            or a run in the JSON form, parsed, which carries its own data.
        X: The features that it was fitted to.
        y: The targets.
        sample_weight: The weights, if it had any.
        fit_arguments: For our models, whatever else `fit` was given, such as `exposure`.
    """
    given = {"X": X, "y": y, "sample_weight": sample_weight, **fit_arguments}
    if isinstance(model, dict):
        if any(value is not None for value in given.values()):
            raise InputError("a run carries its own data; pass nothing else", "X")
        claim = from_json(model)
    elif isinstance(model, GradientBoosting):
        claim = from_ours(model, given)
    elif any(
        k.__module__.startswith("sklearn.") and k.__name__ in SKLEARN_MODELS
        for k in type(model).__mro__
    ):
        claim = from_sklearn(model, given)
    else:
        raise cannot_judge(f"a {type(model).__name__}; write it in the JSON form")
    counts = Counts()
    try:
        departure = next(_departures(claim, counts), None)
    except OverflowError:
        raise cannot_judge("a model whose scores overflow") from None
    return Audit(departure, counts.splits, counts.ties, counts.leaves, counts.closest)


def _departures(claim: Claim, counts: Counts) -> Iterator[Departure]:
    problem, rate = claim.problem, claim.problem.rate
    data, many = problem.training, problem.training.n_outputs > 1
    shift = weighted_mean(claim.starts, None) - weighted_mean(problem.starts, None) if many else 0
    for found, expected in zip(claim.starts, problem.starts):
        # Adding one number to every class's score changes no probability.
        if not _start_is_right(found - shift, expected, claim):
            yield Departure(0, "the start", f"{found:.12g}", f"{expected:.12g}")

    samples = data.samples(claim.starts)
    scores: list[Vector] = [[start] * len(data.y) for start in claim.starts]
    first_square = _mean_square_gradient(
        claim, problem.loss.for_output(samples, 0) if many else samples[0]
    )
    for number, (bag, trees) in enumerate(zip(claim.bags, claim.trees), start=1):
        for k, tree in enumerate(trees):
            sample = problem.loss.for_output(samples, k) if many else samples[0]
            for path, found_text, expected_text in TreeAudit(
                problem, sample, bag, rate, first_square, counts
            ).faults(tree):
                node = " → ".join(["root", *("left" if turn == "L" else "right" for turn in path)])
                yield Departure(
                    number, f"class {k}, {node}" if many else node, found_text, expected_text
                )
        samples = [
            s._replace(scores=add_tree(s.scores, t, rate, data.columns))
            for s, t in zip(samples, trees)
        ]
        scores = [add_tree(F, tree, rate, data.columns) for F, tree in zip(scores, trees)]
        for theirs, ours in zip(claim.scores.get(number, ()), scores):
            allowed = TOLERANCE * (max(ours) - min(ours)) + ROUNDING * max(map(abs, ours))
            for row, found, expected in zip(data.rows, theirs, ours):
                if not abs(found - expected) <= allowed:
                    expectation = f"{expected:.12g}, the start plus its shrunken leaves"
                    yield Departure(number, f"row {row}", f"the score {found:.12g}", expectation)


def _start_is_right(found: float, expected: float, claim: Claim) -> bool:
    problem = claim.problem
    if problem.settings.init is not None:
        return abs(found - expected) <= ROUNDING * abs(expected)
    # Judge it as a step from the right value, so that a large common level buys no slack.
    return same_step(found - expected, 0, problem.loss, problem.training.samples([expected])[0])


def _mean_square_gradient(claim: Claim, sample: Sample) -> float:
    loss = claim.problem.loss.adapted_to(sample, claim.bags[0])
    return weighted_mean(
        [g * g for g in loss.negative_gradients(sample.y, sample.scores)], sample.weights
    )

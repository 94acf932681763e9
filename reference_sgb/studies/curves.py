"""Error against the number of stages."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from ..estimators.base import GradientBoosting
from ..inputs.dataset import Dataset
from .evaluation import Evaluation, rows_to_judge
from .folds import Fold, folds_of

Metric = Callable[[Any, Any, Any], float]


def error_by_stage(
    model: Any,
    X: Any,
    y: Any,
    metric: Metric | None = None,
    sample_weight: Any = None,
    exposure: Any = None,
    offset: Any = None,
) -> list[float]:
    """A fitted model's error on these rows after each stage.

    `metric(y, predicted, sample_weight)` is, for example, `mae`. By default it is the model's
    own mean loss, in the units of `train_score_`.
    """
    fitted = model.fitted_
    if metric is None:
        data = rows_to_judge(fitted, X, y, sample_weight, exposure, offset)
        return Evaluation(fitted, data).by_stage()
    fitted.check_known_parts(exposure, offset)
    staged = model.staged_predict(X, *[exposure] * fitted.uses_exposure, offset=offset)
    return [metric(y, predicted, sample_weight) for predicted in staged]


def fold_curve(
    model: GradientBoosting, data: Dataset, fold: Fold, metric: Metric | None
) -> list[float]:
    """Fit every stage on a fold's training rows, and measure each on its validation rows."""
    training, held = map(data.only, fold)
    model = model.unfitted(n_iter_no_change=None).fit_dataset(training)
    if metric is None:
        return Evaluation(model.fitted_, held).by_stage()
    known = held.weights, held.exposure, held.offset
    return error_by_stage(model, held.X, held.targets, metric, *known)


def mean_curve(curves: Sequence[Sequence[float]]) -> list[float]:
    """The average of several curves, stage by stage."""
    return [fmean(errors) for errors in zip(*curves)]


def still_falling(curve: Sequence[float], start: float) -> bool:
    """Whether a validation curve was cut off while more stages were still paying.

    They were if its last tenth lowered the best error so far, by over a thousandth of all that
    the stages have gained on `start`, the constant's error.

    Examples:
        >>> still_falling([8, 6, 5, 4], 10), still_falling([8, 4, 5, 5], 10)
        (True, False)
    """
    if not curve:
        return False
    earlier = min([start, *curve[: len(curve) * 9 // 10]])
    return earlier - min(curve) > max(0.0, start - min(curve)) / 1000


def validation_curve(
    model: GradientBoosting,
    X: Any,
    y: Any,
    folds: int | Sequence[Fold] = 5,
    metric: Metric | None = None,
    sample_weight: Any = None,
    exposure: Any = None,
    groups: Any = None,
    offset: Any = None,
) -> list[float]:
    """The validation error after each stage, averaged over folds. `model` itself is not fitted.

    `folds` is a number, or pairs of training rows and validation rows.
    """
    data = model.dataset(X, y, sample_weight, exposure, offset, groups)
    pairs = folds_of(model, data, folds)
    return mean_curve([fold_curve(model, data, fold, metric) for fold in pairs])

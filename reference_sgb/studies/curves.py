"""Error against the number of stages."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from ..estimators.base import GradientBoosting
from ..estimators.problem import Arguments
from .dataset import Dataset, folded
from .evaluation import Evaluation
from .folds import Fold

Metric = Callable[[Any, Any, Any], float]


def error_by_stage(
    model: Any,
    X: Any,
    y: Any,
    metric: Metric | None = None,
    sample_weight: Any = None,
    exposure: Any = None,
) -> list[float]:
    """A fitted model's error on these rows after each stage.

    `metric(y, predicted, sample_weight)` is, for example, `mae`. By default it is the model's
    own mean loss, in the units of `train_score_`.
    """
    if metric is None:
        rows = Evaluation(model, X, y, sample_weight, exposure)
        return [rows.loss_of(scores) for scores in rows.fitted.staged_scores(rows.part.columns)]
    model.fitted_.check_exposure(exposure)
    staged = model.staged_predict(X) if exposure is None else model.staged_predict(X, exposure)
    return [metric(y, predicted, sample_weight) for predicted in staged]


def fold_curve(
    model: GradientBoosting, data: Dataset, fold: Fold, metric: Metric | None
) -> list[float]:
    """Fit every stage on a fold's training rows, and measure each on its validation rows."""
    training, held = map(data.only, fold)
    model = model.unfitted(n_iter_no_change=None)
    model.fit(training.X, training.y, training.weights, exposure=training.exposure)
    return error_by_stage(model, held.X, held.y, metric, held.weights, held.exposure)


def mean_curve(curves: Sequence[Sequence[float]]) -> list[float]:
    """The average of several curves, stage by stage."""
    return [fmean(errors) for errors in zip(*curves)]


def validation_curve(
    model: GradientBoosting,
    X: Any,
    y: Any,
    folds: int | Sequence[Fold] = 5,
    metric: Metric | None = None,
    sample_weight: Any = None,
    exposure: Any = None,
    groups: Any = None,
) -> list[float]:
    """The validation error after each stage, averaged over folds. `model` itself is not fitted.

    `folds` is a number, or pairs of training rows and validation rows.
    """
    data, pairs, _ = folded(model, Arguments(X, y, sample_weight, exposure, groups), folds)
    return mean_curve([fold_curve(model, data, fold, metric) for fold in pairs])

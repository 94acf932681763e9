"""Which features a model uses, and which it needs."""

from random import Random
from statistics import fmean
from typing import Any

from ..estimators.base import GradientBoosting
from ..inputs.features import feature_names
from ..inputs.holdout import shuffled
from ..inputs.ranges import whole_number
from .evaluation import Evaluation, rows_to_judge
from .what_if import WhatIf


def relative_influence(model: GradientBoosting) -> dict[str, float]:
    """Each feature's share of the gains of all the splits, largest first.

    It is measured on the training rows, so a feature with many values earns some by chance.
    """
    return _ranked(model, model.fitted_.relative_influence())


def permutation_importance(
    model: GradientBoosting,
    X: Any,
    y: Any,
    sample_weight: Any = None,
    *,
    exposure: Any = None,
    offset: Any = None,
    n_repeats: int = 5,
    random_state: int = 0,
) -> dict[str, float]:
    """How much the mean loss rises when each feature is shuffled, largest first.

    Use rows that the model has not seen. The units are those of `train_score_`.
    """
    rows = Evaluation(
        model.fitted_, rows_to_judge(model.fitted_, X, y, sample_weight, exposure, offset)
    )
    random = Random(whole_number("random_state", random_state, 0))
    repeats = range(whole_number("n_repeats", n_repeats, 1))
    rises = []
    for feature, column in enumerate(rows.data.columns):
        what_if = WhatIf(rows.fitted, rows.data.columns, feature)
        intact = rows.loss_of(what_if.scores(column.values))
        losses = [rows.loss_of(what_if.scores(shuffled(column.values, random))) for _ in repeats]
        rises.append(fmean(loss - intact for loss in losses))
    return _ranked(model, rises)


def _ranked(model: GradientBoosting, values: list[float]) -> dict[str, float]:
    return dict(
        sorted(zip(feature_names(model.fitted_.features), values), key=lambda pair: -pair[1])
    )

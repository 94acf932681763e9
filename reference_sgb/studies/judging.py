"""How a model's predictions for some rows compare with a constant's."""

from collections.abc import Sequence
from math import fsum, hypot, sqrt
from typing import Any, NamedTuple

from ..estimators.fitted import Fitted
from ..estimators.kinds import Model
from ..estimators.links import responses
from ..estimators.training import row_losses
from ..inputs.dataset import Dataset
from ..method.sample import Sample, Vector, weighted_mean, weighted_sum
from .class_metrics import accuracy, auc, sensitivity, specificity
from .evaluation import Evaluation, constant_scores
from .metrics import actual_over_expected, r2


class Judgement(NamedTuple):
    """A model beside the best constant.

    Attributes:
        predicted: For each row, a number (with its exposure and offset) or each class's chance.
        baseline: The same from the constant.
        loss: The model's mean loss.
        constant_loss: The constant's.
        standard_error: How far the luck of these rows typically moves the gap between the two.
    """

    predicted: list[Any]
    baseline: list[Any]
    loss: float
    constant_loss: float
    standard_error: float

    @property
    def clearly_better(self) -> bool:
        """Whether the model beats the constant by more than two standard errors."""
        return self.constant_loss - self.loss > 2 * self.standard_error


def judge(model: Model, exams: Sequence[tuple[Fitted, Dataset, Dataset]]) -> Judgement:
    """Pool some fits of a model, each given with its training rows and the rows to judge it on."""
    predicted, baseline = [], []
    losses: list[float] = []
    flat_losses: list[float] = []
    weights: list[float] = []
    for fitted, training, held in exams:
        loss = Evaluation(fitted, held).loss
        boosted = held.with_scores(fitted.scores(held.columns))
        flat = constant_scores(model, training, held)
        predicted += _predictions(boosted, fitted)
        baseline += _predictions(flat, fitted)
        losses += (loss.reporting_factor * value for value in row_losses(loss, boosted))
        flat_losses += (loss.reporting_factor * value for value in row_losses(loss, flat))
        weights += held.weights or [1.0] * len(held.y)
    gaps = [flat_loss - own for flat_loss, own in zip(flat_losses, losses)]
    means = weighted_mean(losses, weights), weighted_mean(flat_losses, weights)
    return Judgement(predicted, baseline, *means, standard_error(gaps, weights))


def standard_error(values: Vector, weights: Vector) -> float:
    """The standard error of a weighted mean. With equal weights it is $s/√n$.

    Examples:
        >>> round(standard_error([1, 3], [1, 1]), 6)
        1.0
    """
    n, mean = len(values), weighted_mean(values, weights)
    size = hypot(*(weight * (value - mean) for value, weight in zip(values, weights)))
    return size / fsum(weights) * sqrt(n / (n - 1)) if n > 1 else abs(mean)


def _predictions(samples: list[Sample], fitted: Fitted) -> list[Any]:
    outputs = responses([sample.scores for sample in samples], fitted.link)
    if len(outputs) > 1:
        return [list(row) for row in zip(*outputs)]
    return [[1 - value, value] if fitted.classes else value for value in outputs[0]]


def familiar_measures(fitted: Fitted, rows: Dataset, predicted: list[Any]) -> dict[str, float]:
    """What users of this kind of model look at first. A class is predicted if it is likeliest."""
    y, weights = rows.y, rows.weights
    if fitted.classes:
        likeliest = [chances.index(max(chances)) for chances in predicted]
        measures = {"accuracy": accuracy(y, likeliest, weights)}
        if len(fitted.classes) > 2 or len(set(y)) < 2:
            return measures
        return {
            "auc": auc(y, [second for _, second in predicted], weights),
            "sensitivity": sensitivity(y, likeliest, weights),
            "specificity": specificity(y, likeliest, weights),
            **measures,
        }
    if fitted.link == "log" and weighted_sum(predicted, weights):
        return {"actual_over_expected": actual_over_expected(y, predicted, weights)}
    if fitted.settings.loss == "squared_error" and len(set(y)) > 1:
        return {"r2": r2(y, predicted, weights)}
    return {}

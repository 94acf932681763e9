"""Measures of classifiers. Classes are in sorted order, as in `classes_`."""

from collections import defaultdict
from itertools import accumulate, pairwise
from math import fsum, inf, log
from typing import Any, NamedTuple

from ..errors import InputError
from ..estimators.scoring import accuracy, paired
from ..inputs.targets import class_codes, classes_in
from ..inputs.vectors import as_list, as_number, labels, numbers, require
from ..method.sample import weighted_mean

__all__ = [
    "accuracy",
    "auc",
    "confusion_matrix",
    "log_loss",
    "roc_curve",
    "sensitivity",
    "specificity",
]


def log_loss(
    y: Any, probabilities: Any, sample_weight: Any = None, *, classes: Any = None
) -> float:
    r"""The mean of $−\log p$, where $p$ is the probability given to the true class.

    Pass `predict_proba`'s rows or, for two classes, the second one's probabilities. Pass
    `classes` if some do not occur in `y`.
    """
    all_y, given, weights, rows = paired(y, probabilities, sample_weight)
    actual = labels(all_y, "y", rows)
    known = classes_in(actual) if classes is None else as_list(classes, "classes")
    losses = []
    for row, code in zip(rows, class_codes(actual, known, "y", rows)):
        single = as_number(given[row])
        shares = as_list(given[row], "probabilities") if single is None else [1 - single, single]
        allowed = f"a probability from 0 to 1 for each of {len(known)} classes"
        require(
            lambda ps: _are_probabilities(ps, len(known)), allowed, [shares], "probabilities", [row]
        )
        losses.append(-log(shares[code]) if shares[code] else inf)
    return weighted_mean(losses, weights)


def _are_probabilities(values: list[Any], count: int) -> bool:
    return len(values) == count and all(as_number(p) is not None and 0 <= p <= 1 for p in values)


def roc_curve(y: Any, scores: Any, sample_weight: Any = None) -> list[tuple[float, float]]:
    """The false and true positive rates as the threshold falls. The second class is positive."""
    all_y, all_scores, weights, rows = paired(y, scores, sample_weight)
    actual = labels(all_y, "y", rows)
    classes = classes_in(actual)
    if len(classes) > 2:
        raise InputError(f"has {len(classes)} classes; expected two", "y")
    at_score: defaultdict[float, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for label, score, weight in zip(
        actual, numbers(all_scores, "scores", rows), weights or [1.0] * len(rows)
    ):
        at_score[score][label == classes[1]] += weight
    falling = [at_score[score] for score in sorted(at_score, reverse=True)]
    negatives, positives = ([*accumulate(side, initial=0.0)] for side in zip(*falling))
    return [(n / negatives[-1], p / positives[-1]) for n, p in zip(negatives, positives)]


def auc(y: Any, scores: Any, sample_weight: Any = None) -> float:
    """The chance that a positive row outscores a negative one, with ties counting half."""
    points = roc_curve(y, scores, sample_weight)
    return fsum((x1 - x0) * (y0 + y1) / 2 for (x0, y0), (x1, y1) in pairwise(points))


class Confusion(NamedTuple):
    """`counts[i][j]` is the weight of class `i` that was predicted to be class `j`."""

    classes: list[Any]
    counts: list[list[float]]


def confusion_matrix(y: Any, predicted: Any, sample_weight: Any = None) -> Confusion:
    """Actual classes down, predicted classes across."""
    all_y, all_predicted, weights, rows = paired(y, predicted, sample_weight)
    actual, chosen = labels(all_y, "y", rows), labels(all_predicted, "predicted", rows)
    classes = actual[:1] if len({*actual, *chosen}) == 1 else classes_in(actual + chosen)
    counts: list[list[float]] = [[0] * len(classes) for _ in classes]
    for label, choice, weight in zip(actual, chosen, weights or [1] * len(rows)):
        counts[classes.index(label)][classes.index(choice)] += weight
    return Confusion(classes, counts)


def sensitivity(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The share of the positive rows that are predicted positive. The second class is positive.

    Examples:
        >>> sensitivity(["no", "no", "yes", "yes"], ["no", "no", "no", "yes"])
        0.5
    """
    return _share_found(1, confusion_matrix(y, predicted, sample_weight))


def specificity(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The share of the negative rows that are predicted negative. The first class is negative.

    Examples:
        >>> specificity(["no", "no", "yes", "yes"], ["no", "no", "no", "yes"])
        1.0
    """
    return _share_found(0, confusion_matrix(y, predicted, sample_weight))


def _share_found(code: int, matrix: Confusion) -> float:
    if len(matrix.classes) != 2:
        raise InputError(f"has the classes {matrix.classes}; expected two", "y")
    if not any(matrix.counts[code]):
        raise InputError(f"has no row of the class {matrix.classes[code]!r}", "y")
    return matrix.counts[code][code] / fsum(matrix.counts[code])

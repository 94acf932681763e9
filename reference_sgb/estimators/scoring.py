"""The figures that `score` returns, and the checks that every metric shares."""

from typing import Any

from ..errors import InputError
from ..inputs.vectors import as_list, labels, numbers, row_weights, target_list
from ..method.sample import Rows, Vector, Weights, take, weighted_mean


def paired(
    y: Any, predicted: Any, sample_weight: Any
) -> tuple[list[Any], list[Any], Weights, Rows]:
    """Lists of equal length, then the weights and numbers of the rows that have weight."""
    actual = target_list(y, "y")
    if not actual:
        raise InputError("is empty; expected at least one row", "y")
    weights = row_weights(sample_weight, "sample_weight", len(actual))
    rows = [row for row in range(len(actual)) if weights is None or weights[row]]
    return (
        actual,
        as_list(predicted, "predicted", len(actual)),
        weights and take(weights, rows),
        rows,
    )


def paired_numbers(y: Any, predicted: Any, sample_weight: Any) -> tuple[Vector, Vector, Weights]:
    """Targets, predictions and weights, as floats, for the rows that have weight."""
    actual, fitted, weights, rows = paired(y, predicted, sample_weight)
    return numbers(actual, "y", rows), numbers(fitted, "predicted", rows), weights


def mse(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The mean squared error."""
    actual, fitted, weights = paired_numbers(y, predicted, sample_weight)
    return weighted_mean([(a - f) * (a - f) for a, f in zip(actual, fitted)], weights)


def r2(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The share of the variance explained. A constant `y` gives 1 if it is matched, else 0."""
    actual, fitted, weights = paired_numbers(y, predicted, sample_weight)
    error = mse(actual, fitted, weights)
    if min(actual) == max(actual):
        return float(error == 0)
    return 1 - error / mse(actual, [weighted_mean(actual, weights)] * len(actual), weights)


def accuracy(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The share of the labels that are right."""
    actual, fitted, weights, rows = paired(y, predicted, sample_weight)
    pairs = zip(labels(actual, "y", rows), labels(fitted, "predicted", rows))
    return weighted_mean([a == f for a, f in pairs], weights)

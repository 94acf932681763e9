"""Partial dependence: the average prediction as one feature is varied."""

from collections import Counter
from typing import Any

from ..errors import unexpected
from ..estimators.base import GradientBoosting
from ..estimators.links import responses
from ..inputs.features import encode, encode_column, feature_names, feature_position
from ..inputs.ranges import whole_number
from ..inputs.table import read_table
from ..inputs.vectors import as_list, is_array, output, row_weights
from ..method.sample import weighted_mean
from ..method.tree import MISSING
from .what_if import WhatIf


def partial_dependence(
    model: GradientBoosting,
    X: Any,
    feature: int | str,
    grid: Any,
    sample_weight: Any = None,
    label: Any = None,
) -> Any:
    """For each grid value: give every row that value, predict, and average.

    The average is on the scale of `y`: a mean, a rate per unit of exposure, or a probability.

    Args:
        model: A fitted model.
        X: The rows to average over.
        feature: A column's name or position.
        grid: The values to try. None stands for a missing value.
        sample_weight: Weights for the average, such as the exposure.
        label: The class whose probability is wanted. With two classes it defaults to the second.
    """
    fitted = model.fitted_
    j = feature_position(feature, feature_names(fitted.features), "feature")
    table, points = read_table(X), as_list(grid, "grid")
    weights = row_weights(sample_weight, "sample_weight", table.n_rows)
    classes = fitted.classes or []
    if label not in classes and (label is not None or len(classes) > 2):
        raise unexpected(label, f"one of the classes {classes}" if classes else "None", "label")
    k = classes.index(label) if len(classes) > 2 else 0
    what_if = WhatIf(fitted, encode(table, fitted.features), j)
    averages = [
        weighted_mean(responses(what_if.scores([value] * table.n_rows), fitted.link)[k], weights)
        for value in encode_column(points, fitted.features[j], "grid", range(len(points))).values
    ]
    if len(classes) == 2 and label == classes[0]:
        averages = [1 - average for average in averages]
    return output(averages, is_array(X))


def feature_grid(
    model: GradientBoosting, X: Any, feature: int | str, points: int = 20
) -> list[Any]:
    """Values worth trying: evenly spaced quantiles, or a category's commonest levels."""
    features = model.fitted_.features
    j = feature_position(feature, feature_names(features), "feature")
    values = sorted(v for v in encode(read_table(X), features)[j].values if v != MISSING)
    whole_number("points", points, 2)
    if (levels := features[j].levels) is not None:
        return [levels[int(code)] for code, _ in sorted(Counter(values).most_common(points))]
    if len(set(values)) > points:
        values = [values[(2 * k + 1) * len(values) // (2 * points)] for k in range(points)]
    return sorted(set(values))

"""Partial dependence: the average prediction as one feature, or two, are varied."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import fsum
from operator import add
from typing import Any

from ..errors import InputError, unexpected
from ..estimators.base import GradientBoosting
from ..estimators.fitted import Fitted
from ..estimators.links import responses
from ..inputs.features import Feature, encode, encode_column, fitted_position
from ..inputs.ranges import whole_number
from ..inputs.table import read_table
from ..inputs.vectors import as_list, is_array, is_missing, offsets, output, row_weights
from ..method.sample import Vector, weighted_sum
from ..method.tree import MISSING, Column
from .what_if import Points, WhatIf, count_of, score_of_class

MOST_POINTS = 100_000
SCORES_AT_ONCE = 1_000_000


def partial_dependence(
    model: GradientBoosting,
    X: Any,
    feature: Any,
    grid: Any,
    sample_weight: Any = None,
    label: Any = None,
    *,
    offset: Any = None,
    scale: str = "response",
) -> Any:
    r"""For each grid value: give every row that value, predict, and average.

    Write $f(t, x_i)$ for the prediction for row $i$ with feature $j$ set to $t$. Then

    $$ P_j(t) = \frac{1}{N} \sum_i f(t, x_i). $$

    Every row is given every value, even one that it could never have. So where the feature is
    correlated with others, the average includes rows unlike any that the model has seen.

    Args:
        model: A fitted model.
        X: The rows to average over.
        feature: A column's name or position, or a pair of them.
        grid: The values to try; for a pair of features, a pair of lists. None stands for a
            missing value. `feature_grid` suggests some.
        sample_weight: Weights for the average, such as the exposure.
        label: The class whose probability is wanted. With two classes it defaults to the second.
        offset: Each row's offset, if the model was fitted with one. It stays as it is while the
            feature varies. Pass 0 to see the trees' part alone.
        scale: `"response"` averages on the scale of `y`: a mean, a rate per unit of exposure or
            a probability. `"link"` averages the score $F$.

    Returns:
        An average for each grid value. For a pair, a table with a row for each value of the
        first feature and a column for each value of the second.

    Examples:
        >>> from reference_sgb import GradientBoostingRegressor
        >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 8]
        >>> model = GradientBoostingRegressor(n_estimators=1, learning_rate=1).fit(X, y)
        >>> partial_dependence(model, X, 0, [0, 1])
        [0.0, 4.0]
        >>> partial_dependence(model, X, (0, 1), ([0, 1], [0, 1]))
        [[0.0, 0.0], [0.0, 8.0]]
    """
    fitted = model.fitted_
    columns = encode(read_table(X), fitted.features)
    n_rows, (points, row_length) = len(columns[0].values), _points(fitted, feature, grid)
    weights = row_weights(sample_weight, "sample_weight", n_rows)
    sums: list[list[float]] = [[] for _ in range(count_of(points))]
    for rows, at_points in _predictions(fitted, columns, points, label, offset, scale):
        for parts, predictions in zip(sums, at_points):
            parts.append(weighted_sum(predictions, weights and weights[rows]))
    whole = fsum(weights) if weights else n_rows
    averages: list[Any] = [fsum(parts) / whole for parts in sums]
    if row_length:
        averages = [averages[k : k + row_length] for k in range(0, len(averages), row_length)]
    return output(averages, is_array(X))


def individual_curves(
    model: GradientBoosting,
    X: Any,
    feature: int | str,
    grid: Any,
    label: Any = None,
    *,
    offset: Any = None,
    scale: str = "response",
) -> Any:
    """For each row, its prediction at each grid value: the curves that partial dependence averages.

    They are also called ICE curves, for individual conditional expectation. On the link scale
    they are parallel unless the feature interacts with another. The arguments are those of
    `partial_dependence`.
    """
    fitted = model.fitted_
    columns = encode(read_table(X), fitted.features)
    points, _ = _points(fitted, [feature], [grid])
    blocks = _predictions(fitted, columns, points, label, offset, scale)
    curves = [list(curve) for _, at_points in blocks for curve in zip(*at_points)]
    return output(curves, is_array(X))


def feature_grid(
    model: GradientBoosting, X: Any, feature: int | str, points: int | None = None
) -> list[Any]:
    """Values worth trying: 20 evenly spaced quantiles of a number, or every level of a category.

    `points` sets how many there may be. A category with more levels keeps its commonest.
    """
    features = model.fitted_.features
    j = fitted_position(feature, features, "feature")
    values = sorted(v for v in encode(read_table(X), features)[j].values if v != MISSING)
    count = 20 if points is None else whole_number("points", points, 2)
    if (levels := features[j].levels) is not None:
        return [levels[int(code)] for code, _ in sorted(Counter(values).most_common(points))]
    if len(set(values)) > count:
        values = [values[(2 * k + 1) * len(values) // (2 * count)] for k in range(count)]
    return sorted(set(values))


def _points(fitted: Fitted, feature: Any, grid: Any) -> tuple[Points, int]:
    """Every combination of the grids' values; and, with two grids, the length of the second."""
    several = isinstance(feature, list | tuple)
    named = feature if several else [feature]
    positions = [fitted_position(f, fitted.features, "feature") for f in named]
    if len(positions) not in (1, 2) or len(set(positions)) < len(positions):
        raise unexpected(feature, "one feature, or a pair of different ones", "feature")
    grids = as_list(grid, "grid") if several else [grid]
    if len(grids) != len(positions):
        raise unexpected(grid, "one list of values for each feature", "grid")
    axes = [_encoded(as_list(g, "grid"), fitted.features[j]) for j, g in zip(positions, grids)]
    row_length = len(axes[1].values) if len(axes) == 2 else 0
    if not 0 < len(axes[0].values) * (row_length or 1) <= MOST_POINTS:
        raise InputError(f"has more than the limit of {MOST_POINTS:,} points", "grid")
    combinations = zip(*product(*(axis.values for axis in axes)))
    return {
        j: axis._replace(values=values) for j, axis, values in zip(positions, axes, combinations)
    }, row_length


def _encoded(grid: list[Any], feature: Feature) -> Column:
    """A level that the model does not know would be read as missing, so it is refused."""
    if not grid:
        raise InputError("is empty; expected at least one value to try", "grid")
    column = encode_column(grid, feature, "grid", range(len(grid)))
    for place, (given, code) in enumerate(zip(grid, column.values)):
        if code == MISSING and feature.levels is not None and not is_missing(given):
            known = ", ".join(map(repr, feature.levels[:40])) + ", …" * (len(feature.levels) > 40)
            allowed = f"one of the model's levels ({known}), or None for a missing value"
            raise unexpected(given, allowed, "grid", place)
    return column


def _predictions(
    fitted: Fitted, columns: Sequence[Column], points: Points, label: Any, offset: Any, scale: str
) -> Iterator[tuple[slice, list[Vector]]]:
    """A block of rows at a time, to spare memory: the rows, and their predictions at each point."""
    if scale not in ("response", "link"):
        raise unexpected(scale, "'response' or 'link'", "scale")
    n_rows, (k, sign) = len(columns[0].values), score_of_class(fitted, label)
    fitted.check_known_parts(1 if fitted.uses_exposure else None, offset)
    known = [] if offset is None else offsets(offset, "offset", n_rows, fitted.link)
    block_rows = max(1, min(4096, SCORES_AT_ONCE // (count_of(points) * len(fitted.starts))))
    for first in range(0, n_rows, block_rows):
        rows = slice(first, first + block_rows)
        block = [column._replace(values=list(column.values[rows])) for column in columns]
        at_points = WhatIf(fitted, block, *points).scores_at(points)
        for scores in at_points:
            if known:
                scores[0] = list(map(add, scores[0], known[rows]))
            if sign < 0:
                scores[0] = [-score for score in scores[0]]
        link = fitted.link
        yield rows, [(F if scale == "link" else responses(F, link))[k] for F in at_points]

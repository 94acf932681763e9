"""Two other models to hold a boosted one against: a straight line, and a forest."""

from collections import Counter
from collections.abc import Iterator
from math import fsum, sqrt
from operator import mul
from random import Random
from typing import Any

from ..errors import InputError
from ..estimators.choices import Choices
from ..estimators.regressor import GradientBoostingRegressor
from ..estimators.settings import Settings
from ..inputs.dataset import Dataset
from ..inputs.features import encode
from ..inputs.ranges import whole_number
from ..inputs.table import read_table
from ..method.growth import TreeSettings, fit_tree
from ..method.sample import Vector
from ..method.tree import MISSING, Column, add_tree


def _clean(X: Any, y: Any, X_new: Any) -> tuple[Dataset, list[Column]]:
    training = GradientBoostingRegressor().dataset(X, y)
    return training, encode(read_table(X_new, "X_new"), training.features)


def least_squares(X: Any, y: Any, X_new: Any) -> list[float]:
    """Fit a linear model with an intercept, and predict `X_new`.

    Each column is first cleared of what the earlier ones explain (Gram-Schmidt). The columns
    are then at right angles, and can be fitted one at a time. A redundant column is skipped.
    """
    training, new = _clean(X, y, X_new)
    if any(c.categorical or MISSING in c.values for c in training.columns + new):
        raise InputError("must be all numbers, with none missing, for least squares", "X")
    n = len(training.y)

    def dot(a: Vector, b: Vector) -> float:  # the new rows ride along after the first n
        return fsum(map(mul, a[:n], b[:n]))

    length = n + len(new[0].values)
    basis: list[Vector] = [[1 / sqrt(n)] * length]
    for old_column, new_column in zip(training.columns, new):
        column = [*old_column.values, *new_column.values]
        size = sqrt(dot(column, column))
        for unit in basis:
            overlap = dot(column, unit)
            column = [value - overlap * u for value, u in zip(column, unit)]
        if (left := sqrt(dot(column, column))) > 1e-12 * size:
            basis.append([value / left for value in column])
    slopes = [dot(training.y, unit) for unit in basis]
    return [fsum(s * unit[row] for s, unit in zip(slopes, basis)) for row in range(n, length)]


def forest_by_size(
    X: Any, y: Any, X_new: Any, n_trees: int = 100, random_state: int = 0
) -> Iterator[list[float]]:
    """A forest's predictions for `X_new` with 1 tree, 2 trees, and so on.

    Each tree is grown to full depth, on all the features, from a bootstrap sample of the rows.
    Unlike boosted trees, they all fit `y` itself, know nothing of each other, and are averaged.
    """
    training, new = _clean(X, y, X_new)
    random, n = Random(random_state), len(training.y)
    total: Vector = [0.0] * len(new[0].values)
    for size in range(1, whole_number("n_trees", n_trees, 1) + 1):
        draws = Counter(int(n * random.random()) for _ in range(n))
        drawn, times = training.only(list(draws)), [float(count) for count in draws.values()]
        settings = Choices(Settings()).search(drawn.columns, TreeSettings())
        total = add_tree(total, fit_tree(drawn.columns, drawn.y, settings, times), 1, new)
        yield [value / size for value in total]

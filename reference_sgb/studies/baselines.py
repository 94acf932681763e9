"""Two other models to hold a boosted one against: a straight line, and a forest."""

from collections.abc import Iterator
from math import fsum, sqrt
from operator import mul
from typing import Any

from ..errors import InputError
from ..estimators.regressor import GradientBoostingRegressor
from ..inputs.dataset import Dataset
from ..inputs.features import encode
from ..inputs.table import read_table
from ..method.sample import Vector
from ..method.tree import MISSING, Column
from .forest import random_forest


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
    """Bagged trees' predictions for `X_new` with 1 tree, 2 trees, and so on.

    This is `random_forest` with every feature on offer at every split, as it is by default in
    scikit-learn's `RandomForestRegressor`.
    """
    training, _ = _clean(X, y, X_new)
    forest = random_forest(X, y, n_trees, mtry=len(training.columns), random_state=random_state)
    return forest.staged_predict(X_new)

"""Rows with their targets, scores and weights, and the averages taken over them.

Sums use `math.fsum`, which rounds once, at the end. The built-in `sum` depends on the
order of the rows, and gives different last bits before and after Python 3.12.
"""

import reprlib
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from math import fsum, isclose
from operator import mul, sub
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Vector = Sequence[float]
Rows = Sequence[int]
Weights = Vector | None  # None: every row weighs 1


class Sample(NamedTuple):
    """For each row: its target $y$, the model's current score $F$, and its weight."""

    y: Vector
    scores: Vector
    weights: Weights = None

    def only(self, rows: Rows) -> "Sample":
        """The same, for the given rows."""
        return Sample._make(None if values is None else take(values, rows) for values in self)

    def residuals(self) -> list[float]:
        """$y − F$ for each row."""
        return list(map(sub, self.y, self.scores))

    def moved(self, step: float) -> "Sample":
        """The same, with one step added to every score."""
        return self._replace(scores=[score + step for score in self.scores])

    def __repr__(self) -> str:
        return "Sample(y={}, scores={}, weights={})".format(*map(reprlib.repr, self))


def take(values: Sequence[T], rows: Rows) -> list[T]:
    """The values at the given rows."""
    return [values[row] for row in rows]


def weighted_sum(values: Vector, weights: Weights) -> float:
    """$Σ w_i v_i$."""
    return fsum(values if weights is None else map(mul, weights, values))


def weighted_mean(values: Vector, weights: Weights) -> float:
    """$Σ w_i v_i / Σ w_i$."""
    return weighted_sum(values, weights) / (len(values) if weights is None else fsum(weights))


def weighted_quantile(values: Vector, weights: Weights, share: float) -> float:
    """The first value at which the running weight passes `share` of the total.

    If the running weight lands on that share, any number up to the next value would do,
    and the midpoint is taken. So a weight of 2 acts just like a repeated row.

    Examples:
        >>> weighted_quantile([1, 2, 10, 20], None, 0.5)
        6.0
        >>> weighted_quantile([1, 2, 10, 20], [1, 1, 2, 1], 0.5)
        10
    """
    return weighted_quantiles(values, weights, [share])[0]


def weighted_quantiles(values: Vector, weights: Weights, shares: Vector) -> list[float]:
    """Several quantiles, from one sort."""
    order = sorted(range(len(values)), key=values.__getitem__)
    running = range(1, len(order) + 1) if weights is None else [*accumulate(take(weights, order))]
    quantiles = []
    for wanted in [share * running[-1] for share in shares]:
        place = bisect_left(running, wanted * (1 - 1e-12))
        quantile = values[order[place]]
        if place + 1 < len(order) and isclose(running[place], wanted, rel_tol=1e-12):
            quantile = quantile / 2 + values[order[place + 1]] / 2
        quantiles.append(quantile)
    return quantiles

"""Rows with their targets, scores and weights, and the averages taken over them.

Sums use `math.fsum`, which rounds once, at the end. The built-in `sum` depends on the
order of the rows, and gives different last bits before and after Python 3.12.
"""

from array import array
from collections.abc import MutableSequence, Sequence
from itertools import accumulate
from math import fsum, isclose
from operator import mul, sub
from typing import Any, Literal, NamedTuple, TypeVar

T = TypeVar("T")
Vector = Sequence[float]
Rows = Sequence[int]
Weights = Vector | None  # None: every row weighs 1
CACHED_ROWS = 20_000  # about as many as the processor's cache can hold as objects


class Sample(NamedTuple):
    """For each row: its target $y$, the model's current score $F$, and its weight."""

    y: Vector
    scores: Vector
    weights: Weights = None

    def only(self, rows: Rows) -> "Sample":
        """The same, for the given rows."""
        weights = self.weights and take(self.weights, rows)
        return Sample(take(self.y, rows), take(self.scores, rows), weights)

    def residuals(self) -> list[float]:
        """$y − F$ for each row."""
        return list(map(sub, self.y, self.scores))


def take(values: Sequence[T], rows: Rows) -> list[T]:
    """The values at the given rows."""
    return [values[row] for row in rows]


def packed(kind: Literal["I", "d"], numbers: list[Any]) -> MutableSequence[Any]:
    """A long list of whole numbers (`"I"`) or floats (`"d"`) as an array; a short one as it is.

    A list points to objects, and is the quicker to read while they all fit in the cache. An
    array holds the bare numbers, in a quarter of the space or less.
    """
    return array(kind, numbers) if len(numbers) > CACHED_ROWS else numbers


def total_weight(weights: Weights, rows: Rows) -> float:
    """$Σ w_i$ over the given rows."""
    return float(len(rows)) if weights is None else fsum(take(weights, rows))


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
    order = sorted(range(len(values)), key=values.__getitem__)
    running = range(1, len(order) + 1) if weights is None else [*accumulate(take(weights, order))]
    wanted = share * running[-1]
    for row, next_row, weight_so_far in zip(order, order[1:], running):
        if isclose(weight_so_far, wanted, rel_tol=1e-12):
            return (values[row] + values[next_row]) / 2
        if weight_so_far > wanted:
            return values[row]
    return values[order[-1]]

"""Sums in the order in which scikit-learn and NumPy add, since their last bits settle ties."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import add

from ..method.loss import SquaredError
from ..method.sample import Sample, Vector


def in_order(values: Iterable[float], start: float = 0.0) -> float:
    """Left to right. The built-in `sum` stopped doing this in Python 3.12."""
    return reduce(add, values, start)


def pairwise(values: Vector) -> float:
    """As NumPy adds: long runs by halves, and short ones in eight interleaved lanes."""
    n = len(values)
    if n < 8:
        return in_order(values)
    if n > 128:
        half = n // 16 * 8
        return pairwise(values[:half]) + pairwise(values[half:])
    whole = n - n % 8
    a, b, c, d, e, f, g, h = (in_order(values[lane:whole:8]) for lane in range(8))
    return in_order(values[whole:], ((a + b) + (c + d)) + ((e + f) + (g + h)))


@dataclass(frozen=True)
class ReplayedSquaredError(SquaredError):
    """The same means as `SquaredError`, added in scikit-learn's order."""

    def start(self, sample: Sample) -> float:
        return pairwise(sample.y) / len(sample.y)

    def best_step(self, sample: Sample) -> float:
        return in_order(sample.residuals()) / len(sample.y)

"""The candidate splits of one column in one node.

Every library puts the node's values (or bins, or levels) in some order, and sends the first few
left. They differ in which orders they try, and in where they may stop.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...method.tree import MISSING
from .gains import Sums

Histogram = dict[float, Sums]  # the node's rows, by their value, bin or level


class Ordering(NamedTuple):
    """The candidates that send `keys[:size]` left, for each of the sizes."""

    keys: Sequence[float]
    sizes: Sequence[int]


def every_prefix(keys: Sequence[float]) -> Ordering:
    """The ordering that may be parted anywhere."""
    return Ordering(keys, range(1, len(keys)))


def by_value(feature: int, histogram: Histogram) -> Iterator[Ordering]:
    """Numbers keep their order. Missing values may join either side, or have one to themselves."""
    keys = sorted(histogram)
    yield every_prefix(keys)
    if MISSING in histogram:
        yield Ordering([MISSING, *keys[:-1]], range(2, len(keys)))


def by_mean_gradient(feature: int, histogram: Histogram) -> Iterator[Ordering]:
    """Levels go in order of G/H. Those that tie are not parted, as their order is anyone's."""
    ratio = {level: sums.G / sums.H if sums.H else 0.0 for level, sums in histogram.items()}
    keys = sorted(histogram, key=ratio.__getitem__)
    tie = 1e-8 * (ratio[keys[-1]] - ratio[keys[0]])
    sizes = [k for k in range(1, len(keys)) if ratio[keys[k]] - ratio[keys[k - 1]] > tie]
    yield Ordering(keys, sizes)


def one_against_the_rest(histogram: Histogram, levels: Sequence[float]) -> Iterator[Ordering]:
    """Each of these levels alone on the left."""
    for level in levels if len(histogram) > 1 else ():
        yield Ordering([level, *(other for other in histogram if other != level)], [1])

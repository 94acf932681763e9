"""The candidate splits of one column in one node.

Every library puts the node's values (or bins, or levels) in some order, and sends the first few
left. They differ in which orders they try, and in where they may stop.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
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
    """Levels go in order of G/H."""
    ratio = {level: sums.G / sums.H if sums.H else 0.0 for level, sums in histogram.items()}
    keys = sorted(histogram, key=ratio.__getitem__)
    yield without_ties(every_prefix(keys), ratio, 1e-8)


def without_ties(ordering: Ordering, rank: Mapping[float, float], tie: float) -> Ordering:
    """Levels whose ranks tie are not parted, since rounding could have put either one first."""
    keys, sizes = ordering
    ranks = [rank.get(key, inf) for key in keys]
    gap = tie * (max(rank.values(), default=0) - min(rank.values(), default=0))
    return Ordering(keys, [k for k in sizes if abs(ranks[k] - ranks[k - 1]) > gap])


def one_against_the_rest(histogram: Histogram, levels: Sequence[float]) -> Iterator[Ordering]:
    """Each of these levels alone on the left."""
    for level in levels if len(histogram) > 1 else ():
        yield Ordering([level, *(other for other in histogram if other != level)], [1])

"""Bin edges. A number belongs to the first bin whose edge is at least as large."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import inf
from typing import NamedTuple

from ...method.tree import ANY_NUMBER, MISSING, Leaf, Tree


class Bins(NamedTuple):
    """The thresholds open to a column.

    Attributes:
        edges: In ascending order.
        complete: Whether there are no others.
    """

    edges: Sequence[float]
    complete: bool = True

    def of(self, values: Sequence[float]) -> list[float]:
        """Each value's bin, named by its upper edge."""
        edges = [*self.edges, ANY_NUMBER, MISSING]
        bin_of = {value: edges[bisect_left(edges, value)] for value in set(values)}
        return [bin_of[value] for value in values]


def quantile_bins(
    values: Sequence[float], weights: Sequence[float], max_bins: int, claimed: Sequence[float] = ()
) -> Bins:
    """HistGradientBoosting's: midpoints if the distinct values fit, and otherwise quantiles.

    Edge i is the first value by which i/max_bins of the weight has been passed. If that share is
    met exactly, it is the midpoint to the next value. NumPy decides "exactly" in floats, so there
    it may have taken either neighbour. The `claimed` edges say which.
    """
    weight_of: dict[float, Fraction] = {}
    for (value, weight), count in Counter(zip(values, weights)).items():
        if value != MISSING and weight:
            weight_of[value] = weight_of.get(value, 0) + count * Fraction(weight)
    distinct = sorted(weight_of)
    if len(distinct) <= max_bins:
        midpoints = [low / 2 + high / 2 for low, high in zip(distinct, distinct[1:])]
        return Bins(midpoints)
    running = list(accumulate(weight_of[value] for value in distinct))
    edges, rounding = set(), running[-1] / 10**12
    for i in range(1, max_bins):
        wanted = running[-1] * i / max_bins
        low, high = (distinct[bisect_left(running, wanted + d)] for d in (-rounding, rounding))
        taken = [edge for edge in claimed if low <= edge <= high]
        edges |= {edge if edge in (low, high) else low / 2 + high / 2 for edge in taken or [inf]}
    return Bins(sorted(edges))


def bins_in_evidence(trees: Iterable[Tree], feature: int) -> Bins:
    """Where the edges cannot be worked out: the thresholds that the model uses more than once."""
    uses: Counter[float] = Counter()
    waiting = list(trees)
    while waiting:
        node = waiting.pop()
        if not isinstance(node, Leaf):
            uses[node.rule.threshold] += node.rule.feature == feature
            waiting += node.left, node.right
    return Bins(sorted(threshold for threshold, count in uses.items() if count > 1), False)

r"""Bands: runs of neighbouring values of a feature, whose rows are summed up as one bin.

A feature with 25,000 different values has 24,999 candidates. Group its sorted values into 200
*bands*, and a node's histogram has 200 bins. Unlike the bins of `max_bins`, bands lose nothing:
a band that might hold the best split is opened, and its rows are scanned one by one.

How wide should a band be? Suppose that the gradients are noise of size $σ$. The first $k$ rows
sum to about $σ\sqrt{k}$, and the winning split's sum is a few times that. Inside a band of $w$
rows the sum can stray by up to about $σw$. So a band can be ruled out unopened if $w$ is near
$\sqrt{k}$, where $k$ counts the rows to the nearer end. That makes about $\sqrt{N}$ bands.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from math import sqrt

from ..method.sample import Rows, Vector, take
from ..method.tree import MISSING, Column, Columns

WIDTH = 2.5  # a band that is k rows from the nearer end holds about WIDTH·√k rows


class Bin:
    """Where the rows of one band are added up. Positive and negative gradients are kept apart."""

    __slots__ = "curvature", "n_rows", "negative", "positive"

    def __init__(self) -> None:
        self.positive = self.negative = self.curvature = self.n_rows = 0.0


class Bands:
    """The bands of all the features, numbered in one sequence.

    A categorical feature, or one with few values, has a band for each value. Missing values
    always have a band of their own, which is their feature's last.

    Attributes:
        spans: For each feature, the numbers of its bands.
        values: For each band, its lowest value.
        members: For each band of more than one value, its rows, from the lowest value up.
        wide: The features that have such bands.
        bins: For each band, its bin.
        bins_of: For each row, the bins that it is added to.
        commonest: The bands that no row is added to, with their features' spans. A feature's bins
            add up to the whole node, so a very common value can be given what the others leave.
    """

    def __init__(self, columns: Columns) -> None:
        self.spans: list[range] = []
        self.values: list[float] = []
        self.members: dict[int, Rows] = {}
        self.wide: set[int] = set()
        self.bins: list[Bin] = []
        self.commonest: dict[int, range] = {}
        by_feature = [self._add_feature(column) for column in columns]
        self.bins_of = [tuple(filter(None, bins)) for bins in zip(*by_feature)]

    def __repr__(self) -> str:
        return f"<{len(self.bins)} bands of {len(self.spans)} features>"

    def _add_feature(self, column: Column) -> Iterable[Bin | None]:
        """Make one feature's bands, and return each row's bin."""
        first, values = len(self.bins), column.values
        if column.categorical or len(set(values)) <= 2 * sqrt(len(values)):
            counts = Counter(values)
            bin_of = {value: self._add_band(value) for value in sorted(counts)}
            self.spans.append(range(first, len(self.bins)))
            [(commonest, count)] = counts.most_common(1)
            if count > 20 + 4 * len(counts):  # then subtracting is quicker than adding
                self.commonest[first + list(bin_of).index(commonest)] = self.spans[-1]
                del bin_of[commonest]
            return map(bin_of.get, values)

        self.wide.add(len(self.spans))
        order = sorted(range(len(values)), key=values.__getitem__)
        ascending = take(values, order)
        bins: list[Bin | None] = [None] * len(values)
        for start, stop in band_limits(ascending):
            if ascending[start] != ascending[stop - 1]:
                self.members[len(self.bins)] = array("I", order[start:stop])
            bin = self._add_band(ascending[start])
            for row in order[start:stop]:
                bins[row] = bin
        self.spans.append(range(first, len(self.bins)))
        return bins

    def _add_band(self, value: float) -> Bin:
        self.values.append(value)
        self.bins.append(Bin())
        return self.bins[-1]


def band_limits(ascending: Vector) -> Iterator[tuple[int, int]]:
    """Where each band starts and stops in a sorted column. Equal values are never parted.

    Examples:
        >>> list(band_limits([1, 2, 3, 4, 5, 5, 5, 5, 5, 5, 6, 7, MISSING]))
        [(0, 2), (2, 4), (4, 10), (10, 12), (12, 13)]
    """
    start, present = 0, bisect_left(ascending, MISSING)
    while start < len(ascending):
        width = int(WIDTH * sqrt(max(1, min(start, (present - start) * 0.7))))
        stop = start + width
        stop = bisect_left(ascending, ascending[stop]) if stop < present else present
        stop = max(stop, bisect_right(ascending, ascending[start]))
        yield start, stop
        start = stop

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

from ..method.sample import Rows, Vector
from ..method.tree import MISSING

WIDTH = 2.5  # a band that is k rows from the nearer end holds about WIDTH·√k rows


class Bin:
    """Where the rows of one band are added up. Positive and negative gradients are kept apart."""

    __slots__ = "curvature", "n_rows", "negative", "positive"

    def __init__(self) -> None:
        self.positive = self.negative = self.curvature = self.n_rows = 0.0


class Bands:
    """The bands of some of the features, numbered in one sequence.

    Missing values always have a band of their own, which is their feature's last.

    Attributes:
        spans: For each feature, the numbers of its bands.
        values: For each band, its lowest value.
        bins: For each band, its bin.
        bins_of: For each row, the bins that it is added to.
        members: For each band of more than one value, its rows, from the lowest value up.
        commonest: The bands that no row is added to, with their features' spans. A feature's bins
            add up to the whole node, so a very common value can be given what the others leave.
    """

    def __init__(self, columns: dict[int, Vector], wide: bool) -> None:
        """Make wide bands, or else a band for each value."""
        self.wide = wide
        self.spans: dict[int, range] = {}
        self.values: list[float] = []
        self.bins: list[Bin] = []
        self.members: dict[int, Rows] = {}
        self.commonest: dict[int, range] = {}
        by_feature = []
        for feature, values in columns.items():
            first = len(self.bins)
            by_feature.append(self._add_runs(values) if wide else self._add_values(values))
            self.spans[feature] = range(first, len(self.bins))
        self.bins_of: list[tuple[Bin, ...]] = list(zip(*by_feature))
        if self.commonest:
            for row, bins in enumerate(self.bins_of):
                self.bins_of[row] = tuple(filter(None, bins))

    def __repr__(self) -> str:
        return f"<{len(self.bins)} bands of the features {list(self.spans)}>"

    def _add_values(self, values: Vector) -> Iterable[Bin | None]:
        """Add a band for each value, and return each row's bin."""
        first, counts = len(self.bins), Counter(values)
        bin_of = {value: self._add_band(value) for value in sorted(counts)}
        [(commonest, count)] = counts.most_common(1)
        if count > 50 + 4 * len(counts):  # then subtracting is quicker than adding
            self.commonest[first + list(bin_of).index(commonest)] = range(first, len(self.bins))
            del bin_of[commonest]
        return map(bin_of.get, values)

    def _add_runs(self, values: Vector) -> Iterable[Bin | None]:
        """Add a band for each run of values, and return each row's bin."""
        order = sorted(range(len(values)), key=values.__getitem__)
        bins: list[Bin | None] = [None] * len(values)
        for start, stop in band_limits(order, values):
            if values[order[start]] != values[order[stop - 1]]:
                self.members[len(self.bins)] = array("I", order[start:stop])
            bin = self._add_band(values[order[start]])
            for row in order[start:stop]:
                bins[row] = bin
        return bins

    def _add_band(self, value: float) -> Bin:
        self.values.append(value)
        self.bins.append(Bin())
        return self.bins[-1]


def band_limits(order: Rows, values: Vector) -> Iterator[tuple[int, int]]:
    """Where each band starts and stops among the sorted rows. Equal values are never parted.

    Examples:
        >>> list(band_limits(range(13), [1, 2, 3, 4, 5, 5, 5, 5, 5, 5, 6, 7, MISSING]))
        [(0, 2), (2, 4), (4, 10), (10, 12), (12, 13)]
    """
    value_of = values.__getitem__
    start, present = 0, bisect_left(order, MISSING, key=value_of)
    while start < len(order):
        stop = start + int(WIDTH * sqrt(max(1, min(start, present - start))))
        stop = bisect_left(order, values[order[stop]], key=value_of) if stop < present else present
        stop = max(stop, bisect_right(order, values[order[start]], key=value_of))
        yield start, stop
        start = stop

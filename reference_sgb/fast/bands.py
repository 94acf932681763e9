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
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt

from ..method.sample import Rows, Vector, take
from ..method.tree import MISSING

WIDTH = 2.5  # a band that is k rows from the nearer end holds about WIDTH·√k rows
MOST_TUPLES = 16_000  # up to this many rows, each has a tuple of bins, which is quicker to read


class Bin:
    """Where the rows of one band are added up. Positive and negative gradients are kept apart."""

    __slots__ = "curvature", "n_rows", "negative", "positive"

    def __init__(self) -> None:
        self.positive = self.negative = self.curvature = self.n_rows = 0.0


class Bands:
    """The bands of some of the features, numbered in one sequence.

    Missing values always have a band of their own, which is their feature's last.

    Attributes:
        wide: Whether a band can hold more than one value.
        spans: For each feature, the numbers of its bands.
        values: For each band, its lowest value.
        bins: For each band, its bin.
        by_row: For each row, the bins that it is added to.
        members: For each band of more than one value, its rows, from the lowest value up.
        commonest: The bands that no row is added to, with their features' spans. A feature's bins
            add up to the whole node, so a very common value can be given what the others leave.
    """

    wide = False

    def __init__(self) -> None:
        self.spans: dict[int, range] = {}
        self.values: list[float] = []
        self.bins: list[Bin] = []
        self.by_row: list[Sequence[Bin]] = []
        self.members: dict[int, Rows] = {}
        self.commonest: dict[int, range] = {}

    def __repr__(self) -> str:
        return f"<{len(self.bins)} bands of the features {list(self.spans)}>"

    def bins_of(self, rows: Rows | None = None) -> Iterable[Sequence[Bin]]:
        """For each of these rows, or else for every row, the bins that it is added to."""
        return self.by_row if rows is None else take(self.by_row, rows)

    def _add_band(self, feature: int, value: float) -> Bin:
        first = self.spans[feature].start if feature in self.spans else len(self.bins)
        self.values.append(value)
        self.bins.append(Bin())
        self.spans[feature] = range(first, len(self.bins))
        return self.bins[-1]


class NarrowBands(Bands):
    """A band for each value."""

    def __init__(self, columns: dict[int, Vector]) -> None:
        super().__init__()
        by_feature = [self._add_feature(*column) for column in columns.items()]
        self.by_row = [tuple(filter(None, bins)) for bins in zip(*by_feature)]

    def _add_feature(self, feature: int, values: Vector) -> Iterable[Bin | None]:
        """Add its bands, and return each row's bin."""
        counts = Counter(values)
        bin_of = {value: self._add_band(feature, value) for value in sorted(counts)}
        [(commonest, count)] = counts.most_common(1)
        if count > 50 + 4 * len(counts):  # then subtracting is quicker than adding
            span = self.spans[feature]
            self.commonest[span[list(bin_of).index(commonest)]] = span
            del bin_of[commonest]
        return map(bin_of.get, values)


class WideBands(Bands):
    """A band for each run of values.

    With many rows, one long `table` takes the place of `by_row`, in half of the memory.
    """

    wide = True

    def __init__(self, columns: dict[int, Vector]) -> None:
        super().__init__()
        rows, width = list(range(len(next(iter(columns.values()))))), len(columns)
        self.table = [Bin()] * (len(rows) * width)
        for place, (feature, values) in enumerate(columns.items()):
            # A sort that made its own numbers would free them in a random order. The fit's numbers
            # would then be strewn over that memory, and be slow to read in a large table.
            self.table[place::width] = self._add_feature(feature, rows, list(values))
        if len(rows) <= MOST_TUPLES:
            self.by_row, self.table = list(self.bins_of()), []

    def bins_of(self, rows: Rows | None = None) -> Iterable[Sequence[Bin]]:
        table, width = self.table, len(self.spans)
        if not table:
            return super().bins_of(rows)
        if rows is None:
            return zip(*[iter(table)] * width)
        return (table[(start := row * width) : start + width] for row in rows)

    def _add_feature(self, feature: int, rows: Rows, values: Vector) -> list[Bin]:
        """Add its bands, and return each row's bin."""
        order, bins = sorted(rows, key=values.__getitem__), [Bin()] * len(rows)
        for start, stop in band_limits(order, values):
            members = order[start:stop]
            if values[members[0]] != values[members[-1]]:
                self.members[len(self.bins)] = array("I", members)
            bin = self._add_band(feature, values[members[0]])
            for row in members:
                bins[row] = bin
        return bins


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

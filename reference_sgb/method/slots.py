"""Sorting each feature once, before the first stage, so that large nodes need not.

Every distinct value of every feature gets a numbered *slot*, in increasing order, and each row
notes the slots that it belongs to. A feature with very many values shares each slot among a
*band* of neighbours instead. Slot 0 stands for all the rows.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from math import isqrt
from operator import ne

from .sample import Rows, Vector, take
from .tree import MISSING, Column

FEW_VALUES = 400  # a feature with no more values than this is never banded


class Slots:
    """The slots of a set of columns.

    Attributes:
        values: Each slot's lowest value.
        spans: Each feature's slots.
        bands: The rows of each slot that holds several values.
        banded: For each banded feature, each row's slot.
        of_row: For each row, its slots in all the other features.
        unvisited: Each slot so common that it is left out of `of_row`, and its feature's span.
    """

    def __init__(self, columns: Sequence[Column]) -> None:
        self.n_rows = len(columns[0].values)
        self.values = [0.0]
        self.spans: list[slice] = []
        self.bands: dict[int, Rows] = {}
        self.banded: dict[int, list[int]] = {}
        self.unvisited: dict[int, slice] = {}
        by_feature = [self._add(feature, column) for feature, column in enumerate(columns)]
        others = [slots for feature, slots in enumerate(by_feature) if feature not in self.banded]
        self.of_row = [[slot for slot in row if slot not in self.unvisited] for row in zip(*others)]
        self.numbers = list(range(len(self.values)))

    def __repr__(self) -> str:
        return f"<{len(self.values)} Slots, of which {len(self.bands)} are bands>"

    def _add(self, feature: int, column: Column) -> list[int]:
        """Number one feature's slots, and return the slot of each row."""
        rows = sorted(range(self.n_rows), key=column.values.__getitem__)
        ordered = take(column.values, rows)
        band_size = 0 if column.categorical else band_size_for(ordered)
        first, sizes, slot_of_row = len(self.values), [], [0] * self.n_rows
        for slot, (start, end) in enumerate(runs(ordered, band_size), start=first):
            self.values.append(ordered[start])
            sizes.append(end - start)
            for row in rows[start:end]:
                slot_of_row[row] = slot
            if ordered[start] != ordered[end - 1]:
                self.bands[slot] = array("q", rows[start:end])
        self.spans.append(slice(first, len(self.values)))
        if band_size:
            self.banded[feature] = slot_of_row
        elif max(sizes) > 2 * len(sizes):  # then subtracting is quicker than visiting
            self.unvisited[first + sizes.index(max(sizes))] = self.spans[feature]
        return slot_of_row


def band_size_for(ordered: Vector) -> int:
    r"""About $\sqrt{N}/2$ rows; or 0, for no bands, if they would save few slots.

    Narrower bands mean more slots to scan. Wider ones have looser ceilings, and more of them
    must be opened.
    """
    size = isqrt(len(ordered)) // 2
    n_values = 1 + sum(map(ne, ordered, ordered[1:]))
    return size if n_values > max(FEW_VALUES, 8 * size) else 0


def runs(ordered: Vector, band_size: int) -> Iterator[tuple[int, int]]:
    """Cut sorted values into runs of one value, or of as many whole values as fit in a band.

    Examples:
        >>> list(runs([1, 2, 3, 3, 3, 3, 4, 5, MISSING], band_size=3))
        [(0, 2), (2, 6), (6, 8), (8, 9)]
    """
    start = 0
    while start < len(ordered):
        too_far = ordered[start + band_size] if start + band_size < len(ordered) else MISSING
        end = max(bisect_right(ordered, ordered[start]), bisect_left(ordered, too_far))
        yield start, end
        start = end

"""Every feature's table of totals at once, without sorting.

Before the first stage, give each distinct value of each feature a numbered *slot*, in order,
and note the slots that each row belongs to. A node's tables then take one pass over its rows.
Three facts save more:

- Totals add up, so a node's larger child is the node minus its smaller child.
- A feature's slots add up to the whole node, so a very common value need not be visited.
  It gets what the others leave.
- Counts and weights do not depend on the gradients, so those of the full data are kept.

A feature with very many values shares each slot among neighbours: see `bands`.
"""

import sys
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, compress, repeat
from math import fsum, isqrt, sqrt
from operator import mul, sub
from typing import NamedTuple

from .sample import Rows, Vector, Weights, take
from .splits import Totals
from .tree import MISSING, Column

FEW_ROWS = 16  # a node this small is never worth a tally
FEW_VALUES = 400  # a feature with no more values than this is never banded


class Tally(NamedTuple):
    """A node's totals for every slot."""

    totals: Totals
    travel: list[float]  # Σw|g|, for the slots of banded features
    rounding: float  # no √gain computed from these totals is out by more than this

    def without(self, part: "Tally") -> "Tally":
        """The tally of the rows that are not in `part`."""
        whole, less = self.totals, part.totals
        counts = list(map(sub, whole.counts, less.counts))
        weights = (
            counts if whole.weights is whole.counts else [*map(sub, whole.weights, less.weights)]
        )
        sums = list(map(sub, whole.sums, less.sums))
        totals = _totals(whole.values, counts, weights, sums)
        return Tally(totals, list(map(sub, self.travel, part.travel)), self.rounding)


def _totals(
    values: list[float], counts: list[float], weights: list[float], sums: list[float]
) -> Totals:
    return Totals(values, counts, weights, sums, weights[0], sums[0] / (weights[0] or 1.0))


class Slots:
    """The slots of a set of columns. Slot 0 holds the totals of the whole node."""

    def __init__(self, columns: Sequence[Column], weights: Weights) -> None:
        self.columns, self.weights = columns, weights
        self.values = [0.0]  # each slot's lowest value
        self.spans: list[slice] = []  # each feature's slots
        self.bands: dict[int, Rows] = {}  # the rows of each slot that holds several values
        self.banded_features: list[int] = []
        self.unvisited: dict[int, slice] = {}  # very common slots, and their features' spans
        slot_columns = [self._add_feature(column) for column in columns]
        self.numbers = list(range(len(self.values)))
        self.of_row = self._by_row(slot_columns)
        banded = [slot_columns[feature] for feature in self.banded_features]
        self.banded_of_row = self.of_row if len(banded) == len(columns) else self._by_row(banded)
        self.n_rows = len(self.of_row)
        self.full_counts, self.full_weights = self._counts_and_weights(range(self.n_rows))
        longest_sum = max(max(self.full_counts[s]) + s.stop - s.start for s in self.spans)
        lightest = min(weights) if weights else 1.0
        self.rounding = (
            8 * sys.float_info.epsilon * longest_sum * self.full_weights[0] / sqrt(lightest)
        )

    def _add_feature(self, column: Column) -> list[int]:
        """Number one feature's slots, and return the slot of each row."""
        first, counts = len(self.values), Counter(column.values)
        band_size = isqrt(len(column.values)) // 2
        if column.categorical or len(counts) <= max(FEW_VALUES, 8 * band_size):
            band_size = 0
        slot_of, sizes, shared, slot = {}, [0], set(), first - 1
        for value in sorted(counts):
            if slot < first or value == MISSING or sizes[-1] + counts[value] > band_size:
                slot += 1
                self.values.append(value)
                sizes.append(0)
            else:
                shared.add(slot)
            slot_of[value] = slot
            sizes[-1] += counts[value]
        self.spans.append(slice(first, slot + 1))
        if max(sizes) > 2 * len(sizes) + band_size:
            self.unvisited[first - 1 + sizes.index(max(sizes))] = self.spans[-1]
        slots = [slot_of[value] for value in column.values]
        if shared:
            self.banded_features.append(len(self.spans) - 1)
            rows, ends = (
                array("q", sorted(range(len(slots)), key=slots.__getitem__)),
                [*accumulate(sizes)],
            )
            self.bands.update({s: rows[ends[s - first] : ends[s - first + 1]] for s in shared})
        return slots

    def _by_row(self, slot_columns: list[list[int]]) -> list[Sequence[int]]:
        return [[s for s in slots if s not in self.unvisited] for slots in zip(*slot_columns)]

    def pay_for(self, rows: Rows) -> bool:
        """Whether a node has enough rows to be worth a pass over all the slots."""
        return len(rows) > FEW_ROWS and 4 * len(rows) * len(self.columns) > len(self.values)

    def lines_in_use(self, feature: int, totals: Totals) -> list[int]:
        """The feature's slots that hold some of the node's rows."""
        span = self.spans[feature]
        return list(compress(self.numbers[span], totals.counts[span]))

    def root_tally(self, bag: Rows, gradients: Vector) -> Tally:
        r"""The bag's tally, and a bound on the rounding in it and in all that come from it.

        Adding $k$ floats errs by at most $kε$ times the sum of their sizes, and that is at
        most the total weight times the largest gradient. An error $δ$ in an excess moves
        $\sqrt{\text{gain}}$ by about $δ/\sqrt{w}$, where $w$ is the lighter side's weight.
        """
        return self.tally(bag, gradients, self.rounding * max(max(gradients), -min(gradients)))

    def tally(self, rows: Rows, gradients: Vector, rounding: float) -> Tally:
        """The totals of these rows."""
        if len(rows) == self.n_rows:
            counts, weights = self.full_counts, self.full_weights
        else:
            counts, weights = self._counts_and_weights(rows)
        amounts = take(gradients, rows)
        if self.weights:
            amounts = list(map(mul, take(self.weights, rows), amounts))
        sums = self._add_up(take(self.of_row, rows), amounts, fsum(amounts))
        travel = []
        if self.bands:
            travel = self._add_up(take(self.banded_of_row, rows), map(abs, amounts), 0.0)
        return Tally(_totals(self.values, counts, weights, sums), travel, rounding)

    def _counts_and_weights(self, rows: Rows) -> tuple[list[float], list[float]]:
        row_slots = take(self.of_row, rows)
        counts = self._add_up(row_slots, repeat(1.0), float(len(rows)))
        if self.weights is None:
            return counts, counts
        weights = take(self.weights, rows)
        return counts, self._add_up(row_slots, weights, fsum(weights))

    def _add_up(
        self, row_slots: Iterable[Sequence[int]], amounts: Iterable[float], whole: float
    ) -> list[float]:
        """Add each row's amount to each of its slots."""
        totals = [0.0] * len(self.values)
        for slots, amount in zip(row_slots, amounts):
            for slot in slots:
                totals[slot] += amount
        totals[0] = whole
        for slot, span in self.unvisited.items():
            totals[slot] = whole - fsum(totals[span])
        return totals

"""Features with few values: all their tables of totals at once, in one pass over a node's rows.

Every distinct value of every such feature has a *slot*, and each row adds its gradient to each
of its slots. No sorting is needed, and three facts save more:

- Totals add up, so a node's larger child is the node minus its smaller child.
- A feature's slots add up to the whole node, so a very common value need not be visited.
  It gets what the others leave.
- Counts and weights do not depend on the gradients, so those of the full data are kept.

A *tally* is a `Totals` with a line for every slot. Line 0 stands for the whole node.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from math import fsum
from operator import mul, sub

from .sample import Rows, Vector, Weights, take
from .splits import Scan, Totals, scan
from .tree import Column


@dataclass(slots=True)
class Slot:
    """One value of one feature, and a running total for its rows."""

    value: float
    total: float = 0.0


def without(whole: Totals, part: Totals) -> Totals:
    """The tally of the rows that are in `whole` and not in `part`."""
    counts = weights = list(map(sub, whole.counts, part.counts))
    if whole.weights is not whole.counts:
        weights = list(map(sub, whole.weights, part.weights))
    return _tally(whole.values, counts, weights, list(map(sub, whole.sums, part.sums)))


def _tally(
    values: list[float], counts: list[float], weights: list[float], sums: list[float]
) -> Totals:
    return Totals(values, counts, weights, sums, weights[0], sums[0] / (weights[0] or 1.0))


class Tallier:
    """Searches some of the features by tallying them.

    Attributes:
        spans: Each feature's lines in a tally.
        slots_of: For each row, the slots that it visits.
        unvisited: The line of each very common value, and its feature's span.
    """

    def __init__(
        self, columns: Sequence[Column], features: list[int], weights: Weights, min_leaf: int
    ) -> None:
        self.columns, self.weights, self.min_leaf = columns, weights, min_leaf
        self.slots = [Slot(0.0)]
        self.spans: dict[int, slice] = {}
        self.unvisited: dict[int, slice] = {}
        by_feature = [self._add_slots(feature) for feature in features]
        self.slots_of = [tuple(filter(None, slots)) for slots in zip(*by_feature)]
        self.values = [slot.value for slot in self.slots]
        self.lines = list(range(len(self.slots)))
        self.full_counts, self.full_weights = self._counts_and_weights(
            range(len(columns[0].values))
        )

    def __repr__(self) -> str:
        return f"<Tallier of {list(self.spans)}>"

    def _add_slots(self, feature: int) -> Iterator[Slot | None]:
        """Make one feature's slots, and return the slot, if any, that each row visits."""
        values = self.columns[feature].values
        counts = Counter(values)
        slot_of = {value: Slot(value) for value in sorted(counts)}
        first = len(self.slots)
        self.slots += slot_of.values()
        self.spans[feature] = slice(first, len(self.slots))
        [(commonest, count)] = counts.most_common(1)
        if count > 2 * len(counts):  # then subtracting is quicker than visiting
            self.unvisited[first + list(slot_of).index(commonest)] = self.spans[feature]
            del slot_of[commonest]
        return map(slot_of.get, values)

    def tally(self, rows: Rows, gradients: Vector) -> Totals:
        """The totals of these rows."""
        if len(rows) == len(gradients):
            counts, weights, amounts = self.full_counts, self.full_weights, gradients
        else:
            (counts, weights), amounts = self._counts_and_weights(rows), take(gradients, rows)
        if self.weights:
            amounts = list(map(mul, take(self.weights, rows), amounts))
        return _tally(self.values, counts, weights, self._add_up(rows, amounts, fsum(amounts)))

    def scans(self, tally: Totals) -> list[Scan]:
        """The gain of every cut, between the lines that hold some of the node's rows."""
        scans = []
        for feature, span in self.spans.items():
            lines = list(compress(self.lines[span], tally.counts[span]))
            scans += scan(feature, self.columns[feature].categorical, tally, lines, self.min_leaf)
        return scans

    def longest_sum(self) -> float:
        """The most additions behind a cut's left sum: over a slot's rows, then over the slots."""
        by_feature = (self.full_counts[span] for span in self.spans.values())
        return max((max(counts) + len(counts) for counts in by_feature), default=0)

    def _counts_and_weights(self, rows: Rows) -> tuple[list[float], list[float]]:
        counts = self._add_up(rows, [1.0] * len(rows), float(len(rows)))
        if self.weights is None:
            return counts, counts
        weights = take(self.weights, rows)
        return counts, self._add_up(rows, weights, fsum(weights))

    def _add_up(self, rows: Rows, amounts: Vector, whole: float) -> list[float]:
        """Add each row's amount to each of its slots."""
        slots_of = self.slots_of
        for slot in self.slots:
            slot.total = 0.0
        if slots_of:
            for row, amount in zip(rows, amounts):
                for slot in slots_of[row]:
                    slot.total += amount
        totals = [slot.total for slot in self.slots]
        totals[0] = whole
        for line, span in self.unvisited.items():
            totals[line] = whole - fsum(totals[span])
        return totals

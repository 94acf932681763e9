"""Every feature's table of totals at once, in one pass over a node's rows.

Each row adds its gradient to each of its slots. Three facts save more:

- Totals add up, so a node's larger child is the node minus its smaller child.
- A feature's slots add up to the whole node, so a very common value need not be visited.
  It gets what the others leave.
- Counts and weights do not depend on the gradients, so those of the full data are kept.
"""

import sys
from itertools import compress
from math import fsum, sqrt
from operator import mul, sub
from typing import NamedTuple

from .sample import Rows, Vector, Weights, take
from .slots import Slots
from .splits import Totals


class Tally(NamedTuple):
    """A node's totals for every slot."""

    totals: Totals
    travel: list[float]  # Σw|g|, for the slots of banded features
    rounding: float  # no √gain computed from these totals is out by more than this

    def __repr__(self) -> str:
        return f"<Tally of {self.totals.counts[0]:.0f} rows in {len(self.totals.values)} slots>"

    def without(self, part: "Tally") -> "Tally":
        """The tally of the rows that are not in `part`."""
        whole, less = self.totals, part.totals
        counts = weights = _minus(whole.counts, less.counts)
        if whole.weights is not whole.counts:
            weights = _minus(whole.weights, less.weights)
        totals = _totals(whole.values, counts, weights, _minus(whole.sums, less.sums))
        return Tally(totals, _minus(self.travel, part.travel), self.rounding)

    def lines_in_use(self, feature: int, slots: Slots) -> list[int]:
        """The feature's slots that hold some of the node's rows."""
        span = slots.spans[feature]
        return list(compress(slots.numbers[span], self.totals.counts[span]))


def _minus(whole: Vector, part: Vector) -> list[float]:
    return list(map(sub, whole, part))


def _totals(
    values: list[float], counts: list[float], weights: list[float], sums: list[float]
) -> Totals:
    return Totals(values, counts, weights, sums, weights[0], sums[0] / (weights[0] or 1.0))


class Tallier:
    """Takes tallies of weighted rows."""

    def __init__(self, slots: Slots, weights: Weights) -> None:
        self.slots, self.weights = slots, weights
        self.full_counts, self.full_weights = self._counts_and_weights(range(slots.n_rows))
        longest_sum = max(max(self.full_counts[s]) + s.stop - s.start for s in slots.spans)
        error = 8 * sys.float_info.epsilon * longest_sum * self.full_weights[0]
        self.rounding_per_unit: float = error / sqrt(min(weights or [1.0]))

    def rounding(self, gradients: Vector) -> float:
        r"""A bound on the rounding in the root's tally, and in all that come from it.

        Adding $k$ floats errs by at most $kε$ times the sum of their sizes, and that is at
        most the total weight times the largest gradient. An error $δ$ in an excess moves
        $\sqrt{\text{gain}}$ by about $δ/\sqrt{w}$, where $w$ is the lighter side's weight.
        """
        return self.rounding_per_unit * max(max(gradients), -min(gradients))

    def tally(self, rows: Rows, gradients: Vector, rounding: float) -> Tally:
        """The totals of these rows."""
        slots = self.slots
        if len(rows) == slots.n_rows:
            counts, weights, amounts = self.full_counts, self.full_weights, gradients
        else:
            (counts, weights), amounts = self._counts_and_weights(rows), take(gradients, rows)
        if self.weights:
            amounts = list(map(mul, take(self.weights, rows), amounts))
        sums = self._add_up(rows, amounts, fsum(amounts))
        travel = self._add_up_bands(rows, list(map(abs, amounts))) if slots.banded else []
        return Tally(_totals(slots.values, counts, weights, sums), travel, rounding)

    def _counts_and_weights(self, rows: Rows) -> tuple[list[float], list[float]]:
        counts = self._add_up(rows, [1.0] * len(rows), float(len(rows)))
        if self.weights is None:
            return counts, counts
        weights = take(self.weights, rows)
        return counts, self._add_up(rows, weights, fsum(weights))

    def _add_up(self, rows: Rows, amounts: Vector, whole: float) -> list[float]:
        """Add each row's amount to each of its slots."""
        totals, of_row = self._add_up_bands(rows, amounts), self.slots.of_row
        if of_row:
            for row, amount in zip(rows, amounts):
                for slot in of_row[row]:
                    totals[slot] += amount
        totals[0] = whole
        for slot, span in self.slots.unvisited.items():
            totals[slot] = whole - fsum(totals[span])
        return totals

    def _add_up_bands(self, rows: Rows, amounts: Vector) -> list[float]:
        """Banded features go one at a time: together, their slots would not fit in the cache."""
        totals = [0.0] * len(self.slots.values)
        for slot_of_row in self.slots.banded.values():
            for row, amount in zip(rows, amounts):
                totals[slot_of_row[row]] += amount
        return totals

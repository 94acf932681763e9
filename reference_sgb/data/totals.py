"""Finding rows of totals by their arithmetic. A tree would learn one as a huge outlier.

A total equals the sum of the rows that it covers. So does the 3 of 1, 2, 3, so each match is
scored by how unlikely it is to be chance, in bits: 10 bits is about one chance in a thousand.
"""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache
from math import fsum, gcd, isqrt, log2
from typing import NamedTuple

# The bits that are needed of totals that account for the whole table, and for a part of it.
ENOUGH_FOR_ALL, ENOUGH_FOR_PART = 15, 30
TOWERING = 5  # a total that is this many times its largest term need only be roughly right
WORD = re.compile(r"\b(?:sub)?totals?\b|^sum:?$", re.IGNORECASE)


class Labels:
    """A total's row is often unlike the others: it has a blank, or a label all of its own."""

    def __init__(self, cells: Sequence[Sequence[str]]) -> None:
        self.cells = cells  # the whole table, by column
        # Every column of numbers asks about the same few rows.
        self.says_total, self.bits = cache(self._says_total), cache(self._bits)

    def stands_out(self, row: int, others: Sequence[int]) -> bool:
        """Whether the row has a blank, or a word, that none of the others has."""
        words = (c for c in self.cells if any(map(str.isalpha, c[row])))
        return bool(self.bits(row, others)) or any(c.count(c[row]) == 1 for c in words)

    def _says_total(self, row: int) -> bool:
        return any(WORD.search(c[row]) and c.count(c[row]) == 1 for c in self.cells)

    def _bits(self, row: int, covered: Sequence[int]) -> float:
        if self.says_total(row):
            return ENOUGH_FOR_ALL
        for column in self.cells if len(covered) > 2 else ():
            if not (cell := column[row]) or any(map(str.isalpha, cell)):
                others = {column[other] for other in covered}
                if cell not in others and (not cell or 2 * len(others) <= len(covered)):
                    return 10
        return 0


def total_rows(column: Sequence[float | None], labels: Labels) -> list[int]:
    """The rows that hold totals of a column of numbers: the first few, if there are many."""
    values = [value or 0.0 for value in column]
    rows = range(len(values))
    if len(rows) < 3 or not 0 < max(map(abs, values)) < 1e100:
        return []

    def bits(total: int, covered: Sequence[int]) -> float:
        terms = [values[row] for row in covered if values[row]]
        found = _bits_of_sum(values[total], terms, len(covered))
        label = labels.bits(total, covered) if found else 0
        if not found or not (label or abs(values[total]) > max(map(abs, terms))):
            return 0  # gains and losses often add up to one of themselves by chance
        chances = max(len(labels.cells) / 4, 1)  # each column is another chance of a coincidence
        return max(found + label - log2(chances), 0)

    for row in {rows[0], rows[-1], values.index(max(values, key=abs))}:
        if _close(values[row], fsum(values) - values[row]):
            enough = ENOUGH_FOR_ALL if row in (0, rows[-1]) else ENOUGH_FOR_ALL + 5
            others = *rows[:row], *rows[row + 1 :]
            if bits(row, others) >= enough:
                return [row]
            towers = abs(values[row]) > TOWERING * max(abs(values[other]) for other in others)
            if towers and row in (0, rows[-1]) and labels.stands_out(row, others):
                return [row]  # "World", above a list that leaves out a few small countries
        elif labels.says_total(row) and values[row] > 2 * sorted(values)[-2] > 0:
            return [row]  # a total that was not worked out again after the rows changed
    return _subtotals(values, rows, bits) or _subtotals(values, rows[::-1], bits)[::-1]


class _Group(NamedTuple):
    """Rows that have yet to meet their total, and the totals that came before them."""

    start: int
    before: tuple[int, ...] = ()
    seen: frozenset[float] = frozenset()
    bits: float = 0
    sum: float = 0
    largest: float = 0


def _subtotals(
    values: Sequence[float], rows: range, bits: Callable[[int, Sequence[int]], float]
) -> list[int]:
    """Go through the rows, looking for groups that follow one another and end in their totals.

    A match may be chance, so the group that it would close stays open too, while it could still
    have a total. In most columns every group outgrows the largest value within a few rows.
    """
    if len(set(values)) <= 2:
        return []
    ceiling = 2 * max(map(abs, values))
    groups, found = [_Group(0)], _Group(0)
    for k, row in enumerate(rows):
        value, closed = values[row], [_Group(1)] * (k == 0)  # the first row may be a grand total
        for group in groups:
            alone = k - group.start == 1 and value == group.sum
            worth_checking = abs(value) > group.largest or k - group.start < 500
            if alone:
                closed.append(_after(group, k, row, value, 0))
            elif worth_checking and _close(value, group.sum):
                worth = bits(row, rows[group.start : k])
                still_rising = (
                    k + 1 < len(rows) and 0 < value < values[rows[k + 1]]
                )  # 1, 1, 2, 3, 5
                closed += [_after(group, k, row, value, 0 if still_rising else worth)] * (worth > 0)
        groups = [
            group._replace(sum=group.sum + value, largest=max(group.largest, abs(value)))
            for group in groups[-4:]
            if abs(group.sum + value) <= ceiling
        ]
        if closed:
            groups.append(best := max(closed, key=lambda group: group.bits))
            if best.bits >= (ENOUGH_FOR_ALL if k >= len(rows) - 2 else ENOUGH_FOR_PART):
                found = best
        if not groups or len(found.before) > 5:
            break
    return list(found.before)


def _after(group: _Group, k: int, row: int, total: float, worth: float) -> _Group:
    """The group that starts after a total. A pattern that only repeats is no more evidence."""
    if not worth or total in group.seen:
        return _Group(k + 1, group.before, group.seen, group.bits)
    return _Group(k + 1, (*group.before, row), group.seen | {total}, group.bits + worth)


def _close(value: float, total: float) -> bool:
    """A quick first test, which leaves room for rounding."""
    return value != 0 and abs(value - total) <= 0.02 * abs(value)


def _bits_of_sum(total: float, terms: Sequence[float], n_rows: int) -> float:
    """How unlikely it is that the total is the sum by chance; 0 if it is not the sum.

    Two things count: the digits that agree, and how far the total stands above its terms.
    """
    if len(terms) < 2:
        return 0
    written = [Decimal(f"{value:.12g}") for value in (total, *terms)]
    places = [max(-int(number.normalize().as_tuple().exponent), 0) for number in written]
    finest = max(places)
    whole, *parts = (int(number.scaleb(finest)) for number in written)
    height = abs(total) / max(map(abs, terms))
    # Cells are saved rounded. But 1, 2, 4, … also misses by 1, so a low total must be exact.
    slack = isqrt(len(terms)) + abs(whole) // 10**10 if height > 2.5 or len(terms) < 5 else 0
    if abs(whole - sum(parts)) > slack and height > 2.5:  # one side may have fewer decimals
        slack = slack * 10 ** (finest - max(places[1:])) + 10 ** (finest - places[0]) // 2
    if abs(whole - sum(parts)) > slack:
        return 0
    grain = gcd(*parts) if whole == sum(parts) else 2 * slack + 1
    # More digits prove no more: 1/365 + 2/365 = 3/365 agrees to every one, and so does a, 2a, 3a.
    digits = min(log2(max(abs(whole) // grain, 2)), 7 if len(terms) == 2 else 13)
    return digits + 2 * max(height - 1, 0) * len(terms) / n_rows

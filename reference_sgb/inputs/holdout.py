"""Choosing rows to hold out, keeping groups whole and classes in proportion."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from random import Random

from ..errors import InputError
from ..method.sample import T
from ..method.subsampling import as_fraction, rows_outside

Labels = Sequence[Hashable] | None
OWN_STREAM = 2**66


class TooFewRows(InputError):
    """The rows cannot be divided."""


def shuffled(items: Sequence[T], random: Random) -> list[T]:
    """The items in random order. Unlike `random.shuffle`, it is the same in every Python."""
    return sorted(items, key=lambda item: random.random())


def in_random_order(items: Sequence[T], seed: int) -> list[T]:
    """The items in an order that has nothing to do with any data simulated from the same seed.

    A column made after `random.seed(0)` holds the very numbers that `Random(0)` would sort by.
    """
    return shuffled(items, Random(seed ^ OWN_STREAM))


def units_by_stratum(
    n_rows: int, seed: int, strata: Labels, groups: Labels
) -> list[list[list[int]]]:
    """For each stratum, rarest first, its groups of rows in random order.

    A row with no group is a group of one. A group belongs to the rarest stratum found in it.
    """
    units: defaultdict[Hashable, list[int]] = defaultdict(list)
    for row, group in enumerate(groups or range(n_rows)):
        units[group].append(row)
    strata = strata or [0] * n_rows
    rarity = {stratum: k for k, (stratum, _) in enumerate(reversed(Counter(strata).most_common()))}
    by_stratum: list[list[list[int]]] = [[] for _ in rarity]
    for unit in in_random_order(list(units.values()), seed):
        by_stratum[min(rarity[strata[row]] for row in unit)].append(unit)
    return by_stratum


def hold_out(
    n_rows: int, fraction: float, seed: int, strata: Labels = None, groups: Labels = None
) -> tuple[list[int], list[int]]:
    """The training rows and the held-out rows. Every stratum keeps some training rows."""
    held: list[int] = []
    rows_seen = 0
    for units in units_by_stratum(n_rows, seed, strata, groups):
        rows_seen += sum(map(len, units))
        quota = as_fraction(fraction) * rows_seen
        for unit in units[:-1]:
            if len(held) >= quota:
                break
            held += unit
    if not held:
        what = "groups" if groups else "rows"
        raise TooFewRows(
            f"there are too few {what} to hold any out ({n_rows} sample{'s' * (n_rows > 1)})"
        )
    return list(rows_outside(held, n_rows)), sorted(held)

"""Whether the bags look like fresh random draws of the declared size.

Any one bag is possible, so the tests are statistical. Each objects only to something that honest
draws would do less than once in a million runs.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, floor, lgamma, log
from typing import Literal, NamedTuple

from .verdict import Departure

TOO_UNLIKELY = log(1e-6)


class Bags(NamedTuple):
    """The rows that each stage learned from.

    Attributes:
        rows: For each stage, positions among the training rows.
        fraction: The declared `subsample`; None if the bags were not claimed to be random.
        drawn: The bags as drawn, if that was before rows of no weight were dropped.
        population: The rows that they were drawn from, numbered as in `drawn`.
        method: Whether each has exactly ⌊qN⌋ rows, or a coin is tossed for each row, if known.
    """

    rows: Sequence[Sequence[int]]
    fraction: float | None
    drawn: Sequence[Sequence[int]]
    population: Sequence[int]
    method: Literal["count", "coins"] | None = None

    @classmethod
    def among(
        cls,
        population: Sequence[int],
        rows: Sequence[Sequence[int]],
        fraction: float | None,
        method: Literal["count", "coins"] | None = None,
    ) -> "Bags":
        """Bags that were used just as they were drawn."""
        return cls(rows, fraction, rows, population, method)


def log_chance(successes: int, trials: int, p: float) -> float:
    """A bound on the log of the chance of a count at least this far from `trials` × `p`.

    This is Chernoff's bound, which holds for draws without replacement too (Hoeffding, 1963).
    """
    pairs = (successes, trials * p), (trials - successes, trials * (1 - p))
    return -sum(found * log(found / max(expected, 1e-300)) for found, expected in pairs if found)


def bag_departures(bags: Bags) -> Iterator[Departure]:
    """Each way in which the bags are not what `subsample` says."""
    if bags.fraction is not None:
        yield from _wrong_sizes(bags, bags.fraction)
        if min(map(len, bags.drawn)) < len(bags.population):
            yield from _repeats(bags)
            yield from _not_uniform(bags)


def not_checked_in(bags: Bags) -> list[str]:
    """What the tests above cannot see."""
    if bags.fraction is None:
        return ["the size and randomness of the bags, as they are not declared to be a subsample"]
    if bags.fraction == 1:
        return []
    if (len(bags.drawn) - 1) * _log_chance_of_one_bag(bags) > TOO_UNLIKELY:
        return ["whether the bags are random: there are too few rows and stages to tell"]
    return ["the bags' randomness, beyond their sizes, repeats, overlaps and each row's share"]


def _wrong_sizes(bags: Bags, q: float) -> Iterator[Departure]:
    n, sizes = len(bags.population), [len(bag) for bag in bags.drawn]
    wanted = max(1, floor(q * n * (1 + 1e-12)))
    # Another program may round the other way, or toss a coin for each row.
    allowed = {wanted} if bags.method == "count" else {wanted, max(1, floor(q * n)), ceil(q * n)}
    coins = bags.method == "coins" if bags.method else len(set(sizes)) > 1
    for stage, size in enumerate(sizes, start=1):
        by_chance = coins and log_chance(size, n, q) + log(2 * len(sizes)) > TOO_UNLIKELY
        if size not in allowed and not by_chance:
            expected = f"{wanted:,}, as subsample is {q:g}"
            yield Departure(stage, "the bag", f"{size:,} of the {n:,} rows", expected)
    if not set(sizes) <= allowed and log_chance(sum(sizes), n * len(sizes), q) < TOO_UNLIKELY:
        found = f"{sum(sizes) / len(sizes):,.1f} of the {n:,} rows on average"
        yield Departure(len(sizes), "the bags", found, f"{q * n:,g}, as subsample is {q:g}")


def _log_chance_of_one_bag(bags: Bags) -> float:
    n = len(bags.population)
    return max(lgamma(m + 1) + lgamma(n - m + 1) - lgamma(n + 1) for m in map(len, bags.drawn))


def _repeats(bags: Bags) -> Iterator[Departure]:
    first_seen: dict[tuple[int, ...], int] = {}
    repeats = []
    for stage, bag in enumerate(bags.drawn, start=1):
        if (first := first_seen.setdefault(tuple(sorted(bag)), stage)) < stage:
            repeats.append((stage, first))
    # Each repeat hits one of the bags seen so far, and could have come at any stage but the first.
    later, r = len(bags.drawn) - 1, len(repeats)
    placings = lgamma(later + 1) - lgamma(r + 1) - lgamma(later - r + 1)
    if placings + r * (log(len(first_seen)) + _log_chance_of_one_bag(bags)) < TOO_UNLIKELY:
        stage, first = repeats[0]
        yield Departure(stage, "the bag", f"the same rows as at stage {first}", "a fresh draw")


def _not_uniform(bags: Bags) -> Iterator[Departure]:
    n, stages, places = len(bags.population), len(bags.drawn), sum(map(len, bags.drawn))
    q = places / (n * stages)

    def unlikely(successes: int, trials: int, p: float, tests: int = 1) -> bool:
        return log_chance(successes, trials, p) + log(2 * tests) < TOO_UNLIKELY

    kept = sum(len(set(a).intersection(b)) for a, b in zip(bags.drawn, bags.drawn[1:]))
    trials = places - len(bags.drawn[-1])
    if trials and unlikely(kept, trials, (places - len(bags.drawn[0])) / (n * (stages - 1))):
        found = f"that {kept / trials:.0%} of a bag's rows are in the next bag too"
        yield Departure(stages, "the bags", found, f"about {q:.0%}, from independent draws")
    times = Counter(row for bag in bags.drawn for row in bag)
    early = sum(times[row] for row in bags.population[: n // 2])
    if unlikely(early, places, (n // 2) / n):
        found = f"that the first half of the rows fill {early / places:.0%} of the places"
        yield Departure(stages, "the bags", found, "about half")
    for row in bags.population:
        if unlikely(times[row], stages, q, tests=n):
            found = f"row {row} in {times[row]} of the {stages} bags"
            yield Departure(stages, "the bags", found, f"about {q * stages:.0f}")

"""The random numbers that NumPy's legacy generator and scikit-learn's trees draw."""

from collections.abc import Mapping
from math import ceil
from numbers import Integral
from random import Random
from typing import Any

from ..method.sample import Rows, take
from ..method.subsampling import draw_bag

WORD = 2**32 - 1


def legacy_random(seed: int) -> Random:
    """Python's Mersenne Twister, with its state filled as NumPy's `RandomState(seed)` fills it."""
    state = [seed]
    for position in range(1, 624):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + position) & WORD)
    random = Random()
    random.setstate((3, (*state, 624), None))
    return random


def integer_up_to(highest: int, random: Random) -> int:
    """From 0 to `highest`: keep a word's low bits, and draw again while they are too large."""
    mask = (1 << highest.bit_length()) - 1
    while (drawn := random.getrandbits(32) & mask) > highest:
        pass
    return drawn


def train_test_rows(n_rows: int, test_size: float, seed: int) -> tuple[list[int], list[int]]:
    """The rows that `train_test_split` gives, in its order. `test_size` is a share or a count."""
    random, rows = legacy_random(seed), list(range(n_rows))
    for last in range(n_rows - 1, 0, -1):
        other = integer_up_to(last, random)
        rows[last], rows[other] = rows[other], rows[last]
    n_test = test_size if isinstance(test_size, int) else ceil(test_size * n_rows)
    return rows[n_test:], rows[:n_test]


def k_folds(n_rows: int, k: int) -> list[tuple[Rows, Rows]]:
    """The training and validation rows of `KFold(k)`: consecutive, with the longer ones first."""
    size, longer = divmod(n_rows, k)
    edges = [fold * size + min(fold, longer) for fold in range(k + 1)]
    return [([*range(a), *range(b, n_rows)], [*range(a, b)]) for a, b in zip(edges, edges[1:])]


def next_bag(n_rows: int, subsample: float, random: Random) -> Rows:
    """A stage's bag. Its size comes from a float product, so 0.29 of 100 rows is 28."""
    return (
        draw_bag(n_rows, max(1, int(subsample * n_rows)), random)
        if subsample < 1
        else range(n_rows)
    )


def next_tree_seed(random: Random) -> int:
    """The number that a stage draws after its bag."""
    return integer_up_to(2**31 - 2, random)


def fit_rows(n_rows: int, settings: Mapping[str, Any], stages: int) -> tuple[Rows, list[list[int]]]:
    """The training rows and the bags of a scikit-learn fit, without fitting it."""
    seed = int(settings["random_state"]) if isinstance(settings["random_state"], Integral) else 0
    training: Rows = range(n_rows)
    if settings["n_iter_no_change"]:
        training, _ = train_test_rows(n_rows, settings["validation_fraction"], seed)
    random, bags = legacy_random(seed), []
    for _ in range(stages):
        bags.append(take(training, next_bag(len(training), settings["subsample"], random)))
        next_tree_seed(random)
    return training, bags


class XorShift:
    """The small generator with which one tree shuffles its columns."""

    def __init__(self, seed: int) -> None:
        self.word = seed or 1

    def between(self, low: int, high: int) -> int:
        """From `low` up to, but not including, `high`."""
        self.word ^= (self.word << 13) & WORD
        self.word ^= self.word >> 17
        self.word ^= (self.word << 5) & WORD
        return low + self.word % 2**31 % (high - low)

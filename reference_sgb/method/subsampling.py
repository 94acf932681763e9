"""The bag: the rows that one stage learns from."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor
from random import Random

from .sample import Rows


def as_fraction(share: float) -> Fraction:
    """The simple fraction that a float stands for.

    Examples:
        >>> as_fraction(4 / 6)
        Fraction(2, 3)
    """
    return Fraction(share).limit_denominator(10**9)


def bag_size(n_rows: int, subsample: float) -> int:
    """$m = ⌊qN⌋$, and at least 1.

    Examples:
        In floats, 0.29 × 100 is 28.999999999999996, so $q$ is read as a fraction first.

        >>> bag_size(100, 0.29)
        29
    """
    return max(1, floor(as_fraction(subsample) * n_rows))


def draw_bag(n_rows: int, size: int, random: Random) -> Rows:
    r"""Draw exactly `size` different rows, with every such set equally likely.

    Walk down the rows, and take each with probability (places left)/(rows left). Follow the
    path to any one bag and multiply the chances. The denominators run $N, N − 1, …, 1$. The
    numerators run $m, …, 1$ on the rows taken and $N − m, …, 1$ on the rows passed over. So
    every bag has probability

    $$ \frac{m!\,(N − m)!}{N!} = 1 \Big/ \binom{N}{m}. $$

    `random.sample` is not used, because only `random()` is promised to give the same numbers
    in every version of Python.

    Examples:
        >>> draw_bag(10, 4, Random(0))
        (2, 3, 7, 8)
    """
    bag = []
    places_left = size
    for row in range(n_rows):
        rows_left = n_rows - row
        if random.random() * rows_left < places_left:
            bag.append(row)
            places_left -= 1
    return tuple(bag)


def draw_bags(n_rows: int, subsample: float, random: Random) -> Iterator[Rows]:
    """A fresh bag for every stage, without end. Each is drawn from all the rows."""
    size, every_row = bag_size(n_rows, subsample), list(range(n_rows))
    while True:
        yield every_row if size == n_rows else draw_bag(n_rows, size, random)


def rows_outside(bag: Rows, n_rows: int) -> Rows:
    """The out-of-bag rows."""
    if len(bag) == n_rows:
        return ()
    in_bag = set(bag)
    return [row for row in range(n_rows) if row not in in_bag]

"""The chances that rows are in a bag of $n$ drawn from $N$ without replacement."""

from fractions import Fraction
from math import comb

from ..errors import unexpected


def check_count(name: str, count: int, least: int, most: int | None = None) -> None:
    """Refuse a count that is not a whole number in range."""
    if not isinstance(count, int) or count < least or (most is not None and count > most):
        allowed = f"{least} or more" if most is None else f"from {least} to {most}"
        raise unexpected(count, f"a whole number, {allowed}", name)


def inclusion(n_rows: int, bag_size: int) -> Fraction:
    r"""The chance that a given row is in the bag.

    All $\binom{N}{n}$ bags are equally likely. A bag that holds the row is completed by
    choosing $n − 1$ of the other $N − 1$, so

    $$ P(\text{in}) = \binom{N − 1}{n − 1} \Big/ \binom{N}{n} = \frac{n}{N}. $$

    Examples:
        >>> inclusion(25, 10)
        Fraction(2, 5)
    """
    check_count("n_rows", n_rows, 1)
    check_count("bag_size", bag_size, 1, n_rows)
    return Fraction(bag_size, n_rows)


def omission(n_rows: int, bag_size: int) -> Fraction:
    """The chance that a given row is left out of one bag: $1 − n/N$.

    Examples:
        >>> omission(40, 10)
        Fraction(3, 4)
    """
    return 1 - inclusion(n_rows, bag_size)


def joint_inclusion(n_rows: int, bag_size: int) -> Fraction:
    r"""The chance that two given rows are both in the bag.

    Once the first is in, $n − 1$ places remain for $N − 1$ rows, so

    $$ P(\text{both}) = \frac{n}{N} · \frac{n − 1}{N − 1}. $$

    That is a little less than $(n/N)²$. Rows compete for a fixed number of places, so within
    one bag they are not independent.

    Examples:
        >>> joint_inclusion(25, 10), inclusion(25, 10) ** 2
        (Fraction(3, 20), Fraction(4, 25))
    """
    check_count("n_rows", n_rows, 2)
    return inclusion(n_rows, bag_size) * Fraction(bag_size - 1, n_rows - 1)


def always_omitted(n_rows: int, bag_size: int, stages: int) -> Fraction:
    r"""The chance that a given row is in none of $M$ bags.

    Every stage draws from all $N$ rows, whatever happened before. So the stages *are*
    independent, and the chances multiply:

    $$ P(\text{never in}) = (1 − n/N)^M. $$

    It falls geometrically, which is why a fresh bag is not the same as a smaller data set.

    Examples:
        >>> float(always_omitted(25, 10, stages=4))
        0.1296
    """
    check_count("stages", stages, 0)
    return omission(n_rows, bag_size) ** stages


def seen_at_least_once(n_rows: int, bag_size: int, stages: int) -> Fraction:
    """The opposite of never being drawn: $1 − (1 − n/N)^M$.

    Examples:
        >>> float(seen_at_least_once(25, 10, stages=4))
        0.8704
    """
    return 1 - always_omitted(n_rows, bag_size, stages)


def omitted_exactly(n_rows: int, bag_size: int, stages: int, times: int) -> Fraction:
    r"""The chance that a given row is left out of exactly $k$ of $M$ bags.

    Any one pattern of $k$ omissions and $M − k$ inclusions has chance $(1 − q)^k q^{M−k}$,
    with $q = n/N$, and there are $\binom{M}{k}$ patterns.

    Examples:
        >>> float(omitted_exactly(40, 10, stages=4, times=3))
        0.421875
    """
    check_count("stages", stages, 0)
    check_count("times", times, 0, stages)
    pattern = always_omitted(n_rows, bag_size, times) * inclusion(n_rows, bag_size) ** (
        stages - times
    )
    return comb(stages, times) * pattern

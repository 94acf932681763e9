"""What a bag gets right on average, and what it does not."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb
from statistics import fmean, variance

from ..errors import InputError
from ..method.boosting import boost
from ..method.growth import TreeSettings
from ..method.loss import SquaredError
from ..method.sample import Rows, Sample, Vector
from ..method.tree import Column
from .sampling import check_count, omission

MOST_BAGS = 10**6


def every_bag(n_rows: int, bag_size: int) -> Iterator[Rows]:
    """All the bags of that size, if there are at most a million."""
    check_count("bag_size", bag_size, 1, n_rows)
    if comb(n_rows, bag_size) > MOST_BAGS:
        raise InputError(f"gives more than {MOST_BAGS:,} bags, too many to list", "bag_size")
    return combinations(range(n_rows), bag_size)


def expected_bag_mean(gradients: Sequence[float | Fraction], bag_size: int) -> Fraction:
    r"""The bag's mean gradient, averaged over every possible bag.

    Let $I_i$ be 1 if row $i$ is in the bag, and 0 if not. The mean of its $n$ rows is
    $\bar g_\text{bag} = Σ I_i g_i / n$, in which only the $I_i$ are random, and each
    averages $n/N$. Expectation is linear, even though the $I_i$ depend on each other, so

    $$ \mathbb{E}[\bar g_\text{bag}] = \frac{1}{n} Σ \frac{n}{N} g_i = \bar g. $$

    The bag's mean is unbiased. This function does not assume so: it lists the bags.

    Examples:
        >>> expected_bag_mean([2, 0, -2, 4, 1, -1], bag_size=4)
        Fraction(2, 3)
    """
    exact = [Fraction(gradient) for gradient in gradients]
    total = sum(exact[row] for bag in every_bag(len(exact), bag_size) for row in bag)
    return Fraction(total, bag_size * comb(len(exact), bag_size))


def bag_mean_variance(gradients: Sequence[float | Fraction], bag_size: int) -> Fraction:
    r"""The variance of the bag's mean gradient, from one bag to another.

    Measure the gradients from their mean, so that $Σ g_i = 0$ and $Σ g_i² = (N − 1)s²$, where
    $s²$ is their sample variance. With $q = n/N$, each row's indicator $I_i$ has variance
    $q(1 − q)$, and from the joint inclusion chance any two have covariance
    $−q(1 − q)/(N − 1)$. Squaring $Σ g_i = 0$ shows that the products $g_i g_j$ over $i ≠ j$ sum
    to $−Σ g_i²$. So

    $$
    \begin{aligned}
    \text{Var}(\bar g_\text{bag}) &= \frac{q(1 − q)}{n²} \Big(1 + \frac{1}{N − 1}\Big) Σ g_i² \\
    &= \Big(1 − \frac{n}{N}\Big) \frac{s²}{n}.
    \end{aligned}
    $$

    It is the familiar $s²/n$, times a factor that reaches zero when the bag holds every row.

    Examples:
        >>> bag_mean_variance([2, 0, -2, 4, 1, -1], bag_size=4)
        Fraction(7, 18)
    """
    check_count("the number of gradients", len(gradients), 2)
    spread = variance([Fraction(gradient) for gradient in gradients])
    return omission(len(gradients), bag_size) * spread / bag_size


def average_stump(x: Vector, gradients: Vector, bag_size: int) -> list[float]:
    """The stump's output at each $x$, averaged over every possible bag.

    The argument for the mean needs a *linear* function of the indicators, and a tree is not
    one. Its split is the winner of a contest, which jumps when one row changes; and each leaf
    divides by a number of rows that is itself random. So the average of the bags' trees is
    not the tree of all the rows. It is usually smoother, as the bags split in different places.

    Examples:
        >>> x, gradients = [1, 2, 3, 4], [0, 0, 6, 6]
        >>> average_stump(x, gradients, bag_size=4)
        [0.0, 0.0, 6.0, 6.0]
        >>> average_stump(x, gradients, bag_size=3)
        [0.0, 0.0, 4.5, 6.0]
    """
    check_count("the number of gradients", len(gradients), len(x), len(x))
    stumps = TreeSettings(max_depth=1)
    sample = Sample(y=gradients, scores=[0.0] * len(x))
    outputs = [
        stage.after.scores
        for bag in every_bag(len(x), bag_size)
        for [stage] in boost([Column(x)], [sample], SquaredError(), [bag], stumps, learning_rate=1)
    ]
    return [fmean(at_x) for at_x in zip(*outputs)]

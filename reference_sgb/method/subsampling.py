"""What makes boosting stochastic: the rows, and the columns, that are drawn for each tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import filterfalse
from random import Random

from .node import Node
from .sample import Rows, take
from .splits import Refinement


def as_fraction(share: float) -> Fraction:
    """The simple fraction that a float stands for.

    Examples:
        >>> as_fraction(4 / 6)
        Fraction(2, 3)
    """
    return Fraction(share).limit_denominator(10**9)


def bag_size(n_rows: int, subsample: float) -> int:
    """The bag's size: $n = ⌊qN⌋$ for a bag fraction $q$ of $N$ rows, and at least 1.

    Examples:
        In floats, 0.29 × 100 is 28.999999999999996, so $q$ is read as a fraction first.

        >>> bag_size(100, 0.29)
        29
    """
    return max(1, int(as_fraction(subsample) * n_rows))


def draw_bag(n_rows: int, size: int, random: Random) -> Rows:
    r"""Draw exactly `size` different rows, with every such set equally likely.

    Go down the rows, and take each with probability (places left)/(rows left). Follow the
    path to any one bag and multiply the chances. For a bag of $n$ rows from $N$, the
    denominators run $N, N − 1, …, 1$. The numerators run $n, …, 1$ on the rows taken and
    $N − n, …, 1$ on the rows passed over. So every bag has probability

    $$ \frac{n!\,(N − n)!}{N!} = 1 \Big/ \binom{N}{n}. $$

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
    size = bag_size(n_rows, subsample)
    every_row = list(range(n_rows)) if size == n_rows else None
    while True:
        yield every_row or draw_bag(n_rows, size, random)


def rows_outside(bag: Rows, n_rows: int) -> Rows:
    """The out-of-bag rows: all that the bag does not contain, in order."""
    return list(filterfalse(set(bag).__contains__, range(n_rows)))


@dataclass
class ColumnSampling(Refinement):
    """Draws some of the columns for each tree, and some of those for each node.

    If one strong feature wins every first split, the trees are much alike, and so are their
    mistakes. Hide it now and then, and the weaker features get their turn. With 10 columns, 5
    drawn for a tree and 2 of those for a node, a given column is on offer at a given node with
    probability $(5/10)(2/5) = 1/5$.

    Columns are drawn just as a bag's rows are, so a seed gives the same draws in every version
    of Python. A node whose columns offer no split stays a leaf.

    Attributes:
        per_tree: How many columns each tree gets.
        per_node: How many of its tree's columns each node gets.
        random: The source of the draws.
    """

    per_tree: int
    per_node: int
    random: Random = field(repr=False)
    tree_features: Rows = ()

    def prepare(self, nodes: list[Node], parent: Node | None) -> None:
        if parent is None:  # a new tree
            self.tree_features = draw_bag(len(nodes[0].columns), self.per_tree, self.random)
        for node in nodes:
            drawn = draw_bag(self.per_tree, self.per_node, self.random)
            node.features = take(self.tree_features, drawn)

"""Which split a node takes: the candidate with the highest gain."""

from typing import NamedTuple

from .node import Node, Totals
from .sample import T
from .tree import Rule

TIE = 1e-10  # gains this close, relative to their size, are equal but for rounding


class Candidate(NamedTuple):
    """A split that a node could take: its rule, and the totals of the rows on each side."""

    rule: Rule
    left: Totals
    right: Totals


Gains = dict[Candidate, float]


class Refinement:
    """An optional addition to how trees grow, such as a penalty. A plain fit has none."""

    def prepare(self, nodes: list[Node], parent: Node | None) -> None:
        """Set up a new root, or the two new children of a parent."""

    def revised_gains(self, gains: Gains, node: Node) -> Gains:
        """The candidates that it allows, with their gains as it counts them."""
        return gains

    def finish(self, nodes: list[Node]) -> None:
        """Amend a tree's values once its leaves have them. Parents are listed before children."""


Refinements = tuple[Refinement, ...]


def gain(left: Totals, right: Totals) -> float:
    r"""The squared error that a split removes.

    Four rows have the values $−2, −2, 1, 3$. Their mean is 0, and their squared error about it
    is $4 + 4 + 1 + 9 = 18$. Split them down the middle, and the two sides have means of $−2$
    and $2$, with squared errors of 0 and 2. The split has removed 16 of the 18: its *gain* is 16.

    There is a quicker way to that number. Let the left side have $H_L$ rows with mean
    $\bar g_L$, and likewise the right, and let $\bar g$ be the mean of all the rows. A side's
    squared error about $\bar g$ is its squared error about its own mean, plus its size times
    the squared distance between the two means. So the split removes

    $$ H_L (\bar g_L − \bar g)² + H_R (\bar g_R − \bar g)². $$

    The overall mean lies between the other two, nearer to that of the larger side:
    $\bar g_L − \bar g = (\bar g_L − \bar g_R) · H_R/(H_L + H_R)$, and likewise on the right.
    Substituting,

    $$ \text{gain} = \frac{H_L H_R}{H_L + H_R} (\bar g_L − \bar g_R)². $$

    A good split has means that are far apart, and sides that are not too lopsided. Each mean
    is that side's sum $G$ over its size $H$. With weights, a side's size is its total weight.

    Examples:
        >>> gain(Totals(gradient=-4, curvature=2, n_rows=2), Totals(4, 2, 2))
        16.0
    """
    difference = left.gradient / left.curvature - right.gradient / right.curvature
    size = left.curvature / (left.curvature + right.curvature) * right.curvature
    return size * difference * difference


def best_split(
    node: Node, candidates: list[Candidate], min_leaf: int = 1, refinements: Refinements = ()
) -> Candidate | None:
    """The candidate with the highest gain, of those that leave `min_leaf` rows on each side.

    Every split of every fit is chosen here. Even a gain of zero can win, because a split may
    be useless by itself and yet let the splits below it succeed.
    """
    allowed = [c for c in candidates if min(c.left.n_rows, c.right.n_rows) >= min_leaf]
    gains = gains_of(allowed, node, refinements)
    if len(gains) < 2:  # there is nothing to choose between
        return next(iter(gains), None)
    return first_of_the_best(gains, squared_error=len(node.rows) * node.variance())


def gains_of(candidates: list[Candidate], node: Node, refinements: Refinements) -> Gains:
    """Each candidate's gain."""
    gains = {candidate: gain(candidate.left, candidate.right) for candidate in candidates}
    for refinement in refinements:
        gains = refinement.revised_gains(gains, node)
    return gains


def first_of_the_best(gains: dict[T, float], squared_error: float = 0.0) -> T:
    """The tie rule: of the entries that share the highest gain, take the first.

    Candidates are listed column by column, from the lowest threshold up. So the first column
    wins a tie, and then the lowest threshold. The seed plays no part.

    Examples:
        >>> first_of_the_best({"a": 0.1, "b": 0.3, "c": 0.1 + 0.2})
        'b'
    """
    lowest = lowest_tied_gain(max(gains.values()), squared_error)
    return next(entry for entry in gains if gains[entry] >= lowest)


def lowest_tied_gain(highest: float, squared_error: float = 0.0) -> float:
    """How far below the highest gain a tie reaches.

    Two gains that are equal on paper can differ in their last digits as floats. And a gain of
    zero on paper comes out as a speck, whose size depends on the node's squared error.
    """
    return min(highest * (1 - TIE), highest - TIE * TIE * squared_error)

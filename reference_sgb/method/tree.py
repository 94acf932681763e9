"""What a tree is, and how rows travel down it."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, nextafter
from typing import NamedTuple

from .sample import Rows, Vector

MISSING = inf  # unlike NaN, it equals itself and sorts (last)
ANY_NUMBER = nextafter(MISSING, 0)  # the largest float: as a threshold, it parts off the missing


class Column(NamedTuple):
    """One feature: for each row a number, the code of a category, or the top edge of a bin."""

    values: Vector
    categorical: bool = False
    binned: bool = False

    def __repr__(self) -> str:
        return f"Column({reprlib.repr(self.values)}{', categorical' * self.categorical})"


class Rule(NamedTuple):
    """The question that a split asks of one feature.

    A number goes left if it is at most `threshold`. A category goes the way of the set in
    `levels` that holds it. A missing value, or a level in neither set, obeys `missing_left`.
    That is None only in a candidate whose node has no missing values to learn it from.
    """

    feature: int
    threshold: float = 0.0
    missing_left: bool | None = None
    levels: tuple[frozenset[float], frozenset[float]] | None = None

    def __repr__(self) -> str:
        test = f"≤ {self.threshold}" if self.levels is None else f"in {sorted(self.levels[0])}"
        return f"x{self.feature} {test}"


class Leaf(NamedTuple):
    """The tree's output for the rows that end here, and how many rows it was fitted to."""

    value: float
    n_rows: float


@dataclass(frozen=True, slots=True, repr=False)
class Split:
    """A rule, the gain that it earned, and the two subtrees."""

    rule: Rule
    gain: float
    left: "Tree"
    right: "Tree"

    def __repr__(self) -> str:
        left, right = (c if isinstance(c, Leaf) else "…" for c in (self.left, self.right))
        return f"Split({self.rule}, {left}, {right})"


Tree = Leaf | Split
Columns = Sequence[Column]


def partition(rule: Rule, columns: Columns, rows: Rows) -> tuple[Rows, Rows]:
    """The rows that the rule sends left, and those that it sends right."""
    values, threshold = columns[rule.feature].values, rule.threshold
    if not rule.levels and not rule.missing_left:  # MISSING is above every threshold
        left = [row for row in rows if values[row] <= threshold]
        return left, [row for row in rows if values[row] > threshold]
    if not rule.levels:  # missing values go left
        left = [row for row in rows if not threshold < values[row] < MISSING]
        return left, [row for row in rows if threshold < values[row] < MISSING]
    # One side takes just the levels that it names. The other takes the missing and the unseen too.
    named = rule.levels[1] if rule.missing_left else rule.levels[0]
    inside = [row for row in rows if values[row] in named]
    outside = [row for row in rows if values[row] not in named]
    return (outside, inside) if rule.missing_left else (inside, outside)


def add_tree(scores: Vector, tree: Tree, learning_rate: float, columns: Columns) -> list[float]:
    """$F + ν·T(x)$ for every row: the update at each stage, in fitting and in predicting.

    All the rows start at the root. Each split parts them between its two sides, until each row
    reaches a leaf. That leaf's value is the tree's output $T(x)$ for the row.
    """
    updated = list(scores)
    reached: list[tuple[Tree, Rows]] = [(tree, range(len(scores)))]
    for node, rows in reached:  # the list grows as it is read
        if isinstance(node, Leaf):
            for row in rows:
                updated[row] += learning_rate * node.value
        elif rows:
            reached += zip((node.left, node.right), partition(node.rule, columns, rows))
    return updated

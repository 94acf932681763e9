"""What a tree is, and how rows travel down it."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from .sample import Rows, Vector

MISSING = inf  # unlike NaN, it equals itself and sorts (last)
ANY_NUMBER = sys.float_info.max  # the threshold that parts present values from missing ones


class Column(NamedTuple):
    """One feature: a number for each row, or the code of a category."""

    values: Vector
    categorical: bool = False


class Rule(NamedTuple):
    """The question that a split asks of one feature.

    A number goes left if it is at most `threshold`. A category goes the way of the set in
    `levels` that holds it. A missing value, or a level in neither set, obeys `missing_left`.
    """

    feature: int
    threshold: float = 0.0
    missing_left: bool = False
    levels: tuple[frozenset[float], frozenset[float]] | None = None

    def __repr__(self) -> str:
        test = f"≤ {self.threshold}" if self.levels is None else f"in {sorted(self.levels[0])}"
        return f"x{self.feature} {test}"


class Leaf(NamedTuple):
    """The tree's output for the rows that end here, and how many rows it was fitted to."""

    value: float
    n_rows: int


@dataclass(frozen=True, slots=True, repr=False)
class Split:
    """A rule, the drop in squared error that it earned, and the two subtrees."""

    rule: Rule
    gain: float
    left: "Tree"
    right: "Tree"

    def __repr__(self) -> str:
        left, right = (c if isinstance(c, Leaf) else "…" for c in (self.left, self.right))
        return f"Split({self.rule}, {left}, {right})"

    def __reduce__(self) -> tuple[Any, ...]:
        return assemble, (flatten(self),)  # so that a tree of any depth can be pickled


Tree = Leaf | Split
FlatTree = Sequence[Leaf | tuple[Rule, float]]


def partition(rule: Rule, columns: Sequence[Column], rows: Rows) -> tuple[Rows, Rows]:
    """The rows that the rule sends left, and those that it sends right."""
    feature, threshold, missing_left, levels = rule
    values = columns[feature].values
    left, right = [], []
    if levels is None:
        highest_right = ANY_NUMBER if missing_left else MISSING
        for row in rows:
            if threshold < values[row] <= highest_right:
                right.append(row)
            else:
                left.append(row)
        return left, right
    # Name the levels on the side away from the missing values; all else follows those.
    named, others, named_levels = (
        (right, left, levels[1]) if missing_left else (left, right, levels[0])
    )
    for row in rows:
        if values[row] in named_levels:
            named.append(row)
        else:
            others.append(row)
    return left, right


def descend(tree: Tree, columns: Sequence[Column], rows: Rows) -> Iterator[tuple[Tree, Rows, str]]:
    """Send rows down the tree. Yield each node they reach, its rows, and its path, as `"LR"`."""
    waiting = [(tree, rows, "")]
    while waiting:
        node, rows, path = waiting.pop()
        yield node, rows, path
        if isinstance(node, Split) and rows:
            left, right = partition(node.rule, columns, rows)
            waiting += (node.right, right, path + "R"), (node.left, left, path + "L")


def add_tree(
    scores: Vector, tree: Tree, learning_rate: float, columns: Sequence[Column]
) -> list[float]:
    """$F + νh$ for every row: one stage of a prediction."""
    scores = list(scores)
    for node, rows, _ in descend(tree, columns, range(len(scores))):
        if isinstance(node, Leaf):
            step = learning_rate * node.value
            for row in rows:
                scores[row] += step
    return scores


def nodes(tree: Tree) -> Iterator[Tree]:
    """Every node: each parent, then its left subtree, then its right."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, Split):
            waiting += node.right, node.left


def flatten(tree: Tree) -> FlatTree:
    """The nodes in that order, with each split reduced to its rule and gain."""
    return [node if isinstance(node, Leaf) else (node.rule, node.gain) for node in nodes(tree)]


def assemble(flat: FlatTree) -> Tree:
    """Undo `flatten`. Read backwards, a split's children are the last two subtrees built."""
    built: list[Tree] = []
    for node in reversed(flat):
        built.append(node if isinstance(node, Leaf) else Split(*node, built.pop(), built.pop()))
    [tree] = built
    return tree

"""Sending rows down a tree."""

from collections.abc import Sequence
from typing import NamedTuple

from ...method.tree import MISSING, Column, Leaf, Rule, Tree


class Visit(NamedTuple):
    """A node, and the rows that reach it."""

    node: Tree
    rows: Sequence[int]


def goes_left(rule: Rule, value: float) -> bool:
    """The answer to a split's question. A level that it does not name counts as missing."""
    if rule.levels is None:
        return bool(rule.missing_left) if value == MISSING else value <= rule.threshold
    left, right = rule.levels
    return value in left or (value not in right and bool(rule.missing_left))


def visits(tree: Tree, columns: Sequence[Column], rows: Sequence[int]) -> dict[str, Visit]:
    """Every node by its path from the root, such as "LR". A parent comes before its children."""
    found = {}
    waiting = [("", tree, rows)]
    while waiting:
        path, node, rows = waiting.pop()
        found[path] = Visit(node, rows)
        if not isinstance(node, Leaf):
            values = columns[node.rule.feature].values
            left: list[int] = []
            right: list[int] = []
            for row in rows:
                (left if goes_left(node.rule, values[row]) else right).append(row)
            waiting += (path + "R", node.right, right), (path + "L", node.left, left)
    return found


def leaf_values(tree: Tree, columns: Sequence[Column]) -> list[float]:
    """The value of the leaf that each row ends in."""
    values = [0.0] * len(columns[0].values)
    for node, rows in visits(tree, columns, range(len(values))).values():
        if isinstance(node, Leaf):
            for row in rows:
                values[row] = node.value
    return values

"""Going over a finished tree: its nodes in order, the rows that reach them, and its flat form."""

import copyreg
from collections.abc import Iterator, Sequence
from typing import Any

from .method.sample import Rows
from .method.tree import Columns, Leaf, Rule, Split, Tree, partition

FlatTree = Sequence[Leaf | tuple[Rule, float]]


def nodes(tree: Tree) -> Iterator[Tree]:
    """Every node: each parent, then its left subtree, then its right."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, Split):
            waiting += node.right, node.left


def descend(tree: Tree, columns: Columns, rows: Rows) -> Iterator[tuple[Tree, Rows, str]]:
    """Send rows down the tree. Yield each node they reach, its rows, and its path, as `"LR"`."""
    waiting = [(tree, rows, "")]
    while waiting:
        node, rows, path = waiting.pop()
        yield node, rows, path
        if isinstance(node, Split) and rows:
            left, right = partition(node.rule, columns, rows)
            waiting += (node.right, right, path + "R"), (node.left, left, path + "L")


def flatten(tree: Tree) -> FlatTree:
    """The nodes in order, with each split reduced to its rule and gain."""
    return [node if isinstance(node, Leaf) else (node.rule, node.gain) for node in nodes(tree)]


def assemble(flat: FlatTree) -> Tree:
    """Undo `flatten`. Read backwards, a split's children are the last two subtrees built."""
    built: list[Tree] = []
    for node in reversed(flat):
        built.append(node if isinstance(node, Leaf) else Split(*node, built.pop(), built.pop()))
    [tree] = built
    return tree


def _reduced(tree: Split) -> tuple[Any, ...]:
    """Pickled and copied flat, a tree may be deeper than Python's limit on recursion."""
    return assemble, (flatten(tree),)


copyreg.pickle(Split, _reduced)

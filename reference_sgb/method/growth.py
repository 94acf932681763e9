"""How a tree grows: which leaf is split next, and when to stop."""

from bisect import insort_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple, Protocol

from .sample import Rows, Vector
from .splits import Cut
from .tree import Column, Leaf, Rule, Tree, assemble, partition


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A node of a tree that is still growing."""

    rows: Rows  # those in the bag
    gradients: Vector  # of all rows; the whole tree shares them
    depth: int = 0
    notes: Any = None  # whatever the search wants to remember about this node
    out_of_bag: Rows = ()  # these only ride along, to be updated at the end
    cut: Cut | None = None
    children: tuple["Node", ...] = ()
    value: float = 0.0

    def __repr__(self) -> str:
        return f"<Node of {len(self.rows)} rows at depth {self.depth}>"


class Limits(NamedTuple):
    """How large a tree may be. Leaf sizes count rows, not weight."""

    max_depth: float = inf
    max_leaves: float = inf
    min_leaf: int = 1

    def allow_split(self, depth: int, n_rows: int) -> bool:
        """Whether a node is shallow enough, and has the rows for two leaves."""
        return depth < self.max_depth and n_rows >= 2 * self.min_leaf


class Search(Protocol):
    """How cuts are found. This is the seam where another library's choices can be plugged in."""

    columns: Sequence[Column]
    limits: Limits

    def root(self, bag: Rows, gradients: Vector) -> Node:
        """Begin a tree."""

    def best_cut(self, node: Node) -> Cut | None:
        """The node's best cut, or None if it should stay a leaf."""

    def divide(self, node: Node, rule: Rule) -> tuple[Node, Node]:
        """The node's two children."""


def grow(root: Node, out_of_bag: Rows, search: Search) -> list[Node]:
    """Split nodes until none can be split, and return the leaves.

    The growth is greedy: each node takes the cut that helps most now, with no thought for
    its children. Without a limit on leaves, every node that can be split will be, and the
    order does not matter: go depth first. With one, spend each split where it gains most.
    """
    root.out_of_bag = out_of_bag
    if search.limits.max_leaves < inf:
        return _grow_best_first(root, search)
    leaves, waiting = [], [root]
    while waiting:
        node = waiting.pop()
        if _find_cut(node, search):
            left, right = _split(node, search)
            waiting += right, left
        else:
            leaves.append(node)
    return leaves


def _grow_best_first(root: Node, search: Search) -> list[Node]:
    leaves: list[Node] = []
    splittable: list[Node] = []  # in order of gain; among equals, the oldest comes last
    newest: Sequence[Node] = [root]
    while len(leaves) + len(splittable) + len(newest) < search.limits.max_leaves:
        for node in newest:
            if _find_cut(node, search):
                insort_left(splittable, node, key=_gain_to_ten_digits)
            else:
                leaves.append(node)
        if not splittable:
            return leaves
        newest = _split(splittable.pop(), search)
    return [*leaves, *splittable, *newest]


def _gain_to_ten_digits(node: Node) -> float:
    assert node.cut is not None
    return float(f"{node.cut.gain:.9e}")


def _find_cut(node: Node, search: Search) -> bool:
    if search.limits.allow_split(node.depth, len(node.rows)):
        node.cut = search.best_cut(node)
    return node.cut is not None


def _split(node: Node, search: Search) -> tuple[Node, Node]:
    assert node.cut is not None
    node.children = left, right = search.divide(node, node.cut.rule)
    left.out_of_bag, right.out_of_bag = partition(node.cut.rule, search.columns, node.out_of_bag)
    node.rows, node.out_of_bag, node.notes = (), (), None  # the children have them now
    return left, right


def finished_tree(root: Node) -> Tree:
    """The immutable tree: rules and leaf values, without the rows."""
    flat: list[Leaf | tuple[Rule, float]] = []
    waiting = [root]
    while waiting:
        node = waiting.pop()
        flat.append(node.cut if node.cut and node.children else Leaf(node.value, len(node.rows)))
        waiting += reversed(node.children)
    return assemble(flat)

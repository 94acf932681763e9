"""How a tree grows: which leaf is split next, and when to stop."""

from collections.abc import Callable
from math import inf
from operator import mul
from typing import NamedTuple

from .candidates import all_candidates
from .node import Node
from .sample import Rows, Vector, Weights
from .splits import TIE, Candidate, Refinements, best_split, first_of_the_best, gains_of
from .tree import Columns, Leaf, Rule, Split, Tree, partition


class TreeSettings(NamedTuple):
    """How large a tree may be, and how its splits are found.

    Attributes:
        max_depth: The most splits between the root and a leaf.
        max_leaves: The most leaves.
        min_leaf: The fewest rows in a leaf, whatever they weigh.
        refinements: Any penalties, constraints or column sampling.
        candidates: Lists a node's candidates. A faster search lists only those that could win.
    """

    max_depth: float = inf
    max_leaves: float = inf
    min_leaf: int = 1
    refinements: Refinements = ()
    candidates: Callable[[Node], list[Candidate]] = all_candidates


def fit_tree(columns: Columns, y: Vector, settings: TreeSettings, weights: Weights = None) -> Tree:
    """One regression tree, with no boosting. Each leaf predicts the mean of its rows' `y`.

    Examples:
        >>> from reference_sgb.method.tree import Column
        >>> fit_tree([Column([1, 2, 3, 4])], [1, 3, 8, 10], TreeSettings(max_depth=1))
        Split(x0 ≤ 2.5, Leaf(value=2.0, n_rows=2), Leaf(value=9.0, n_rows=2))
    """
    root = root_node(range(len(y)), columns, y, weights)
    return finished_tree(grow(root, settings), settings)


def root_node(
    rows: Rows, columns: Columns, gradients: Vector, weights: Weights, curvatures: Weights = None
) -> Node:
    """The first node of a tree. Unless curvatures are given, each row's is 1."""
    if weights:
        gradients = list(map(mul, weights, gradients))
        curvatures = list(map(mul, weights, curvatures)) if curvatures else weights
    if curvatures:  # none may be exactly 0, since G is divided by H
        curvatures = [curvature or 1e-300 for curvature in curvatures]
    return Node(rows, columns, gradients, curvatures or [1.0] * len(gradients), range(len(columns)))


def grow(root: Node, settings: TreeSettings) -> list[Node]:
    """Split leaves until none can be split, or there are enough. Return all the nodes.

    The growth is *greedy*: each node takes the split that helps most now, with no thought for
    its children. With a limit on leaves, each split is spent on the leaf where it gains most,
    which is called *best-first* or *leaf-wise* growth. Without one, every leaf that can be split
    will be, and the order does not matter.
    """
    for refinement in settings.refinements:
        refinement.prepare([root], parent=None)
    nodes, newest = [root], [root]
    waiting: dict[Node, float] = {}  # the leaves that have a split ready, and its gain
    while len(nodes) < 2 * settings.max_leaves - 1:  # J leaves come with J − 1 splits
        for leaf in newest:
            if find_split(leaf, settings):
                waiting[leaf] = leaf.gain
        if not waiting:
            break
        node = first_of_the_best(waiting) if settings.max_leaves < inf else next(reversed(waiting))
        del waiting[node]
        newest = node.children
        nodes += newest
    for leaf in waiting:  # there was no room for their splits
        leaf.rule, leaf.children = None, []
    return nodes


def find_split(node: Node, settings: TreeSettings) -> bool:
    """Give the node its best split, if it may have one. Say whether it has."""
    if node.depth >= settings.max_depth or len(node.rows) < 2 * settings.min_leaf:
        return False
    candidates = settings.candidates(node)
    best = best_split(node, candidates, settings.min_leaf, settings.refinements)
    if best:
        divide(node, best.rule, settings.refinements)
    return best is not None


def divide(node: Node, rule: Rule, refinements: Refinements) -> None:
    """Part the node's rows between two children.

    If there were no missing values to learn from, any that turn up later will follow the
    heavier child. The gain is recorded from the children's own totals, which have none of the
    rounding of running totals.
    """
    left, right = node.children = [
        Node(rows, node.columns, node.gradients, node.curvatures, node.features, node.depth + 1)
        for rows in partition(rule, node.columns, node.rows)
    ]
    taken = Candidate(rule, left.totals, right.totals)
    node.gain = gains_of([taken], node, refinements).get(taken, 0.0)
    if rule.missing_left is None:
        left_is_heavier = left.totals.curvature >= (1 - 2 * TIE) * right.totals.curvature
        rule = rule._replace(missing_left=left_is_heavier)
    node.rule = rule
    for refinement in refinements:
        refinement.prepare(node.children, parent=node)


def finished_tree(nodes: list[Node], settings: TreeSettings) -> Tree:
    """The tree that is kept: its rules and leaf values, without the rows."""
    for refinement in settings.refinements:
        refinement.finish(nodes)
    trees: dict[Node, Tree] = {node: Leaf(node.value, len(node.rows)) for node in nodes}
    splits = [(node, node.rule) for node in nodes if node.rule]
    for node, rule in reversed(splits):  # children before their parents
        trees[node] = Split(rule, node.gain, *[trees[child] for child in node.children])
    return trees[nodes[0]]

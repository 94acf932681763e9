"""gbm's trees, grown by our loop and then restated as ours.

A split into left, right and missing becomes two of our splits. The first asks whether the
value is present, and the second parts the values that are.
"""

from copy import copy

from ..estimators.settings import Settings
from ..method.node import Node, Totals
from ..method.sample import Rows
from ..method.splits import Candidate, Refinement
from ..method.tree import ANY_NUMBER, Rule, partition
from .arithmetic import Distribution
from .search import ThreeWay, best_three_way, totals_in_order


class ThreeBranches(Refinement):
    """Supplies each node's candidate, adds the missing branch, and gives that branch its value."""

    def __init__(self, loss: Distribution, settings: Settings) -> None:
        self.loss, self.learning_rate = loss, settings.learning_rate
        self.min_leaf, self.n_splits = settings.min_samples_leaf, (settings.max_leaf_nodes or 2) - 1
        self.planned: dict[Node, tuple[ThreeWay, list[Node]]] = {}

    def plan(self, root: Node) -> None:
        """Spend the splits best first. Between two leaves too, the last bit settles a tie."""
        root.totals = totals_in_order(root, root.rows)
        leaves = [root]
        offers: dict[Node, ThreeWay | None] = {}
        for _ in range(self.n_splits):
            offers |= {n: best_three_way(n, self.min_leaf) for n in leaves if n not in offers}
            gains = [split.gain if (split := offers[leaf]) else 0.0 for leaf in leaves]
            place = gains.index(max(gains))
            node = leaves[place]
            if (split := offers[node]) is None:
                return
            parts = three_parts(split.rule, node, node.rows)
            totals = split.left, split.right, split.missing
            children = [child_of(node, *branch) for branch in zip(parts, totals)]
            self.planned[node] = split, children
            leaves[place] = children[0]  # the left branch takes its parent's turn in a tie
            leaves += children[1:]

    def candidates(self, node: Node) -> list[Candidate]:
        """The split that gbm would make here, if it would make one."""
        if node not in self.planned:
            return []
        split, _ = self.planned[node]
        return [Candidate(split.rule, split.left, split.right)]

    def prepare(self, nodes: list[Node], parent: Node | None) -> None:
        if parent is None:
            self.plan(nodes[0])
        else:
            split, parent.children = self.planned.pop(parent)
            parent.gain = split.gain

    def finish(self, nodes: list[Node]) -> None:
        parents = [node for node in nodes if node.rule]
        reached: dict[Node, Rows] = {nodes[0]: range(len(nodes[0].gradients))}  # in the bag or not
        for node in nodes:
            if node.rule:
                reached |= zip(node.children, three_parts(node.rule, node, reached.pop(node)))
            elif node.rows:
                node.value = self.loss.final_value(node.value, node.totals, reached[node])
        for parent in reversed(parents):
            self.average_children(parent)
        for leaf, rows in reached.items():
            self.loss.move(rows, self.learning_rate * leaf.value)
        nodes[:] = [part for node in nodes for part in in_two_steps(node)]

    def average_children(self, parent: Node) -> None:
        """A missing branch with too few rows takes the weighted mean of the other two."""
        left, right, missing = parent.children
        too_few = len(missing.rows) < self.min_leaf
        total, weight = 0.0, 0.0
        for child in (left, right) if too_few else parent.children:
            total += child.totals.curvature * child.value
            weight += child.totals.curvature
        parent.value = total / weight
        if too_few:
            missing.value = parent.value


def child_of(parent: Node, rows: Rows, totals: Totals) -> Node:
    """A branch, which may be empty. It keeps the totals that the search found for it."""
    child = copy(parent)
    child.rows, child.totals, child.depth = rows, totals, parent.depth + 1
    child.rule, child.gain, child.children = None, 0.0, []
    return child


def presence_rule(rule: Rule) -> Rule:
    """The rule that sends every present value of the same feature left."""
    if rule.levels is None:
        return Rule(rule.feature, ANY_NUMBER, False)
    return rule._replace(levels=(rule.levels[0] | rule.levels[1], frozenset()))


def three_parts(rule: Rule, node: Node, rows: Rows) -> tuple[Rows, Rows, Rows]:
    """The rows that go left, those that go right, and those whose value is missing."""
    present, absent = partition(presence_rule(rule), node.columns, rows)
    return *partition(rule, node.columns, present), absent


def in_two_steps(node: Node) -> list[Node]:
    """A leaf as it is. A three-way split as two splits, of which the second has all the gain."""
    if node.rule is None:
        return [node]
    left, right, missing = node.children
    present = child_of(node, sorted([*left.rows, *right.rows]), left.totals.plus(right.totals))
    present.rule, present.gain, present.children = node.rule, node.gain, [left, right]
    node.rule, node.gain, node.children = presence_rule(node.rule), 0.0, [present, missing]
    return [node, present]

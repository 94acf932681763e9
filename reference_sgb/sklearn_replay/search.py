"""scikit-learn's split search, as a shortlist of one candidate for each node."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from math import inf
from operator import mul, sub
from random import Random

from ..inputs.precision import float32
from ..method.growth import TreeSettings
from ..method.node import Node, Totals
from ..method.sample import Rows, Vector, take
from ..method.splits import Candidate, Refinement
from ..method.tree import Column, Columns, Rule
from .arithmetic import in_order
from .randomness import XorShift, next_tree_seed
from .sorting import introsort

EPSILON = 2.0**-52
SMALLEST_GAP = float32(1e-7)


@dataclass
class Visit:
    """A node as scikit-learn sees it: what it inherits, and the split that it is given."""

    rows: Rows  # in the order in which scikit-learn holds them
    depth: int
    impurity: float
    constant: list[int]  # the features that its ancestors found constant, in the order found
    split: Candidate | None = None
    children: list["Visit"] = field(default_factory=list)


class ReplayedSearch(Refinement):
    """Visits the columns in random order, and offers only the first strictly best split.

    scikit-learn shuffles the columns as it goes, left branch first, so its choice at one node
    depends on every node before it. All a tree's choices are therefore made at its root, in that
    order, and handed over one at a time.
    """

    def __init__(self, columns: Columns, settings: TreeSettings, random: Random) -> None:
        self.settings, self.random = settings, random
        # The sorts read each value many times, and a list is quicker to read than an array.
        self.columns = [Column(list(column.values)) for column in columns]
        # Only a column with two values this close needs the float32 test for a gap.
        self.crowded = [_has_close_values(sorted(set(column.values))) for column in columns]
        self.visits: dict[tuple[int, int], Visit] = {}  # by depth and first row

    def prepare(self, nodes: list[Node], parent: Node | None) -> None:
        """Seed the tree's own generator. scikit-learn does so even if the root stays a leaf."""
        if parent is None:
            self.shuffler = XorShift(next_tree_seed(self.random))

    def __call__(self, node: Node) -> list[Candidate]:
        """The split that scikit-learn takes, if any. The node's rows are left in its order."""
        if node.depth == 0:
            self._visit_all(node)
        visit = self.visits[node.depth, node.rows[0]]
        if visit.split is None:
            return []
        node.rows = [row for child in visit.children for row in child.rows]
        return [visit.split]

    def _visit_all(self, root: Node) -> None:
        self.gradients, self.n_root = root.gradients, len(root.rows)
        self.feature_list = list(range(len(self.columns)))
        in_bag = take(self.gradients, root.rows)
        impurity = _impurity(in_order(in_bag), _squares(in_bag), len(in_bag))
        self.visits, waiting = {}, [Visit(root.rows, 0, impurity, [])]
        while waiting:
            visit = waiting.pop()
            self.visits[visit.depth, visit.rows[0]] = visit
            large = len(visit.rows) >= 2 * self.settings.min_leaf
            if large and visit.depth < self.settings.max_depth and visit.impurity > EPSILON:
                self._search(visit)
                waiting += reversed(visit.children)

    def _search(self, visit: Visit) -> None:
        """Find the node's split. The rows keep their order from one sort to the next."""
        rows, constant = list(visit.rows), list(visit.constant)
        total = in_order(take(self.gradients, rows))
        best_score, best_rule = -inf, None
        for feature in self._shuffled_features(rows, constant):
            score, size = self._scan(feature, rows, total)
            if score > best_score:
                low, high = take(self.columns[feature].values, rows[size - 1 : size + 1])
                threshold = low / 2 + high / 2
                best_score, best_rule = score, Rule(feature, threshold, missing_left=False)
        if best_rule:
            self._split(visit, best_rule, rows, total, constant)

    def _shuffled_features(self, rows: list[int], constant: list[int]) -> Iterator[int]:
        """Sort `rows` by each feature in turn and yield it, or add it to `constant`."""
        features, known = self.feature_list, len(constant)
        drawn, end = 0, len(features)
        while end > len(constant):
            found = len(constant) - known
            j = self.shuffler.between(drawn, end - found)
            if j < known:
                features[j], features[drawn] = features[drawn], features[j]
                drawn += 1
                continue
            j += found
            feature, values = features[j], self.columns[features[j]].values
            rows[:] = introsort(rows, values)
            if tells_apart(values[rows[0]], values[rows[-1]]):
                end -= 1
                features[j], features[end] = features[end], feature
                yield feature
            else:
                features[j], features[len(constant)] = features[len(constant)], feature
                constant.append(feature)
        features[:known] = constant[:known]

    def _scan(self, feature: int, rows: list[int], total: float) -> tuple[float, int]:
        """The best score along one feature's sorted rows, and the size of its left side."""
        values, crowded = self.columns[feature].values, self.crowded[feature]
        gradients, n, min_leaf = self.gradients, len(rows), self.settings.min_leaf
        best_score, best_size, left, position, previous = -inf, 0, 0.0, 0, inf
        for size, row in enumerate(rows[: n - min_leaf + 1]):
            value = values[row]
            if (
                value > previous
                and size >= min_leaf
                and (not crowded or tells_apart(previous, value))
            ):
                if size - position > n - size:
                    left = _from_far_end(take(gradients, rows[size:]), total)
                right, position = total - left, size
                score = left * left / size + right * right / (n - size)
                if score > best_score:
                    best_score, best_size = score, size
            left += gradients[row]
            previous = value
        return best_score, best_size

    def _split(
        self, visit: Visit, rule: Rule, rows: list[int], total: float, constant: list[int]
    ) -> None:
        """Part the rows with two cursors, and keep the split unless rounding makes it a loss."""
        values, n = self.columns[rule.feature].values, len(rows)
        size, back = 0, n
        while size < back:
            if values[rows[size]] <= rule.threshold:
                size += 1
            else:
                back -= 1
                rows[size], rows[back] = rows[back], rows[size]
        gradients = take(self.gradients, rows)
        far = size > n - size
        left_sum = _from_far_end(gradients[size:], total) if far else in_order(gradients[:size])
        left_squares = _squares(gradients[:size])
        right_squares = _squares(take(self.gradients, visit.rows)) - left_squares
        left = _impurity(left_sum, left_squares, size)
        right = _impurity(total - left_sum, right_squares, n - size)
        drop = visit.impurity - (n - size) / n * right - size / n * left
        if n / self.n_root * drop + EPSILON < 0:
            return
        visit.split = Candidate(
            rule, Totals(left_sum, size, size), Totals(total - left_sum, n - size, n - size)
        )
        visit.children = [
            Visit(part, visit.depth + 1, impurity, constant)
            for part, impurity in ((rows[:size], left), (rows[size:], right))
        ]


def _from_far_end(right_side: Vector, total: float) -> float:
    """The left sum, as scikit-learn finds it when the far end is nearer than its last position."""
    return reduce(sub, reversed(right_side), total)


def tells_apart(low: float, high: float) -> bool:
    """Whether scikit-learn sees a gap between two float32 values."""
    return high > float32(low + SMALLEST_GAP)


def _has_close_values(distinct: Vector) -> bool:
    return not all(map(tells_apart, distinct, distinct[1:]))


def _squares(gradients: Vector) -> float:
    return in_order(map(mul, gradients, gradients))


def _impurity(total: float, squares: float, n: int) -> float:
    return squares / n - (total / n) * (total / n)

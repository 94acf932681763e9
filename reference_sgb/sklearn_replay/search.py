"""scikit-learn's split search, behind the `Search` seam."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from operator import mul
from random import Random

from ..method.growth import Limits, Node
from ..method.sample import Rows, Vector, take
from ..method.splits import Cut
from ..method.tree import Column, Rule
from .arithmetic import float32, in_order
from .randomness import XorShift, next_tree_seed
from .sorting import introsort

EPSILON = 2.0**-52
SMALLEST_GAP = float32(1e-7)


@dataclass
class Notes:
    """What a node inherits from its parent, and what its search leaves for its children."""

    impurity: float
    constant: list[int]  # the features that its ancestors found constant, in the order found
    children: list[Node] = field(default_factory=list)


class ReplayedSearch:
    """Visits the columns in random order, and keeps the first strictly best cut."""

    def __init__(self, columns: Sequence[Column], limits: Limits, random: Random) -> None:
        self.limits, self.random = limits, random
        # The sorts read each value many times, and a list is quicker to read than an array.
        self.columns: Sequence[Column] = [Column(list(column.values)) for column in columns]
        # Only a column with two values this close needs the float32 test for a gap.
        self.crowded = [_has_close_values(sorted(set(column.values))) for column in columns]

    def root(self, bag: Rows, gradients: Vector) -> Node:
        """Seed the tree's own generator, and begin."""
        self.shuffler = XorShift(next_tree_seed(self.random))
        self.feature_list, self.n_root = list(range(len(self.columns))), len(bag)
        in_bag = take(gradients, bag)
        impurity = _impurity(in_order(in_bag), _squares(in_bag), len(bag))
        return Node(bag, gradients, notes=Notes(impurity, []))

    def best_cut(self, node: Node) -> Cut | None:
        """The cut that scikit-learn takes. The rows keep their order from one sort to the next."""
        if node.notes.impurity <= EPSILON:
            return None
        rows, constant = list(node.rows), list(node.notes.constant)
        total = in_order(take(node.gradients, rows))
        best_score, best_rule = -inf, None
        for feature in self._shuffled_features(rows, constant):
            values = take(self.columns[feature].values, rows)
            score, size = self._scan(
                values, take(node.gradients, rows), total, self.crowded[feature]
            )
            if score > best_score:
                best_score, best_rule = (
                    score,
                    Rule(feature, values[size - 1] / 2 + values[size] / 2),
                )
        return best_rule and self._cut(node, best_rule, rows, total, constant)

    def divide(self, node: Node, rule: Rule) -> tuple[Node, Node]:
        """The children, which the search had to make in order to judge the cut."""
        left, right = node.notes.children
        return left, right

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

    def _scan(
        self, values: Vector, gradients: Vector, total: float, crowded: bool
    ) -> tuple[float, int]:
        """The best score in one sorted column, and the size of its left side."""
        n, min_leaf = len(values), self.limits.min_leaf
        best_score, best_size, left, position = -inf, 0, 0.0, 0
        for size in range(min_leaf, n - min_leaf + 1):
            low, high = values[size - 1], values[size]
            if low == high or (crowded and not tells_apart(low, high)):
                continue
            left, position = _moved(left, position, size, gradients, total), size
            right = total - left
            score = left * left / size + right * right / (n - size)
            if score > best_score:
                best_score, best_size = score, size
        return best_score, best_size

    def _cut(
        self, node: Node, rule: Rule, rows: list[int], total: float, constant: list[int]
    ) -> Cut | None:
        """Part the rows with two cursors, and keep the cut unless rounding makes it a loss."""
        values, n = self.columns[rule.feature].values, len(rows)
        size, back = 0, n
        while size < back:
            if values[rows[size]] <= rule.threshold:
                size += 1
            else:
                back -= 1
                rows[size], rows[back] = rows[back], rows[size]
        gradients = take(node.gradients, rows)
        left_sum, left_squares = _moved(0.0, 0, size, gradients, total), _squares(gradients[:size])
        right_squares = _squares(take(node.gradients, node.rows)) - left_squares
        left = _impurity(left_sum, left_squares, size)
        right = _impurity(total - left_sum, right_squares, n - size)
        drop = node.notes.impurity - (n - size) / n * right - size / n * left
        if n / self.n_root * drop + EPSILON < 0:
            return None
        node.notes.children = [
            Node(part, node.gradients, node.depth + 1, Notes(impurity, constant))
            for part, impurity in ((rows[:size], left), (rows[size:], right))
        ]
        return Cut(rule, max(n * drop, 0.0))


def _moved(left: float, position: int, size: int, gradients: Vector, total: float) -> float:
    """The left sum at `size`, reached from `position` or from the far end, whichever is nearer."""
    if size - position <= len(gradients) - size:
        while position < size:
            left += gradients[position]
            position += 1
        return left
    return in_order([-gradient for gradient in reversed(gradients[size:])], total)


def tells_apart(low: float, high: float) -> bool:
    """Whether scikit-learn sees a gap between two float32 values."""
    return high > float32(low + SMALLEST_GAP)


def _has_close_values(distinct: Vector) -> bool:
    return not all(map(tells_apart, distinct, distinct[1:]))


def _squares(gradients: Vector) -> float:
    return in_order(map(mul, gradients, gradients))


def _impurity(total: float, squares: float, n: int) -> float:
    return squares / n - (total / n) * (total / n)

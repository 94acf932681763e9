r"""A node of very few rows: find the best split that there could be, and then a feature for it.

Three rows with gradients 1, 2 and 9 are best parted into {1, 2} and {9}, whatever their features.
That is the *ideal* split. With so few rows, some feature can usually make it. The first such
feature wins, and the others need not be scanned.

Call $g/h$ a row's *step*. By Fisher's argument, the ideal split is one of those along the rows in
order of their steps. Could any other grouping tie with it? In any other, some row is at least as
near to the other side's mean as to its own. Let that row weigh $w$, and let the means be $d$ apart.
Moving it across, and both means with it, removes a squared error of at least $w²d²/(4H)$, and the
gain was at most $Hd²/4$. So the ideal split gains more, by a share of at least $(w/H)²$. That is
far above a tie or any rounding, unless a row is very light or the steps are nearly equal.
"""

from math import inf

from ..method.growth import TreeSettings
from ..method.many_levels import FREE_LEVELS
from ..method.node import Node, Totals
from ..method.sample import Vector, take
from ..method.splits import Candidate
from ..method.tree import MISSING
from .handover import plain_candidates, rule_between

MOST_ROWS = FREE_LEVELS  # so no level is charged for. With more, few features could make it anyway


def ideal_candidates(node: Node, settings: TreeSettings) -> list[Candidate]:
    """The winner's candidates, if the ideal split settles the matter; or else none.

    Examples:
        >>> from reference_sgb.method.growth import root_node
        >>> from reference_sgb.method.tree import Column
        >>> root = root_node(range(3), [Column([4, 5, 6]), Column([7, 3, 5])], [2, 9, 1], None)
        >>> [candidate.rule for candidate in ideal_candidates(root, TreeSettings())]
        [x1 ≤ 4.0]
    """
    if not (ideal := ideal_split(node)):
        return []
    order, lower, upper = ideal
    if lower.n_rows < settings.min_leaf or upper.n_rows < settings.min_leaf:
        return []
    for feature in node.features:
        values = take(node.columns[feature].values, order)
        one, other = values[: lower.n_rows], values[lower.n_rows :]
        if node.columns[feature].categorical or MISSING in values:
            if can_part(one, other, node.columns[feature].categorical):
                return plain_candidates(node, [feature], settings)
        elif one[0] < other[0]:
            if (low := max(one)) < (high := min(other)):
                return [Candidate(rule_between(low, high, feature, node), lower, upper)]
        elif (low := max(other)) < (high := min(one)):
            return [Candidate(rule_between(low, high, feature, node), upper, lower)]
    return []


def ideal_split(node: Node) -> tuple[list[int], Totals, Totals] | None:
    """The rows in order of their steps, and the two sides; or None if another split comes close."""
    gradients, curvatures, (total, whole, n_rows) = node.gradients, node.curvatures, node.totals
    if not 1e-60 < whole < 1000 * min(take(curvatures, node.rows)) < 1e60:
        return None
    steps = {row: gradients[row] / curvatures[row] for row in node.rows}
    order, mean = sorted(steps, key=steps.__getitem__), total / whole
    if not 1e-60 + abs(mean) / 1e4 < steps[order[-1]] - steps[order[0]] < 1e60:
        return None
    excess = left = best = second = 0.0
    for n_left, row in enumerate(order[:-1], start=1):
        excess += gradients[row] - mean * curvatures[row]
        left += curvatures[row]
        score = excess * excess / (left * (whole - left))
        if score > best:
            best, second, position = score, best, (excess + mean * left, left, n_left)
        elif score > second:
            second = score
    if not second < 0.999 * best:
        return None
    gradient, left, n_left = position
    return order, Totals(*position), Totals(total - gradient, whole - left, n_rows - n_left)


def can_part(one: Vector, other: Vector, categorical: bool) -> bool:
    """Whether some split has these values on one side. Missing values may come last or first."""
    if categorical:
        return set(one).isdisjoint(other)
    first = [[-inf if value == MISSING else value for value in side] for side in (one, other)]
    return any(max(a) < min(b) or max(b) < min(a) for a, b in ((one, other), first))

"""The default search: the cut that `splits` defines, reached with less arithmetic."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import sqrt

from .bands import open_bands
from .growth import Limits, Node
from .sample import Rows, Vector, Weights
from .splits import TIE, Cut, best_cut, cuts_reaching, highest_gain, node_data, scan
from .tally import Slots, Tally
from .tree import Column, Rule, partition

UNSQUARABLE = 1e-150  # the square of anything much smaller is 0 in float64


class ExactSearch:
    """Finds each node's best cut exactly.

    A small node builds its tables of totals from its rows, as `splits.best_cut` does. A large one
    reads them from a tally, which is quicker to get but carries more rounding. So a tally's
    verdict stands only if it has one clear winner. In a close race, `splits.best_cut` decides among
    the features still in it, and the answer is the same either way.
    """

    def __init__(self, columns: Sequence[Column], weights: Weights, limits: Limits) -> None:
        self.columns, self.weights, self.limits = columns, weights, limits
        self.slots = Slots(columns, weights)

    def __repr__(self) -> str:
        return f"<ExactSearch of {len(self.columns)} columns, {self.limits}>"

    def root(self, bag: Rows, gradients: Vector) -> Node:
        """Begin a tree."""
        tally = self.slots.root_tally(bag, gradients) if self.slots.pay_for(bag) else None
        return Node(bag, gradients, notes=tally)

    def best_cut(self, node: Node) -> Cut | None:
        """The node's best cut, or None if its gradients are all equal or no cut is allowed."""
        rows, gradients = node.rows, node.gradients
        if all_equal(gradients, rows):
            return None
        features: Iterable[int] = range(len(self.columns))
        if node.notes is not None:
            cuts, features = self.contenders(node, node.notes)
            if len(cuts) == 1:
                return cuts[0]
        data = node_data(rows, gradients, self.weights)
        return best_cut(data, self.columns, features, self.limits.min_leaf)

    def contenders(self, node: Node, tally: Tally) -> tuple[list[Cut], list[int]]:
        """Up to two cuts that, given the tally's rounding, might be best; and all such features."""
        totals, min_leaf = tally.totals, self.limits.min_leaf
        scans = []
        for feature, column in enumerate(self.columns):
            lines = self.slots.lines_in_use(feature, totals)
            scans += scan(feature, column.categorical, totals, lines, min_leaf)
        bar = _lowered(highest_gain(scans), tally.rounding)
        if self.slots.bands:
            scans = open_bands(scans, bar, node, tally, self.slots, min_leaf)
            bar = _lowered(highest_gain(scans), tally.rounding)
        if bar <= 0:  # rounding could account for the whole gain
            return [], list(range(len(self.columns)))
        close = [scan for scan in scans if scan.best_gain >= bar]
        cuts = list(islice(cuts_reaching(bar, close, self.columns), 2))
        return cuts, sorted({scan.feature for scan in close})

    def divide(self, node: Node, rule: Rule) -> tuple[Node, Node]:
        """The two children. Only the smaller is tallied: the larger has what remains."""
        left_rows, right_rows = partition(rule, self.columns, node.rows)
        left = Node(left_rows, node.gradients, node.depth + 1)
        right = Node(right_rows, node.gradients, node.depth + 1)
        smaller, larger = (left, right) if len(left_rows) < len(right_rows) else (right, left)
        if self.limits.allow_split(larger.depth, len(larger.rows)) and self.slots.pay_for(
            larger.rows
        ):
            smaller.notes = self.slots.tally(smaller.rows, node.gradients, node.notes.rounding)
            larger.notes = node.notes.without(smaller.notes)
        return left, right


def all_equal(gradients: Vector, rows: Rows) -> bool:
    """Whether these rows' gradients have no spread that float64 could square."""
    first = gradients[rows[0]]
    return all(abs(gradients[row] - first) < UNSQUARABLE for row in rows)


def _lowered(gain: float, rounding: float) -> float:
    """The lowest gain that might truly tie with this one."""
    root = max(sqrt(max(gain, 0.0)) - 2 * rounding, 0.0)
    return root * root * (1 - 2 * TIE)

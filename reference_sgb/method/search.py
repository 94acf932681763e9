"""The default search: the cut that `splits` defines, reached with less arithmetic."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from math import sqrt

from .bands import promising_lines, with_bands_opened
from .growth import Limits, Node
from .sample import Rows, Vector, Weights
from .slots import Slots
from .splits import TIE, Cut, Scan, best_cut, cuts_reaching, highest_gain, node_data, scan
from .tally import Tallier, Tally
from .tree import Column, Rule, partition

FEW_ROWS = 16  # a node this small is never worth a tally
UNSQUARABLE = 1e-150  # the square of anything much smaller is 0 in float64


class ExactSearch:
    """Finds each node's best cut exactly.

    A small node builds its tables of totals from its rows, as `splits.best_cut` does. A large
    one reads them from a tally, which is quicker to get but carries more rounding. So a tally's
    verdict stands only if it has one clear winner. In a close race, `splits.best_cut` decides
    among the features still in it, and the answer is the same either way.
    """

    def __init__(self, columns: Sequence[Column], weights: Weights, limits: Limits) -> None:
        self.columns, self.weights, self.limits = columns, weights, limits
        self.slots = Slots(columns)
        self.tallier = Tallier(self.slots, weights)

    def __repr__(self) -> str:
        return f"<ExactSearch of {len(self.columns)} columns, {self.limits}>"

    def root(self, bag: Rows, gradients: Vector) -> Node:
        """Begin a tree."""
        root = Node(bag, gradients)
        if self.worth_a_tally(root):
            root.notes = self.tallier.tally(bag, gradients, self.tallier.rounding(gradients))
        return root

    def best_cut(self, node: Node) -> Cut | None:
        """The node's best cut, or None if its gradients are all equal or no cut is allowed."""
        if all_equal(node.gradients, node.rows):
            return None
        features: Iterable[int] = range(len(self.columns))
        if node.notes is not None:
            scans = self.scan_tally(node, node.notes)
            bar = lowest_rival(highest_gain(scans), node.notes.rounding)
            if bar > 0:  # otherwise rounding could account for the whole gain
                winner, *rivals = islice(cuts_reaching(bar, scans, self.columns), 2)
                if not rivals:
                    return winner
                features = sorted({scan.feature for scan in scans if scan.best_gain >= bar})
        data = node_data(node.rows, node.gradients, self.weights)
        return best_cut(data, self.columns, features, self.limits.min_leaf)

    def divide(self, node: Node, rule: Rule) -> tuple[Node, Node]:
        """The two children. Only the smaller is tallied: the larger has what remains."""
        left_rows, right_rows = partition(rule, self.columns, node.rows)
        left = Node(left_rows, node.gradients, node.depth + 1)
        right = Node(right_rows, node.gradients, node.depth + 1)
        smaller, larger = (left, right) if len(left_rows) < len(right_rows) else (right, left)
        if self.worth_a_tally(larger):
            smaller.notes = self.tallier.tally(smaller.rows, node.gradients, node.notes.rounding)
            larger.notes = node.notes.without(smaller.notes)
        return left, right

    def worth_a_tally(self, node: Node) -> bool:
        """Whether a node may be split, and has enough rows to repay a pass over all the slots."""
        slots_per_feature = len(self.slots.values) / len(self.columns)
        large = len(node.rows) > max(FEW_ROWS, slots_per_feature / 2)
        return large and self.limits.allow_split(node.depth, len(node.rows))

    def scan_tally(self, node: Node, tally: Tally) -> list[Scan]:
        """The gains between slots, and inside every band that might hold the best cut."""
        slots, min_leaf = self.slots, self.limits.min_leaf
        scans = []
        for feature, column in enumerate(self.columns):
            lines = tally.lines_in_use(feature, slots)
            scans += scan(feature, column.categorical, tally.totals, lines, min_leaf)
        return self.look_inside_bands(node, tally, scans) if slots.banded else scans

    def look_inside_bands(self, node: Node, tally: Tally, scans: list[Scan]) -> list[Scan]:
        """Scan each banded feature again, with its promising bands opened."""
        slots = self.slots
        bar = lowest_rival(highest_gain(scans), tally.rounding)
        in_node = bytearray(slots.n_rows)
        for row in node.rows:
            in_node[row] = True
        orders = defaultdict(list)
        for each in scans:
            orders[each.feature].append(each.order)

        finer = [each for each in scans if each.feature not in slots.banded]
        for feature in slots.banded:
            lines = tally.lines_in_use(feature, slots)
            bands: set[int] = set()
            for order in orders[feature] or [lines]:
                bands |= slots.bands.keys() & promising_lines(order, tally, bar)
            rows = [row for band in sorted(bands) for row in slots.bands[band] if in_node[row]]
            closed = [line for line in lines if line not in bands]
            totals, order = with_bands_opened(
                tally.totals, closed, rows, self.columns[feature], node.gradients, self.weights
            )
            finer += scan(feature, False, totals, order, self.limits.min_leaf)
        return finer


def all_equal(gradients: Vector, rows: Rows) -> bool:
    """Whether these rows' gradients have no spread that float64 could square."""
    first = gradients[rows[0]]
    return all(abs(gradients[row] - first) < UNSQUARABLE for row in rows)


def lowest_rival(gain: float, rounding: float) -> float:
    """The lowest gain that might, but for rounding, tie with this one."""
    root = max(sqrt(max(gain, 0.0)) - 2 * rounding, 0.0)
    return root * root * (1 - 2 * TIE)

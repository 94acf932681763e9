"""The default search: the cut that `splits` defines, reached with less arithmetic."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .growth import Limits, Node
from .presorted import Lead, Orders, Presorted
from .rounding import Rounding, lowest_rival
from .sample import Rows, Vector, Weights
from .splits import Cut, Scan, Totals, best_cut, cuts_reaching, highest_gain, node_data
from .tally import Tallier, without
from .tree import Column, Rule, partition

FEW_ROWS = 8  # a node this small takes no shortcuts
ROWS_PER_VALUE = 6  # a feature with at least this many is tallied
UNSQUARABLE = 1e-150  # the square of anything much smaller is 0 in float64


class Notes(NamedTuple):
    """What a node inherits from its parent, to spare it sorting its rows."""

    tally: Totals
    orders: Orders
    scale: float  # of the whole tree's gradients, for `Rounding`

    def __repr__(self) -> str:
        return f"<Notes: {len(self.tally.values)} lines tallied, {len(self.orders)} orders>"


class ExactSearch:
    """Finds each node's best cut exactly.

    `splits.best_cut` is the definition, and a small node uses it as it stands. But it sorts every
    feature afresh. A large node reads the features with few values from a `tally`, and walks
    along the others `presorted`. That is quicker, and carries more `rounding`, so the verdict
    stands only if there is one clear winner. In a close race, the definition decides among the
    features still in it, and the answer is the same either way.

    There is one known exception. Categories with equal means can be put in either order, and
    rounding may choose when the gradients are millions of times their own spread. That matters
    only if the minimum leaf size allows a cut in one order and not in the other.
    """

    def __init__(self, columns: Sequence[Column], weights: Weights, limits: Limits) -> None:
        self.columns, self.weights, self.limits = columns, weights, limits
        self.n_rows = len(columns[0].values)
        few_valued, many_valued = [], []
        for feature, (values, categorical) in enumerate(columns):
            if categorical or ROWS_PER_VALUE * len(set(values)) <= self.n_rows:
                few_valued.append(feature)
            else:
                many_valued.append(feature)
        self.tallier = Tallier(columns, few_valued, weights, limits.min_leaf)
        self.presorted = Presorted(columns, many_valued, weights, limits.min_leaf)
        self.rounding = Rounding(self.n_rows, weights, self.tallier.longest_sum())

    def __repr__(self) -> str:
        return f"<ExactSearch of {len(self.columns)} columns, {self.limits}>"

    def root(self, bag: Rows, gradients: Vector) -> Node:
        """Begin a tree."""
        root = Node(bag, gradients)
        if self.worth_notes(root):
            orders = self.presorted.orders
            if len(bag) < self.n_rows:
                orders, _ = self.presorted.deal(orders, bag)
            tally = self.tallier.tally(bag, gradients)
            root.notes = Notes(tally, orders, self.rounding.scale(gradients))
        return root

    def best_cut(self, node: Node) -> Cut | None:
        """The node's best cut, or None if its gradients are all equal or no cut is allowed."""
        if all_equal(node.gradients, node.rows):
            return None
        features: Iterable[int] = range(len(self.columns))
        match node.notes and self.front_runners(node, node.notes):
            case [Lead() as lead]:
                return self.presorted.cut(lead)
            case [Scan() as scan]:
                return next(cuts_reaching(scan.best_gain, [scan], self.columns))
            case [_, *_] as close_race:
                features = sorted({runner.feature for runner in close_race})
        data = node_data(node.rows, node.gradients, self.weights)
        return best_cut(data, self.columns, features, self.limits.min_leaf)

    def front_runners(self, node: Node, notes: Notes) -> list[Scan | Lead]:
        """An entry for each cut that might be the best; none, if the best might be all rounding."""
        tally, orders, scale = notes
        if tally.node_weight < self.rounding.in_a_tally:  # even the node's weight is lost in it
            return []
        error = scale * self.rounding.in_a_tally
        scans = self.tallier.scans(tally)
        best_tallied = highest_gain(scans)
        leads = self.presorted.leads(
            orders, node.rows, node.gradients, tally.node_mean, best_tallied, error
        )
        best = max([best_tallied, *(lead.best_gain for lead in leads)])
        if best_tallied < lowest_rival(best, error):  # the race is among the walks
            error = scale * self.rounding.in_a_walk
        bar = lowest_rival(best, error)
        runners = [runner for runner in scans + leads if runner.best_gain >= bar > 0]
        return [runner for runner in runners for gain in runner.gains if gain >= bar]

    def divide(self, node: Node, rule: Rule) -> tuple[Node, Node]:
        """The two children. Only the smaller is tallied: the larger has what remains."""
        left_rows, right_rows = partition(rule, self.columns, node.rows)
        left = Node(left_rows, node.gradients, node.depth + 1)
        right = Node(right_rows, node.gradients, node.depth + 1)
        smaller, larger = (left, right) if len(left_rows) < len(right_rows) else (right, left)
        if self.worth_notes(larger):
            tally, orders, scale = node.notes
            smaller_tally = self.tallier.tally(smaller.rows, node.gradients)
            smaller_orders, larger_orders = self.presorted.deal(orders, smaller.rows)
            smaller.notes = Notes(smaller_tally, smaller_orders, scale)
            larger.notes = Notes(without(tally, smaller_tally), larger_orders, scale)
        return left, right

    def worth_notes(self, node: Node) -> bool:
        """Whether a node may be split, and has enough rows to repay a pass over a whole tally."""
        lines_per_feature = len(self.tallier.lines) / len(self.columns)
        large = len(node.rows) > max(FEW_ROWS, lines_per_feature / 2)
        return large and self.limits.allow_split(node.depth, len(node.rows))


def all_equal(gradients: Vector, rows: Rows) -> bool:
    """Whether these rows' gradients have no spread that float64 could square."""
    first = gradients[rows[0]]
    return all(abs(gradients[row] - first) < UNSQUARABLE for row in rows)

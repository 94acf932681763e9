"""Features with many values: sort the rows once, and keep them sorted all the way down.

A table of totals saves little when values seldom repeat. So a node keeps its rows in order of
each such feature, and walks along them. Dealing sorted rows out to two children leaves both
sorted, so nothing is ever sorted again.
"""

from bisect import bisect_left
from collections.abc import Iterator, MutableSequence, Sequence
from math import inf
from typing import NamedTuple

from .rounding import lowest_rival
from .sample import Rows, Vector, Weights, packed, take, total_weight
from .splits import Cut, rule_between
from .tree import MISSING, Column

Orders = dict[int, MutableSequence[int]]  # for each feature, a node's rows in order of their values


class Lead(NamedTuple):
    """The two best gains along one order. The best cut falls just before `row`."""

    feature: int
    order: Rows
    row: int
    gains: tuple[float, float]
    best_gain: float


def best_two(
    order: Rows,
    values: Vector,
    excesses: Vector,
    balances: Vector,
    node_weight: float,
    floor: float,
) -> tuple[int, float, float]:
    r"""The row after the best cut, that cut's gain and the next best; none lower than `floor`.

    A cut gains $nS²/(n_L n_R)$, as `splits.gains_along` shows. Here each row brings its own
    part of the excess $S$, and the balance $n_L n_R$ is looked up. To beat a gain $G$, a cut
    needs $S² > (G/n) · n_L n_R$. Few do, and only those are worked out.

    Examples:
        >>> best_two([0, 1, 2, 3], [1, 2, 3, 4], [-2, -2, 1, 3], [0, 3, 4, 3], 4, floor=0)
        (2, 16.0, 12.0)
    """
    best = runner_up = floor
    bar = runner_up / node_weight
    winner = previous = order[0]
    excess = 0.0
    for row, balance in zip(order, balances):
        if excess * excess > bar * balance and values[previous] < values[row]:
            gain = node_weight * excess * excess / (balance or inf)
            if gain > best:
                winner, best, runner_up = row, gain, best
            elif gain > runner_up:
                runner_up = gain
            bar = runner_up / node_weight
        excess += excesses[row]
        previous = row
    return winner, best, runner_up


def balances_along(order: Rows, weights: Vector, node_weight: float, min_leaf: int) -> Vector:
    """$n_L n_R$ for the cut before each row; infinite where a side would have too few rows.

    Examples:
        >>> balances_along([0, 1, 2, 3], [1, 1, 1, 1], 4, min_leaf=2)
        [0.0, inf, 4.0, inf]
    """
    left_weight, balances = 0.0, []
    for row in order:
        balances.append(left_weight * (node_weight - left_weight))
        left_weight += weights[row]
    for size in range(1, min_leaf):
        balances[size] = balances[-size] = inf
    return balances


def missing_last_and_first(order: Rows, values: Vector) -> Iterator[Rows]:
    """The order as it is; and if it ends in missing values, again with those in front."""
    yield order
    if values[order[-1]] == MISSING:
        n_present = bisect_left(order, MISSING, key=values.__getitem__)
        yield [*order[n_present:], *order[:n_present]]


class Presorted:
    """Searches some of the features by walking along their sorted rows."""

    def __init__(
        self, columns: Sequence[Column], features: list[int], weights: Weights, min_leaf: int
    ) -> None:
        self.columns, self.weights, self.min_leaf = columns, weights, min_leaf
        rows = list(range(len(columns[0].values)))
        self.orders: Orders = {
            feature: packed("I", sorted(rows, key=columns[feature].values.__getitem__))
            for feature in features
        }
        self.ones = [1.0] * len(rows)
        # Working space, with a place for every row, so that a small node need not make its own.
        self.marked = [False] * len(rows)
        self.excesses = packed("d", [0.0] * len(rows))

    def __repr__(self) -> str:
        return f"<Presorted {list(self.orders)}>"

    def deal(self, orders: Orders, rows: Rows) -> tuple[Orders, Orders]:
        """The orders of these rows, and the orders of the rest."""
        if not orders:
            return {}, {}
        marked, these, the_rest = self.marked, Orders(), Orders()
        for row in rows:
            marked[row] = True
        for feature, order in orders.items():
            inside, outside = order[:0], order[:0]  # empty, and packed if the order is
            for row in order:
                if marked[row]:
                    inside.append(row)
                else:
                    outside.append(row)
            these[feature], the_rest[feature] = inside, outside
        for row in rows:
            marked[row] = False
        return these, the_rest

    def leads(
        self,
        orders: Orders,
        rows: Rows,
        gradients: Vector,
        mean: float,
        best_gain: float,
        error: float,
    ) -> list[Lead]:
        """The best cut of each order that rivals the best gain so far, given their `error`.

        A row's part of the excess is its weight times its distance from the node's `mean`.
        Without weights, the balances depend only on position, so all the orders share them.
        """
        if not orders:
            return []
        excesses, weights = self.excesses, self.weights or self.ones
        node_weight = total_weight(self.weights, rows)
        for row in rows:
            excesses[row] = weights[row] * (gradients[row] - mean)

        leads, balances, floor = [], None, lowest_rival(best_gain, error)
        for feature, sorted_rows in orders.items():
            values = self.columns[feature].values
            for order in missing_last_and_first(sorted_rows, values):
                if balances is None or self.weights:
                    balances = balances_along(order, weights, node_weight, self.min_leaf)
                row, gain, second = best_two(order, values, excesses, balances, node_weight, floor)
                if gain > floor:
                    leads.append(Lead(feature, order, row, (gain, second), gain))
                    floor = max(floor, lowest_rival(gain, error))
        return leads

    def cut(self, lead: Lead) -> Cut:
        """The lead's best cut. A rule needs only the values at the ends of each side."""
        order, weights = lead.order, self.weights
        size = order.index(lead.row)
        ends = take(self.columns[lead.feature].values, take(order, [0, size - 1, size, -1]))
        left_share = total_weight(weights, order[:size]) / total_weight(weights, order)
        rule = rule_between(ends[:2], ends[2:], left_share, lead.feature, categorical=False)
        return Cut(rule, lead.best_gain)

r"""The scan: a pass along sorted rows or bins, for the candidates whose score reaches a floor.

Call $S = G_L − \bar g H_L$ the left side's *excess*: how much more gradient it holds than its
share. The means of the two sides differ by $SH/(H_L H_R)$, so the gain is

$$ \frac{H_L H_R}{H} \Big(\frac{SH}{H_L H_R}\Big)² = H \frac{S²}{H_L H_R}. $$

$H$ is the same for all of a node's candidates, so the *score* is $S²/(H_L H_R)$. To reach a floor
$f$, a candidate needs $S² ≥ f · H_L H_R$. That test has no division and builds no object, and few
candidates pass it.

A whole band can be tested too. Let the excess be $S_0$ before it and $S_1$ after it, and let $A$ be
the sum of the sizes of its rows' steps. To stray from $S_0$ to $S$ and come back to $S_1$ takes
$|S − S_0| + |S − S_1| ≤ A$, so anywhere inside the band

$$ |S| ≤ \frac{|S_0 + S_1| + A}{2}. $$

And $H_L$ is at least what it is before the band, and $H_R$ at least what it is after.
"""

from collections.abc import Sequence
from itertools import product
from math import inf
from typing import NamedTuple

from ..method.node import Totals
from ..method.sample import Rows, Vector
from ..method.tree import MISSING
from .clipping import Clipping
from .histograms import Histogram
from .rounding import GainBounds

Table = tuple[Vector, Vector, Vector, Vector]  # values, gradients, curvatures and counts
Position = tuple[float, float, float]  # the left side so far: its excess, weight and count


class Route(NamedTuple):
    """One way along one feature.

    Attributes:
        feature: The feature's number.
        direction: Its monotone constraint: 1, −1 or 0.
        missing_left: Whether a numeric feature's missing values come first or last, if it has any.
        n_missing: How many rows come first for that reason.
        levels: A categorical feature's levels, in order.
        charge: What its candidates pay for many levels.
        allowance: The least that the charge can take off a score.
    """

    feature: int
    direction: int = 0
    missing_left: bool | None = None
    n_missing: float = 0.0
    levels: Sequence[float] = ()
    charge: float = 0.0
    allowance: float = 0.0


# A candidate that reached the floor: its score less any charge, its route, the values on either
# side of it (the lower is None if the scan began there), and its position.
Find = tuple[float, Route, float | None, float, Position]


class Scan:
    """Collects every candidate of one node whose score is at least `floor`, as it ends up.

    The floor rises as the scan goes, to `share` of the highest score so far. That is a guess that
    the leader will prove to be allowed, and about as good as it looks. The caller checks it.

    Attributes:
        finds: The candidates that reached the floor as it stood then.
        promising: The bands that might hold one, each with the highest score that it might have.
        extra: What is added to each side's $H$ to give its weight: $λ$, less a margin for rounding.
        weight: The weight of the two sides together.
        start: The position before any row.
        least: A side that weighs less than this is surely under `min_child_weight`.
        lightest: No side of an allowed split weighs less than this.
        wrong_way: An excess beyond this surely goes against a monotone constraint.
    """

    def __init__(
        self,
        bounds: GainBounds,
        clipping: Clipping | None,
        min_leaf: int,
        floor: float,
        share: float,
    ) -> None:
        self.clipping, self.mean = clipping, bounds.mean
        self.bounds, self.min_leaf, self.floor, self.share = bounds, min_leaf, floor, share
        self.finds: list[Find] = []
        self.promising: list[tuple[float, Route, int, Position]] = []
        l2, totals = bounds.penalties.l2, bounds.node.totals
        self.extra = l2 - 2 * bounds.curvature_error
        self.weight = totals.curvature + 2 * self.extra
        self.start = -bounds.mean * l2, self.extra, 0.0
        self.least = self.extra + bounds.least_curvature - bounds.curvature_error
        self.lightest = max(self.least, self.extra + bounds.lightest - bounds.curvature_error)
        self.wrong_way = abs(bounds.mean) * l2 + 4 * bounds.excess_error
        self.most_rows = totals.n_rows - min_leaf

    def sides(self, position: Position) -> tuple[Totals, Totals]:
        """The totals on the two sides of a split, to within rounding."""
        excess, weight, count = position
        (gradient, curvature), n_rows = self._left(excess, weight), int(count)
        curvature = curvature if self.bounds.weight_error else float(count)
        whole = self.bounds.node.totals
        right = Totals(
            whole.gradient - gradient, whole.curvature - curvature, whole.n_rows - n_rows
        )
        return Totals(gradient, curvature, n_rows), right

    def _left(self, excess: float, weight: float) -> tuple[float, float]:
        """The left side's $G$ and $H$."""
        curvature = weight - self.extra
        return excess - self.start[0] + self.mean * curvature, curvature

    def along(self, route: Route, order: Rows, table: Table, position: Position) -> None:
        """Test the split before each of these rows, or bins, of the table."""
        values, gradients, curvatures, counts = table
        excess, left, n_left = position
        mean, weight = self.mean, self.weight
        floor, previous = self.floor + route.allowance, None
        floor = floor if floor > 0.0 else 0.0
        for index in order:
            if excess * excess >= floor * left * (weight - left) and n_left:
                floor = self._consider(route, values, previous, index, (excess, left, n_left))
            curvature = curvatures[index]
            excess += gradients[index] - mean * curvature
            left += curvature
            n_left += counts[index]
            previous = index

    def _consider(
        self, route: Route, values: Vector, previous: int | None, index: int, position: Position
    ) -> float:
        """Keep the split between two rows or bins, if it is one. Return the route's new floor."""
        low, high = None if previous is None else values[previous], values[index]
        if low != high:
            score = self._score(route, high, position) - route.allowance
            if score >= self.floor:
                self.finds.append((score, route, low, high, position))
        floor = self.floor + route.allowance
        return floor if floor > 0.0 else 0.0

    def _score(self, route: Route, high: float, position: Position) -> float:
        """A split's score, or −inf if it is surely not allowed. It may raise the floor."""
        excess, left, n_left = position
        if not self.min_leaf <= n_left <= self.most_rows or n_left <= route.n_missing:
            return -inf
        if left < self.least or (right := self.weight - left) < self.least:
            return -inf
        if route.direction * excess > self.wrong_way and high != MISSING:
            return -inf
        score = excess * excess / (left * right) if left > 0.0 and right > 0.0 else inf
        if self.clipping:
            score = min(score, self.clipping.score([self._left(excess, left)]))
        if self.share and left > 0.0 and right > 0.0:
            guess = score - (1 - self.share) * abs(score) - route.charge / self.bounds.weight
            if guess > self.floor:
                self.floor = guess
        return score

    def along_unweighted(
        self, route: Route, order: Rows, values: Vector, excesses: Vector, balances: Vector
    ) -> None:
        """The same for all of a node's rows, if none has a weight, at half the cost.

        Args:
            route: The feature.
            order: The rows, in the order of the route.
            values: Each row's value.
            excesses: Each row's part of the excess.
            balances: $H_L H_R$ at each position, which all the features share. It is infinite where
                a side is too small.
        """
        excess, previous, passed = self.start[0], order[0], []
        floor, share = self.floor if self.floor > 0.0 else 0.0, self.share
        direction, wrong_way = route.direction, self.wrong_way
        for row, balance in zip(order, balances):
            if excess * excess >= floor * balance and values[previous] < values[row]:
                score = excess * excess / balance
                passed.append((score, previous, row, excess))
                if share * score > floor and direction * excess <= wrong_way:
                    floor = self.floor = share * score
            excess += excesses[row]
            previous = row
        n_left = 0
        for score, previous, row, excess in passed:
            if score >= floor and (direction * excess <= wrong_way or values[row] == MISSING):
                n_left = order.index(row, n_left)
                position = excess, self.extra + n_left, n_left
                self.finds.append((score, route, values[previous], values[row], position))

    def along_bands(self, route: Route, order: Rows, table: Histogram, position: Position) -> None:
        """Test each of these bands as a whole, and note those that are promising."""
        values, gradients, curvatures, counts, sizes, _ = table
        excess, left, n_left = position
        mean, slope, right = self.mean, abs(self.mean), self.weight - left
        floor = 4 * self.floor if self.floor > 0.0 else 0.0
        for band in order:
            curvature = curvatures[band]
            right -= curvature
            after = excess + gradients[band] - mean * curvature
            reach = abs(excess + after) + sizes[band] + slope * curvature  # twice the most for |S|
            if reach * reach >= floor * left * right or left <= 0.0:
                floor = self._promise(route, band, values, reach, right, (excess, left, n_left))
            excess = after
            left += curvature
            n_left += counts[band]

    def _promise(
        self, route: Route, band: int, values: Vector, reach: float, right: float, at: Position
    ) -> float:
        """Note a band, and let the split before it raise the floor. Return 4 times the floor."""
        excess, left, _ = at
        score = reach * reach / (4.0 * left * right) if left > 0.0 and right > 0.0 else inf
        self.promising.append((score, route, band, at))
        if excess * excess > self.floor * left * right and left > 0.0:
            self._score(route, values[band], at)
        return 4.0 * self.floor if self.floor > 0.0 else 0.0

    def least_balance(
        self, route: Route, band: int, table: Histogram, position: Position
    ) -> float | None:
        """The least $H_L H_R$ in a promising band, or None if a closer look rules the band out."""
        excess, left, n_left = position
        mean, curvature, count = self.mean, table.curvatures[band], table.counts[band]
        if not self.min_leaf - count < n_left <= self.most_rows or n_left + count < 2:
            return None
        gradient, size = table.gradients[band], table.sizes[band]
        middle = excess + (gradient - mean * curvature) / 2
        stray = (size + abs(mean) * curvature) / 2
        reach = stray - route.direction * middle if route.direction else stray + abs(middle)
        if reach < -self.wrong_way:
            return None
        if self.clipping:
            before, weight = self._left(excess, left)
            lowest, highest = before + (gradient - size) / 2, before + (gradient + size) / 2
            corners = product((lowest, highest), (weight, weight + curvature))
            if self.clipping.score(corners) < self.floor:
                return None
        right, least = self.weight - left - curvature, self.lightest
        left, right = left if left > least else least, right if right > least else least
        balance = left * right if left > 0.0 and right > 0.0 else 0.0
        reach = max(reach, self.wrong_way) if route.direction else reach
        return balance if reach * reach >= self.floor * balance else None

    def strays(self, rows: Rows, excess: float, balance: float) -> bool:
        """Whether the excess ever grows large enough for this balance. It is a quick first pass."""
        node, mean, limit = self.bounds.node, self.mean, self.floor * balance
        gradients, curvatures = node.gradients, node.curvatures
        for row in rows:
            if excess * excess >= limit:
                return True
            excess += gradients[row] - mean * curvatures[row]
        return False

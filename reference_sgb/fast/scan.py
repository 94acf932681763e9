r"""The scan: a pass along sorted rows or bins, for the candidates whose score reaches a floor.

Call $S = G_L − \bar g H_L$ the left side's *excess*: how much more gradient it holds than its
share. The means of the two sides differ by $SH/(H_L H_R)$, so the gain is

$$ \frac{H_L H_R}{H} \Big(\frac{SH}{H_L H_R}\Big)² = H \frac{S²}{H_L H_R}. $$

$H$ is the same for all of a node's candidates, so the *score* is $S²/(H_L H_R)$. To reach a floor
$f$, a candidate needs $S² ≥ f · H_L H_R$. That test has no division and builds no object, and few
candidates pass it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from ..method.node import Totals
from ..method.sample import Rows, Vector
from ..method.tree import MISSING
from .clipping import Clipping
from .rounding import GainBounds

Table = tuple[Vector, Vector, Vector, Vector]  # values, gradients, curvatures and counts
Position = tuple[float, float, float]  # the left side so far: its excess, weight and count


@dataclass(slots=True)
class Route:
    """One way along one feature.

    Attributes:
        feature: The feature's number.
        direction: Its monotone constraint: 1, −1 or 0.
        missing_left: Whether a numeric feature's missing values come first or last, if it has any.
        n_missing: How many rows come first for that reason.
        levels: A categorical feature's levels, in order.
        charge: What its candidates pay for many levels.
        allowance: How far above the floor their scores must be, to be worth keeping.
    """

    feature: int
    direction: int = 0
    missing_left: bool | None = None
    n_missing: float = 0.0
    levels: Sequence[float] = ()
    charge: float = 0.0
    allowance: float = 0.0


# A candidate that reached the floor: its score less the allowance, its route, the values on either
# side of it (the lower is None if the scan began there), and its position.
Find = tuple[float, Route, float | None, float, Position]


class Scan:
    """Collects every candidate of one node whose score is at least `floor`, as it ends up.

    The floor rises as the scan goes, to `share` of the highest score so far. That is a guess that
    the leader will prove to be allowed, and about as good as it looks. The caller checks it.

    Attributes:
        finds: The candidates that reached the floor as it stood then.
        extra: What is added to each side's $H$ to give its weight: $λ$, less a margin for rounding.
        weight: The weight of the two sides together.
        start: The position before any row.
        least: A side that weighs less than this is surely under `min_child_weight`.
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
        l2, totals = bounds.penalties.l2, bounds.node.totals
        self.extra = l2 - 2 * bounds.curvature_error
        self.weight = totals.curvature + 2 * self.extra
        self.start = -bounds.mean * l2, self.extra, 0.0
        self.least = self.extra + bounds.least_curvature - bounds.curvature_error
        self.wrong_way = abs(bounds.mean) * l2 + 4 * bounds.excess_error
        self.most_rows = totals.n_rows - min_leaf

    def sides(self, position: Position) -> tuple[Totals, Totals]:
        """The totals on the two sides of a split, to within rounding."""
        excess, weight, count = position
        (gradient, curvature), n_rows = self.left_totals(excess, weight), int(count)
        curvature = curvature if self.bounds.weight_error else float(count)
        whole, lightest = self.bounds.node.totals, self.bounds.lightest
        rest = max(whole.curvature - curvature, lightest)  # rounding could leave nothing
        left = Totals(gradient, max(curvature, lightest), n_rows)
        return left, Totals(whole.gradient - gradient, rest, whole.n_rows - n_rows)

    def left_totals(self, excess: float, weight: float) -> tuple[float, float]:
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
                low, high = None if previous is None else values[previous], values[index]
                if low != high:
                    floor = self.consider(route, low, high, (excess, left, n_left))
            curvature = curvatures[index]
            excess += gradients[index] - mean * curvature
            left += curvature
            n_left += counts[index]
            previous = index

    def consider(self, route: Route, low: float | None, high: float, position: Position) -> float:
        """Keep the split between two values, if it reaches the floor. Return the route's floor."""
        score = self.score(route, high, position) - route.allowance
        if score >= self.floor:
            self.finds.append((score, route, low, high, position))
        floor = self.floor + route.allowance
        return floor if floor > 0.0 else 0.0

    def score(self, route: Route, high: float, position: Position) -> float:
        """A split's score, or −inf if it is surely not allowed. It may raise the floor."""
        excess, left, n_left = position
        right = self.weight - left
        if not self.min_leaf <= n_left <= self.most_rows or n_left <= route.n_missing:
            return -inf
        if left < self.least or right < self.least:
            return -inf
        if route.direction and route.direction * excess > self.wrong_way and high != MISSING:
            return -inf
        certain = left > 0.0 and right > 0.0
        score = excess * excess / (left * right) if certain else inf
        if self.clipping:
            score = min(score, self.clipping.score([self.left_totals(excess, left)]))
        if self.share and certain:
            guess = score * (self.share if score > 0.0 else 2.0 - self.share)
            if route.charge:
                guess -= route.charge / self.bounds.weight
            if guess > self.floor:
                self.floor = guess
        return score

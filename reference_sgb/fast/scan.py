r"""One scan of a node's features, for the candidates whose score reaches a floor.

Call $S = G_L − \bar g H_L$ the left side's *excess*: how much more gradient it holds than its
share. The means of the two sides differ by $SH/(H_L H_R)$, so the gain is

$$ \frac{H_L H_R}{H} \Big(\frac{SH}{H_L H_R}\Big)² = \frac{S² H}{H_L H_R}. $$

To reach a floor $f$, a candidate needs $S² ≥ (f/H) · H_L H_R$. That test has no division and builds
no object, and few candidates pass it.

A whole band can be tested too. Let the excess be $S_0$ before it and $S_1$ after it, and let $A$ be
the sum of the sizes of its rows' steps. To stray from $S_0$ to $S$ and come back to $S_1$ takes
$|S − S_0| + |S − S_1| ≤ A$, so anywhere inside the band

$$ |S| ≤ \frac{|S_0 + S_1| + A}{2}. $$

And $H_L$ is at least what it is before the band, and $H_R$ at least what it is after.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import compress
from math import inf
from typing import NamedTuple

from ..method.many_levels import FREE_LEVELS, luck_of
from ..method.node import Node
from ..method.sample import Rows, Vector, take
from ..method.tree import MISSING
from .histograms import Histogram, Histograms
from .levels import clearly_apart, plain_order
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
    """

    feature: int
    direction: int = 0
    missing_left: bool | None = None
    n_missing: float = 0.0
    levels: Vector = ()
    charge: float = 0.0


Along = Callable[[Route, Rows, Table, Position], None]


class Find(NamedTuple):
    """A candidate that reached the floor.

    Attributes:
        score: Its score, less any charge.
        route: Where it was found.
        low: The last value on its left, if the scan saw it.
        high: The first value on its right.
        gradient: The left side's $G$.
        curvature: The left side's $H$.
        n_rows: The left side's count.
    """

    score: float
    route: Route
    low: float | None
    high: float
    gradient: float
    curvature: float
    n_rows: float


class Fit(NamedTuple):
    """What all the scans of one fit share."""

    histograms: Histograms
    routes: list[Route]
    min_leaf: int
    charges: bool
    ones: Vector


class Scan:
    """Finds every candidate of a node whose score is at least `floor`, as it stands at the end.

    The floor rises as the scan goes, to `share` of the highest score so far. That is a guess that
    the leader will prove to be allowed and about as good as it looks; the caller checks it.
    """

    def __init__(
        self, fit: Fit, bounds: GainBounds, histogram: Histogram | None, floor: float, share: float
    ) -> None:
        self.fit, self.bounds, self.histogram = fit, bounds, histogram
        self.floor, self.share, self.node = floor, share, bounds.node
        self.finds: list[Find] = []
        self.promising: list[tuple[float, Route, int, Position]] = []  # bands, by highest score
        # Each side's weight is counted with λ added, and with a margin for rounding taken off.
        self.extra = bounds.penalties.l2 - 2 * bounds.curvature_error
        self.weight = bounds.node.totals.curvature + 2 * self.extra
        self.start = -bounds.mean * bounds.penalties.l2, self.extra, 0.0
        self.least = self.extra + bounds.penalties.min_child_weight * (1 - 1e-9)
        self.least -= bounds.curvature_error
        self.wrong_way = abs(self.start[0]) + 4 * bounds.excess_error
        self.most_rows = len(bounds.node.rows) - fit.min_leaf

    def run(self) -> list[Find]:
        """The finds, from the highest score down."""
        node, histogram = self.node, self.histogram
        for feature in node.features:
            route = self.fit.routes[feature]
            if node.columns[feature].categorical:
                self._levels(route)
            elif histogram:
                self._bands(route, histogram)
            else:
                self._rows(route)
        for score, route, band, position in sorted(self.promising, reverse=True):
            if score >= self.floor and histogram:
                self._open(route, band, position, histogram)
        finds = [find for find in self.finds if find.score >= self.floor]
        return sorted(finds, key=lambda find: find.score, reverse=True)

    def _rows(self, route: Route) -> None:
        """A numeric feature in a small node: sort its rows, and go along them."""
        node, values = self.node, self.node.columns[route.feature].values
        table = values, node.gradients, node.curvatures, self.fit.ones
        order = sorted(node.rows, key=values.__getitem__)
        if values[order[0]] == values[order[-1]]:
            return
        self._both_ways(self._along, route, order, table)

    def _bands(self, route: Route, histogram: Histogram) -> None:
        """A numeric feature in a large node: go along the bands that hold any of its rows."""
        bands = self.fit.histograms.bands
        span, counts = bands.spans[route.feature], histogram.counts
        table = bands.values, histogram.gradients, histogram.curvatures, counts
        order = list(compress(span, counts[span.start : span.stop]))
        along = self._along_bands if route.feature in bands.wide else self._along
        self._both_ways(along, route, order, table)

    def _both_ways(self, along: Along, route: Route, order: Rows, table: Table) -> None:
        """Go along the order. If it ends in missing values, do so again with those first."""
        values, feature, direction = table[0], route.feature, route.direction
        if values[order[-1]] != MISSING:
            return along(route, order, table, self.start)
        along(Route(feature, direction, False), order, table, self.start)
        present = bisect_left(order, MISSING, key=values.__getitem__)
        gradient, curvature, count = [sum(take(column, order[present:])) for column in table[1:]]
        excess = self.start[0] + gradient - self.bounds.mean * curvature
        position = excess, self.extra + curvature, count
        return along(Route(feature, direction, True, count), order[:present], table, position)

    def _levels(self, route: Route) -> None:
        """A categorical feature: go along its levels, in order of their mean gradients."""
        feature, bounds = route.feature, self.bounds
        order, table = self._level_bins(feature)
        if len(order) < 2:
            return
        levels, gradients, curvatures, _ = table
        lightest, certain = min(take(curvatures, order)), False
        if lightest > 1000 * bounds.curvature_error:
            by_mean = sorted([(gradients[bin] / curvatures[bin], bin) for bin in order])
            order = [bin for _, bin in by_mean]
            if not self._could_reach(order, table):
                return
            certain = clearly_apart([mean for mean, _ in by_mean], lightest, bounds)
        if not certain:
            bin_of = {levels[bin]: bin for bin in order}
            order = [bin_of[level] for level in plain_order(self.node, feature)]
        charge = 0.0
        if self.fit.charges and len(order) > FREE_LEVELS:
            charge = luck_of(len(order) - FREE_LEVELS, bounds.variance)
        self._along(
            Route(feature, 0, None, 0.0, take(levels, order), charge), order, table, self.start
        )

    def _level_bins(self, feature: int) -> tuple[Sequence[int], Table]:
        """The numbers of the bins that hold any of the node's rows, and the table of the bins."""
        if histogram := self.histogram:
            bands, counts = self.fit.histograms.bands, histogram.counts
            span = bands.spans[feature]
            order = list(compress(span, counts[span.start : span.stop]))
            return order, (bands.values, histogram.gradients, histogram.curvatures, counts)
        return level_table(self.node, feature)

    def _could_reach(self, order: Rows, table: Table) -> bool:
        """Whether any grouping of the levels, allowed or not, could reach the floor.

        By Fisher's argument the best one splits this order, even if it is not the plain order.
        """
        _, gradients, curvatures, _ = table
        mean, weight, floor = self.bounds.mean, self.weight, 0.99 * self.floor / self.bounds.weight
        excess, left, _ = self.start
        if excess and excess * excess >= floor * left * (weight - left):
            return True
        for bin in order[:-1]:
            excess += gradients[bin] - mean * curvatures[bin]
            left += curvatures[bin]
            if excess * excess >= floor * left * (weight - left):
                return True
        return False

    def _along(self, route: Route, order: Rows, table: Table, position: Position) -> None:
        """Test the split before each of these rows, or bins, of the table."""
        values, gradients, curvatures, counts = table
        excess, left, n_left = position
        mean, weight, most_rows = self.bounds.mean, self.weight, self.most_rows
        fewest_rows = max(self.fit.min_leaf, route.n_missing + 1)
        charge = route.charge and self.bounds.blurred(route.charge)
        floor = max(self.floor + charge, 0.0) / self.bounds.weight
        previous = None
        for index in order:
            if excess * excess >= floor * left * (weight - left):
                low = None if previous is None else values[previous]
                if fewest_rows <= n_left <= most_rows and low != (high := values[index]):
                    score = self._score(route, high, excess, left)
                    if score > -inf:
                        self._keep(score - charge, route, low, high, (excess, left, n_left))
                        floor = max(self.floor + charge, 0.0) / self.bounds.weight
            curvature = curvatures[index]
            excess += gradients[index] - mean * curvature
            left += curvature
            n_left += counts[index]
            previous = index

    def _score(self, route: Route, high: float, excess: float, left: float) -> float:
        """A split's score, or −inf if it is surely dropped. It may raise the floor."""
        right = self.weight - left
        if left < self.least or right < self.least:
            return -inf
        if route.direction * excess > self.wrong_way and high != MISSING:
            return -inf
        if left <= 0 or right <= 0:
            return inf
        score = self.bounds.weight * excess * excess / (left * right)
        if self.share and (guess := self.share * score - route.charge) > self.floor:
            self.floor = guess
        return score

    def _keep(
        self, score: float, route: Route, low: float | None, high: float, at: Position
    ) -> None:
        excess, left, n_left = at
        curvature = n_left if self.fit.histograms.unweighted else left - self.extra
        gradient = excess - self.start[0] + self.bounds.mean * curvature
        self.finds.append(Find(score, route, low, high, gradient, curvature, n_left))

    def _along_bands(self, route: Route, order: Rows, table: Table, position: Position) -> None:
        """Test each of these bands as a whole, and note those that could hold a find."""
        assert self.histogram
        values, gradients, curvatures, counts = table
        sizes, members = self.histogram.sizes, self.fit.histograms.bands.members
        excess, left, n_left = position
        mean, weight, most_rows = self.bounds.mean, self.weight, self.most_rows
        fewest_rows = max(self.fit.min_leaf, route.n_missing + 1)
        slope, floor = abs(mean), 4 * max(self.floor, 0.0) / self.bounds.weight
        lightest = self.extra + self.fit.histograms.unweighted
        for band in order:
            curvature = curvatures[band]
            after = excess + gradients[band] - mean * curvature
            reach = abs(excess + after) + sizes[band] + slope * curvature
            right = weight - left - curvature
            if reach * reach >= floor * left * right or left <= 0:
                score = -inf
                if fewest_rows <= n_left <= most_rows:
                    score = self._score(route, values[band], excess, left)
                    floor = 4 * max(self.floor, 0.0) / self.bounds.weight
                count = counts[band]
                if count > 1 and band in members and fewest_rows - count < n_left < most_rows:
                    stray = sizes[band] + slope * curvature
                    balance = max(left, lightest, self.least) * max(right, lightest, self.least)
                    if min(max(left, lightest), max(right, lightest)) <= 0:
                        score = inf
                    elif route.direction * (excess + after) - stray <= 2 * self.wrong_way:
                        score = max(score, self.bounds.weight * reach * reach / (4 * balance))
                if score >= self.floor:
                    self.promising.append((score, route, band, (excess, left, n_left)))
            excess = after
            left += curvature
            n_left += counts[band]

    def _open(self, route: Route, band: int, position: Position, histogram: Histogram) -> None:
        """Go along the node's rows in one band."""
        node, bands, labels = self.node, self.fit.histograms.bands, self.fit.histograms.labels
        if band in bands.members:
            label = histogram.label
            rows = [row for row in bands.members[band] if labels[row] == label]
            table = node.columns[route.feature].values, node.gradients, node.curvatures
            self._along(route, rows, (*table, self.fit.ones), position)
        else:
            table = bands.values, histogram.gradients, histogram.curvatures
            self._along(route, [band], (*table, histogram.counts), position)


def level_table(node: Node, feature: int) -> tuple[Sequence[int], Table]:
    """A bin for each level among a small node's rows."""
    values = node.columns[feature].values
    sums: dict[float, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
    for row in node.rows:
        bin = sums[values[row]]
        bin[0] += node.gradients[row]
        bin[1] += node.curvatures[row]
        bin[2] += 1.0
    gradients, curvatures, counts = zip(*sums.values())
    return range(len(sums)), (list(sums), gradients, curvatures, counts)

r"""The scan of wide bands: rule most of them out whole, and open the rest.

Let the excess be $S_0$ before a band and $S_1$ after it, and let $A$ be the sum of the sizes of its
rows' steps. To stray from $S_0$ to $S$ and come back to $S_1$ takes $|S − S_0| + |S − S_1| ≤ A$, so
anywhere inside the band

$$ |S| ≤ \frac{|S_0 + S_1| + A}{2}. $$

And $H_L$ is at least what it is before the band, and $H_R$ at least what it is after. Together
these bound the score of every split in the band. A row's step is $g − \bar g h$, so $A$ is at most
$Σ|g| + |\bar g| Σh$, which the histogram has.
"""

from itertools import product
from math import inf
from operator import itemgetter

from ..method.sample import Rows, Vector
from .histograms import Histogram
from .scan import Position, Route, Scan, Table


class BandScan:
    """The part of a scan that deals with a histogram of wide bands.

    Attributes:
        promising: The bands that reached the floor, each with the highest score that it might have.
        lightest: No side of an allowed split weighs less than this.
    """

    def __init__(self, scan: Scan, histogram: Histogram) -> None:
        self.scan, self.histogram, bounds = scan, histogram, scan.bounds
        self.promising: list[tuple[float, Route, int, Position]] = []
        self.lightest = max(scan.least, scan.extra + bounds.lightest - bounds.curvature_error)

    def along(self, route: Route, order: Rows, table: Table, position: Position) -> None:
        """Test each of these bands as a whole, and note those that are promising."""
        (_, gradients, curvatures, counts), sizes, scan = table, self.histogram.sizes, self.scan
        excess, left, n_left = position
        mean, slope, right = scan.mean, abs(scan.mean), scan.weight - left
        floor = 4.0 * scan.floor if scan.floor > 0.0 else 0.0
        for band in order:
            curvature = curvatures[band]
            right -= curvature
            after = excess + gradients[band] - mean * curvature
            reach = abs(excess + after) + sizes[band] + slope * curvature  # twice the most for |S|
            if reach * reach >= floor * left * right or left <= 0.0:
                floor = self._note(route, band, reach, right, (excess, left, n_left))
            excess = after
            left += curvature
            n_left += counts[band]

    def _note(self, route: Route, band: int, reach: float, right: float, at: Position) -> float:
        """Note a band, and let the split before it raise the floor. Return 4 times the floor."""
        (excess, left, _), scan = at, self.scan
        score = reach * reach / (4.0 * left * right) if left > 0.0 and right > 0.0 else inf
        self.promising.append((score, route, band, at))
        if excess * excess > scan.floor * left * right and left > 0.0:
            scan.score(route, self.histogram.values[band], at)
        return 4.0 * scan.floor if scan.floor > 0.0 else 0.0

    def open_promising(self, labels: list[int], label: int, ones: Vector) -> None:
        """Scan the node's rows in each band, from the most promising down. They have the label."""
        scan, node, members = self.scan, self.scan.bounds.node, self.histogram.bands.members
        for score, route, band, position in sorted(self.promising, key=itemgetter(0), reverse=True):
            if score < scan.floor:
                break
            if band not in members:  # it has one value, so the only split is just before it
                scan.along(route, [band], self.histogram[:4], position)
            elif (balance := self._least_balance(route, band, position)) is not None:
                rows = [row for row in members[band] if labels[row] == label]
                if self._strays(rows, position[0], balance):
                    values = node.columns[route.feature].values
                    table = values, node.gradients, node.curvatures, ones
                    scan.along(route, rows, table, position)

    def _least_balance(self, route: Route, band: int, position: Position) -> float | None:
        """The least $H_L H_R$ in a band, or None if the limits on a split rule the band out."""
        (excess, left, n_left), scan, histogram = position, self.scan, self.histogram
        curvature, count = histogram.curvatures[band], histogram.counts[band]
        if not scan.min_leaf - count < n_left <= scan.most_rows or n_left + count < 2:
            return None
        gradient, size = histogram.gradients[band], histogram.sizes[band]
        middle = excess + (gradient - scan.mean * curvature) / 2
        stray = (size + abs(scan.mean) * curvature) / 2
        reach = stray + abs(middle)
        if route.direction:  # only an excess of one sign counts
            if stray - route.direction * middle < -scan.wrong_way:
                return None
            reach = max(stray - route.direction * middle, scan.wrong_way)
        if scan.clipping:
            before, weight = scan.left_totals(excess, left)
            lowest, highest = before + (gradient - size) / 2, before + (gradient + size) / 2
            corners = product((lowest, highest), (weight, weight + curvature))
            if scan.clipping.score(corners) < scan.floor:
                return None
        right, least = scan.weight - left - curvature, self.lightest
        left, right = left if left > least else least, right if right > least else least
        balance = left * right if left > 0.0 and right > 0.0 else 0.0
        return balance if reach * reach >= scan.floor * balance else None

    def _strays(self, rows: Rows, excess: float, balance: float) -> bool:
        """Whether the excess ever grows large enough for this balance. It is a quick first pass."""
        node, mean, limit = self.scan.bounds.node, self.scan.mean, self.scan.floor * balance
        gradients, curvatures = node.gradients, node.curvatures
        for row in rows:
            if excess * excess >= limit:
                return True
            excess += gradients[row] - mean * curvatures[row]
        return False

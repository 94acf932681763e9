"""Takes a scan along each of a node's features, in the way that the node's summary allows."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import filterfalse
from operator import itemgetter

from ..method.growth import TreeSettings
from ..method.sample import Rows, take
from ..method.tree import MISSING, Columns
from .band_scan import BandScan
from .levels import level_table, scan_levels
from .row_scan import Path, RowScan, with_missing
from .scan import Find, Position, Route, Scan, Table
from .summaries import Summaries, Summary


class Features:
    """What the scans of one fit share.

    Attributes:
        summaries: The source of each node's summary.
        routes: Each feature's route, as it is if the node has no missing values.
        charged: Whether many levels are charged for.
    """

    def __init__(
        self, columns: Columns, settings: TreeSettings, directions: list[int], charged: bool
    ) -> None:
        self.summaries, self.charged = Summaries(columns, settings), charged
        self.routes = [Route(feature, direction) for feature, direction in enumerate(directions)]
        self.ones = [1.0] * len(columns[0].values)
        self.row_scan = RowScan()

    def finds(self, scan: Scan, summary: Summary) -> list[Find]:
        """Scan every feature on offer at the node. Return the finds, from the highest down."""
        node, bands = scan.bounds.node, None
        wanted = node.features  # those that are yet to be scanned
        for histogram in summary.histograms:
            table = histogram[:4]
            bands = BandScan(scan, histogram) if histogram.bands.wide else None
            spans = histogram.bands.spans
            for feature in filter(spans.__contains__, wanted):
                route, order = self.routes[feature], histogram.occupied(feature)
                if bands:
                    both_ways(scan, bands.along, route, order, table)
                elif node.columns[feature].categorical:
                    scan_levels(scan, feature, order, table, self.charged)
                elif len(order) > 1:
                    both_ways(scan, scan.along, route, order, table)
            wanted = list(filterfalse(spans.__contains__, wanted))
        self._scan_rows(scan, wanted, summary)
        if bands:  # last, when the floor is at its highest
            bands.open_promising(self.summaries.labels, summary.label, self.ones)
        if len(scan.finds) < 2:
            return scan.finds
        finds = [find for find in scan.finds if find[0] >= scan.floor]
        return sorted(finds, key=itemgetter(0), reverse=True)

    def _scan_rows(self, scan: Scan, features: Rows, summary: Summary) -> None:
        """Scan features that are in no histogram."""
        node, orders, routes = scan.bounds.node, summary.orders, self.routes
        unweighted, n_rows = summary.errors.unweighted and not scan.clipping, len(node.rows)
        columns, places, rows = node.columns, orders.places, orders.rows
        paths: list[Path] = []
        for feature in features:
            column = columns[feature]
            values = column.values
            if feature not in places:
                if column.categorical:
                    table = level_table(node, feature)
                    scan_levels(scan, feature, range(len(table[0])), table, self.charged)
                    continue
                orders.add(feature, node.rows, values)
            first = places[feature] * n_rows
            if values[rows[first]] == (highest := values[rows[first + n_rows - 1]]):
                continue
            if not unweighted:
                table = values, node.gradients, node.curvatures, self.ones
                both_ways(scan, scan.along, routes[feature], rows[first : first + n_rows], table)
            elif highest == MISSING:
                paths += with_missing(routes[feature], rows[first : first + n_rows], values)
            else:
                paths.append((routes[feature], rows, first, values))
        if paths:
            self.row_scan.along(scan, paths)


def both_ways(
    scan: Scan,
    along: Callable[[Route, Rows, Table, Position], None],
    route: Route,
    order: Rows,
    table: Table,
) -> None:
    """Go along the order. If it ends in missing values, do so again with those first."""
    values = table[0]
    if values[order[-1]] != MISSING:
        return along(route, order, table, scan.start)
    along(Route(route.feature, route.direction, False), order, table, scan.start)
    present = bisect_left(order, MISSING, key=values.__getitem__)
    gradient, curvature, count = [sum(take(column, order[present:])) for column in table[1:]]
    excess = scan.start[0] + gradient - scan.bounds.mean * curvature
    route = Route(route.feature, route.direction, True, count)
    return along(route, order[:present], table, (excess, scan.extra + curvature, count))

r"""The scan of unweighted rows: from each end to the middle, testing against an old limit.

To reach the floor $f$, a split needs $|S| ≥ \sqrt{f · H_L H_R}$, which is its *limit*. From either
end of the sorted rows, $H_L H_R$ rises all the way to the middle, and the floor never falls. So a
limit that was worked out earlier is never too high. Each row then costs one addition and two
comparisons, and the limit is worked out afresh only when $|S|$ reaches the old one. On noise, that
happens two or three times in a few hundred rows.

The excesses of the two sides cancel, so the scan from the right end finds $−S$.
"""

from bisect import bisect_left
from math import sqrt

from ..method.sample import Vector
from ..method.tree import MISSING
from .scan import Route, Scan

Path = tuple[Route, list[int], Vector]  # a route, the node's rows in its order, and every value


def with_missing(route: Route, order: list[int], values: Vector) -> list[Path]:
    """The paths along rows that end in missing values: as they are, and with those first."""
    present = bisect_left(order, MISSING, key=values.__getitem__)
    last = Route(route.feature, route.direction, False)
    first = Route(route.feature, route.direction, True, len(order) - present)
    return [(last, order, values), (first, order[present:] + order[:present], values)]


class RowScan:
    r"""Scans the nodes of one fit.

    Attributes:
        excesses: Working space for each row's part of the excess.
        roots: $\sqrt{n + λ}$ for a side of each size $n$.
    """

    def __init__(self) -> None:
        self.excesses: list[float] = []
        self.roots: list[float] = []

    def along(self, scan: Scan, paths: list[Path]) -> None:
        """Test every split along each path."""
        self._prepare(scan)
        excesses, roots, n_rows = self.excesses, self.roots, scan.bounds.node.totals.n_rows
        start, middle, at_ends = scan.start[0], n_rows // 2, roots[1] * roots[n_rows - 1]
        root = sqrt(max(scan.floor, 0.0))
        for route, order, values in paths:
            for sign, rows in (1, iter(order[:middle])), (-1, iter(order[:middle:-1])):
                excess, limit = start, root * at_ends
                below = -limit
                for row in rows:
                    excess += excesses[row]
                    if excess >= limit or excess <= below:
                        to_go = rows.__length_hint__()  # type: ignore[attr-defined]
                        n_left = middle - to_go if sign > 0 else middle + 1 + to_go
                        limit = root * roots[n_left] * roots[n_rows - n_left]
                        below = -limit
                        if excess >= limit or excess <= below:
                            low, high = values[order[n_left - 1]], values[order[n_left]]
                            if low < high:
                                position = sign * excess, n_left + scan.extra, n_left
                                root = sqrt(scan.consider(route, low, high, position))

    def _prepare(self, scan: Scan) -> None:
        node, mean, l2 = scan.bounds.node, scan.mean, scan.bounds.penalties.l2
        gradients = node.gradients
        excesses = self.excesses = self.excesses or [0.0] * len(gradients)
        for row in node.rows:
            excesses[row] = gradients[row] - mean
        if len(self.roots) < len(node.rows):
            self.roots = [sqrt(size + l2) for size in range(len(node.rows))]

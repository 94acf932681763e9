r"""The scan of unweighted rows: from each end to the middle, testing against an old limit.

To reach the floor $f$, a split needs $|S| ≥ \sqrt{f · H_L H_R}$, which is its *limit*. From either
end of the sorted rows, $H_L H_R$ rises all the way to the middle, and the floor never falls. So a
limit that was worked out earlier is never too high. Each row then costs one addition and two
comparisons, and the limit is worked out afresh only when $|S|$ reaches the old one. On noise, that
happens two or three times in a few hundred rows.

The excesses of the two sides cancel, so the scan from the right end finds $−S$.
"""

from bisect import bisect_left
from collections.abc import Iterator
from math import sqrt

from ..method.sample import Vector
from ..method.tree import MISSING
from .scan import Route, Scan

# A route; a list that holds the node's rows in its order, and where they start; and every value.
Path = tuple[Route, list[int], int, Vector]
# A split's height and route, the values on either side of it, and its left side's excess and size.
Passed = tuple[float, Route, float, float, float, int]


def with_missing(route: Route, order: list[int], values: Vector) -> list[Path]:
    """The paths along rows that end in missing values: as they are, and with those first."""
    present = bisect_left(order, MISSING, key=values.__getitem__)
    last = Route(route.feature, route.direction, False)
    first = Route(route.feature, route.direction, True, len(order) - present)
    return [(last, order, 0, values), (first, order[present:] + order[:present], 0, values)]


class RowScan:
    r"""Scans the nodes of one fit. It works with the square root of a score, called its *height*.

    Attributes:
        excesses: Working space for each row's part of the excess.
        roots: $\sqrt{n + λ}$ for a side of each size $n$.
        needed: The height that reaches the floor.
    """

    def __init__(self) -> None:
        self.excesses: list[float] = []
        self.roots: list[float] = []
        self.needed = 0.0

    def along(self, scan: Scan, paths: list[Path]) -> None:
        """Find the splits along these paths that reach the floor, and raise it on the way."""
        self._prepare(scan)
        n_rows, share, passed = scan.bounds.node.totals.n_rows, sqrt(scan.share), []
        fewest = max(scan.min_leaf, scan.bounds.least_curvature)
        for split in self._high_splits(paths, n_rows, scan.start[0]):
            passed.append(split)
            height, route, _, _, excess, n_left = split
            if fewest <= n_left <= n_rows - fewest and route.direction * excess <= scan.wrong_way:
                guess = share * height
                if guess > self.needed:
                    self.needed, scan.floor = guess, guess * guess
        for height, route, low, high, excess, n_left in passed:
            if height >= self.needed:
                scan.consider(route, low, high, (excess, n_left + scan.extra, n_left))

    def _high_splits(self, paths: list[Path], n_rows: int, start: float) -> Iterator[Passed]:
        """Yield each split that has the height that is needed, as that stands then."""
        excesses, roots, middle = self.excesses, self.roots, n_rows // 2
        at_ends = roots[1] * roots[n_rows - 1]
        for route, order, first, values in paths:
            centre, last = first + middle, first + n_rows - 1
            for sign, rows in (1.0, iter(order[first:centre])), (-1.0, iter(order[last:centre:-1])):
                excess, root_balance = start, at_ends
                while True:
                    limit = self.needed * root_balance
                    below = -limit
                    for row in rows:
                        excess += excesses[row]
                        if excess >= limit or excess <= below:
                            break
                    else:
                        break  # the middle is reached
                    to_go = rows.__length_hint__()  # type: ignore[attr-defined]
                    n_left = middle - to_go if sign > 0.0 else middle + 1 + to_go
                    root_balance = roots[n_left] * roots[n_rows - n_left]
                    if (height := abs(excess) / root_balance) >= self.needed:
                        low, high = values[order[first + n_left - 1]], values[order[first + n_left]]
                        if low < high:
                            yield height, route, low, high, sign * excess, n_left

    def _prepare(self, scan: Scan) -> None:
        node, mean, l2 = scan.bounds.node, scan.mean, scan.bounds.penalties.l2
        gradients, self.needed = node.gradients, sqrt(max(scan.floor, 0.0))
        excesses = self.excesses = self.excesses or [0.0] * len(gradients)
        for row in node.rows:
            excesses[row] = gradients[row] - mean
        if len(self.roots) < len(node.rows):
            self.roots = [sqrt(size + l2) for size in range(len(node.rows))]

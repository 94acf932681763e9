"""A categorical feature's levels in the plain search's order.

The plain search orders the levels by mean gradient, and means within a billionth of their range
tie. If the means here are further apart than that and their errors, sorting them gives the same
order. If not, the order is taken from the plain histogram.
"""

from operator import sub

from ..method.candidates import (
    by_mean_gradient,
    histogram,
    without_common_level,
)
from ..method.many_levels import FREE_LEVELS, luck_of
from ..method.node import Node
from ..method.sample import Rows, Vector, take
from .rounding import GainBounds
from .scan import Route, Scan, Table


def level_table(node: Node, feature: int) -> Table:
    """A bin for each level among the rows of a node that has no histogram."""
    values, sums = node.columns[feature].values, dict[float, list[float]]()
    for row in node.rows:
        bin = sums.setdefault(values[row], [0.0, 0.0, 0.0])
        bin[0] += node.gradients[row]
        bin[1] += node.curvatures[row]
        bin[2] += 1.0
    gradients, curvatures, counts = zip(*sums.values())
    return list(sums), gradients, curvatures, counts


def scan_levels(scan: Scan, feature: int, bins: Rows, table: Table, charged: bool) -> None:
    """Scan these bins of the table, in the order that the plain search gives their levels."""
    if len(bins) < 2:
        return
    (levels, gradients, curvatures, _), bounds, certain = table, scan.bounds, False
    lightest = bounds.lightest
    if lightest < 1001 * bounds.curvature_error:
        lightest = min(take(curvatures, bins))
    if lightest > 1000 * bounds.curvature_error:
        means = {bin: gradients[bin] / curvatures[bin] for bin in bins}
        bins = sorted(bins, key=means.__getitem__)
        if not could_reach(scan, bins, table):
            return
        certain = clearly_apart(sorted(means.values()), min(take(curvatures, bins)), bounds)
    if not certain:
        bin_of = {levels[bin]: bin for bin in bins}
        order = by_mean_gradient(histogram(without_common_level(bounds.node), feature))
        bins = [bin_of[level] for level in order]
    extra = len(bins) - FREE_LEVELS
    charge = luck_of(extra, bounds.variance) if charged and extra > 0 else 0.0
    # The floor may be there for `min_gain`, which a split need reach only before it is charged.
    allowance = bounds.blurred(max(charge - bounds.least_gain, 0.0))
    route = Route(feature, 0, None, 0, take(levels, bins), charge, allowance)
    scan.along(route, bins, table, scan.start)


def could_reach(scan: Scan, bins: Rows, table: Table) -> bool:
    """Whether any grouping of the levels, allowed or not, could reach the floor.

    By Fisher's argument the best one splits this order, even if it is not quite the plain order.
    With an L2 penalty, the "split" with nothing on its left must be counted too.
    """
    _, gradients, curvatures, _ = table
    mean, weight, floor = scan.bounds.mean, scan.weight, 0.99 * scan.floor
    excess, left, _ = scan.start
    for bin in bins:
        if excess * excess >= floor * left * (weight - left) and (excess or floor <= 0):
            return True
        excess += gradients[bin] - mean * curvatures[bin]
        left += curvatures[bin]
    return False


def clearly_apart(means: Vector, lightest: float, bounds: GainBounds) -> bool:
    """Whether these sorted means must be in the same order in the plain search."""
    largest = max(means[-1], -means[0])
    error = 2 * (bounds.gradient_error + largest * bounds.curvature_error) / lightest
    closest: float = min(map(sub, means[1:], means))
    return closest > 2e-9 * (means[-1] - means[0]) + 4 * error

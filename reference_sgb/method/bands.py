r"""Skipping the cuts that cannot win, in features with very many values.

With $N$ distinct values there are $N − 1$ cuts, and nearly all are hopeless. So such a feature
is tallied in *bands* of about $\sqrt{N}/2$ neighbouring rows, and is first cut only between
bands. Histogram libraries stop there. Here, each band also gets a ceiling on the gain of any
cut inside it, and every band whose ceiling reaches the best gain so far is opened and searched
value by value. The result is still exact.
"""

from collections.abc import Iterator

from .growth import Node
from .sample import take
from .splits import Scan, Totals, scan, totals_by_value
from .tally import Slots, Tally


def promising_lines(order: list[int], tally: Tally, bar: float) -> Iterator[int]:
    r"""The lines in which, or next to which, a cut might gain `bar` or more.

    A cut gains $nS²/(n_L n_R)$, where $S$ is its excess. As the cut moves through a band, $S$
    walks from a known $S_0$ to a known $S_1$, and each row moves it by $g − \bar g$. So the
    length of the walk is at most $T = Σ|g| + m|\bar g|$ over the band's $m$ rows. A walk of that
    length that must end at $S_1$ cannot get further from zero than $(|S_0 + S_1| + T)/2$. And
    $n_L n_R$ is an upside-down parabola, so it is smallest at one end of the band. The largest
    top over the smallest bottom is the ceiling.
    """
    _, _, weights, sums, node_weight, node_mean = tally.totals
    travel, drift = tally.travel, abs(node_mean)
    left_weight = excess = balance = 0.0
    for line in order:
        excess_before, balance_before = excess, balance
        left_weight += weights[line]
        excess += sums[line] - weights[line] * node_mean
        balance = left_weight * (node_weight - left_weight)
        furthest = (abs(excess_before + excess) + travel[line] + weights[line] * drift) / 2
        smallest_balance = balance if balance < balance_before else balance_before
        if node_weight * furthest * furthest >= bar * smallest_balance:
            yield line


def open_bands(
    scans: list[Scan], bar: float, node: Node, tally: Tally, slots: Slots, min_leaf: int
) -> list[Scan]:
    """Scan each banded feature again, with its promising bands replaced by their values."""
    refined = [scan for scan in scans if scan.feature not in slots.banded_features]
    in_node = bytearray(slots.n_rows)
    for row in node.rows:
        in_node[row] = True
    for feature in slots.banded_features:
        lines = slots.lines_in_use(feature, tally.totals)
        orders = [scan.order for scan in scans if scan.feature == feature] or [lines]
        promising = {line for order in orders for line in promising_lines(order, tally, bar)}
        to_open = sorted(promising & slots.bands.keys())
        rows = [row for band in to_open for row in slots.bands[band] if in_node[row]]
        totals = tally.totals
        if rows:
            values = take(slots.columns[feature].values, rows)
            weights = slots.weights and take(slots.weights, rows)
            opened = totals_by_value(values, take(node.gradients, rows), weights)
            totals = _joined(totals, sorted(set(lines).difference(to_open)), opened)
            lines = sorted(range(len(totals.values)), key=totals.values.__getitem__)
        refined += scan(feature, False, totals, lines, min_leaf)
    return refined


def _joined(totals: Totals, closed: list[int], opened: Totals) -> Totals:
    """One table of the lines that stay closed, followed by the opened values."""
    values, counts, weights, sums = ([*take(a, closed), *b] for a, b in zip(totals[:4], opened[:4]))
    return Totals(values, counts, weights, sums, totals.node_weight, totals.node_mean)

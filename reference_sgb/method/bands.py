r"""Skipping the cuts that cannot win, in features with very many values.

With $N$ distinct values there are $N − 1$ cuts, and nearly all are hopeless. So such a feature
is tallied in *bands* of about $\sqrt{N}/2$ neighbouring rows, and is first cut only between
bands. Histogram libraries stop there. Here, each band also gets a ceiling on the gain of any
cut inside it, and every band whose ceiling reaches the best gain so far is opened and searched
value by value. The result is still exact.
"""

from collections.abc import Iterator

from .sample import Rows, Vector, Weights, take
from .splits import Totals, totals_by_value
from .tally import Tally
from .tree import Column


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


def with_bands_opened(
    totals: Totals,
    closed: list[int],
    rows: Rows,
    column: Column,
    gradients: Vector,
    weights: Weights,
) -> tuple[Totals, list[int]]:
    """The closed lines, and a line for each value in the opened rows; and their order."""
    if not rows:
        return totals, closed
    opened = totals_by_value(
        take(column.values, rows), take(gradients, rows), weights and take(weights, rows)
    )
    values, counts, line_weights, sums = (
        take(old, closed) + new for old, new in zip(totals[:4], opened[:4])
    )
    joined = Totals(values, counts, line_weights, sums, totals.node_weight, totals.node_mean)
    return joined, sorted(range(len(values)), key=values.__getitem__)

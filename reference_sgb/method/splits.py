"""Where a node is cut: try every cut of every feature, and keep the best."""

from collections.abc import Iterable, Iterator, Sequence
from math import fsum, inf
from typing import NamedTuple

from .sample import Rows, Vector, Weights, take, total_weight, weighted_mean, weighted_sum
from .tree import ANY_NUMBER, MISSING, Column, Rule

TIE = 1e-10  # gains this close, relative to their size, are equal but for rounding
FORBIDDEN = -inf  # the gain of a cut that would leave too few rows on one side


class Cut(NamedTuple):
    """A rule, and the drop in squared error that it earns."""

    rule: Rule
    gain: float


class Totals(NamedTuple):
    """The table that one would make by hand: a line for each distinct value of a feature."""

    values: list[float]
    counts: list[float]  # rows with that value
    weights: list[float]  # their weight
    sums: list[float]  # their weighted gradients
    node_weight: float
    node_mean: float


class Scan(NamedTuple):
    """A feature's lines in some order, and the gain of cutting after each but the last."""

    feature: int
    totals: Totals
    order: list[int]
    gains: list[float]
    best_gain: float


class NodeData(NamedTuple):
    """A node's rows, with their weights and their gradients measured from the node's mean."""

    rows: Rows
    weights: Weights
    deviations: Vector
    squared_error: float


def node_data(rows: Rows, gradients: Vector, weights: Weights) -> NodeData:
    """Subtracting the mean changes no gain, and stops a large common level drowning the detail."""
    gradients, weights = take(gradients, rows), weights and take(weights, rows)
    mean = weighted_mean(gradients, weights)
    deviations = [gradient - mean for gradient in gradients]
    return NodeData(rows, weights, deviations, weighted_sum([d * d for d in deviations], weights))


def best_cut(
    node: NodeData, columns: Sequence[Column], features: Iterable[int], min_leaf: int
) -> Cut | None:
    """The cut with the highest gain, or None if no cut is allowed.

    The first column wins a tie, and then the lowest threshold, so the seed plays no part.
    Even a gain of zero can win: neither feature of XOR helps until the other has been cut.
    """
    scans: list[Scan] = []
    for feature in features:
        new_scans = scan_feature(node, feature, columns[feature], min_leaf)
        scans += new_scans
        if new_scans and new_scans[0].best_gain >= (1 - TIE / 100) * node.squared_error:
            break  # it leaves no error, so later features could only tie
    bar = tie_bar(highest_gain(scans), node)
    return min(cuts_reaching(bar, scans, columns), key=tie_order, default=None)


def tie_bar(best_gain: float, node: NodeData) -> float:
    """The lowest gain that ties with the best. Even a true zero is only zero up to rounding."""
    return best_gain - TIE * max(best_gain, TIE * node.squared_error)


def tie_order(cut: Cut) -> tuple[int, float, bool]:
    """First column, lowest threshold (or fewest levels), and then missing values to the left."""
    feature, threshold, missing_left, levels = cut.rule
    return feature, len(levels[0]) if levels else threshold, not missing_left


def scan_feature(node: NodeData, feature: int, column: Column, min_leaf: int) -> list[Scan]:
    """The gain of every cut of one feature."""
    totals = totals_by_value(take(column.values, node.rows), node.deviations, node.weights)
    return scan(feature, column.categorical, totals, list(range(len(totals.values))), min_leaf)


def totals_by_value(values: Vector, gradients: Vector, weights: Weights) -> Totals:
    """Add up the rows that share a value. No cut can come between them."""
    distinct: list[float] = []
    counts, line_weights, sums = [], [], []
    for row in sorted(range(len(values)), key=values.__getitem__):
        weight = weights[row] if weights else 1.0
        if not distinct or values[row] != distinct[-1]:
            distinct.append(values[row])
            counts.append(1.0)
            line_weights.append(weight)
            sums.append(weight * gradients[row])
        else:
            counts[-1] += 1.0
            line_weights[-1] += weight
            sums[-1] += weight * gradients[row]
    node_weight = fsum(line_weights)
    return Totals(distinct, counts, line_weights, sums, node_weight, fsum(sums) / node_weight)


def scan(
    feature: int, categorical: bool, totals: Totals, lines: list[int], min_leaf: int
) -> list[Scan]:
    """Put a feature's lines in the order, or orders, in which a cut may part them.

    Numbers keep their own order. Missing values come last, and if there are any, they are
    also tried first, so that they can join either side of every threshold.
    """
    if len(lines) < 2:
        return []
    order = by_mean_gradient(lines, totals) if categorical else lines
    gains = gains_along(order, totals, min_leaf)
    scans = [Scan(feature, totals, order, gains, max(gains))]
    if not categorical and totals.values[order[-1]] == MISSING:
        order = order[-1:] + order[:-1]
        gains = gains_along(order, totals, min_leaf)
        gains[0] = FORBIDDEN  # missing against present: the first order ended with that cut
        scans.append(Scan(feature, totals, order, gains, max(gains)))
    return scans


def by_mean_gradient(levels: list[int], totals: Totals) -> list[int]:
    """Order categories so that the best of all $2^{k−1} − 1$ groupings is one of $k − 1$ cuts.

    In the best grouping, each level sits on the side whose mean is nearer to its own, or
    moving it would lower the squared error. So every level below the midpoint of the two
    means is on one side, and the rest are on the other (Fisher, 1958). Levels whose means
    agree to nine digits stay in the order of their codes; missing is one more level.
    """
    means = [totals.sums[k] / (totals.weights[k] or inf) - totals.node_mean for k in levels]
    largest = max(map(abs, means)) or 1.0
    return [level for _, level in sorted(zip([round(1e9 * m / largest) for m in means], levels))]


def gains_along(order: list[int], totals: Totals, min_leaf: int) -> list[float]:
    r"""The drop in squared error from cutting after each line, using only running sums.

    A node of $n$ rows predicts its mean gradient $\bar g$. After a cut, its sides predict
    their own means, $\bar g_L$ and $\bar g_R$. The squared error of a side about $\bar g$ is
    its squared error about its own mean, plus its size times the squared distance between
    the two. So the cut removes

    $$ \text{gain} = n_L (\bar g_L − \bar g)² + n_R (\bar g_R − \bar g)². $$

    The node's mean lies between the others: $\bar g_L − \bar g = (n_R/n)(\bar g_L − \bar g_R)$,
    and likewise on the right. Substituting,

    $$ \text{gain} = \frac{n_L n_R}{n} (\bar g_L − \bar g_R)² = \frac{n S²}{n_L n_R}, $$

    where $S = n_L(\bar g_L − \bar g)$ is the *excess*: the left sum, less its fair share of
    the node's sum. A good cut has means that are far apart and sides that are not too
    lopsided. With weights, read "weight" for each $n$.

    Examples:
        Cutting between -2, -2 and 1, 3 gains (2·2/4)·(-2 - 2)² = 16.

        >>> totals = totals_by_value([1, 2, 3, 4], [-2, -2, 1, 3], weights=None)
        >>> [round(gain, 2) for gain in gains_along([0, 1, 2, 3], totals, min_leaf=1)]
        [5.33, 16.0, 12.0]
    """
    _, counts, weights, sums, node_weight, node_mean = totals
    left_weight = left_sum = 0.0
    gains = []
    for line in order[:-1]:
        left_weight += weights[line]
        left_sum += sums[line]
        excess = left_sum - left_weight * node_mean
        balance = left_weight * (node_weight - left_weight)  # 0 if one side is too light to count
        gains.append(node_weight * excess * excess / (balance or inf))
    if min_leaf > 1:
        for cut in range(_lines_too_few(order, counts, min_leaf)):
            gains[cut] = FORBIDDEN
        for cut in range(_lines_too_few(order[::-1], counts, min_leaf)):
            gains[-1 - cut] = FORBIDDEN
    return gains


def _lines_too_few(order: list[int], counts: list[float], min_leaf: int) -> int:
    """How many lines can be taken from the front and still hold under `min_leaf` rows."""
    n_rows = 0.0
    for taken, line in enumerate(order):
        n_rows += counts[line]
        if n_rows >= min_leaf:
            return taken
    return len(order) - 1


def highest_gain(scans: list[Scan]) -> float:
    """The best gain in any of the scans."""
    return max([scan.best_gain for scan in scans], default=FORBIDDEN)


def cuts_reaching(bar: float, scans: list[Scan], columns: Sequence[Column]) -> Iterator[Cut]:
    """Every allowed cut whose gain is at least `bar`."""
    for feature, totals, order, gains, best_gain in scans:
        if best_gain < bar:
            continue
        values, categorical = take(totals.values, order), columns[feature].categorical
        for size, gain in enumerate(gains, start=1):
            if gain >= bar and gain != FORBIDDEN:
                left_share = total_weight(totals.weights, order[:size]) / totals.node_weight
                rule = rule_between(values[:size], values[size:], left_share, feature, categorical)
                yield Cut(rule, max(gain, 0.0))


def rule_between(
    left: Vector, right: Vector, left_share: float, feature: int, categorical: bool
) -> Rule:
    """The rule that sends these values left and those right.

    If the node had no missing values to learn from, they will follow the heavier side.
    """
    missing_left = MISSING in left or (MISSING not in right and 2 * left_share >= 1 - TIE)
    if categorical:
        levels = frozenset(left) - {MISSING}, frozenset(right) - {MISSING}
        return Rule(feature, missing_left=missing_left, levels=levels)
    return Rule(feature, threshold_between(left[-1], right[0]), missing_left)


def threshold_between(low: float, high: float) -> float:
    """The midpoint, unless the two are neighbouring floats and it rounds up to `high`.

    Examples:
        >>> threshold_between(4, 5)
        4.5
    """
    if high == MISSING:
        return ANY_NUMBER
    middle = low / 2 + high / 2  # (low + high) / 2 could overflow
    return middle if low <= middle < high else low

"""The splits that a node could take: all of them, column by column."""

from dataclasses import replace
from itertools import accumulate, groupby
from math import nextafter

from .node import Node, Totals
from .splits import Candidate
from .tree import ANY_NUMBER, MISSING, Rule

Histogram = dict[float, Totals]


def all_candidates(node: Node) -> list[Candidate]:
    """Every split that the node could take, in the order in which they win ties."""
    if node.is_pure():  # its rows all want the same thing
        return []
    node = without_common_level(node)
    candidates = []
    for feature in node.features:
        bins, column = histogram(node, feature), node.columns[feature]
        if column.categorical:
            candidates += level_candidates(feature, bins)
        elif MISSING in bins:
            candidates += candidates_with_missing(feature, bins, column.binned)
        else:
            candidates += threshold_candidates(feature, bins, column.binned)
    return candidates


def histogram(node: Node, feature: int) -> Histogram:
    """For each value of a feature, from the lowest up, the totals of the rows that have it.

    Rows with the same value can never be parted, so they are summed up together, as one *bin*.

    Examples:
        >>> from reference_sgb.method.growth import root_node
        >>> from reference_sgb.method.tree import Column
        >>> histogram(root_node([0, 1, 2], [Column([7, 5, 7])], [1, 2, 3], None), feature=0)
        {5: Totals(G=2, H=1, n=1), 7: Totals(G=4, H=2, n=2)}
    """
    value_of = node.columns[feature].values.__getitem__
    in_order = sorted(node.rows, key=value_of)
    return {value: node.totals_of(list(rows)) for value, rows in groupby(in_order, value_of)}


def running_totals(bins: list[Totals]) -> list[tuple[Totals, Totals]]:
    """For each gap between two neighbouring bins, the totals to its left and to its right.

    Each left side is the one before it plus one more bin, so a single pass gives them all. A
    pass from the other end gives the right sides. (Subtracting the left from the whole would
    do on paper, but in floats it can lose a light side altogether.)
    """
    lefts = list(accumulate(bins[:-1], Totals.plus))
    rights = list(accumulate(reversed(bins[1:]), Totals.plus))
    return list(zip(lefts, reversed(rights)))


def threshold_candidates(feature: int, bins: Histogram, binned: bool = False) -> list[Candidate]:
    """The splits of a numeric feature: one for each gap between two neighbouring values.

    If the rows have $x = 1, 2, 4$ and $5$, then every threshold between 2 and 4 sends the same
    rows left. So only three splits differ: $x ≤ 1.5$, $x ≤ 3$ and $x ≤ 4.5$. Each threshold is
    put in the middle of its gap. (A `binned` feature's values are edges already.)
    """
    values = list(bins)
    thresholds = values if binned else map(midpoint, values, values[1:])
    sides = running_totals(list(bins.values()))
    return [Candidate(Rule(feature, t), left, right) for t, (left, right) in zip(thresholds, sides)]


def midpoint(low: float, high: float) -> float:
    """Halfway between two values; but below `high`, even if they are neighbouring floats.

    Examples:
        >>> midpoint(4, 5)
        4.5
    """
    return min(low / 2 + high / 2, nextafter(high, low))  # (low + high) / 2 could overflow


def candidates_with_missing(feature: int, bins: Histogram, binned: bool) -> list[Candidate]:
    """The splits of a numeric feature that some of the rows lack.

    The rows with a missing value are neither below a threshold nor above it. So try each
    threshold twice, with those rows on the left and then on the right. One more candidate
    parts them from all the others.
    """
    present = dict(bins)
    missing = present.pop(MISSING)
    candidates = []
    for rule, left, right in threshold_candidates(feature, present, binned):
        candidates.append(Candidate(rule._replace(missing_left=True), left.plus(missing), right))
        candidates.append(Candidate(rule._replace(missing_left=False), left, right.plus(missing)))
    for left, right in running_totals(list(bins.values()))[-1:]:
        candidates.append(Candidate(Rule(feature, ANY_NUMBER, missing_left=False), left, right))
    return candidates


def level_candidates(feature: int, bins: Histogram) -> list[Candidate]:
    """The splits of a categorical feature: order its levels, and split that order at each gap.

    Four regions can be put into two groups in 7 ways, and $k$ levels in $2^{k−1} − 1$. But in
    the best grouping, each level sits on the side whose mean is nearer to its own, or moving it
    would lower the squared error. So the levels below some mean are on one side, and the rest
    are on the other (Fisher, 1958). Order them by mean gradient, and only $k − 1$ splits need
    be tried. Missing is one more level.

    That argument needs every grouping to be allowed. With a minimum leaf size, or a penalty,
    the best allowed grouping may not be among these. Levels a, b, b, b, b, c with gradients
    $−10, 0, 0, 0, 0, 30$ and leaves of at least 2 rows get no split, although {a, c} against
    {b} would gain 133.3.
    """
    order = by_mean_gradient(bins)
    sides = running_totals([bins[level] for level in order])
    rules = [level_rule(feature, order[:size], order[size:]) for size in range(1, len(order))]
    return [Candidate(rule, left, right) for rule, (left, right) in zip(rules, sides)]


def by_mean_gradient(bins: Histogram) -> list[float]:
    """The levels from the lowest mean gradient up. Means within a billionth of their range tie."""
    means = [bin.gradient / bin.curvature for bin in bins.values()]
    lowest, highest = min(means), max(means)
    places = [round((mean - lowest) / (highest - lowest or 1) * 1e9) for mean in means]
    return [level for _, level in sorted(zip(places, bins))]


def level_rule(feature: int, left: list[float], right: list[float]) -> Rule:
    """The rule that sends these levels left, and those right."""
    missing_left = True if MISSING in left else False if MISSING in right else None
    levels = frozenset(left) - {MISSING}, frozenset(right) - {MISSING}
    return Rule(feature, missing_left=missing_left, levels=levels)


def without_common_level(node: Node) -> Node:
    """The node as it is, unless its gradients are nearly equal. Then a copy, less their level.

    A float holds 16 digits, so the running totals of gradients such as 1,000,000,001 and
    1,000,000,002 keep few of the digits in which they differ. A gain depends only on the
    difference of two means, and taking the same amount off every gradient changes none.
    """
    steps = [node.gradients[row] / node.curvatures[row] for row in node.rows]
    level = min(steps)
    if node.penalised or max(steps) - level >= abs(level) / 10:
        return node
    gradients = {row: node.gradients[row] - level * node.curvatures[row] for row in node.rows}
    return replace(node, gradients=gradients)  # type: ignore[arg-type]  # it has the node's rows

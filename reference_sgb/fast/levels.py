"""A categorical feature's levels in the plain search's order, in time that is not quadratic.

The plain search orders the levels by mean gradient, and means within a billionth of their range
tie. If the means here are further apart than that and their errors, sorting them gives the same
order. If not, the order is taken from the plain histogram.
"""

from math import inf
from operator import sub

from ..method.candidates import (
    by_mean_gradient,
    histogram,
    level_rule,
    running_totals,
    without_common_level,
)
from ..method.growth import TreeSettings
from ..method.node import Node
from ..method.sample import Vector
from ..method.splits import Candidate, gains_of, lowest_tied_gain
from .rounding import GainBounds


def clearly_apart(means: Vector, lightest: float, bounds: GainBounds) -> bool:
    """Whether these sorted means must be in the same order in the plain search."""
    largest = max(means[-1], -means[0])
    error = 2 * (bounds.gradient_error + largest * bounds.curvature_error) / lightest
    closest: float = min(map(sub, means[1:], means))
    return closest > 2e-9 * (means[-1] - means[0]) + 4 * error


def plain_order(node: Node, feature: int) -> list[float]:
    """The levels, as the plain search orders them."""
    return by_mean_gradient(histogram(without_common_level(node), feature))


def leading_candidates(node: Node, feature: int, settings: TreeSettings) -> list[Candidate]:
    """Those of a categorical feature's plain candidates that could be the first of the best.

    A rule names every level, so the rules of $k$ levels take $k²$ steps to write out. But a gain
    depends only on the totals and the number of levels, so one stand-in rule serves for all. Only a
    candidate that ties with the best, and gains more than any before it, is given its own.
    """
    bins = histogram(without_common_level(node), feature)
    order = by_mean_gradient(bins)
    stand_in = level_rule(feature, order[:1], order[1:])
    candidates = [
        Candidate(stand_in._replace(threshold=size), left, right)
        for size, (left, right) in enumerate(running_totals([bins[level] for level in order]), 1)
        if min(left.n_rows, right.n_rows) >= settings.min_leaf
    ]
    gains = gains_of(candidates, node, settings.refinements)
    lowest = lowest_tied_gain(max(gains.values(), default=0.0), len(node.rows) * node.variance())
    leaders, highest = [], -inf
    for (rule, left, right), gain in gains.items():
        if gain > highest and not gain < lowest:
            size, highest = int(rule.threshold), gain
            leaders.append(Candidate(level_rule(feature, order[:size], order[size:]), left, right))
    return leaders

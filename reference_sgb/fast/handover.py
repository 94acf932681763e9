"""From what a scan found to `Candidate`s, with the plain search's rules."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from math import inf

from ..method.candidates import (
    Histogram,
    all_candidates,
    by_mean_gradient,
    candidates_with_missing,
    histogram,
    level_rule,
    midpoint,
    running_totals,
    threshold_candidates,
    without_common_level,
)
from ..method.growth import TreeSettings
from ..method.node import Node, Totals
from ..method.sample import Rows, take
from ..method.splits import Candidate, gains_of, lowest_tied_gain
from ..method.tree import ANY_NUMBER, MISSING, Rule
from .scan import Route


@dataclass(slots=True)
class Entry:
    """A candidate in the race.

    Attributes:
        lowest: The lowest gain that it can have, or −inf if it may not be allowed.
        highest: The highest.
        route: Where it was found.
        low: The last value on its left, if the scan saw it.
        high: The first value on its right.
        left: The totals on its left, to within rounding.
        right: Those on its right.
    """

    lowest: float
    highest: float
    route: Route
    low: float | None
    high: float
    left: Totals
    right: Totals


def place_in_list(entry: Entry, node: Node) -> tuple[int, float, bool]:
    """Puts entries in the plain order: by feature, by threshold, and missing left first."""
    route = entry.route
    n_present = entry.left.n_rows - route.n_missing
    return node.features.index(route.feature), n_present, not route.missing_left


def winner(entry: Entry, node: Node) -> Candidate:
    """A clear winner. It has the plain candidate's rule, and its totals to within rounding."""
    route, low, high = entry.route, entry.low, entry.high
    if route.levels:
        size = route.levels.index(high)
        rule = level_rule(route.feature, list(route.levels[:size]), list(route.levels[size:]))
    else:
        if low is None:
            values = take(node.columns[route.feature].values, node.rows)
            low = max([value for value in values if value < high])
        rule = rule_between(low, high, route.feature, node, route.missing_left)
    return Candidate(rule, entry.left, entry.right)


def rule_between(
    low: float, high: float, feature: int, node: Node, missing_left: bool | None = None
) -> Rule:
    """The plain search's rule for the gap between two of a numeric feature's values."""
    if high == MISSING:
        return Rule(feature, ANY_NUMBER, missing_left)
    return Rule(feature, low if node.columns[feature].binned else midpoint(low, high), missing_left)


def plain_candidates(node: Node, features: Rows, settings: TreeSettings) -> list[Candidate]:
    """The plain search's own candidates, for these features."""
    candidates = []
    for feature in features:
        if node.columns[feature].categorical:
            candidates += level_rivals(node, feature, settings)
        else:
            candidates += all_candidates(replace(node, features=[feature]))
    return candidates


def numeric_rivals(entries: list[Entry], node: Node) -> list[Candidate]:
    """The plain candidates, to the last bit, of one numeric feature's entries in a close race."""
    bins = histogram(without_common_level(node), entries[0].route.feature)
    missing = bins.pop(MISSING, node.totals)
    values, sides = list(bins), running_totals(list(bins.values()))
    if any(entry.high == MISSING for entry in entries):
        sides += running_totals([*bins.values(), missing])[-1:]
    candidates = []
    for entry in entries:
        gap = bisect_left(values, entry.high) - 1
        two_bins = dict(zip((values[gap], entry.high), sides[gap]))
        candidates.append(_between(two_bins, missing, entry.route, node))
    return candidates


def _between(two_bins: Histogram, missing: Totals, route: Route, node: Node) -> Candidate:
    """The plain search's candidate, when all the rows on each side are taken as one bin."""
    feature, binned = route.feature, node.columns[route.feature].binned
    if route.missing_left is None:
        return threshold_candidates(feature, two_bins, binned)[0]
    candidates = candidates_with_missing(feature, two_bins | {MISSING: missing}, binned)
    return next(each for each in candidates if each.rule.missing_left is route.missing_left)


def level_rivals(node: Node, feature: int, settings: TreeSettings) -> list[Candidate]:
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

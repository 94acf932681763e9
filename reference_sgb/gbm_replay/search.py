"""The one candidate that gbm would choose for a node.

gbm's splits have three branches: left, right and missing. It starts with all the node's rows
on the right, and moves them across one at a time. A later split must be strictly better.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import inf, nextafter
from operator import sub
from typing import NamedTuple

from ..method.node import Node, Totals
from ..method.sample import Rows, take
from ..method.tree import MISSING, Rule
from .arithmetic import in_order


class ThreeWay(NamedTuple):
    """A split, with the totals of each branch."""

    gain: float
    rule: Rule
    left: Totals
    right: Totals
    missing: Totals


class Bins(NamedTuple):
    """What is moved across, in order: single rows, or the rows of each level."""

    values: Sequence[float]
    gradients: Sequence[float]
    weights: Sequence[float]
    counts: Sequence[int]


def totals_in_order(node: Node, rows: Rows) -> Totals:
    """The totals of some rows, added one by one."""
    return Totals(
        in_order(take(node.gradients, rows)), in_order(take(node.curvatures, rows)), len(rows)
    )


def best_three_way(node: Node, min_leaf: int) -> ThreeWay | None:
    """The split of highest gain, if any gains more than 0. `min_leaf` is for left and right."""
    best = None
    for feature in node.features:
        for split in improvements(node, feature, min_leaf, best.gain if best else 0.0):
            best = split
    return best


def improvements(node: Node, feature: int, min_leaf: int, to_beat: float) -> Iterator[ThreeWay]:
    """The best split on one feature, if it gains more than `to_beat`."""
    column = node.columns[feature]
    rows = sorted(node.rows, key=column.values.__getitem__)
    values = take(column.values, rows)
    n_present = len(rows) - values.count(MISSING)
    present, absent = rows[:n_present], rows[n_present:]
    missing = totals_in_order(node, absent)
    if column.categorical:
        bins = level_bins(node, feature, present)
    else:
        gradients, weights = take(node.gradients, present), take(node.curvatures, present)
        bins = Bins(values[:n_present], gradients, weights, [1] * n_present)

    left_G, right_G = sides(node.totals.gradient, take(node.gradients, absent), bins.gradients)
    left_H, right_H = sides(node.totals.curvature, take(node.curvatures, absent), bins.weights)
    left_n = list(accumulate(bins.counts))
    best = None
    for i in range(len(left_n) - 1):  # the split after bin i
        if bins.values[i] != bins.values[i + 1] and min_leaf <= left_n[i] <= n_present - min_leaf:
            gain = three_way_gain(left_G[i], left_H[i], right_G[i], right_H[i], missing)
            if gain > to_beat:
                best, to_beat = i, gain
    if best is not None:
        left = Totals(left_G[best], left_H[best], left_n[best])
        right = Totals(right_G[best], right_H[best], n_present - left_n[best])
        yield ThreeWay(to_beat, rule_after(best, bins, node, feature), left, right, missing)


def sides(
    whole: float, absent: Sequence[float], moved: Sequence[float]
) -> tuple[list[float], list[float]]:
    """The left sum and the right sum after each move. The right is found by subtraction."""
    rights = list(accumulate([whole, *absent, *moved], sub))
    return list(accumulate(moved)), rights[1 + len(absent) :]


def three_way_gain(G_L: float, H_L: float, G_R: float, H_R: float, missing: Totals) -> float:
    """The squared error removed: `splits.gain`, with one term for each pair of branches."""
    G_M, H_M, n_missing = missing
    across = G_L / H_L - G_R / H_R
    pairs = H_L * H_R * across * across
    if n_missing:
        from_left, from_right = G_L / H_L - G_M / H_M, G_R / H_R - G_M / H_M
        pairs += H_L * H_M * from_left * from_left
        pairs += H_R * H_M * from_right * from_right
    return pairs / (H_L + H_R + H_M)


def rule_after(last_left: int, bins: Bins, node: Node, feature: int) -> Rule:
    """A value equal to the midpoint goes right, and so does a level that the node lacks."""
    column = node.columns[feature]
    if column.categorical:
        left = frozenset(bins.values[: last_left + 1])
        return Rule(feature, 0.0, False, (left, frozenset(column.values) - left - {MISSING}))
    midpoint = 0.5 * (bins.values[last_left] + bins.values[last_left + 1])
    return Rule(feature, nextafter(midpoint, -inf), False)


def level_bins(node: Node, feature: int, present: Rows) -> Bins:
    """The node's levels, from the lowest mean gradient up."""
    values = node.columns[feature].values
    rows_with: dict[float, list[int]] = {level: [] for level in sorted(set(values) - {MISSING})}
    for row in present:
        rows_with[values[row]].append(row)
    totals = {level: totals_in_order(node, rows) for level, rows in rows_with.items() if rows}
    means = {level: G / H for level, (G, H, _) in totals.items()}
    order = [level for level in shell_sorted(list(rows_with), means) if level in means]
    return Bins(order, *zip(*(totals[level] for level in order))) if order else Bins([], [], [], [])


def shell_sorted(levels: list[float], means: dict[float, float]) -> list[float]:
    """Shell's sort with the strides …, 13, 4, 1, which leaves equal means in R's order."""
    strides = [1]
    while strides[-1] <= len(levels) // 9:
        strides.append(3 * strides[-1] + 1)
    for stride in reversed(strides):
        for first in range(stride):
            levels[first::stride] = sorted(levels[first::stride], key=lambda v: means.get(v, inf))
    return levels

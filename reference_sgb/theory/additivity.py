"""How the size of the trees limits which features can act together."""

from bisect import bisect_left
from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

from ..errors import InputError
from ..method.tree import ANY_NUMBER, MISSING, Column, Leaf, Split, Tree, add_tree


class StepFunction(NamedTuple):
    """A numeric feature's component: `levels[k]` up to `jumps[k]`, and the last level beyond."""

    jumps: list[float]
    levels: list[float]
    if_missing: float

    def __call__(self, x: float | None) -> float:
        missing = x is None or x != x
        return self.if_missing if missing else self.levels[bisect_left(self.jumps, x or 0)]


class LevelTable(NamedTuple):
    """A categorical feature's component."""

    levels: dict[Any, float]
    if_missing: float

    def __call__(self, x: Any) -> float:
        return self.levels.get(x, self.if_missing)


def interaction_bound(max_depth: int | None = None, max_leaves: int | None = None) -> float:
    """The most features that can act together in trees of that size.

    A tree is a sum over its leaves of (leaf value) × (1 if $x$ reaches the leaf). That
    indicator is a product of one test for each split on the path. So each term involves only
    the features on one path. At depth $D$ a path has at most $D$ splits. A tree of $J$ leaves
    has $J − 1$ splits in all, so a path has at most that many. Adding trees adds terms but
    never multiplies them, so no number of stages can raise the order.

    Examples:
        >>> interaction_bound(max_depth=3), interaction_bound(max_leaves=2)
        (3, 1)
    """
    return min(max_depth or inf, (max_leaves or inf) - 1)


def interaction_order(model: Any) -> int:
    """The most different features on any one path of a fitted model's trees.

    Examples:
        >>> from reference_sgb import GradientBoostingRegressor
        >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
        >>> interaction_order(GradientBoostingRegressor(max_depth=5).fit(X, y))
        2
    """
    order = 0
    waiting: list[tuple[Tree, set[int]]] = [(t, set()) for ts in model.fitted_.trees for t in ts]
    while waiting:
        node, features = waiting.pop()
        if isinstance(node, Leaf):
            order = max(order, len(features))
        else:
            waiting += [
                (child, features | {node.rule.feature}) for child in (node.left, node.right)
            ]
    return order


def additive_components(model: Any) -> tuple[float, list[StepFunction | LevelTable]]:
    """Take a model of stumps apart into a constant and one function of each feature.

    A stump looks at one feature. The order of a sum does not matter, so collect the stumps
    by the feature that they look at:

    $$ F(x) = F_0 + f_1(x_1) + … + f_d(x_d), $$

    where $f_j$ is $ν$ times the sum of feature $j$'s stumps. Each stump jumps once, so $k$ of
    them make a step function with at most $k$ jumps and $k + 1$ levels; fewer if some share a
    threshold. Changing $x_1$ then moves $F$ by the same amount whatever $x_2$ is, which is
    why stumps cannot learn $x_1 x_2$. The sum is the score, before any link is undone.

    Examples:
        >>> from reference_sgb import GradientBoostingRegressor
        >>> model = GradientBoostingRegressor(max_depth=1, n_estimators=2, learning_rate=1)
        >>> constant, (f, g) = additive_components(
        ...     model.fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 2, 10, 12])
        ... )
        >>> constant, f.levels, g.levels
        (6.0, [-5.0, 5.0], [-1.0, 1.0])
    """
    fitted = model.fitted_
    trees = [tree for stage in fitted.trees for tree in stage]
    splits = [tree for tree in trees if isinstance(tree, Split)]
    deeper = any(isinstance(child, Split) for s in splits for child in (s.left, s.right))
    if deeper or len(fitted.starts) > 1:
        raise InputError("must have one score per row and trees of depth 1", "model")
    constant = fitted.starts[0] + fitted.shift
    constant += fitted.rate * sum(t.value for t in trees if isinstance(t, Leaf))
    components: list[StepFunction | LevelTable] = []
    for j, feature in enumerate(fitted.features):
        stumps = [stump for stump in splits if stump.rule.feature == j]
        if feature.levels is None:
            jumps = sorted({stump.rule.threshold for stump in stumps} - {ANY_NUMBER})
            *levels, if_missing = _sum_at([*jumps, ANY_NUMBER, MISSING], stumps, fitted.rate, j)
            components.append(StepFunction(jumps, levels, if_missing))
        else:
            *levels, if_missing = _sum_at(
                [*range(len(feature.levels)), MISSING], stumps, fitted.rate, j
            )
            components.append(LevelTable(dict(zip(feature.levels, levels)), if_missing))
    return constant, components


def _sum_at(points: list[float], stumps: Sequence[Split], rate: float, feature: int) -> list[float]:
    total = [0.0] * len(points)
    for stump in stumps:
        total = add_tree(total, stump, rate, [Column(points)] * (feature + 1))
    return total

"""Friedman's H: how far the effects of features are from simply adding up."""

from collections.abc import Collection, Sequence
from math import fsum, sqrt
from typing import Any

from ..errors import unexpected
from ..estimators.base import GradientBoosting
from ..estimators.fitted import features_asked
from ..inputs.features import encode, fitted_position
from ..inputs.table import read_table
from ..inputs.vectors import row_weights
from ..method.sample import Rows, Vector, Weights, take, weighted_mean
from ..method.tree import Column, Leaf, Tree, partition
from .what_if import score_of_class


def interaction_strength(
    model: GradientBoosting,
    X: Any,
    feature: int | str,
    other: int | str | None = None,
    *,
    sample_weight: Any = None,
    label: Any = None,
) -> float:
    r"""Friedman and Popescu's H statistic (2008) for two features: 0 if they do not interact.

    At each row's own values, take the partial dependence on the first feature, $P_j$, on the
    second, $P_k$, and on both together, $P_{jk}$. Centre each on zero. If the two effects simply
    add up, then $P_{jk} = P_j + P_k$. So the share of its variance that is due to interaction is

    $$ H_{jk}² = \frac{\sum (P_{jk} − P_j − P_k)²}{\sum P_{jk}²}, $$

    summed over the rows, and this returns the square root. A tree that asks about only one of
    the two adds the same to $P_{jk}$ as to $P_j + P_k$, so for stumps it is exactly 0.

    It is measured on the link scale, where trees add, and leaves out any offset. It is a ratio:
    two features that hardly matter can have a large one. With correlated features it can pass 1.

    Args:
        model: A fitted model.
        X: The rows to average over.
        feature: A column's name or position.
        other: A second column. By default, all the other features together.
        sample_weight: Weights for the averages, such as the exposure.
        label: With more than two classes, the class whose score is wanted.

    Examples:
        Here $P_{jk}$ is −2, −2, −2, 6 and $P_j + P_k$ is −4, 0, 0, 4, which gives 16/48:

        >>> from reference_sgb import GradientBoostingRegressor
        >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 8]
        >>> model = GradientBoostingRegressor(n_estimators=1, learning_rate=1).fit(X, y)
        >>> round(interaction_strength(model, X, 0, 1) ** 2, 4)
        0.3333
    """
    fitted = model.fitted_
    features, (k, _) = fitted.features, score_of_class(fitted, label)
    first = {fitted_position(feature, features, "feature")}
    second = set(range(len(features))) - first
    if other is not None:
        second = {fitted_position(other, features, "other")}
    if first == second:
        raise unexpected(other, "a feature that differs from the first", "other")
    columns = encode(read_table(X), fitted.features)
    weights = row_weights(sample_weight, "sample_weight", len(columns[0].values))

    trees = [stage[k] for stage in fitted.trees]
    asking_both = [t for t in trees if features_asked(t) & first and features_asked(t) & second]
    if not asking_both:
        return 0.0
    joint, a, b = (
        _dependence(asking_both, varied, columns, weights)
        for varied in (first | second, first, second)
    )
    unexplained = _variance([j - x - y for j, x, y in zip(joint, a, b)], weights)
    whole = _variance(_dependence(trees, first | second, columns, weights), weights)
    return sqrt(unexplained / whole) if whole else 0.0


def _dependence(
    trees: Sequence[Tree], features: Collection[int], columns: Sequence[Column], weights: Weights
) -> list[float]:
    """The trees' partial dependence on the features, at each row's own values, up to a constant.

    Pairing every row with every other would take $N²$ predictions. But a pair reaches a leaf just
    when the first row passes the path's questions on these features, and the second row passes
    the rest. So follow the two kinds of row down the tree separately.
    """
    everyone: Rows = range(len(columns[0].values))
    totals, whole = [0.0] * len(everyone), fsum(weights) if weights else len(everyone)
    waiting = [(t, everyone, everyone) for t in trees if not features_asked(t).isdisjoint(features)]
    while waiting:
        node, firsts, seconds = waiting.pop()
        if isinstance(node, Leaf):
            share = (fsum(take(weights, seconds)) if weights else len(seconds)) / whole
            for row in firsts:
                totals[row] += node.value * share
        elif node.rule.feature in features:
            left, right = partition(node.rule, columns, firsts)
            waiting += (node.left, left, seconds), (node.right, right, seconds)
        else:
            left, right = partition(node.rule, columns, seconds)
            waiting += (node.left, firsts, left), (node.right, firsts, right)
    return totals


def _variance(values: Vector, weights: Weights) -> float:
    if min(values) == max(values):
        return 0.0
    mean = weighted_mean(values, weights)
    return weighted_mean([(value - mean) ** 2 for value in values], weights)

"""The Shapley values of one tree: by their definition, and by a faster route to the same numbers.

The definition is that of Lundberg, Erion and Lee's path-dependent TreeSHAP (2018), which XGBoost
and LightGBM also compute.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from math import comb, fsum
from operator import add, and_, mul
from typing import NamedTuple

from ..estimators.fitted import features_asked
from ..method.sample import Vector, take
from ..method.tree import Column, Leaf, Split, Tree, partition
from ..traversal import nodes
from .what_if import answering_alike


def cover(tree: Tree) -> float:
    """How many training rows reached a node. XGBoost counts each row by its curvature."""
    return fsum(node.n_rows for node in nodes(tree) if isinstance(node, Leaf))


def left_share(split: Split) -> float:
    """The share of a split's training rows that went left."""
    return cover(split.left) / whole if (whole := cover(split)) else 0.5


def expected_value(
    tree: Tree, known: Collection[int], columns: Sequence[Column], row: int
) -> float:
    """$v(A)$: the tree's output for a row, when only the features in the set $A$ are known.

    At a split on a known feature, follow the row. At any other, go both ways, and average the
    two answers in proportion to the training rows that went each way. With nothing known this
    is the tree's average output. With everything known it is the row's own leaf.
    """
    if isinstance(tree, Leaf):
        return tree.value
    if tree.rule.feature in known:
        goes_left, _ = partition(tree.rule, columns, [row])
        return expected_value(tree.left if goes_left else tree.right, known, columns, row)
    left = expected_value(tree.left, known, columns, row)
    right = expected_value(tree.right, known, columns, row)
    return left_share(tree) * left + (1 - left_share(tree)) * right


def subset_weight(size: int, n_features: int) -> float:
    r"""The chance that one given set of features, and no others, come before feature $j$.

    Put $d$ features in a random order. Feature $j$ is equally likely to have $0, 1, …, d − 1$
    others before it, and each of the sets of that size $s$ is equally likely, so the chance is

    $$ π(s) = \frac{1}{d} · \frac{1}{\binom{d − 1}{s}}. $$
    """
    return 1 / (n_features * comb(n_features - 1, size))


def shapley_by_definition(tree: Tree, columns: Sequence[Column], row: int) -> list[float]:
    r"""Each feature's Shapley value for one row, from every subset of the features.

    Reveal the row's features one at a time. Each moves the expected output from $v(A)$ to
    $v(A ∪ \{j\})$, where $A$ holds the features revealed before it. The moves add up to the
    row's own output minus the average. How they are shared out depends on the order, so the
    Shapley value $φ_j$ averages over every order:

    $$ \begin{aligned} φ_j = \sum_{A ∌ j} π(|A|) \, [&v(A ∪ \{j\}) \\ &− v(A)]. \end{aligned} $$

    A feature that the tree never asks about moves nothing, and can be left out. The $d$ that
    remain have $2^d$ subsets, so this is for reading and for checking `shapley_by_leaves`.
    """
    asked = features_asked(tree)
    values = [0.0] * len(columns)
    for feature in asked:
        for size in range(len(asked)):
            for known in combinations(asked - {feature}, size):
                before = expected_value(tree, known, columns, row)
                after = expected_value(tree, {*known, feature}, columns, row)
                values[feature] += subset_weight(size, len(asked)) * (after - before)
    return values


def leaf_shapley(value: float, shares: Vector, follows: Sequence[bool]) -> list[float]:
    r"""One leaf's part in the Shapley values of the $d$ features on the path to it.

    Let $z_k$ be the share of the training rows that pass the path's questions about feature $k$,
    and let $o_k$ be 1 if our row passes them and 0 if not. The leaf's part in $v(A)$ is its
    value $γ$ times a factor for each feature: $o_k$ if it is known, and $z_k$ if not. Revealing
    feature $j$ changes only its own factor, so

    $$ φ_j = γ (o_j − z_j) \sum_s π(s) \, c_s, $$

    where $c_s$ adds up the product of the other factors over all the sets $A$ of size $s$.
    No set need be listed. Multiplying out $\prod_{k ≠ j} (z_k + o_k t)$ chooses one factor for
    each feature in every possible way, so $c_s$ is its coefficient of $t^s$.

    The factors before $j$ are multiplied out going forwards. Those after $j$ are folded into
    the weights going backwards. That takes about $d²$ steps for all the features together.

    Examples:
        Half of the rows pass each of two questions, and ours passes both. The leaf's part rises
        from 8/4 to 8, and the two features share the rise:

        >>> leaf_shapley(8, [0.5, 0.5], [True, True])
        [3.0, 3.0]
    """
    products = [[1.0]]
    for z, o in zip(shares[:-1], follows):
        last = products[-1]
        products.append([z * same + o * lower for same, lower in zip([*last, 0], [0, *last])])
    weights = [subset_weight(size, len(shares)) for size in range(len(shares))]
    values = []
    for z, o, coefficients in zip(shares[::-1], follows[::-1], products[::-1]):
        values.append(value * (o - z) * sum(map(mul, weights, coefficients)))
        weights = [z * same + o * higher for same, higher in zip(weights, weights[1:])]
    return values[::-1]


def shapley_by_leaves(tree: Tree, columns: Sequence[Column]) -> dict[int, list[float]]:
    """For each feature that the tree asks about, its Shapley value for every row.

    $v(A)$ is a sum over the leaves, so the Shapley values are too, and `leaf_shapley` gives each
    term. Rows that give the same answer at every split have the same values, so one row stands
    for each such group. A tree of $J$ leaves and depth $D$ costs at most about $JD²$ steps a row.
    """
    n_rows = len(columns[0].values)
    groups = answering_alike(tree, dict(enumerate(columns)), n_rows)
    totals = {feature: [0.0] * len(groups) for feature in features_asked(tree)}
    for leaf, path in _paths(tree, columns, [rows[0] for rows in groups]):
        shares = [passing.share for passing in path.values()]
        patterns = list(zip(*(passing.rows for passing in path.values())))
        parts = {follows: leaf_shapley(leaf.value, shares, follows) for follows in set(patterns)}
        for feature, values in zip(path, zip(*(parts[follows] for follows in patterns))):
            totals[feature] = list(map(add, totals[feature], values))
    group_of = [0] * n_rows
    for number, rows in enumerate(groups):
        for row in rows:
            group_of[row] = number
    return {feature: take(values, group_of) for feature, values in totals.items()}


def average_output(tree: Tree) -> float:
    """$v(∅)$: the mean of the leaves' values, each weighted by its cover."""
    leaves = [node for node in nodes(tree) if isinstance(node, Leaf)]
    if whole := cover(tree):
        return fsum(leaf.value * leaf.n_rows for leaf in leaves) / whole
    return expected_value(tree, (), (), 0)


class _Passing(NamedTuple):
    """Who passes a path's questions about one feature: $z$, and each row's $o$."""

    share: float
    rows: list[bool]


def _paths(
    tree: Tree, columns: Sequence[Column], rows: list[int]
) -> Iterator[tuple[Leaf, dict[int, _Passing]]]:
    """Each leaf, with the features on the path to it."""
    everyone = _Passing(1.0, [True] * len(rows))
    waiting: list[tuple[Tree, dict[int, _Passing]]] = [(tree, {})]
    while waiting:
        node, path = waiting.pop()
        if isinstance(node, Leaf):
            yield node, path
            continue
        feature, to_left = node.rule.feature, left_share(node)
        so_far = path.get(feature, everyone)
        sides = map(set, partition(node.rule, columns, rows))
        for child, share, side in zip((node.left, node.right), (to_left, 1 - to_left), sides):
            passes = list(map(and_, so_far.rows, map(side.__contains__, rows)))
            waiting.append((child, path | {feature: _Passing(so_far.share * share, passes)}))

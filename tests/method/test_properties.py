"""Properties that must hold for all data."""

import itertools
from collections import Counter
from fractions import Fraction
from math import comb, fsum, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor, theory
from reference_sgb.method.growth import TreeSettings, fit_tree
from reference_sgb.method.subsampling import draw_bag
from reference_sgb.method.tree import MISSING, Column, Leaf, partition
from reference_sgb.traversal import nodes
from tests.helpers import LOSSES, smooth_data

SMALL = st.integers(0, 5)


@st.composite
def tables(draw, values=SMALL, most_rows=30):
    n, width = draw(st.integers(2, most_rows)), draw(st.integers(1, 3))

    def one_per_row(strategy):
        return draw(st.lists(strategy, min_size=n, max_size=n))

    columns = [one_per_row(values) for _ in range(width)]
    return columns, one_per_row(st.integers(-9, 9)), one_per_row(st.integers(1, 4))


def exact_gain(left, right, gradients, weights):
    def sse(rows):
        mean = Fraction(sum(weights[r] * gradients[r] for r in rows), sum(weights[r] for r in rows))
        return sum(weights[r] * (gradients[r] - mean) ** 2 for r in rows)

    return sse([*left, *right]) - sse(left) - sse(right)


def numeric_partitions(values):
    """Left sides, in the order in which they win ties."""
    present = sorted(set(values) - {MISSING})
    for threshold in present:
        if threshold != present[-1]:
            yield [r for r, v in enumerate(values) if v <= threshold or v == MISSING]
        yield [r for r, v in enumerate(values) if v <= threshold]


def searched(columns, gradients, weights, min_leaf=1):
    tree = fit_tree(columns, gradients, TreeSettings(max_depth=1, min_leaf=min_leaf), weights)
    return None if isinstance(tree, Leaf) else tree


@given(tables(st.sampled_from([0, 1, 2, 3, 4, MISSING])), st.integers(1, 4), st.booleans())
def test_the_search_equals_brute_force_in_fractions(table, min_leaf, weighted):
    values, gradients, weights = table
    n, columns = len(gradients), [Column(column) for column in values]
    options = [
        (
            exact_gain(
                left,
                [r for r in range(n) if r not in left],
                gradients,
                weights if weighted else [1] * n,
            ),
            j,
            left,
        )
        for j, column in enumerate(values)
        for left in numeric_partitions(column)
        if min_leaf <= len(left) <= n - min_leaf
    ]
    split = searched(columns, gradients, weights if weighted else None, min_leaf)
    if not options or len(set(gradients)) == 1:
        assert split is None
        return
    gain, feature, left = max(options, key=lambda option: option[0])
    assert (split.rule.feature, partition(split.rule, columns, range(n))[0]) == (feature, left)
    assert split.gain == approx(float(gain), rel=1e-12, abs=1e-12)


@given(tables(st.sampled_from([0, 1, 2, 3, MISSING])))
def test_the_best_prefix_of_categories_is_the_best_of_all_groupings(table):
    [values, *_], gradients, weights = table
    levels, rows, columns = (
        sorted(set(values)),
        range(len(values)),
        [Column(values, categorical=True)],
    )
    gains = [
        exact_gain(
            [r for r in rows if values[r] in left],
            [r for r in rows if values[r] not in left],
            gradients,
            weights,
        )
        for size in range(1, len(levels))
        for left in itertools.combinations(levels, size)
    ]
    split = searched(columns, gradients, weights)
    if not gains or len(set(gradients)) == 1:
        assert split is None
    else:
        assert exact_gain(*partition(split.rule, columns, rows), gradients, weights) == max(gains)


@given(tables(st.sampled_from([0, 1, 2, 3, MISSING])), st.sampled_from([2**40, -(2**33)]))
def test_a_common_level_changes_no_split(table, level):
    values, gradients, _ = table
    columns = [Column(column, categorical=j == 1) for j, column in enumerate(values)]
    plain, raised = (searched(columns, [g + k for g in gradients], None) for k in (0, level))
    assert (plain and plain.rule) == (raised and raised.rule)


def fitted_values(X, y, points, weights=None):
    return (
        GradientBoostingRegressor(n_estimators=4, learning_rate=0.5)
        .fit(X, y, weights)
        .predict(points)
    )


@pytest.mark.thorough
@given(tables(), st.randoms(use_true_random=False))
def test_row_order_changes_nothing(table, random):
    columns, y, weights = table
    X, points = list(zip(*columns)), list(itertools.product([0, 2, 3.5, None], repeat=len(columns)))
    rows = list(zip(X, y, weights))
    random.shuffle(rows)
    X2, y2, weights2 = zip(*rows)
    assert fitted_values(X2, y2, points, weights2) == fitted_values(X, y, points, weights)


@pytest.mark.thorough
@given(tables(), st.sampled_from([1e-30, 0.01, 3, 7e20]), st.sampled_from([1e-9, 0.3, 1e12]))
def test_rescaling_changes_nothing(table, y_unit, x_unit):
    columns, y, weights = table
    X, X2 = list(zip(*columns)), [[x * x_unit for x in row] for row in zip(*columns)]
    rescaled = fitted_values(X2, [v * y_unit for v in y], X2, [w * x_unit for w in weights])
    assert [v / y_unit for v in rescaled] == approx(fitted_values(X, y, X, weights), abs=1e-9)


@pytest.mark.thorough
@given(tables(), st.floats(0.01, 1), st.sampled_from([0.5, 1]))
def test_the_shrinkage_identity_holds_at_every_stage(table, rate, subsample):
    columns, y, _ = table
    records = []
    model = GradientBoostingRegressor(n_estimators=5, learning_rate=rate, subsample=subsample)
    model.fit(list(zip(*columns)), y, on_stage=records.append)
    for [stage] in (record.stages for record in records):
        before, after = (s.only(stage.bag).residuals() for s in (stage.before, stage.after))
        full_step_sse = fsum((r - (r - a) / rate) ** 2 for r, a in zip(before, after))
        squares = fsum(n.n_rows * n.value**2 for n in nodes(stage.tree) if isinstance(n, Leaf))
        assert fsum(a * a for a in after) == approx(
            theory.shrunken_sse(full_step_sse, squares, rate), abs=1e-8
        )


class Scripted:
    def __init__(self, numbers):
        self.random = iter(numbers).__next__


@given(st.integers(1, 6).flatmap(lambda n: st.tuples(st.just(n), st.integers(1, n))))
def test_every_bag_is_equally_likely(sizes):
    """With k rows left, only the k-th of [0, 1) that a draw falls in matters. Try them all."""
    n, m = sizes
    grids = [[(cell + 0.5) / k for cell in range(k)] for k in range(n, 0, -1)]
    counts = Counter(draw_bag(n, m, Scripted(draws)) for draws in itertools.product(*grids))
    each = prod(map(len, grids)) // comb(n, m)
    assert counts == dict.fromkeys(itertools.combinations(range(n), m), each)


@pytest.mark.parametrize("loss", [*LOSSES, "2 classes", "3 classes"])
def test_integer_weights_equal_repeated_rows(loss):
    X, y, _ = smooth_data(60)
    model, read = GradientBoostingRegressor(loss=loss, n_estimators=8), "predict"
    if loss.endswith("classes"):
        model, read = GradientBoostingClassifier(n_estimators=8), "predict_proba"
        y = [int(v) % int(loss[0]) for v in y]
    weights = [row % 4 for row in range(60)]
    repeated = [row for row in range(60) for _ in range(weights[row])]

    def results(fitted):
        values = getattr(fitted, read)(X)
        return [*(v[0] if isinstance(v, list) else v for v in values), *fitted.train_score_]

    expected = results(model.fit([X[r] for r in repeated], [y[r] for r in repeated]))
    assert results(model.fit(X, y, weights)) == approx(expected, rel=1e-9)

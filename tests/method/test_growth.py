"""How trees grow, and where rows go."""

import pickle
from copy import deepcopy

import pytest
from pytest import approx

from reference_sgb import GradientBoostingRegressor
from reference_sgb.method.growth import TreeSettings, fit_tree
from reference_sgb.method.tree import Column, Leaf, add_tree
from reference_sgb.traversal import nodes
from tests.helpers import one_to, stump


def test_a_single_tree_predicts_weighted_means():
    columns = [Column([1, 2, 3, 4])]
    tree = fit_tree(columns, [0, 4, 20, 30], TreeSettings(max_depth=1), weights=[3, 1, 1, 4])
    assert add_tree([0] * 4, tree, 1, columns) == [1, 1, 28, 28]
    assert tree.gain == approx(4 * 5 / 9 * 27**2)


def test_weights_do_not_make_equal_gradients_unequal():
    tree = fit_tree([Column(range(9))], [0.1] * 9, TreeSettings(), [k + 0.7 for k in range(9)])
    assert tree == Leaf(approx(0.1), 9)


def test_a_tiny_difference_on_a_large_level_is_still_split():
    tree = fit_tree([Column([1, 2])], [1e15, 1e15 + 1], TreeSettings())
    assert (tree.left.value, tree.right.value) == (1e15, 1e15 + 1)


@pytest.mark.parametrize(("weights", "expected"), [([2, 1], 0), ([1, 1], 0), ([1, 1.001], 9)])
def test_a_later_gap_follows_the_heavier_child_and_a_tie_goes_left(weights, expected):
    assert stump().fit(one_to(2), [0, 9], weights).predict([[None]]) == approx([expected])


def test_depth_two_learns_xor_though_the_first_split_gains_nothing():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]] * 10, [0.1, 0.7, 0.7, 0.1] * 10
    model = stump(max_depth=2).fit(X, y)
    assert model.predict(X) == approx(y)
    assert (model.trees_[0].rule.feature, model.trees_[0].gain) == (0, approx(0, abs=1e-20))


def test_equal_gradients_are_not_split():
    assert stump().fit(one_to(4), [3] * 4).trees_ == [Leaf(0, 4)]


def test_best_first_spends_splits_where_they_gain_most():
    y = [0, 1, 50, 50, 200, 200, 300, 300]
    model = stump(max_depth=None, max_leaf_nodes=3).fit(one_to(8), y)
    assert model.predict(one_to(8)) == approx([25.25] * 4 + [200, 200, 300, 300])
    assert stump(max_depth=None, max_leaf_nodes=99).fit(one_to(8), y).predict(one_to(8)) == approx(
        y
    )
    assert len(list(nodes(stump(max_leaf_nodes=5).fit(one_to(8), y).trees_[0]))) == 3


def test_best_first_gives_a_tie_to_the_older_node():
    model = stump(max_depth=None, max_leaf_nodes=3).fit(one_to(4), [0.1, 0.2, 10.1, 10.2])
    assert model.predict(one_to(4)) == approx([0.1, 0.2, 10.15, 10.15])


@pytest.mark.parametrize(
    ("x", "y", "at", "expected"),
    [
        ([1, 2, 3, None], [0, 9, 9, 0], [None, 1.4, 1.6], [0, 0, 9]),
        ([1, 2, 3, None], [0, 0, 9, 9], [None, 2.4, 2.6], [9, 0, 9]),
        ([1, 2, 3, None], [0, 0, 0, 8], [None, 1e300], [8, 0]),
        (["a", "b", "c", "c", "a"], [0, 9, 0, 0, 0], ["b", "c", "new", None], [9, 0, 0, 0]),
        (["a", "b", "b"], [0, 9, 9], ["a", "new", None], [0, 9, 9]),
        (["a", "a", "a", "b", None], [0, 0, 0, 9, 9], ["a", "new", None], [0, 9, 9]),
    ],
)
def test_where_missing_and_unseen_values_go(x, y, at, expected):
    assert stump().fit({"x": x}, y).predict({"x": at}) == approx(expected)


@pytest.mark.thorough
def test_a_tree_may_be_deeper_than_the_recursion_limit(tmp_path):
    X, y = one_to(1200), [0, 1] * 600
    model = GradientBoostingRegressor(n_estimators=1, max_depth=None, learning_rate=1).fit(X, y)
    model.save(tmp_path / "deep.json")
    assert max(map(len, model.rules().splitlines())) > 4 * 1100
    assert pickle.loads(pickle.dumps(deepcopy(model))).predict(X) == y

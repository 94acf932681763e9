"""Each way in which the modern libraries part from our Newton boosting, with its cause.

docs/differences.md lists them. A cause is shown by a table small enough to check by hand, or by
lending our method the other library's rule and finding that the difference goes. That needs
the plain search, since the shortcuts bound the gain by our own formula.
"""

import lightgbm
import numpy as np
import pytest
import xgboost
from pytest import approx
from sklearn import ensemble

from reference_sgb import GradientBoostingRegressor
from reference_sgb.method import growth, splits
from reference_sgb.method.newton import Penalties
from tests.peers.pairs import (
    LOSSES,
    Rows,
    error,
    rows_for,
    with_histogram,
    with_lightgbm,
    with_xgboost,
)

ONE_TREE = {"n_estimators": 1, "learning_rate": 1}
LINE, SQUARE = [[1], [2], [3], [4]], [[0, 0], [0, 1], [1, 0], [1, 1]]


def both(fit, X, y, weights=None, **settings):
    rows = Rows(np.array(X, float), np.array(y, float), weights and np.array(weights, float))
    ours, theirs = fit("squared_error", rows, **ONE_TREE | settings)
    return approx(list(ours), abs=1e-6), approx(list(theirs), abs=1e-6)


def test_xgboost_needs_a_gain_above_a_millionth():
    y = [0, 0, 8e-4, 8e-4]  # the gain is 6.4e-7
    assert both(with_xgboost, LINE, y) == (y, [4e-4] * 4)


def test_xgboosts_exact_method_prunes_afterwards():
    y = [0, 10, 10, 2]  # the first split gains 1, and the two below it 50 and 32
    assert both(with_xgboost, SQUARE, y, min_split_gain=5) == ([5.5] * 4, y)
    assert both(with_xgboost, SQUARE, y, min_split_gain=5, method="hist") == ([5.5] * 4,) * 2


@pytest.mark.skipif(not xgboost.__version__.startswith("3.2"), reason="later releases keep α")
def test_xgboost_leaves_l1_out_of_a_capped_gain(monkeypatch):
    def fit():
        settings = {"l1_regularization": 0.7, "search": "plain"}
        return error(*with_xgboost("poisson", rows_for("poisson"), **settings))

    def without_l1(self, totals, bounds):
        value = self.leaf_value(totals, bounds)
        return 2 * totals.gradient * value - (totals.curvature + self.l2) * value**2

    assert fit() > 1e-2
    monkeypatch.setattr(Penalties, "similarity", without_l1)
    assert fit() < 1e-5


def test_lightgbm_drops_a_column_below_a_node_where_it_gained_nothing():
    y = [0, 2, 12, 10]  # the second column gains 0 at the root, and 2 in each half
    assert both(with_lightgbm, SQUARE, y) == (y, [1, 1, 11, 11])


def test_lightgbm_estimates_its_row_counts_from_the_curvature():
    # The last three rows each count as 4 × 1/13 of a row, which rounds to none.
    found = both(with_lightgbm, LINE, [0, 0, 13, 13], [10, 1, 1, 1], min_samples_leaf=2)
    assert found == ([0, 0, 13, 13], [2] * 4)


def test_lightgbm_stops_at_the_first_tree_with_no_split():
    rows = Rows(np.array(LINE, float), np.array([0.0, 0, 0, 8]), None)
    settings = {"min_split_gain": 20, "l2_regularization": 1, "learning_rate": 1}
    one, many = (with_lightgbm("squared_error", rows, n_estimators=n, **settings) for n in (1, 9))
    assert [*one[0], *one[1], *many[1]] == approx([0.5, 0.5, 0.5, 5] * 3)
    assert many[0].mean() == approx(2)  # our trees of one leaf go on to mend the mean


@pytest.mark.parametrize("fit", [with_lightgbm, with_histogram])
def test_gaps_are_ordered_above_the_numbers_of_a_constrained_column(fit):
    X, y = [[-2], [-1], [np.nan], [np.nan]], [6, 4, 0, 0]
    settings = {"monotonic_cst": [1], "max_depth": 1}
    ours, theirs = both(fit, X, y, **settings)
    assert (ours, theirs) == ([5, 5, 0, 0], [2, 4, 2, 2])


def lend_lightgbms_columns(monkeypatch):
    def dropping_useless_columns(node, candidates, min_leaf, refinements):
        useful = splits.gains_of(candidates, node, refinements)
        node.features = sorted({candidate.rule.feature for candidate in useful})
        return splits.best_split(node, useful, min_leaf, refinements)

    monkeypatch.setattr(growth, "best_split", dropping_useless_columns)


def lend_lightgbms_parent(monkeypatch):
    def with_an_unbounded_parent(self, gains, node, ours=Penalties.revised_gains):
        excess = self.similarity(node.totals) - self.similarity(node.totals, node.bounds)
        return {c: gain - excess for c, gain in ours(self, gains, node).items() if gain > excess}

    monkeypatch.setattr(Penalties, "revised_gains", with_an_unbounded_parent)


def deep_error(loss, **settings):
    settings |= {"l2_regularization": 1, "min_child_weight": 4, "max_depth": 4, "search": "plain"}
    return error(*with_lightgbm(loss, rows_for(loss, steps=8), **settings))


@pytest.mark.parametrize("loss", LOSSES)
def test_lightgbms_deep_trees_agree_once_we_take_its_rules(monkeypatch, loss):
    lend_lightgbms_columns(monkeypatch)
    lend_lightgbms_parent(monkeypatch)
    assert deep_error(loss, l1_regularization=2) < 1e-7
    assert deep_error(loss, min_split_gain=1, n_estimators=3) < 1e-7
    assert loss == "multiclass" or deep_error(loss, monotonic_cst=[0, -1, 0, 1]) < 1e-7


def test_both_of_those_rules_are_needed(monkeypatch):
    assert deep_error("squared_error", l1_regularization=2) > 1e-2
    lend_lightgbms_columns(monkeypatch)
    assert deep_error("squared_error", monotonic_cst=[0, -1, 0, 1]) > 1e-2


def test_histogram_boosting_scores_a_clipped_leaf_as_g_times_its_value(monkeypatch):
    def fit():
        rows = rows_for("squared_error", seed=1, steps=8)
        settings = {"monotonic_cst": [0, 1, 0, -1], "l2_regularization": 1, "search": "plain"}
        return error(*with_histogram("squared_error", rows, **settings))

    assert fit() > 1e-2
    monkeypatch.setattr(Penalties, "similarity", lambda s, t, b: t.gradient * s.leaf_value(t, b))
    assert fit() < 1e-7


def test_histogram_boosting_can_miss_a_tied_quantile():
    x = np.arange(1.0, 151)[:, None]  # 25 rows make exactly two of twelve bins
    y, new = (x[:, 0] > 25) * 1.0, [[25.25], [25.75]]
    settings = {"max_bins": 12, "max_depth": 1, "learning_rate": 1}
    ours = GradientBoostingRegressor(n_estimators=1, **settings).fit(x, y)
    theirs = ensemble.HistGradientBoostingRegressor(max_iter=1, **settings).fit(x, y)
    assert ours.trees_[0].rule.threshold == 25.5
    assert len(set(theirs.predict(new))) == 1


def test_new_rows_between_two_values_and_new_gaps():
    X, y = np.array([[1.0], [2], [3], [5]]), [0, 0, 0, 8]
    new = np.array([[3.5], [4], [4.5], [np.nan]])
    stump = {"max_depth": 1, "learning_rate": 1}
    plain = stump | {"n_estimators": 1, "reg_lambda": 0, "n_jobs": 1}
    small = {"min_child_samples": 1, "min_data_in_bin": 1, "verbose": -1}
    sides = {
        "LLRL": GradientBoostingRegressor(n_estimators=1, **stump),
        "LRRL": xgboost.XGBRegressor(tree_method="exact", **plain),
        "LLLR": xgboost.XGBRegressor(tree_method="hist", **plain),
    }.items()
    histogram = ensemble.HistGradientBoostingRegressor(max_iter=1, min_samples_leaf=1, **stump)
    for expected, model in *sides, ("LLRL", histogram):
        assert "".join("LR"[int(p > 4)] for p in model.fit(X, y).predict(new)) == expected
    shifted = lightgbm.LGBMRegressor(**plain, **small).fit(X - 6, y).booster_
    assert "".join("LR"[int(p > 4)] for p in shifted.predict(new - 6)) == "LLRR"  # a gap is 0

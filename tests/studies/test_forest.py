"""The random forest, against scikit-learn's trees and hand calculations."""

import math
from collections import Counter
from random import Random

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from reference_sgb import InputError
from reference_sgb.studies import forest_by_size, mse
from reference_sgb.studies.forest import random_forest


def table(n_rows, width, seed):
    """Whole numbers, which float32 holds exactly. The first and last columns matter."""
    random = Random(seed)
    X = [[random.randrange(2**20) for _ in range(width)] for _ in range(n_rows)]
    return X, [(3 * row[0] + row[-1]) / 2**20 + random.gauss(0, 0.3) for row in X]


@pytest.mark.parametrize(
    ("width", "limits"), [(1, {}), (1, {"max_depth": 3}), (4, {"min_samples_leaf": 12})]
)
def test_bagging_is_the_mean_of_scikit_learns_trees_on_the_same_samples(width, limits):
    (X, y), (X_new, _) = table(130, width, 0), table(40, width, 1)
    forest = random_forest(X, y, 12, mtry=width, **limits)
    counts = np.array([[drawn[row] for row in range(130)] for drawn in forest.draws])
    theirs = [DecisionTreeRegressor(**limits).fit(X, y, sample_weight=c) for c in counts]

    assert set(counts.sum(axis=1)) == {130}
    assert forest.predict(X_new) == approx(np.mean([t.predict(X_new) for t in theirs], axis=0))
    unseen = np.ma.array([tree.predict(X) for tree in theirs], mask=counts > 0).mean(axis=0)
    assert forest.oob_predictions == approx(unseen.tolist())
    assert forest.oob_error == approx(((unseen - y) ** 2).mean())


def test_out_of_bag_error_by_hand():
    forest = random_forest([[1], [2], [3], [4]], [0, 0, 6, 6], n_trees=2)
    assert forest.draws == [Counter([1, 1, 3, 3]), Counter([1, 1, 2, 3])]
    # The first tree splits between x = 2 and x = 4, so it gives the unseen x = 3 the value 0.
    assert forest.oob_error == (0**2 + 6**2) / 2
    assert math.isnan(random_forest([[1]], [5], n_trees=3).oob_error)


@pytest.mark.parametrize(("mtry", "share"), [(1, 1 / 6), (None, 2 / 6), (4, 4 / 6), (6, 1)])
def test_the_strongest_feature_wins_the_root_whenever_it_is_drawn(mtry, share):
    X, _ = table(12, 6, 2)
    X = [[k % 2, *row[1:]] for k, row in enumerate(X)]
    forest = random_forest(X * 3, [row[0] for row in X] * 3, 300, mtry=mtry, max_depth=1)
    wins = sum(tree.rule.feature == 0 for tree in forest.trees)
    assert abs(wins / 300 - share) <= 3 * math.sqrt(share * (1 - share) / 300)


def test_errors_are_close_to_those_of_scikit_learns_forest():
    (X, y), (X_new, y_new) = table(110, 6, 3), table(500, 6, 4)
    ours = random_forest(X, y, 100, mtry=2)
    theirs = RandomForestRegressor(500, max_features=2, oob_score=True, random_state=0).fit(X, y)
    assert mse(y_new, ours.predict(X_new)) == approx(mse(y_new, theirs.predict(X_new)), rel=0.1)
    assert ours.oob_error == approx(mse(y, theirs.oob_prediction_), rel=0.15)


def test_a_smaller_forest_is_the_start_of_a_larger_one():
    X = [{"size": k if k % 5 else None, "kind": "abc"[k % 3]} for k in range(30)]
    y = [k % 3 + k / 10 for k in range(30)]
    by_size = list(forest_by_size(X, y, X, n_trees=5, random_state=7))
    assert by_size[2] == random_forest(X, y, 3, mtry=2, random_state=7).predict(X)
    assert by_size[2] != random_forest(X, y, 3, mtry=2, random_state=8).predict(X)


@pytest.mark.parametrize(
    "bad",
    [{"mtry": 3}, {"mtry": 0.5}, {"n_trees": 0}, {"max_depth": 0}, {"random_state": "a"}],
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        random_forest([[1, 2], [3, 4]], [1, 2], **bad)

"""The default estimators beside scikit-learn's, on data without ties."""

import numpy as np
import pytest
from sklearn import ensemble

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor
from tests.helpers import smooth_data

SETTINGS = {"n_estimators": 15, "min_samples_leaf": 10}


def close(ours, theirs):
    np.testing.assert_allclose(ours, np.squeeze(theirs), rtol=1e-9, atol=1e-11)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("size", [{}, {"max_depth": None, "max_leaf_nodes": 6}])
def test_squared_error(size, weighted):
    X, y, weights = smooth_data()
    weights = weights if weighted else None
    ours = GradientBoostingRegressor(**SETTINGS, **size).fit(X, y, weights)
    theirs = ensemble.GradientBoostingRegressor(**SETTINGS, **size).fit(X, y, weights)
    close(ours.predict(X), theirs.predict(X))
    close(ours.train_score_, theirs.train_score_)
    close(ours.feature_importances_, theirs.feature_importances_)
    close(ours.score(X, y, weights), theirs.score(X, y, weights))


@pytest.mark.parametrize("loss", ["absolute_error", "quantile", "huber"])
def test_robust_losses(loss):
    # Uneven weights make each quantile unique. Starting from zero keeps residuals off the corner.
    X, y, weights = smooth_data()
    # Weights that add up exactly keep scikit-learn from splitting pure nodes: see below.
    y, weights = [value - 4 for value in y], [round(w * 2**16) / 2**16 for w in weights]
    ours = GradientBoostingRegressor(loss=loss, alpha=0.7, init=0, **SETTINGS).fit(X, y, weights)
    theirs = ensemble.GradientBoostingRegressor(loss=loss, alpha=0.7, init="zero", **SETTINGS).fit(
        X, y, weights
    )
    close(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("cuts", [[4], [3, 5], [3, 4, 5]])
def test_log_loss(cuts):
    X, y, weights = smooth_data()
    y = np.digitize(y, cuts)
    ours = GradientBoostingClassifier(**SETTINGS).fit(X, y, weights)
    theirs = ensemble.GradientBoostingClassifier(**SETTINGS).fit(X, y, weights)
    for method in "predict", "predict_proba", "decision_function":
        close(getattr(ours, method)(X), getattr(theirs, method)(X))
        close(
            list(getattr(ours, f"staged_{method}")(X)), list(getattr(theirs, f"staged_{method}")(X))
        )
    close(ours.train_score_, theirs.train_score_)


def test_deliberate_difference_a_median_is_the_midpoint():
    X, y = [[0]] * 4, [1, 2, 10, 20]
    settings = {"loss": "absolute_error", "n_estimators": 1, "learning_rate": 1}
    assert GradientBoostingRegressor(**settings).fit(X, y).predict([[0]]) == [6]
    assert ensemble.GradientBoostingRegressor(**settings).fit(X, y).predict([[0]]) == [2]


def test_deliberate_difference_a_zero_residual_has_no_gradient():
    X, y = [[x] for x in range(8)], [0] * 5 + [10] * 3
    assert GradientBoostingRegressor(loss="absolute_error").fit(X, y).predict([[7]])[0] > 9.99
    assert ensemble.GradientBoostingRegressor(loss="absolute_error").fit(X, y).predict([[7]]) == [0]


def test_deliberate_difference_newton_steps_are_guarded():
    X, y = [[0]] * 998 + [[1]] * 2, [0] * 999 + [1]
    assert GradientBoostingClassifier().fit(X, y).predict_proba([[1]])[0][1] == pytest.approx(
        0.5, abs=0.01
    )
    theirs = ensemble.GradientBoostingClassifier().fit(X, y).predict_proba([[1]])[0][1]
    assert abs(theirs - 0.5) > 0.49


def test_deliberate_difference_rounding_never_splits_a_pure_node():
    settings = {"loss": "quantile", "n_estimators": 1}
    ours = GradientBoostingRegressor(init=0, **settings)
    theirs = ensemble.GradientBoostingRegressor(init="zero", **settings)
    X, y = [[x] for x in range(40)], range(1, 41)  # every gradient is 0.9
    assert len(set(ours.fit(X, y).predict(X))) == 1
    assert len(set(theirs.fit(X, y).predict(X))) > 1

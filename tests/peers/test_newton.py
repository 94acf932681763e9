"""Our Newton boosting against XGBoost, LightGBM and HistGradientBoosting, on training rows.

Every table has gaps, and weights unless it says otherwise. Where a case is narrowed, it is to
keep clear of a difference that docs/differences.md explains and test_differences.py pins down.
"""

import numpy as np
import pytest
from sklearn import ensemble

from reference_sgb import GradientBoostingClassifier
from tests.peers.pairs import LOSSES, error, rows_for, with_histogram, with_lightgbm, with_xgboost

LEAVES = {"max_leaf_nodes": 6, "max_depth": None}
XGBOOST = {
    "plain": {},
    "L2 and least curvature": {"l2_regularization": 2, "min_child_weight": 3},
    "L1": {"l1_regularization": 0.7},
    "capped leaves": {"max_delta_step": 0.4},
    "monotone": {"monotonic_cst": [1, -1, 0, 0]},
    "monotone with L2": {"monotonic_cst": [-1, 0, 1, 0], "l2_regularization": 1},
    "least gain": {"min_split_gain": 2, "l2_regularization": 1, "method": "hist"},
    "leaf limit": LEAVES | {"method": "hist"},
    "offset": {},
    "no weights": {},
}
LIGHTGBM = {
    "plain": {},
    # Below a node where a column gained nothing, LightGBM leaves it out; so these stay shallow.
    # test_differences.py has deep trees, and min_split_gain.
    "L1 and L2": {"l1_regularization": 0.7, "l2_regularization": 2, "max_depth": 2},
    "capped leaves": {"max_delta_step": 0.6, "max_depth": 2},
    "monotone": {"monotonic_cst": [0, 1, 0, -1], "max_depth": 1},
    "leaf limit": LEAVES,
    "offset": {},
    "no weights": {},
}
HISTOGRAM = {
    "plain": {},
    "L2": {"l2_regularization": 2},
    "least rows": {"min_samples_leaf": 15},
    "monotone": {"monotonic_cst": [0, 1, 0, -1], "max_depth": 2, "min_samples_leaf": 5},
    "leaf limit": LEAVES,
    "bins": {"max_bins": 12},
    "bins and no weights": {"max_bins": 8, "min_samples_leaf": 10},  # tiny nodes would tie
    "no weights": {},
}


def cases(variants, losses, without=()):
    """Offsets and constraints need a single score for each row."""
    return [
        (loss, name)
        for name in variants
        for loss in losses
        if not (loss == "multiclass" and name.startswith(("monotone", "offset")))
        and (loss, name) not in without
    ]


def rows(loss, name, **options):
    return rows_for(loss, weighted="no weights" not in name, offset=name == "offset", **options)


# XGBoost's Poisson always caps its leaves, and 3.2 then leaves α out of the gain.
@pytest.mark.parametrize(("loss", "name"), cases(XGBOOST, LOSSES, without=[("poisson", "L1")]))
def test_xgboost(loss, name):
    assert error(*with_xgboost(loss, rows(loss, name), **XGBOOST[name])) < 1e-5


@pytest.mark.parametrize(("loss", "name"), cases(LIGHTGBM, LOSSES))
def test_lightgbm(loss, name):
    # Few values and no tiny leaves, so that LightGBM's estimated row counts never bar a split.
    settings = LIGHTGBM[name] | {"min_child_weight": 4}
    assert error(*with_lightgbm(loss, rows(loss, name, steps=8), **settings)) < 1e-7


@pytest.mark.parametrize(("loss", "name"), cases(HISTOGRAM, LOSSES[:-1]))  # it has no Tweedie
def test_histogram_gradient_boosting(loss, name):
    assert error(*with_histogram(loss, rows(loss, name), **HISTOGRAM[name])) < 1e-7


@pytest.mark.parametrize(
    ("fit", "variants"),
    [(with_xgboost, XGBOOST), (with_lightgbm, LIGHTGBM), (with_histogram, HISTOGRAM)],
    ids=["XGBoost", "LightGBM", "HistGradientBoosting"],
)
def test_every_setting_above_changes_the_fit(fit, variants):
    data = rows_for("log_loss", steps=8)
    for settings in variants.values():
        shape = {k: settings[k] for k in settings.keys() & {"n_estimators", "max_depth", "method"}}
        if settings != shape:
            with_them, without = (fit("log_loss", data, **s)[1] for s in (settings, shape))
            assert error(with_them, without) > 1e-3, settings


@pytest.mark.parametrize("weighted", [False, True])
def test_exponential_loss_against_scikit_learn(weighted):
    X, y, weights, _ = rows_for("log_loss", weighted, gaps=False, seed=1)  # seed 0 has tied splits
    settings = {"loss": "exponential", "n_estimators": 20, "min_samples_leaf": 10}
    ours = GradientBoostingClassifier(**settings).fit(X, y, weights)
    theirs = ensemble.GradientBoostingClassifier(random_state=0, **settings).fit(X, y, weights)
    assert error(ours.decision_function(X), theirs.decision_function(X)) < 1e-12
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), rtol=1e-12)

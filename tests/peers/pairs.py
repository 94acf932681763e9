"""One problem, fitted by our Newton boosting and by each of the three modern libraries.

Settings are given in the other library's terms, under our names. Each function returns both
models' scores on the training rows.
"""

import math
from typing import NamedTuple

import lightgbm
import numpy as np
import xgboost
from sklearn import ensemble

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor

LOSSES = ["squared_error", "log_loss", "multiclass", "poisson", "gamma", "tweedie"]
BASE = {"n_estimators": 10, "learning_rate": 0.3, "max_depth": 3}
POWER = 1.3


class Rows(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    weights: np.ndarray | None
    offset: np.ndarray | None = None


def rows_for(loss, weighted=True, gaps=True, offset=False, seed=0, n=200, steps=512):
    """Every number is exact in float32, which XGBoost and LightGBM round their inputs to."""
    random = np.random.default_rng(seed)
    X = random.integers(-steps, steps, (n, 4)) / steps
    score = X[:, 0] - X[:, 1] + np.sin(5 * X[:, 0]) / 2 + (X[:, 2] > 0) * X[:, 3]
    noisy, mean = score + random.normal(size=n), np.exp(score / 2)
    y = {
        "squared_error": noisy,
        "log_loss": noisy > 0,
        "multiclass": np.digitize(noisy, [-0.5, 1]),
        "poisson": random.poisson(2 * mean),
        "gamma": random.gamma(3, mean),
        "tweedie": random.gamma(3, mean) * random.poisson(mean),
    }[loss]
    if gaps:
        X[random.random(n) < 0.15, 0] = X[random.random(n) < 0.3, 2] = np.nan

    def single(values):
        return values.astype(np.float32).astype(float)

    weights = single(random.uniform(0.5, 2, n)) if weighted else None
    return Rows(X, single(y), weights, single(random.normal(size=n) / 3) if offset else None)


def our_scores(loss, rows, settings, c=1.0):
    """Our scores and start, matched to a library whose curvature is `c` times ours.

    Its leaf G/(cH + λ) is 1/c of ours with λ/c, and its gains are 1/c of ours.
    """
    settings = BASE | settings | {"boosting": "newton"}
    for name in settings.keys() & {"learning_rate", "l2_regularization", "min_child_weight"}:
        settings[name] /= c
    for name in settings.keys() & {"min_split_gain", "max_delta_step"}:
        settings[name] *= c
    if loss in ("log_loss", "multiclass"):
        model = GradientBoostingClassifier(**settings)
        model.fit(rows.X, rows.y, rows.weights, offset=rows.offset)
        return model.decision_function(rows.X, offset=rows.offset), model.init_
    model = GradientBoostingRegressor(loss=loss, power=POWER, balance=False, **settings)
    model.fit(rows.X, rows.y, rows.weights, offset=rows.offset)
    means = model.predict(rows.X, offset=rows.offset)
    return means if loss == "squared_error" else np.log(means), model.init_


def with_xgboost(loss, rows, method="exact", **settings):
    c = 2 / (3 / 2) if loss == "multiclass" else 1.0  # 2p(1 − p), against our K/(K − 1)·p(1 − p)
    if loss == "poisson":
        c = math.exp(settings.setdefault("max_delta_step", 0.7))
    ours, start = our_scores(loss, rows, settings, c)
    given = (BASE | settings).get
    parameters = {
        "squared_error": {"objective": "reg:squarederror"},
        "log_loss": {"objective": "binary:logistic"},
        "multiclass": {"objective": "multi:softprob", "num_class": 3},
        "poisson": {"objective": "count:poisson"},
        "gamma": {"objective": "reg:gamma"},
        "tweedie": {"objective": "reg:tweedie", "tweedie_variance_power": POWER},
    }[loss] | {
        "tree_method": method,
        "nthread": 1,
        "eta": given("learning_rate"),
        "max_depth": given("max_depth") or 0,
        "lambda": given("l2_regularization", 0),
        "alpha": given("l1_regularization", 0),
        "gamma": given("min_split_gain", 0),
        "min_child_weight": given("min_child_weight", 0),
        "max_delta_step": given("max_delta_step", 0),
    }
    if given("max_leaf_nodes"):
        parameters |= {"max_leaves": given("max_leaf_nodes"), "grow_policy": "lossguide"}
    if given("monotonic_cst"):
        parameters["monotone_constraints"] = tuple(given("monotonic_cst"))
    margin = None if rows.offset is None else rows.offset + start
    data = xgboost.DMatrix(rows.X, rows.y, weight=rows.weights, base_margin=margin, nthread=1)
    booster = xgboost.train(parameters, data, given("n_estimators"))
    return ours, booster.predict(data, output_margin=True)


def with_lightgbm(loss, rows, **settings):
    ours, start = our_scores(loss, rows, settings, math.exp(0.7) if loss == "poisson" else 1.0)
    given = (BASE | settings).get
    objectives = {"squared_error": "regression", "log_loss": "binary"}
    parameters = {
        "objective": objectives.get(loss, loss),
        "num_class": 3 if loss == "multiclass" else 1,
        "tweedie_variance_power": POWER,
        "verbose": -1,
        "num_threads": 1,
        "max_bin": 1000,
        "min_data_in_bin": 1,
        "learning_rate": given("learning_rate"),
        "max_depth": given("max_depth") or -1,
        "num_leaves": given("max_leaf_nodes", 1000),
        "min_data_in_leaf": given("min_samples_leaf", 0),
        "lambda_l2": given("l2_regularization", 0),
        "lambda_l1": given("l1_regularization", 0),
        "min_gain_to_split": given("min_split_gain", 0),
        "min_sum_hessian_in_leaf": given("min_child_weight", 1e-9),
        "max_delta_step": given("max_delta_step", 0),
        "monotone_constraints": given("monotonic_cst", []),
    }
    margin = None if rows.offset is None else rows.offset + start
    data = lightgbm.Dataset(rows.X, rows.y, weight=rows.weights, init_score=margin)
    scores = lightgbm.train(parameters, data, given("n_estimators")).predict(rows.X, raw_score=True)
    return ours, scores if margin is None else scores + margin


def with_histogram(loss, rows, **settings):
    ours, _ = our_scores(loss, rows, settings, 1 / (3 / 2) if loss == "multiclass" else 1.0)
    given = {"max_leaf_nodes": None, "min_samples_leaf": 1} | BASE | settings
    given["max_iter"] = given.pop("n_estimators")
    given.pop("search", None)
    if loss in ("log_loss", "multiclass"):
        model = ensemble.HistGradientBoostingClassifier(**given)
        return ours, model.fit(rows.X, rows.y, rows.weights).decision_function(rows.X)
    model = ensemble.HistGradientBoostingRegressor(loss=loss, **given)
    means = model.fit(rows.X, rows.y, rows.weights).predict(rows.X)
    return ours, means if loss == "squared_error" else np.log(means)


def error(ours, theirs):
    """The largest difference, as a share of the largest score."""
    if theirs.ndim == 2:  # a number added to every class's score changes no probability
        ours, theirs = (F - F.mean(axis=1, keepdims=True) for F in (ours, theirs))
    return np.abs(ours - theirs).max() / np.abs(theirs).max()

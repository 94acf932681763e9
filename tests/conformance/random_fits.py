"""Seeded problems and settings for each library: gaps, categories, weights, ties, every loss."""

import random
from typing import Any, NamedTuple

import lightgbm
import numpy as np
import pandas as pd
import xgboost
from sklearn import ensemble

import reference_sgb

SMOOTH = ["squared_error", "log_loss", "classes", "poisson", "gamma"]
ROBUST = ["absolute_error", "quantile"]
LOSSES = {
    "ours": [*SMOOTH, "tweedie", "exponential", *ROBUST, "huber"],
    "xgboost": [*SMOOTH, "tweedie"],
    "xgboost exact": [*SMOOTH, "tweedie"],
    "lightgbm": [*SMOOTH, "tweedie"],
    "hist": [*SMOOTH, *ROBUST],
    "sklearn": [*SMOOTH[:3], "exponential", *ROBUST, "huber"],
}


class Fit(NamedTuple):
    model: Any
    X: pd.DataFrame
    y: np.ndarray
    arguments: dict


def table(n, rng, categories=True, gaps=True):
    """Four numeric columns and perhaps two of categories, and the signal that they carry."""
    X = pd.DataFrame(
        {
            "a": rng.normal(size=n),
            "b": rng.integers(0, 6, n).astype(float),
            "c": rng.exponential(size=n).round(2),
            "d": (rng.random(n) < 0.15) * rng.integers(-3, 9, n).astype(float),
        }
    )
    signal = (0.6 * X.a + 0.5 * np.sin(X.b) + 0.5 * (X.c > 1)).to_numpy()
    for name, levels in [("few", 3), ("many", 14)] if categories else []:
        codes = rng.integers(0, levels, n)
        X[name], signal = pd.Categorical([f"l{c}" for c in codes]), signal + np.cos(7 * codes) / 2
    for name in X.columns[::2] if gaps else []:
        X.loc[rng.random(n) < 0.15, name] = np.nan
    return X, signal


def targets(loss, signal, rng):
    noisy, counts = signal + rng.normal(size=len(signal)), rng.poisson(np.exp(signal - 1))
    return {
        "log_loss": (noisy > 0.5) * 1,
        "exponential": (noisy > 0.5) * 1,
        "classes": np.digitize(noisy, [0, 1]),
        "poisson": counts,
        "gamma": rng.gamma(2, 100 * np.exp(signal)),
        "tweedie": counts * rng.gamma(2, 50, len(signal)),
    }.get(loss, noisy.round(rng.choice([0, 9])) * rng.choice([1, 1e4]))


def random_fit(library, seed):
    """The losses take turns. Each other setting leaves its default about one time in three."""
    choose, rng, n = random.Random(seed), np.random.default_rng(seed), 200
    loss = LOSSES[library][seed % len(LOSSES[library])]
    categories = library not in ("sklearn", "xgboost exact") and choose.random() < 0.6
    X, signal = table(n, rng, categories, gaps=library != "sklearn" and choose.random() < 0.5)
    y, classifying = targets(loss, signal, rng), loss in ("log_loss", "classes", "exponential")
    weights = choose.choice([None, rng.uniform(0.2, 3, n), rng.integers(0, 4, n) * 1.0])
    offset = rng.normal(size=n) / 3 if loss != "classes" and choose.random() < 0.3 else None
    monotone = [choose.choice([-1, 0, 1]) for _ in range(4)] + [0] * (X.shape[1] - 4)
    name = "log_loss" if loss == "classes" else loss

    def some(**options):
        return {key: choose.choice(v) for key, v in options.items() if choose.random() < 0.3}

    def kind(module, prefix):
        return getattr(module, prefix + ("Classifier" if classifying else "Regressor"))

    settings = some(learning_rate=[1 / 3, 0.5], max_depth=[2, 4])
    sizes = some(max_leaf_nodes=[4, 9], min_samples_leaf=[1, 5], max_features=[0.5])
    constraint = some(monotonic_cst=[None if loss == "classes" else monotone])
    penalties = some(
        reg_lambda=[0, 10], reg_alpha=[0.3, 2], min_child_weight=[0.3, 5], max_delta_step=[0.2, 1.5]
    )
    if library.startswith("xgboost"):
        settings |= penalties | some(gamma=[0.2, 2], monotone_constraints=[tuple(monotone)])
        settings |= some(colsample_bytree=[0.5, 0.8], colsample_bylevel=[0.7])
        if library == "xgboost":
            settings |= some(max_bin=[8, 50], max_leaves=[5, 12], grow_policy=["lossguide"])
            settings |= some(max_cat_threshold=[3], colsample_bynode=[0.6])
        settings["tree_method"] = "hist" if library == "xgboost" else "exact"
        if loss == "log_loss":
            settings |= some(scale_pos_weight=[3.0], base_score=[0.3])
        elif loss in ("poisson", "gamma", "tweedie"):
            settings["objective"] = ("count:" if loss == "poisson" else "reg:") + loss
        model = kind(xgboost, "XGB")(n_estimators=4, enable_categorical=categories, **settings)
        model.fit(X, y, sample_weight=weights, base_margin=offset)
    elif library == "lightgbm":
        settings |= penalties | some(min_split_gain=[0.2], monotone_constraints=[monotone])
        settings |= some(num_leaves=[4, 9], min_child_samples=[1, 5], max_bin=[8, 50])
        settings |= some(colsample_bytree=[0.5], feature_fraction_bynode=[0.6], cat_smooth=[1])
        settings |= some(min_data_in_bin=[1, 10]) | {"min_data_per_group": 20, "verbose": -1}
        settings |= {"subsample": 0.6} | some(subsample_freq=[1, 3])
        settings |= some(class_weight=["balanced"]) if classifying else {"objective": loss}
        if loss == "squared_error":
            del settings["objective"]
        model = kind(lightgbm, "LGBM")(n_estimators=4, n_jobs=1, **settings)
        model.fit(X, y, sample_weight=weights, init_score=offset)
    elif library == "hist":
        settings |= sizes | constraint | some(l2_regularization=[1, 10], max_bins=[20, 50])
        settings |= some(early_stopping=[True]) | {"loss": name, "random_state": seed}
        settings |= some(class_weight=["balanced"]) if classifying else {"quantile": 0.8}
        model, offset = kind(ensemble, "HistGradientBoosting")(max_iter=4, **settings), None
        model.fit(X, y, sample_weight=weights)
    else:
        settings |= sizes | some(subsample=[0.5, 0.8], n_iter_no_change=[2])
        settings |= {"loss": name, "n_estimators": 4, "random_state": seed}
        if library == "sklearn":
            model = kind(ensemble, "GradientBoosting")(**settings | some(init=["zero"]))
            model, offset = model.fit(X, y, weights), None
        else:
            settings |= constraint | some(colsample_bytree=[0.5, 0.8], max_bins=[8, 50], init=[0])
            if loss not in (*ROBUST, "huber") and choose.random() < 0.6:
                settings |= {"boosting": "newton"} | some(l2_regularization=[1, 10])
                settings |= some(l1_regularization=[0.3, 2], min_split_gain=[0.2, 2])
                settings |= some(min_child_weight=[0.3, 5], max_delta_step=[0.2, 1.5])
            if loss in ("gamma", "tweedie"):
                settings["init"] = None  # Newton's steps from a mean of 1 would overshoot
            model = kind(reference_sgb, "GradientBoosting")(**settings)
            model.fit(X, y, weights, offset=offset)
    return Fit(model, X, y, {"sample_weight": weights, "offset": offset})

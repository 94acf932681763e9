"""Shapley values of XGBoost's and LightGBM's models, against those libraries' own."""

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from pytest import approx

from reference_sgb import load_model, shapley_values, studies
from tests.helpers import mixed_data


def peer_data(classes):
    """Gaps, a category and uneven weights, so that rows and curvature are different covers."""
    X, y = mixed_data(300)
    frame = pd.DataFrame(X).astype({"area": "category"})
    return frame, [int(v) % classes for v in y] if classes else y, np.linspace(0.5, 2, 300)


def all_contributions(model, X, classes):
    """Rows × classes × (features, then the base)."""
    parts = [shapley_values(model, X, label=k) for k in (range(3) if classes == 3 else [None])]
    return np.stack([np.c_[part.values, [part.base] * len(X)] for part in parts], axis=1)


@pytest.mark.parametrize(
    ("objective", "classes"),
    [("reg:squarederror", 0), ("count:poisson", 0), ("binary:logistic", 2), ("multi:softprob", 3)],
)
def test_xgboosts_pred_contribs(objective, classes, tmp_path):
    X, y, weights = peer_data(classes)
    data = xgboost.DMatrix(X, y, weight=weights, enable_categorical=True)
    settings = {"objective": objective, "max_depth": 5, "nthread": 1}
    booster = xgboost.train(settings | ({"num_class": 3} if classes == 3 else {}), data, 10)
    booster.save_model(tmp_path / "model.json")
    ours = all_contributions(load_model(tmp_path / "model.json"), X, classes)
    assert ours == approx(booster.predict(data, pred_contribs=True).reshape(ours.shape), abs=1e-5)


@pytest.mark.parametrize(
    ("objective", "classes"), [("regression", 0), ("gamma", 0), ("binary", 2), ("multiclass", 3)]
)
def test_lightgbms_pred_contrib(objective, classes, tmp_path):
    X, y, weights = peer_data(classes)
    settings = {"objective": objective, "num_class": 3 if classes == 3 else 1, "verbose": -1}
    settings |= {"min_data_in_leaf": 5, "min_data_per_group": 5, "num_threads": 1}
    booster = lightgbm.train(settings, lightgbm.Dataset(X, y, weight=weights), 10)
    booster.save_model(tmp_path / "model.txt")
    ours = all_contributions(load_model(tmp_path / "model.txt"), X, classes)
    assert ours == approx(booster.predict(X, pred_contrib=True).reshape(ours.shape), abs=1e-9)


def test_a_feature_is_found_under_the_name_that_lightgbm_respelt(tmp_path):
    X = pd.DataFrame({"car age": [0, 0, 1, 1] * 20, "urban": [0, 1, 0, 1] * 20})
    settings = {"learning_rate": 1, "verbose": -1, "num_threads": 1}
    lightgbm.train(settings, lightgbm.Dataset(X, np.array([0, 0, 0, 8] * 20)), 1).save_model(
        tmp_path / "model.txt"
    )
    model = load_model(tmp_path / "model.txt")
    for name in "car age", "car_age":
        grid = studies.feature_grid(model, X, name)
        assert studies.partial_dependence(model, X, name, grid) == approx([0, 4])
        assert studies.interaction_strength(model, X, "urban", name) ** 2 == approx(1 / 3)

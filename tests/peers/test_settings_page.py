"""The names, defaults and recipes of docs/guide/other-libraries.md, tried on the libraries."""

import ast
import re

import lightgbm
import numpy as np
import pytest
import xgboost
from sklearn import ensemble

import reference_sgb
from tests.helpers import ROOT
from tests.peers.pairs import rows_for

PAGE = (ROOT / "docs" / "guide" / "other-libraries.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"(?ms)^## (.*?)\n(.*?)(?=^## |\Z)", PAGE))
RECIPES = [
    (title, code)
    for title, text in SECTIONS.items()
    for code in re.findall(r"(?s)```python.*?\n(.*?)```", text)
]
X, y, *_ = rows_for("squared_error", n=800)
# For each of our settings, a value that is no library's default.
PROBES = {
    "n_estimators": 7,
    "learning_rate": 0.5,
    "max_depth": 2,
    "max_leaf_nodes": 3,
    "min_samples_leaf": 60,
    "subsample": 0.5,
    "colsample_bytree": 0.5,
    "max_features": 0.5,
    "l2_regularization": 9,
    "l1_regularization": 3,
    "min_split_gain": 8,
    "min_child_weight": 60,
    "max_delta_step": 0.2,
    "max_bins": 8,
    "monotonic_cst": (-1, 0, 0, 0),
    "random_state": 5,
    "init": 3,
}


def table(title):
    """The section's rows, as lists of cells without their backticks."""
    lines = re.findall(r"(?m)^\| (`.*)\|$", SECTIONS[title])
    assert len(lines) > 2
    return [[cell.strip().replace("`", "") for cell in line.split("|")] for line in lines]


def xgboost_fit(settings):
    return xgboost.XGBRegressor(n_jobs=1, **settings).fit(X, y).predict(X)


def lightgbm_fit(settings):
    settings = {"verbose": -1, "num_threads": 1, "subsample_freq": 1} | settings
    return lightgbm.train(settings, lightgbm.Dataset(X, y)).predict(X)


@pytest.mark.parametrize(("title", "code"), RECIPES, ids=[title for title, _ in RECIPES])
def test_each_recipe_matches_its_library(title, code):
    names = {}
    exec(code, names)
    assert type(names["ours"]).__module__.startswith("reference_sgb")
    assert not type(names["theirs"]).__module__.startswith("reference_sgb")
    tolerance = 1e-5 if title == "XGBoost" else 1e-7
    np.testing.assert_allclose(names["found"], names["expected"], rtol=tolerance)


def test_each_python_library_has_a_recipe():
    assert {title for title, _ in RECIPES} == SECTIONS.keys() - {"R's gbm", "Losses"}


@pytest.mark.parametrize(
    ("fit", "row"),
    [
        pytest.param(fit, row, id=f"{title} {row[1]}")
        for title, fit in (("XGBoost", xgboost_fit), ("LightGBM", lightgbm_fit))
        for row in table(title)
    ],
)
def test_names_aliases_and_defaults(fit, row):
    ours, name, aliases, default, _ = row
    assert ours in reference_sgb.GradientBoostingRegressor().get_params()
    others = {"n_estimators": 3} if ours != "n_estimators" else {}
    others |= {"subsample": 0.5} if ours == "random_state" else {}
    unset, changed = fit(others), fit(others | {name: PROBES[ours]})
    assert not np.array_equal(changed, unset)
    for alias in re.findall(r"\w+", aliases):
        assert np.array_equal(fit(others | {alias: PROBES[ours]}), changed), alias
    if default:
        assert np.array_equal(fit(others | {name: ast.literal_eval(default)}), unset)


def test_histogram_boostings_defaults():
    theirs = ensemble.HistGradientBoostingRegressor().get_params()
    for ours, name, default, _ in table("HistGradientBoosting"):
        assert ours in reference_sgb.GradientBoostingRegressor().get_params()
        assert theirs[name] == ast.literal_eval(default)


@pytest.mark.parametrize("kind", ["GradientBoostingRegressor", "GradientBoostingClassifier"])
def test_scikit_learns_other_defaults_are_ours(kind):
    ours, theirs = (getattr(library, kind)().get_params() for library in (reference_sgb, ensemble))
    differing = {name for name in ours.keys() & theirs.keys() if ours[name] != theirs[name]}
    assert differing | {"init"} == {row[0] for row in table("scikit-learn's GradientBoosting")}


def test_gbms_defaults_are_those_of_the_replay():
    replay = reference_sgb.gbm_replay.GradientBoostingRegressor().get_params()
    for ours, _, default, _ in table("R's gbm")[:5]:
        assert replay[ours] == sum(map(float, default.split("+")))

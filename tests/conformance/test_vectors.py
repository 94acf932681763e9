"""The test vectors: stable from one Python to the next, and reproduced by scikit-learn."""

import json
from pathlib import Path

import lightgbm
import numpy as np
import pytest
import xgboost
from sklearn import ensemble

from reference_sgb import audit
from reference_sgb.conformance.vector_cases import CASES
from reference_sgb.conformance.vectors import vector
from tests.helpers import ROOT

from .vector_digest import digest

RECORDED = json.loads((ROOT / "tests" / "fixtures" / "vector_digest.json").read_text())
FOR_SKLEARN = [
    *("squared_error", "stumps", "weights", "min_leaf", "best_first", "early_stopping"),
    *("absolute_error", "quantile", "huber", "log_loss", "three_classes", "exponential"),
]
NEWTON = [name for name, case in CASES.items() if "boosting" in case.settings]
NOT_XGBOOSTS_CURVATURE = ["newton_poisson", "newton_three_classes"]
XGBOOST_NAMES = {
    "l2_regularization": "reg_lambda",
    "l1_regularization": "reg_alpha",
    "min_split_gain": "gamma",
    "power": "tweedie_variance_power",
    "monotonic_cst": "monotone_constraints",
}


@pytest.mark.parametrize("name", CASES)
def test_vectors_do_not_change(name):
    ours = digest(name)
    assert ours["sha256"] == RECORDED[name]["sha256"]
    np.testing.assert_allclose(ours["scores_new"], RECORDED[name]["scores_new"], rtol=0, atol=1e-12)


@pytest.mark.parametrize("name", FOR_SKLEARN)
def test_scikit_learn_reproduces_the_vector(name):
    run = vector(name)
    settings = run["settings"] | {"n_estimators": len(run["stages"]), "n_iter_no_change": None}
    y, shift = np.array(run["y"]), settings.pop("init", 0)
    if shift:
        y, settings["init"] = y - shift, "zero"
    classifying = settings["loss"] in ("log_loss", "exponential")
    kind = (
        ensemble.GradientBoostingClassifier if classifying else ensemble.GradientBoostingRegressor
    )
    model = kind(**settings).fit(run["X"], y, run.get("sample_weight"))
    staged = model.staged_decision_function if classifying else model.staged_predict
    for scores, stage in zip(staged(run["X"]), run["stages"], strict=True):
        np.testing.assert_allclose(scores.squeeze().T + shift, stage["scores"], atol=1e-10)
    new = list(staged(run["X_new"]))[run["stages_kept"] - 1]
    np.testing.assert_allclose(new.squeeze().T + shift, run["scores_new"], atol=1e-10)


@pytest.mark.parametrize("name", [name for name in NEWTON if name not in NOT_XGBOOSTS_CURVATURE])
def test_xgboost_reproduces_the_newton_vector(name):
    run = vector(name)
    settings = {XGBOOST_NAMES.get(key, key): value for key, value in run["settings"].items()}
    loss, rounds, _ = (settings.pop(key) for key in ("loss", "n_estimators", "boosting"))
    rows = settings.pop("min_samples_leaf")  # above 1 only under squared error, where H counts rows
    objective = "binary:logistic" if loss == "log_loss" else "reg:" + loss.replace("_", "")
    plain = {"reg_lambda": 0, "min_child_weight": rows * (rows > 1), "tree_method": "exact"}
    if "monotone_constraints" in settings:
        settings["monotone_constraints"] = tuple(settings["monotone_constraints"])
    data = xgboost.DMatrix(run["X"], run["y"], weight=run.get("sample_weight"))
    booster = xgboost.train(plain | settings | {"objective": objective}, data, rounds)
    on_training = booster.predict(data, output_margin=True)
    np.testing.assert_allclose(on_training, run["stages"][-1]["scores"], atol=1e-5)
    beside_thresholds = booster.predict(xgboost.DMatrix(run["X_new"][10:]), output_margin=True)
    np.testing.assert_allclose(beside_thresholds, run["scores_new"][10:], atol=1e-5)


def test_lightgbm_reproduces_newtons_three_classes():
    run = vector("newton_three_classes")
    settings = {"min_child_samples": 0, "min_data_in_bin": 1, "reg_lambda": 1, "verbose": -1}
    model = lightgbm.LGBMClassifier(n_estimators=5, learning_rate=0.25, max_depth=2, **settings)
    model.fit(np.array(run["X"]), run["y"], run["sample_weight"])
    scores = model.booster_.predict(run["X"], raw_score=True)
    centred = (
        scores
        - np.log(np.bincount(run["y"], run["sample_weight"]) / sum(run["sample_weight"])).mean()
    )
    np.testing.assert_allclose(centred.T, run["stages"][-1]["scores"], atol=1e-6)


@pytest.mark.parametrize("name", ["max_bins", "newton_poisson"])
def test_hist_gradient_boosting_reproduces_the_vector(name):
    run = vector(name)
    settings = {k: v for k, v in run["settings"].items() if k not in ("n_estimators", "boosting")}
    model = ensemble.HistGradientBoostingRegressor(max_iter=5, **settings)
    model.fit(run["X"], run["y"], run.get("sample_weight"))
    scores = model._raw_predict(run["X"]).ravel()
    np.testing.assert_allclose(scores, run["stages"][-1]["scores"], atol=1e-6)


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        (name, setting)
        for name, case in CASES.items()
        for setting in sorted(
            case.settings.keys() - {"loss", "n_estimators", "n_iter_no_change", "power"}
        )
        if setting not in ("learning_rate", "max_depth", "subsample")
        and (setting != "boosting" or name.endswith(("newton", "poisson", "gamma", "tweedie")))
    ],
)
def test_each_setting_makes_a_difference_to_its_vector(name, setting):
    run = vector(name)
    del run["settings"][setting]
    assert not audit(run)


def test_the_early_stopping_vector_stops():
    run = vector("early_stopping")
    assert len(run["stages"]) == run["stages_kept"] + 3 == np.argmin(run["validation"]["mse"]) + 4


def test_the_command_writes_tie_free_runs_and_overwrites_only_its_own(cli, monkeypatch):
    paths = cli("vectors", "out")[1].split()
    verdicts = [audit(json.loads(Path(path).read_text())) for path in paths]
    assert [(verdict.ok, verdict.ties) for verdict in verdicts] == [(True, 0)] * len(CASES)
    monkeypatch.setattr("reference_sgb.conformance.vectors.CASES", {"weights": CASES["weights"]})
    assert cli("vectors", "out")[0] == 0
    Path("out/weights.json").write_text("mine")
    assert (cli("vectors", "out")[0], Path("out/weights.json").read_text()) == (2, "mine")

"""Agreement with R's gbm."""

import json
import math

import pandas as pd
import pytest
from pytest import approx

from reference_sgb.estimators.kinds import estimator_for
from tests.helpers import ROOT

FOLDER = ROOT / "tests" / "oracles"
CASES = json.loads((FOLDER / "gbm.json").read_text())
LOSS_NAMES = {"gaussian": "squared_error", "bernoulli": "log_loss"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_agrees_with_gbm(case):
    data = pd.read_csv(FOLDER / case["data"])
    X, loss = data[case["features"]], LOSS_NAMES.get(case["distribution"], case["distribution"])
    settings = {
        "loss": loss,
        "n_estimators": 50,
        "max_depth": None,
        "learning_rate": case["shrinkage"],
    }
    settings |= {"max_leaf_nodes": case["splits"] + 1, "min_samples_leaf": case["min_leaf"]}
    settings |= {"level_charge": False} | ({} if loss == "log_loss" else {"balance": False})
    model = estimator_for(settings | ({"power": case["power"]} if case["power"] else {}))
    model.fit(
        X, data[case["target"]], data.get(case["weight"]), exposure=data.get(case["exposure"])
    )

    if loss == "log_loss":
        links = list(model.staged_decision_function(X))
    else:
        links = list(model.staged_predict(X, 1 if case["exposure"] else None))
        links = (
            links if loss == "squared_error" else [list(map(math.log, means)) for means in links]
        )
    assert model.init_ == approx(case["init"], abs=1e-10, rel=0)
    for stage, expected in case["link"].items():
        assert list(links[int(stage) - 1]) == approx(expected, abs=1e-10, rel=0)
    influence = dict(zip(case["features"], 100 * model.feature_importances_))
    assert influence == approx(case["influence_percent"], abs=1e-10, rel=0)

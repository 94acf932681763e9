"""Tests for a booster of your own. Here scikit-learn's stands in for it."""

import pytest
from sklearn.ensemble import GradientBoostingRegressor as MyBooster

from reference_sgb import audit, load_diabetes
from reference_sgb.conformance.vectors import vector


@pytest.mark.parametrize("name", ["squared_error", "stumps", "weights", "min_leaf", "best_first"])
def test_reproduces_the_vector(name):
    case = vector(name)  # or read the downloaded file with json.load
    model = MyBooster(**case["settings"]).fit(case["X"], case["y"], case.get("sample_weight"))
    for scores, stage in zip(model.staged_predict(case["X"]), case["stages"], strict=True):
        assert scores == pytest.approx(stage["scores"], abs=1e-10)


def test_follows_the_definition_on_data_with_ties():
    X, y = load_diabetes()
    verdict = audit(MyBooster(n_estimators=30, subsample=0.5, random_state=1).fit(X, y), X, y)
    assert verdict.ok, verdict.departure

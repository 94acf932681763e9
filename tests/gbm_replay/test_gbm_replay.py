"""The replay, against values that R's gbm gave. tests/oracles/gbm_replay.R made them."""

import json
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from reference_sgb import InputError, gbm_replay, load_model
from tests.helpers import ROOT

FOLDER = ROOT / "tests" / "oracles"
GOLDEN = json.loads((FOLDER / "gbm_replay.json").read_text())
DATA = pd.read_csv(FOLDER / "gbm_replay.csv")
TRAINING = DATA[:150]
X, y = TRAINING[["age", "size", "region"]], TRAINING.gaussian
Regressor, Classifier = gbm_replay.GradientBoostingRegressor, gbm_replay.GradientBoostingClassifier
NAMES = {"n.minobsinnode": "min_samples_leaf", "shrinkage": "learning_rate"}
NAMES |= {"bag.fraction": "subsample", "interaction.depth": "max_leaf_nodes"}


@pytest.mark.parametrize("case", GOLDEN["cases"], ids=lambda case: case["name"])
def test_gives_what_gbm_gave_on_training_rows_and_new_ones(case, tmp_path):
    distribution, columns = case["distribution"], case["columns"]
    settings = {NAMES[k]: v + (k == "interaction.depth") for k, v in dict(case["settings"]).items()}
    settings |= {"n_estimators": 40, "random_state": case["seed"]}
    known, neutral = {}, {}
    if case["offset"] and distribution == "poisson":
        known, neutral = {"exposure": TRAINING.exposure}, {"exposure": 1}
    elif case["offset"]:
        known, neutral = {"offset": np.log(TRAINING.exposure)}, {"offset": 0}
    if distribution == "poisson":
        settings["loss"] = "poisson"
    model = (Classifier if distribution == "bernoulli" else Regressor)(**settings)
    weights = TRAINING.weight if case["weighted"] else None
    model.fit(TRAINING[columns], TRAINING[distribution], weights, **known)
    model.save(tmp_path / "model.json")

    for each in model, load_model(tmp_path / "model.json"):
        predict = each.decision_function if distribution == "bernoulli" else each.predict
        found = predict(DATA[columns], **neutral)
        link = np.log(found) if distribution == "poisson" else found
        assert_allclose(link, case["link"], rtol=1e-13, atol=1e-13)
    assert model.init_ == pytest.approx(case["start"], rel=1e-13)
    assert_allclose(100 * model.feature_importances_, case["influence"], rtol=1e-12)


def test_a_tie_between_two_leaves_falls_as_in_gbm():
    bits = DATA[["bit0", "bit1", "bit2", "bit3"]]
    model = Regressor(n_estimators=20, max_leaf_nodes=5, min_samples_leaf=2, subsample=1)
    model.fit(bits[:96], DATA.number[:96])
    assert_allclose(model.predict(bits[:16]), GOLDEN["balanced"], rtol=1e-13)


def test_samples_rows_as_r_does():
    def in_r(*arguments):
        return [row + 1 for row in gbm_replay.train_test_rows(*arguments)[0]]

    assert in_r(10, 10, 7) == GOLDEN["samples"]["small"]
    assert in_r(100_000, 5, 7) == GOLDEN["samples"]["large"]
    assert in_r(506, 253, 1) == [
        *map(int, (FOLDER / "boston_training_rows.txt").read_text().split())
    ]


def test_the_bags_can_be_drawn_beforehand():
    bags = list(islice(gbm_replay.draw_bags(150, 0.5, seed=3), 5))
    given = Regressor(n_estimators=5).fit(X, y, bags=bags)
    assert given.trees_ == Regressor(n_estimators=5, random_state=3).fit(X, y).trees_
    assert len(next(gbm_replay.draw_bags(100, 0.29, seed=1))) == 28


def test_the_last_rows_validate():
    settings = {"n_estimators": 60, "n_iter_no_change": 60, "learning_rate": 0.5}
    model = Regressor(validation_fraction=0.2, **settings).fit(X, y)
    by_hand = Regressor(**settings).fit(X[:120], y[:120], X_val=X[120:], y_val=y[120:])
    assert model.n_estimators_ < 60
    assert model.trees_ == by_hand.trees_


def test_prints_three_branches_with_a_strict_test():
    model = Regressor(n_estimators=1, subsample=1, min_samples_leaf=1)
    assert model.fit([[1], [2], [4], [5]], [0, 0, 6, 10]).rules().splitlines() == [
        "all rows",
        "    x0 is present",
        "        x0 < 3: -4 (2 rows)",
        "        x0 ≥ 3 or missing: +4 (2 rows)",
        "    x0 is missing: +0 (0 rows)",
    ]
    assert model.predict([[3]]) == [4.4]
    lines = model.fit([["a"], ["a"], ["b"], ["b"]], [0, 0, 6, 10]).rules().splitlines()
    assert lines[1:3] == ["    x0 is present", "        x0 in {a}: -4 (2 rows)"]


@pytest.mark.parametrize(
    ("model", "arguments", "message"),
    [
        (Regressor(max_depth=3), {}, "max_depth: 3 is not covered.*interaction.depth"),
        (Regressor(max_leaf_nodes=None), {}, "max_leaf_nodes: is needed"),
        (Regressor(loss="huber"), {}, "loss: 'huber' is not covered"),
        (Regressor(loss="gaussian"), {}, "loss: found 'gaussian'; expected 'squared_error'"),
        (Regressor(boosting="newton"), {}, "boosting: 'newton' is not covered"),
        (Regressor(monotonic_cst=np.array([1, 0, 0])), {}, "monotonic_cst: .* is not covered"),
        (Regressor(init=0), {}, "init: 0 is not covered"),
        (Regressor(random_state=2**32), {}, "random_state: found 4294967296"),
        (Regressor(min_samples_leaf=37), {}, "min_samples_leaf: is too large for bags"),
        (Regressor(), {"sample_weight": [1, 1, 0] * 50}, "row 2: has a weight or an exposure of 0"),
        (Classifier(), {"y": TRAINING.band}, "y: has 4 classes"),
        (Classifier(), {"y": TRAINING.bernoulli, "offset": 1}, "offset: with log loss"),
    ],
)
def test_refuses_what_it_does_not_replay(model, arguments, message):
    with pytest.raises(InputError, match=message):
        model.fit(**{"X": X, "y": y} | arguments)

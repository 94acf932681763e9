"""`reference-sgb predict`: its rows, its notes, its explanations and other libraries' models."""

import json
from math import exp, log
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor
from tests.cli.running import predicted, refusal, write

PREDICT = "predict", "m.json", "new.csv"


def saved(X, y, kind=GradientBoostingRegressor, known_parts=(), **settings):
    model = kind(**{"n_estimators": 3} | settings).fit(X, y, **dict(known_parts))
    model.save("m.json")
    return model


def test_columns_are_read_as_the_models_types(cli):
    X = {"code": [1, 2, 7], "zip": ["01", "x", "x"], "flag": [True, False, False]}
    model = saved(X, [1, 2, 9], categorical_features=["code"])
    Path("new.csv").write_text("zip,flag,code\n1,TRUE,1.0\nx,False,007\n")
    expected = model.predict({"code": [1, 7], "zip": ["01", "x"], "flag": [True, False]})
    assert predicted(cli) == expected


def test_every_row_is_predicted_or_its_skipping_is_told(cli):
    model = saved({"age": [25, None, 65]}, [1, 5, 9])
    Path("new.csv").write_text('age\n25\n""\n65\n')
    assert predicted(cli) == model.predict({"age": [25, None, 65]})
    Path("new.csv").write_text("region,age\nnorth,30\n,\nsouth,60\n")
    _, out, err = cli(*PREDICT)
    assert (out.count("\n"), err) == (3, "note: Skipped 1 row with no values: line 3.\n")


def test_a_total_is_pointed_out(cli):
    saved({"age": [25, 65]}, [1, 9])
    write("new.csv", ["who", "age"], ["a", 31], ["b", 45], ["c", 62], ["", 138])
    assert "Line 5 looks like a row of totals" in cli(*PREDICT)[2]


def test_a_model_that_knows_no_unit_takes_none_on_trust(cli):
    saved({"x": [25, 65]}, [1, 9])
    write("new.csv", "x", ["5k"])
    assert "line 2, column 'x': found '5k'" in refusal(cli, *PREDICT)
    write("new.csv", "x", ["5%"])
    assert "per cents are divided by 100" in cli(*PREDICT)[2]


def test_columns_without_names_are_taken_in_order(cli):
    model = saved([[1, 5], [2, 3], [3, 4]], [1, 2, 9])
    write("new.csv", ["id", "a", "b"], ["p", 1, 5], ["q", 3, 4])
    assert "has 3 columns" in refusal(cli, *PREDICT)
    assert predicted(cli, "--copy", "id") == model.predict([[1, 5], [3, 4]])
    assert "in order: a as x0, b as x1" in cli(*PREDICT, "--copy", "id")[2]
    write("new.csv", [1, 5], [3, 4])
    assert predicted(cli, "--no-header") == model.predict([[1, 5], [3, 4]])


def test_offsets(cli):
    saved({"x": [0, 1]}, [10, 24], known_parts={"offset": [10, 20]}, learning_rate=1)
    write("new.csv", ["x", "glm"], [0, 100], [1, 200])
    assert "name the offset with --offset, or pass --no-offset" in refusal(cli, *PREDICT)
    assert predicted(cli, "--offset", "glm") == [100, 204]
    assert predicted(cli, "--no-offset") == [0, 4]
    assert "--rates: the model was fitted without exposure" in refusal(cli, *PREDICT, "--rates")
    write("new.csv", ["x", "offset"], [0, 100], [1, ""])
    assert "line 3, column 'offset': the offset is missing" in refusal(cli, *PREDICT)


def test_control_characters_do_not_reach_the_terminal(cli):
    labels = ["a\x1b]0;owned\x07", "b\x9b2J\u202e"]
    saved({"x": [0, 1]}, labels, GradientBoostingClassifier)
    write("new.csv", ["x", "\x1b[2Jid"], [0, "\x08"], [1, "Zürich"])
    _, out, _ = cli(*PREDICT, "--copy", "\x1b[2Jid")
    assert out.replace("\n", "").isprintable()
    assert "Zürich,b\\x9b2J\\u202e" in out
    assert predicted(cli) == labels


def test_an_overflow_is_an_error(cli):
    saved({"x": [0, 1]}, [0, 100])
    document = json.loads(Path("m.json").read_text())
    Path("m.json").write_text(json.dumps(document | {"rate": 1e308}))
    write("new.csv", "x", [1])
    assert "new.csv, line 2: its prediction is too large" in refusal(cli, *PREDICT)


def test_explaining_a_case_worked_by_hand(cli):
    saved({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}, [0, 0, 0, 8], n_estimators=1, learning_rate=1)
    write("new.csv", "ab", [1, 1], [1, 0])
    assert cli(*PREDICT, "--explain")[1].splitlines() == [
        "prediction,base score,contribution of a,contribution of b,total score",
        "8.0,2.0,3.0,3.0,8.0",
        "0.0,2.0,1.0,-3.0,0.0",
    ]


def test_explaining_with_exposure(cli):
    saved({"x": [0, 1]}, [1, 6], known_parts={"exposure": [1, 2]}, loss="poisson")
    write("new.csv", ["x", "exposure"], [1, 0.5], [1, 0])
    half, none = predicted(cli, "--explain", column=None)
    assert half["given log exposure"] == log(0.5)
    parts = half["base score"] + half["given log exposure"] + half["contribution of x"]
    assert exp(parts) == approx(half["prediction"])
    assert (none["prediction"], none["total score"]) == (0, None)


@pytest.mark.parametrize("labels", ["aabb", "abcc"])
def test_explaining_classes(cli, labels):
    saved({"x": [0, 1, 2, 3]}, list(labels), GradientBoostingClassifier)
    write("new.csv", "x", [1])
    [row] = predicted(cli, "--explain", column=None)
    odds = {
        c: exp(row.get(f"base score for {c}", 0) + row.get(f"contribution of x for {c}", 0))
        for c in labels
    }
    assert row["probability of b"] == approx(odds["b"] / sum(odds.values()))


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "car age": random.normal(size=200).round(3),
            "area": pd.Categorical(random.choice(["city", "hills", "coast"], 200)),
            "new": random.random(200) < 0.5,
        }
    )
    table.loc[::9, "car age"] = np.nan
    y = random.poisson(
        np.exp(table["car age"].fillna(1) / 2 + (table["area"] == "city") + table["new"])
    )
    return table, y


def test_an_xgboost_model_with_exposure(cli, frame):
    import xgboost

    (X, y), exposure = frame, np.linspace(0.5, 2, 200)
    data = xgboost.DMatrix(X, y, base_margin=np.log(exposure), enable_categorical=True)
    booster = xgboost.train({"objective": "count:poisson", "nthread": 1}, data, 5)
    booster.save_model("m.json")
    X.assign(years=exposure).to_csv("new.csv", index=False)
    assert predicted(cli, "--exposure", "years") == approx(booster.predict(data), rel=1e-5)
    early = booster.predict(data, iteration_range=(0, 2))
    assert predicted(cli, "--exposure", "years", "--rounds", 2) == approx(early, rel=1e-5)
    found = predicted(cli, "--exposure", "years", "--explain", column="contribution of area")
    assert found == approx(booster.predict(data, pred_contribs=True)[:, 1], abs=1e-5)
    assert "--rounds: found 9" in refusal(cli, *PREDICT, "--rounds", 9)


def test_a_lightgbm_classifier(cli, frame):
    import lightgbm

    X, y = frame
    settings = {"objective": "binary", "verbose": -1, "num_threads": 1, "min_data_per_group": 5}
    booster = lightgbm.train(settings, lightgbm.Dataset(X, y > 1), 5)
    booster.save_model("m.txt")
    X.to_csv("new.csv")
    found = predicted(cli, "--classes", "no", "yes", model="m.txt", column="probability of yes")
    assert found == approx(booster.predict(X), rel=1e-12)


def test_a_model_that_has_only_codes(cli, frame):
    import xgboost

    X, y = frame
    codes = X["area"].cat.codes.to_numpy().reshape(-1, 1)
    described = {"feature_names": ["area"], "feature_types": ["c"], "enable_categorical": True}
    booster = xgboost.train({"nthread": 1}, xgboost.DMatrix(codes, y, **described), 3)
    booster.save_model("m.json")
    expected = booster.predict(xgboost.DMatrix(np.array([[0], [2], [7]]), **described))
    write("new.csv", ["area"], [0], ["2.0"], [7])
    assert predicted(cli) == approx(expected, rel=1e-6)
    write("new.csv", ["area"], ["city"], ["hills"])
    assert "line 2, column 'area': found 'city'" in refusal(cli, *PREDICT)
    found = predicted(cli, "--levels", "area", "city", "coast", "hills")
    assert found == approx(expected[:2], rel=1e-6)


def test_our_models_refuse_the_options_for_others(cli):
    saved({"x": [0, 1]}, [0, 1])
    assert "--rounds: is only for XGBoost's" in refusal(cli, *PREDICT, "--rounds", 1)

"""The audit on XGBoost, LightGBM and scikit-learn: honest models pass, and altered ones do not."""

import json
import re
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from sklearn import ensemble

from reference_sgb import InputError, audit, load_model

from .random_fits import LOSSES, random_fit, table, targets

RNG = np.random.default_rng(0)
X, SIGNAL = table(400, RNG)
Y, LABELS = SIGNAL + RNG.normal(size=400), targets("log_loss", SIGNAL, RNG)
NUMBERS = X[["a", "b", "c", "d"]].fillna(0).round(1)
QUIET = {"verbose": -1, "n_jobs": 1}


@pytest.mark.parametrize("library", LOSSES)
@pytest.mark.parametrize("seed", range(30))
def test_an_honest_model_passes_under_any_settings(library, seed):
    model, X, y, arguments = random_fit(library, seed)
    verdict = audit(model, X, y, **arguments)
    assert verdict.departure is None
    assert verdict.leaves > 0


@pytest.mark.parametrize("library", LOSSES)
@pytest.mark.parametrize("seed", range(6))
def test_a_model_fails_on_targets_that_it_was_not_fitted_to(library, seed):
    model, X, y, arguments = random_fit(library, seed)
    assert not audit(model, X, y[::-1], **arguments)


@pytest.mark.parametrize(
    "model",
    [
        xgboost.XGBClassifier(),
        lightgbm.LGBMClassifier(**QUIET),
        ensemble.HistGradientBoostingClassifier(),
    ],
    ids=["xgboost", "lightgbm", "hist"],
)
def test_100_default_rounds_pass_although_the_gradients_dwindle(model):
    rows, labels = NUMBERS[:150], LABELS[:150]
    assert audit(model.fit(rows, labels), rows, labels).departure is None


def altered_xgboost(change, method):
    """Stage 5's root is on a column with many values."""
    model = xgboost.XGBRegressor(n_estimators=5, max_depth=2, tree_method=method)
    document = json.loads(model.fit(NUMBERS[["a"]], Y).get_booster().save_raw("json"))
    change(document["learner"]["gradient_booster"]["model"]["trees"][4]["split_conditions"], 0, -1)
    return audit(document, NUMBERS[["a"]], Y, settings={"max_depth": 2, "tree_method": method})


def altered_lightgbm(change, path):
    model = lightgbm.LGBMRegressor(n_estimators=5, min_data_in_bin=1, **QUIET)
    before, last = model.fit(NUMBERS[["a"]], Y).booster_.model_to_string().split("Tree=4")
    for key, places in ("threshold", (0, None)), ("leaf_value", (None, -1)):
        line = re.search(f"^{key}=(.*)", last, re.M)
        numbers = [float(word) for word in line[1].split()]
        change(numbers, *places)
        last = last.replace(line[0], f"{key}={' '.join(map(repr, numbers))}")
    path.write_text(f"{before}Tree=4{last}")
    return audit(path, NUMBERS[["a"]], Y)


def altered_hist(change):
    model = ensemble.HistGradientBoostingRegressor(max_iter=5).fit(NUMBERS[["a"]], Y)
    nodes = model._predictors[4][0].nodes
    change(nodes["num_threshold"], 0, None)
    change(nodes["value"], None, -1)
    return audit(model, NUMBERS[["a"]], Y)


def altered_sklearn(change):
    model = ensemble.GradientBoostingRegressor(n_estimators=5, loss="huber").fit(NUMBERS[["a"]], Y)
    tree = model.estimators_[4, 0].tree_
    change(tree.threshold, 0, None)
    change(tree.value, None, -1)
    return audit(model, NUMBERS[["a"]], Y)


@pytest.fixture(params=["hist", "exact", "lightgbm", "sklearn hist", "sklearn"])
def altered(request, tmp_path):
    return {
        "lightgbm": lambda change: altered_lightgbm(change, tmp_path / "model.txt"),
        "sklearn hist": altered_hist,
        "sklearn": altered_sklearn,
    }.get(request.param, lambda change: altered_xgboost(change, request.param))


def test_an_unaltered_model_passes(altered):
    assert altered(lambda numbers, split, leaf: None).departure is None


def test_a_leaf_moved_by_a_thousandth_is_caught(altered):
    def move_leaf(numbers, split, leaf):
        if leaf is not None:
            numbers[leaf] *= 1.001

    departure = altered(move_leaf).departure
    assert (departure.stage, departure.found[:14]) == (5, "the leaf value")


@pytest.mark.parametrize("step", [-0.1, 0.1])
def test_a_split_moved_by_one_value_is_caught_by_its_gain(altered, step):
    def move_split(numbers, split, leaf):
        if split is not None:
            numbers[split] += step

    departure = altered(move_split).departure
    assert departure[:2] == (5, "root")
    assert "which gains" in departure.expected


def test_a_threshold_inside_a_bin_is_caught():
    model = ensemble.HistGradientBoostingRegressor(max_iter=1, max_bins=4).fit(NUMBERS[["a"]], Y)
    model._predictors[0][0].nodes["num_threshold"][0] += 0.1
    assert audit(model, NUMBERS[["a"]], Y).departure.expected.startswith("a bin edge")


def test_an_edge_is_told_from_its_neighbour_even_one_float32_away():
    rows, y = [[42 + k / 2**18] for k in range(40)], [0.0] * 21 + [1.0] * 19
    booster = xgboost.train({"max_bin": 4, "max_depth": 1}, xgboost.DMatrix(rows, y), 1)
    document, config = json.loads(booster.save_raw("json")), booster.save_config()
    assert audit(booster, rows, y)
    document["learner"]["gradient_booster"]["model"]["trees"][0]["split_conditions"][0] += 2**-18
    booster.load_model(bytearray(json.dumps(document), "ascii"))
    booster.load_config(config)
    assert audit(booster, rows, y).departure.expected.startswith("a bin edge")


def test_xgboosts_sketch_is_asked_for_if_it_is_at_hand_and_owned_up_to_if_not(tmp_path):
    rows = X[["a"]].fillna(0)
    booster = xgboost.train({"max_bin": 20}, xgboost.DMatrix(rows, Y), 3)
    booster.save_model(tmp_path / "model.json")
    fitted = audit(booster, rows, Y)
    saved = audit(tmp_path / "model.json", rows, Y, settings={"max_bin": 20})
    assert (fitted.ok, saved.ok) == (True, True)
    assert "bin edges of a, which were taken from XGBoost" in str(fitted)
    assert "rival splits on a" in str(saved)
    assert "own predictions" in str(saved)
    assert "own predictions" not in str(fitted)


def test_arrays_with_category_codes_and_lists_of_rows():
    grid = np.column_stack([NUMBERS.a, X.many.cat.codes])
    types = {"feature_types": ["q", "c"], "enable_categorical": True}
    models = [
        xgboost.XGBRegressor(n_estimators=3, **types).fit(grid, Y),
        lightgbm.LGBMRegressor(n_estimators=3, **QUIET).fit(grid, Y, categorical_feature=[1]),
        ensemble.HistGradientBoostingRegressor(max_iter=3, categorical_features=[1]).fit(grid, Y),
    ]
    for model in models:
        assert audit(model, grid, Y).departure is None
        assert audit(model, grid.tolist(), Y.tolist()).departure is None


def test_an_exposure_is_taken_as_the_log_offset():
    exposure, counts = RNG.uniform(0.1, 1, 400), targets("poisson", SIGNAL, RNG)
    model = lightgbm.LGBMRegressor(n_estimators=3, objective="poisson", **QUIET)
    model.fit(X, counts, init_score=np.log(exposure))
    assert audit(model, X, counts, exposure=exposure).departure is None
    assert "init_score" in audit(model, X, counts).hint


@pytest.mark.parametrize(
    ("model", "named"),
    [
        (xgboost.XGBRegressor(subsample=0.5), "subsample"),
        (xgboost.XGBRegressor(tree_method="approx"), "approx"),
        (xgboost.XGBRegressor(booster="dart"), "dart"),
        (xgboost.XGBRegressor(missing=0), "missing=0"),
        (xgboost.XGBRegressor(num_parallel_tree=2), "num_parallel_tree"),
        (xgboost.XGBRegressor(interaction_constraints=[["a", "b"]]), "interaction_constraints"),
        (xgboost.XGBRegressor(objective="reg:absoluteerror"), "reg:absoluteerror"),
        (lightgbm.LGBMRegressor(data_sample_strategy="goss", **QUIET), "goss"),
        (lightgbm.LGBMRegressor(path_smooth=1, **QUIET), "path_smooth"),
        (lightgbm.LGBMRegressor(objective="huber", **QUIET), "huber"),
        (lightgbm.LGBMRegressor(subsample_for_bin=100, **QUIET), "sample of the rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_rules_that_it_does_not_know_are_refused_by_name(model, named):
    with pytest.raises(InputError, match=named):
        audit(model.set_params(n_estimators=2).fit(NUMBERS, Y), NUMBERS, Y)


@pytest.mark.parametrize(
    "model",
    [xgboost.XGBRegressor(), lightgbm.LGBMRegressor(), ensemble.HistGradientBoostingRegressor()],
    ids=["xgboost", "lightgbm", "hist"],
)
def test_an_unfitted_model_is_refused(model):
    with pytest.raises(InputError, match="not fitted"):
        audit(model, NUMBERS, Y)


def test_bad_arguments_are_named(tmp_path):
    model = xgboost.XGBRegressor(n_estimators=1).fit(NUMBERS, Y)
    model.save_model(tmp_path / "model.json")
    for arguments, message in [
        ({"settings": {"max_dept": 2}}, "did you mean 'max_depth'"),
        ({"settings": {"eta": "fast"}}, "eta: found 'fast'"),
        ({"base_margin": Y}, "base_margin: .* as offset"),
        ({"sample_weight": [1]}, "sample_weight: has 1 rows"),
    ]:
        with pytest.raises(InputError, match=message):
            audit(model, NUMBERS, Y, **arguments)
    with pytest.raises(InputError, match="y: has no row of the model's class 1"):
        audit(lightgbm.LGBMClassifier(n_estimators=1, **QUIET).fit(X, LABELS), X, 0 * LABELS)
    with pytest.raises(InputError, match="pass the file's path"):
        audit(load_model(tmp_path / "model.json"), NUMBERS, Y)


def test_the_command_takes_xgboosts_file_with_the_settings_that_it_lacks(cli):
    weights = RNG.uniform(0.5, 2, 400)
    X.assign(id=range(400), ill=np.where(LABELS, "yes", "no"), w=weights).to_csv(
        "t.csv", index=False
    )
    model = xgboost.XGBClassifier(n_estimators=3, enable_categorical=True, max_depth=3, eta=0.1)
    model.fit(X, LABELS, sample_weight=weights).save_model("m.json")
    command = "audit", "m.json", "t.csv", "--target", "ill", "--weight", "w"
    status, out, _ = cli(*command, "--learning-rate", 0.1, "--max-depth", 3)
    assert (status, out[:3], "Not checked:\n- " in out) == (0, "ok;", True)
    status, out, _ = cli(*command, "--max-depth", 3, "--json")
    assert (status, json.loads(out)["departure"]["stage"]) == (1, 1)
    assert "forgets its settings" in json.loads(out)["hint"]


def test_the_command_takes_lightgbms_file_and_says_what_it_lacks(cli):
    NUMBERS.assign(y=Y, id=range(400)).to_csv("t.csv", index=False)
    model = lightgbm.LGBMRegressor(n_estimators=3, **QUIET).fit(NUMBERS.to_numpy(), Y)
    model.booster_.save_model("m.txt")
    assert cli("audit", "m.txt", "t.csv", "--target", "y", "--drop", "id")[0] == 0
    xgboost.XGBRegressor(n_estimators=1).fit(NUMBERS, Y).save_model("m.ubj")
    Path("list.json").write_text("[]")
    for arguments, message in [
        (["m.txt"], "give its training rows"),
        (["m.txt", "t.csv"], "--target: is needed"),
        (["m.txt", "t.csv", "--target", "y"], "--drop"),
        (["m.txt", "t.csv", "--target", "y", "--drop", "id", "--eta", 1], "--eta: is only for"),
        (["m.ubj"], "binary format"),
        (["list.json"], "is not a run"),
    ]:
        status, _, errors = cli("audit", *arguments)
        assert (status, message in errors) == (2, True), errors


def test_levels_that_lightgbm_sorts_by_nan_are_not_judged():
    codes = np.arange(200) % 8
    frame = pd.DataFrame({"level": pd.Categorical(codes)})
    model = lightgbm.LGBMRegressor(n_estimators=1, cat_smooth=0, min_data_per_group=2, **QUIET)
    with pytest.raises(InputError, match="cannot judge cat_smooth=0"):
        audit(model.fit(frame, codes**2.0), frame, codes**2.0)

"""XGBoost's and LightGBM's files, opened here and compared with their own predictions."""

import json
import re

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from numpy.testing import assert_allclose

from reference_sgb import GradientBoostingRegressor, InputError, load_model, shapley_values
from reference_sgb.model_files import lightgbm_text, xgboost_json
from reference_sgb.traversal import nodes
from tests.helpers import ROOT

N = 300
QUIET = {"verbose": -1, "num_threads": 1, "min_data_per_group": 5, "min_data_in_leaf": 5}
OLD = sorted((ROOT / "tests" / "oracles" / "old_models").glob("*.expected"))


def frame(seed, gaps=("debt", "town")):
    random = np.random.default_rng(seed)
    towns = [f"town {j}" for j in reversed(range(40))]  # over 32, and not in sorted order
    X = pd.DataFrame(
        {
            "car age": random.integers(-3, 12, N) / 1,
            "debt": random.normal(size=N),
            "town": pd.Categorical(random.choice(towns, N), towns),
            "doors": pd.Categorical(random.choice([5, 2, 3], N)),
        }
    )
    for name in gaps:
        X.loc[random.random(N) < 0.1, name] = np.nan
    return X


X, NEW = frame(0), frame(1, gaps=("car age", "debt", "town", "doors"))
SCORE = (X["car age"] / 4 + X.debt.fillna(2) + X.town.cat.codes % 3 + (X.doors == 3)).to_numpy()
CODES, NEW_CODES = (
    F.assign(town=F.town.cat.codes, doors=F.doors.cat.codes)
    .replace({"town": {-1: np.nan}, "doors": {-1: np.nan}})
    .to_numpy()
    for F in (X, NEW)
)


def target(objective):
    if objective.startswith("multi"):
        return np.digitize(SCORE, [1.5, 3])
    if any(word in objective for word in ("binary", "logistic", "entropy")):
        return (SCORE > 2) * 1
    return np.exp(SCORE / 3)


def xgb(objective="reg:squarederror", data=X, y=None, rounds=8, matrix=None, **settings):
    y = target(objective) if y is None else y
    if objective.startswith("multi"):
        settings["num_class"] = len(set(y))
    data = xgboost.DMatrix(data, y, enable_categorical=True, **(matrix or {}))
    return xgboost.train({"objective": objective, "nthread": 1} | settings, data, rounds)


def xgb_predict(booster, data, matrix=None, **options):
    data = xgboost.DMatrix(data, enable_categorical=True, **(matrix or {}))
    return booster.predict(data, **options)


def lgb(objective="regression", data=X, y=None, rounds=8, dataset=None, **settings):
    y = target(objective) if y is None else y
    if objective.startswith("multi"):
        settings["num_class"] = len(set(y))
    data = lightgbm.Dataset(data, y, **(dataset or {}))
    return lightgbm.train({"objective": objective} | QUIET | settings, data, rounds)


@pytest.fixture
def opened(tmp_path):
    def save_and_open(booster, **options):
        path = tmp_path / ("model.txt" if isinstance(booster, lightgbm.Booster) else "model.json")
        booster.save_model(path)
        return load_model(path, **options)

    return save_and_open


def ours(model, data):
    """On the scale that both libraries predict on."""
    if not model.classifying:
        return model.predict(data)
    chances = model.predict_proba(data)
    return chances[:, 1] if chances.shape[1] == 2 else chances


def like_xgboost(found, expected):
    assert np.abs(found - expected).max() <= 1e-6 * np.abs(expected).max()


def like_lightgbm(found, expected):
    assert_allclose(found, expected, rtol=1e-12, atol=0)


@pytest.mark.parametrize("objective", xgboost_json.OBJECTIVES)
def test_predicts_as_xgboost(opened, objective):
    extra = {"quantile_alpha": 0.3} if "quantile" in objective else {}
    booster = xgb(objective, **extra)
    model = opened(booster)
    raw = objective in ("binary:logitraw", "multi:softmax")  # these two predict no probability
    found = model.decision_function(NEW) if raw else ours(model, NEW)
    like_xgboost(found, xgb_predict(booster, NEW, output_margin=raw))
    assert model.fitted_.source == ("XGBoost", xgboost.__version__, objective)


@pytest.mark.parametrize("objective", [o for o in lightgbm_text.OBJECTIVES if o != "custom"])
def test_predicts_as_lightgbm(opened, objective):
    booster = lgb(objective, sigmoid=0.7)
    like_lightgbm(ours(opened(booster), NEW), booster.predict(NEW))


def test_a_custom_objective_gives_raw_scores(opened):
    def squared(scores, data):
        return scores - data.get_label(), np.ones(N)

    booster = lightgbm.train({"objective": squared} | QUIET, lightgbm.Dataset(X, SCORE), 3)
    like_lightgbm(opened(booster).predict(NEW), booster.predict(NEW))


@pytest.mark.parametrize("path", OLD, ids=lambda path: path.stem)
def test_files_of_older_releases(path):
    case = json.loads(path.read_text())
    found = load_model(path.with_name(case["file"])).predict_proba(case["X"])
    assert_allclose(found, case["probabilities"], atol=1e-6 if "xgb" in path.name else 1e-12)


def around(thresholds, dtype):
    """Each threshold, its float32 and float64 neighbours, and the points halfway to those."""
    t = np.array(thresholds, dtype)
    points = [t, *(np.nextafter(t, dtype(end)) for end in (-np.inf, np.inf))]
    points = np.concatenate([(p.astype(float) + t) / 2 for p in points] + points)
    return np.concatenate([points, *(np.nextafter(points, end) for end in (-np.inf, np.inf))])


@pytest.mark.parametrize("method", ["exact", "hist"])
def test_values_at_an_xgboost_threshold(opened, method):
    x = np.array([-1e30, -2.7, -1, -0.3, 0, 0.1, 1, 2, 3, 16777216, 16777220, 1e30])[:, None]
    booster = xgb(data=x, y=np.arange(12.0), rounds=1, tree_method=method, reg_lambda=0)
    splits = booster.trees_to_dataframe().Split.dropna()
    assert len(splits) == 11
    probes = around(splits, np.float32)[:, None]
    like_xgboost(opened(booster).predict(probes), xgb_predict(booster, probes))


def test_values_at_a_lightgbm_threshold(opened):
    x = np.array([-2.7, -1, 0, 0.1, 1, 3])[:, None]
    booster = lgb(data=x, y=np.arange(6.0), rounds=1, min_data_in_leaf=1, min_data_in_bin=1)
    splits = booster.trees_to_dataframe().threshold.dropna()
    assert len(splits) == 5
    probes = np.append(around(splits, np.float64), [0, np.nan])[:, None]
    like_lightgbm(opened(booster).predict(probes), booster.predict(probes))


def test_pruned_and_parallel_trees(opened):
    pruned = xgb(data=CODES, tree_method="exact", gamma=3)
    assert re.search(rb'"num_deleted":"[1-9]', pruned.save_raw("json"))
    like_xgboost(opened(pruned).predict(NEW_CODES), xgb_predict(pruned, NEW_CODES))
    forest = xgb("multi:softprob", rounds=3, num_parallel_tree=2, subsample=0.7)
    expected = xgb_predict(forest, NEW, iteration_range=(0, 2))
    like_xgboost(opened(forest, rounds=2).predict_proba(NEW), expected)


def test_softmax_with_two_classes(opened):
    y = target("binary")
    booster = xgb("multi:softprob", y=y)
    like_xgboost(opened(booster).predict_proba(NEW), xgb_predict(booster, NEW))
    booster = lgb("multiclass", y=y)
    like_lightgbm(opened(booster).predict_proba(NEW), booster.predict(NEW))


def test_trees_with_no_split(opened):
    booster = lgb(min_data_in_leaf=N)
    like_lightgbm(opened(booster).predict(NEW), booster.predict(NEW))
    booster = xgb(gamma=1e9)
    like_xgboost(opened(booster).predict(NEW), xgb_predict(booster, NEW))


def test_bare_codes_and_codes_never_seen(opened):
    new = NEW_CODES.copy()
    new[::3, 2], new[1::7, 3] = 77, 9
    types = {"feature_types": ["q", "q", "c", "c"]}
    booster = xgb(data=CODES, matrix=types)
    like_xgboost(opened(booster).predict(new), xgb_predict(booster, new, types))
    with pytest.raises(InputError, match="only codes; give load_model levels"):
        opened(booster).predict(NEW)
    named = opened(booster, levels={2: X.town.cat.categories, 3: [2, 3, 5]})
    like_xgboost(named.predict(NEW), xgb_predict(booster, NEW_CODES, types))

    new[2::9, 2] = -4
    booster = lgb(data=CODES, dataset={"categorical_feature": [2, 3]})
    like_lightgbm(opened(booster).predict(new), booster.predict(new))


def test_levels_are_matched_by_value_and_columns_by_name(opened):
    booster = lgb()
    changed = NEW.assign(town=NEW.town.cat.rename_categories({"town 3": "a new town"}))
    rows = changed[changed.columns[::-1]].astype(object).to_dict("records")
    like_lightgbm(opened(booster).predict(rows), booster.predict(changed))


@pytest.mark.parametrize("dtype", ["uint8", "int16", "int32", "int64"])
def test_whole_number_levels_of_any_width(opened, dtype):
    levels = np.array([1, 100, np.iinfo(dtype).max], dtype)
    data = pd.DataFrame({"k": pd.Categorical.from_codes(X.doors.cat.codes, levels)})
    booster = xgb(data=data)
    like_xgboost(opened(booster).predict(data), xgb_predict(booster, data))


def test_levels_that_xgboost_cuts_short(opened):
    data = X.assign(doors=X.doors.cat.rename_categories(["Zürich", "Genève", "Bern"]))
    booster = xgb(data=data)
    with pytest.raises(InputError, match=r"column 3 .* not all ASCII"):
        opened(booster)
    model = opened(booster, levels={"doors": data.doors.cat.categories})
    like_xgboost(model.predict(data), xgb_predict(booster, data))


def test_lightgbm_frames_whose_categories_are_not_all_declared(opened):
    def mixed(F):  # ordered categories are numbers to LightGBM, and whole numbers can be codes
        return F.assign(doors=F.doors.cat.as_ordered(), zone=F["car age"].abs() + 50)

    booster = lgb(data=mixed(X), dataset={"categorical_feature": ["town", "zone"]})
    like_lightgbm(opened(booster).predict(mixed(NEW)), booster.predict(mixed(NEW)))

    data = X.assign(doors=X.doors.cat.as_ordered(), flag=SCORE > 3)
    booster = lgb(data=data)
    with pytest.raises(InputError, match=r"levels \[2, 3, 5\] belong to column 3 or 4"):
        opened(booster)
    like_lightgbm(opened(booster, levels={"doors": [2, 3, 5]}).predict(data), booster.predict(data))


def test_early_stopping_is_followed_as_the_library_follows_it(opened):
    y = SCORE + np.random.default_rng(0).normal(size=N) * 2
    halves = {"X": X[:150], "y": y[:150], "eval_set": [(X[150:], y[150:])], "verbose": False}
    fitted = xgboost.XGBRegressor(early_stopping_rounds=4, enable_categorical=True, n_jobs=1)
    booster = fitted.fit(**halves).get_booster()
    assert opened(fitted).n_estimators_ == booster.num_boosted_rounds() - 4
    like_xgboost(opened(fitted).predict(NEW), fitted.predict(NEW))
    like_xgboost(opened(booster).predict(NEW), xgb_predict(booster, NEW))

    training = lightgbm.Dataset(X[:150], y[:150])
    validation = [training.create_valid(X[150:], y[150:])]
    booster = lightgbm.train(QUIET | {"early_stopping_round": 4}, training, 100, validation)
    assert opened(booster).n_estimators_ == booster.best_iteration < 96
    like_lightgbm(opened(booster).predict(NEW), booster.predict(NEW))


def test_a_margin_takes_the_place_of_the_start(opened):
    exposure = np.linspace(0.2, 2, N)
    margin = {"base_margin": np.log(exposure)}
    booster = xgb("count:poisson", matrix=margin)
    found = opened(booster, fitted_with="exposure").predict(NEW, exposure)
    like_xgboost(found, xgb_predict(booster, NEW, margin))
    booster = lgb(dataset={"init_score": exposure})
    found = opened(booster, fitted_with="offset").predict(NEW, offset=exposure)
    like_lightgbm(found, booster.predict(NEW) + exposure)


def test_rules_are_printed_as_each_library_states_them(opened):
    data, y = pd.DataFrame({"x": [1, 2, 3.1, 4]}), [0, 0, 10, 10]
    assert opened(xgb(data=data, y=y, rounds=1, eta=0.5)).rules().splitlines() == [
        "all rows",
        "    x < 3.1: -1.66667 (cover 2)",  # 0.5 × −10/(2 + 1)
        "    x ≥ 3.1 or missing: +1.66667 (cover 2)",
    ]
    booster = lgb(data=data, y=y, rounds=1, min_data_in_leaf=2, min_data_in_bin=1)
    assert opened(booster).rules().splitlines()[2] == "    x > 2.5500000000000003: +5.5 (2 rows)"


def test_covers_and_gains_are_the_libraries_own(opened):
    booster = xgb("binary:logistic")
    model, table = opened(booster), booster.trees_to_dataframe()
    covers = [n.n_rows for tree in model.trees_ for n in nodes(tree) if hasattr(n, "n_rows")]
    assert_allclose(sorted(covers), sorted(table.Cover[table.Feature == "Leaf"]), rtol=1e-6)
    gains = np.array([booster.get_score(importance_type="total_gain")[name] for name in X])
    assert_allclose(model.feature_importances_, gains / gains.sum(), rtol=1e-5)
    booster = lgb()
    gains = booster.feature_importance("gain")
    assert_allclose(opened(booster).feature_importances_, gains / gains.sum(), rtol=1e-5)


@pytest.mark.parametrize(
    "make",
    [
        lambda: xgb("multi:softprob", CODES, matrix={"feature_types": ["q", "q", "c", "c"]}),
        lambda: xgb("reg:logistic", CODES),
        lambda: lgb("tweedie", CODES, tweedie_variance_power=1.2),
    ],
)
def test_is_saved_again_as_one_of_ours(opened, tmp_path, make):
    model = opened(make())
    model.save(tmp_path / "ours.json")
    again, new = load_model(tmp_path / "ours.json"), np.where(NEW_CODES == 7, 90, NEW_CODES)
    assert ours(again, new).tolist() == ours(model, new).tolist()
    assert again.rules(2) == model.rules(2)
    assert again.fitted_.source == model.fitted_.source
    assert again.get_params() == model.get_params()


def test_what_the_caller_can_add(opened, tmp_path):
    booster = lgb("multiclass")
    labels = np.array(["low", "mid", "high"])
    found = opened(booster, classes=labels).predict(NEW)
    assert found.tolist() == labels[booster.predict(NEW).argmax(axis=1)].tolist()
    assert opened(lgb("tweedie", tweedie_variance_power=1.2)).power == 1.2
    assert opened(xgb("reg:quantileerror", quantile_alpha=0.25)).alpha == 0.25
    for options, message in [
        ({"classes": ["a", "b"]}, "classes: has 2 labels, but the model has 3"),
        ({"rounds": 9}, "rounds: found 9; expected a whole number from 1 to 8"),
        ({"fitted_with": "exposure"}, "does not go with the objective multiclass"),
        ({"levels": {"debt": ["a"]}}, "levels: column 1 holds more than the codes"),
        ({"levels": {"twon": ["a"]}}, "did you mean 'town'"),
    ]:
        with pytest.raises(InputError, match=message):
            opened(booster, **options)
    GradientBoostingRegressor(n_estimators=1).fit([[1], [2]], [1, 2]).save(tmp_path / "ours.json")
    with pytest.raises(InputError, match="rounds: is only for XGBoost's and LightGBM's"):
        load_model(tmp_path / "ours.json", rounds=1)


TWO_TARGETS, GRADES = np.c_[SCORE, -SCORE], target("multi")
UNSUPPORTED = {
    "the dart booster": lambda: xgb(booster="dart"),
    "uses the dart booster": lambda: lgb(boosting="dart"),
    "the gblinear booster": lambda: xgb(data=CODES, booster="gblinear"),
    r"ranking \(rank:ndcg\)": lambda: xgb("rank:ndcg", y=GRADES, matrix={"group": [N]}),
    r"ranking \(lambdarank\)": lambda: lgb("lambdarank", y=GRADES, dataset={"group": [N]}),
    r"survival \(survival:cox\)": lambda: xgb("survival:cox"),
    "the objective binary:hinge": lambda: xgb("binary:hinge"),
    "several targets": lambda: xgb(y=TWO_TARGETS),
    "linear leaves": lambda: lgb(linear_tree=True),
    "a random forest": lambda: lgb(boosting="rf", bagging_freq=1, bagging_fraction=0.5),
    "the objective multiclassova": lambda: lgb("multiclassova"),
    "reg_sqrt": lambda: lgb(reg_sqrt=True),
    "zero_as_missing": lambda: lgb(zero_as_missing=True),
}


@pytest.mark.parametrize("name", UNSUPPORTED)
def test_what_is_not_supported_is_named(opened, name):
    with pytest.raises(InputError, match=f"{name}.*, which is not supported"):
        opened(UNSUPPORTED[name]())


def test_shapley_values_are_the_libraries_own(opened):
    def table(model):
        explained = shapley_values(model, NEW[:20])
        return np.c_[explained.values, [explained.base] * 20]

    booster = xgb("binary:logistic")
    like_xgboost(table(opened(booster)), xgb_predict(booster, NEW[:20], pred_contribs=True))
    booster = lgb("poisson", dataset={"weight": 1 + SCORE**2})
    assert_allclose(
        table(opened(booster)), booster.predict(NEW[:20], pred_contrib=True), atol=1e-13
    )


def test_a_rule_on_very_many_levels_lists_only_those_that_go_left(opened, tmp_path):
    data = pd.DataFrame({"zip": pd.Categorical([f"z{row % 150}" for row in range(3000)])})
    booster = lgb(data=data, y=data.zip.isin(["z3", "z77"]) * 1.0, rounds=1, num_leaves=2)
    opened(booster).save(tmp_path / "ours.json")
    model = load_model(tmp_path / "ours.json")
    like_lightgbm(model.predict(data), booster.predict(data))
    assert [line.split(":")[0].strip() for line in model.rules().splitlines()[1:]] == [
        "zip in {z3, z77}",
        "zip not in {z3, z77} or missing",
    ]

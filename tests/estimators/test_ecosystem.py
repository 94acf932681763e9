"""The estimators inside scikit-learn's tools, and with NumPy and pandas."""

import pickle

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import sklearn
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import StackingClassifier, StackingRegressor
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import get_scorer
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from reference_sgb import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    InputError,
    load_model,
)
from tests.helpers import ROOT, mixed_data, smooth_data


@pytest.mark.parametrize("wrap", [list, np.array, pd.DataFrame])
def test_cross_validation_with_roc_auc(wrap):
    X, y, _ = smooth_data()
    labels = ["high" if value > 4 else "low" for value in y]
    scores = cross_val_score(
        GradientBoostingClassifier(n_estimators=10),
        wrap(X),
        labels,
        scoring="roc_auc",
        error_score="raise",
    )
    assert scores.mean() > 0.8


def test_grid_search_over_a_pipeline():
    X, y, _ = smooth_data()
    pipeline = make_pipeline(StandardScaler(), GradientBoostingRegressor())
    search = GridSearchCV(pipeline, {"gradientboostingregressor__n_estimators": [1, 20]}, cv=3).fit(
        X, y
    )
    assert list(search.best_params_.values()) == [20]


def test_clone_and_pickle():
    X, y = mixed_data()
    model = GradientBoostingRegressor(n_estimators=5, categorical_features=["age"]).fit(X, y)
    assert (
        repr(clone(model))
        == "GradientBoostingRegressor(n_estimators=5, categorical_features=['age'])"
    )
    assert not hasattr(clone(model), "n_estimators_")
    assert pickle.loads(pickle.dumps(model)).predict(X) == model.predict(X)


def test_every_shape_of_x_gives_the_same_model():
    X, y = mixed_data()
    frame, rows = pd.DataFrame(X), [list(row.values()) for row in X]
    shapes = [
        rows,
        np.array(rows, dtype=object),
        frame,
        frame.convert_dtypes(),
        frame.astype({"area": "category"}),
    ]
    shapes.append(pa.Table.from_pandas(frame.astype({"area": "category"})))
    shapes.append({name: [row[name] for row in X] for name in X[0]})
    expected = GradientBoostingRegressor(n_estimators=5).fit(X, y).predict(X)
    for shape in shapes:
        predicted = (
            GradientBoostingRegressor(n_estimators=5).fit(shape, pd.Series(y)).predict(shape)
        )
        assert list(predicted) == expected
        assert type(predicted) is (list if isinstance(shape, list | dict) else np.ndarray)


@pytest.mark.parametrize("declared", [[0], ["code"], [True], np.array([0])])
def test_integer_codes_can_be_declared_categories(declared):
    model = GradientBoostingRegressor(
        n_estimators=1, max_depth=1, learning_rate=1, categorical_features=declared
    )
    assert model.fit({"code": [1, 2, 3]}, [0, 9, 0]).predict({"code": [3.0, 2.0]}) == [0, 9]


@pytest.mark.parametrize("labels", [[False, True], [(1, 2), (3, 4)], ["b", "a", "c"], [-1, 7.5]])
def test_any_labels(labels):
    X = [[k] for k in range(len(labels))]
    model = GradientBoostingClassifier(n_estimators=5).fit(X, labels)
    assert (model.predict(X), model.classes_) == (labels, sorted(labels))


def test_the_hold_out_is_stratified():
    records, y = [], ["rare"] * 10 + ["common"] * 90
    model = GradientBoostingClassifier(n_iter_no_change=1, validation_fraction=0.2)
    model.fit([[k] for k in range(100)], y, on_stage=records.append)
    assert sorted(records[0].problem.validation.y) == [0] * 18 + [1] * 2


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", [GradientBoostingRegressor, GradientBoostingClassifier])
def test_check_estimator_fails_only_where_the_docs_say(kind):
    results = check_estimator(kind(n_estimators=20), on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    page = (ROOT / "docs" / "guide" / "scikit-learn.md").read_text(encoding="utf-8")
    assert len(results) > 40
    assert {name: error for name, error in failed.items() if f"`{name}`" not in page} == {}


def test_sparse_input_is_refused():
    from scipy.sparse import eye

    with pytest.raises(InputError, match="sparse"):
        GradientBoostingRegressor().fit(eye(3), [1, 2, 3])


def test_y_may_be_a_table_of_one_column():
    frame = pd.DataFrame({"x": [1, 2, 3], "y": [1.0, 2.0, 4.0]})
    model = GradientBoostingRegressor().fit(frame[["x"]], frame[["y"]])
    assert model.score(frame[["x"]], frame[["y"]]) == pytest.approx(1)


def two_labels():
    X, y, _ = smooth_data()
    return X, ["high" if value > 4 else "low" for value in y]


def grid_scores(X, y):
    grid = {"n_estimators": [1, 10]}
    search = GridSearchCV(GradientBoostingClassifier(), grid, scoring="neg_log_loss", cv=2)
    return search.fit(X, y).cv_results_["mean_test_score"]


FEW = {"n_estimators": 3}
TOOLS = {
    "search": grid_scores,
    "cross_val_predict": lambda X, y: cross_val_predict(
        GradientBoostingClassifier(**FEW), X, y, method="predict_proba", cv=2
    ),
    "calibration": lambda X, y: (
        CalibratedClassifierCV(GradientBoostingClassifier(**FEW), cv=2).fit(X, y).predict_proba(X)
    ),
    "stacked classifier": lambda X, y: (
        StackingClassifier([("a", GradientBoostingClassifier(**FEW))], cv=2)
        .fit(X, y)
        .predict_proba(X)
    ),
    "stacked regressor": lambda X, y: (
        StackingRegressor([("a", GradientBoostingRegressor(**FEW))], cv=2)
        .fit(X, [len(label) for label in y])
        .predict(X)
    ),
    "transformed target": lambda X, y: (
        TransformedTargetRegressor(
            GradientBoostingRegressor(**FEW), func=np.log, inverse_func=np.exp
        )
        .fit(X, [len(label) for label in y])
        .predict(X)
    ),
}


@pytest.mark.parametrize("tool", TOOLS)
def test_tools_give_the_same_for_lists_as_for_arrays(tool):
    X, y = two_labels()
    expected = TOOLS[tool](np.array(X), np.array(y))
    np.testing.assert_allclose(TOOLS[tool](X, y), expected, equal_nan=False)


def test_a_loaded_model_can_be_scored_and_calibrated_on_lists(tmp_path):
    X, y = two_labels()
    GradientBoostingClassifier(**FEW).fit(X, y).save(tmp_path / "m.json")
    model = load_model(tmp_path / "m.json")
    own = [p[label == "low"] for p, label in zip(model.predict_proba(X), y)]
    assert get_scorer("neg_log_loss")(model, X, y) == pytest.approx(np.log(own).mean())
    assert CalibratedClassifierCV(FrozenEstimator(model)).fit(X, y).score(X, y) > 0.7
    assert type(model.predict(X)) is type(model.classes_) is list


def test_metadata_routing():
    X, y, weights = smooth_data()
    weighted = GradientBoostingRegressor(**FEW).fit(X, y, weights)
    with sklearn.config_context(enable_metadata_routing=True):
        plain = make_pipeline(GradientBoostingRegressor(**FEW)).fit(X, y)
        assert plain.score(X, y) == plain[-1].score(X, y)
        with pytest.raises(sklearn.exceptions.UnsetMetadataPassedError):
            plain.fit(X, y, sample_weight=weights)
        asking = GradientBoostingRegressor(**FEW).set_fit_request(sample_weight="w")
        pipeline = clone(make_pipeline(asking.set_score_request(sample_weight=True)))
        score = pipeline.fit(X, y, w=weights).score(X, y, sample_weight=weights)
    assert score == weighted.score(X, y, weights)
    with pytest.raises(InputError, match="did you mean 'exposure'"):
        asking.set_predict_request(exposures=True)


def test_bands_from_pandas_are_categories_and_can_be_saved(tmp_path):
    def banded(ages):
        return pd.DataFrame({"age": pd.cut(ages, [0, 30, 60, 99])})

    model = GradientBoostingRegressor(n_estimators=1, learning_rate=1)
    model.fit(banded([20, 40, 70, 80]), [1, 9, 2, 2]).save(tmp_path / "m.json")
    assert load_model(tmp_path / "m.json").predict(banded([45, np.nan]))[0] == 9
    assert "(30, 60]" in model.rules()


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_matrices_and_masked_arrays():
    model = GradientBoostingRegressor(n_estimators=1, learning_rate=1)
    matrix = np.matrix([[1], [2], [3]])
    assert model.fit(matrix, matrix).predict(matrix).tolist() == [1, 2, 3]
    masked = np.ma.masked_equal([[1], [2], [1], [9]], 9)
    assert model.fit(masked, [0, 4, 0, 8]).predict([[None], [9]]) == [8, 4]


def test_arrow_columns_as_targets_and_dictionaries_as_categories():
    table = pa.table({"code": pa.array([1, 2, 3]).dictionary_encode(), "y": [0, 9, 0]})
    model = GradientBoostingRegressor(n_estimators=1, max_depth=1, learning_rate=1)
    assert model.fit(table.select(["code"]), table["y"]).predict(table).tolist() == [0, 9, 0]


def test_a_number_that_could_name_a_column_or_count_to_one_is_refused():
    frame = pd.DataFrame([[1, 2, 3], [4, 5, 6]], columns=[1, 2, 3])
    with pytest.raises(InputError, match="named '2', or the one at position 2"):
        GradientBoostingRegressor(categorical_features=[2]).fit(frame, [0, 1])
    model = GradientBoostingRegressor(categorical_features=["2"]).fit(frame, [0, 1])
    assert [feature.levels for feature in model.fitted_.features] == [None, (2, 5), None]

"""The estimators inside scikit-learn's tools, and with NumPy and pandas."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor, InputError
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

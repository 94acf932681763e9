"""The estimators' options, and their errors."""

import math
from datetime import date

import pytest
from pytest import approx

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor, InputError
from reference_sgb.studies import mse
from tests.helpers import LOSSES, column, one_to, smooth_data, stump

X3, Y3 = one_to(3), [1, 2, 4]


@pytest.mark.parametrize(
    ("X", "y", "options", "message"),
    [
        ([], [], {}, "X: is empty"),
        ([[], []], [1, 2], {}, "X: is empty"),
        ([[1, 2], [3]], [1, 2], {}, "X, row 1: has 1 values; expected 2"),
        ([1, 2], [1, 2], {}, "X, row 0: .*Reshape"),
        ("data.csv", [1], {}, "X: found 'data.csv'"),
        ({"a": [1, 2], "b": [1]}, [1, 2], {}, "column 'b': has 1 rows"),
        ([{"a": 1}, {"b": 2}], [1, 2], {}, "X, row 1: has no 'a'"),
        (column(1, math.inf, 2), Y3, {}, "X column 0, row 1: found inf"),
        (column(1, 2, "oops"), Y3, {}, "X column 0, row 2: found 'oops'"),
        (column("1.5", "2", "3"), Y3, {}, "numbers written as text"),
        (column(1, 2, date(2020, 1, 1)), Y3, {}, "X column 0, row 2"),
        (X3, [1, 2], {}, "y: has 2 rows; expected 3"),
        (X3, None, {}, "y: found None"),
        (X3, [1, math.nan, 2], {}, "y, row 1: found nan; expected a finite number"),
        (X3, [1, 2, -math.inf], {}, "y, row 2: found -inf"),
        (X3, [1, 2, "3"], {}, "y, row 2: found '3'"),
        (X3, [1, 2, 1e200], {}, "y, row 2: .*overflow"),
        (X3, [0, 0, 1e-200], {}, "y: varies by under"),
        (X3, Y3, {"sample_weight": [0, 0, 0]}, "sample_weight: every weight is zero"),
        (X3, Y3, {"sample_weight": [1e-200] * 3}, "sample_weight, row 0: .*rescale"),
        (X3, [1, 2, math.nan], {"sample_weight": [0, 1, 1]}, "y, row 2"),
        (X3, Y3, {"exposure": [1, 1, 1]}, "exposure: only goes with"),
        (X3, Y3, {"groups": [1, None, 2]}, "groups, row 1"),
        (X3, Y3, {"X_val": X3}, "X_val: was passed without y_val"),
        (X3, Y3, {"y_val": Y3}, "y_val: was passed without X_val"),
        (X3, Y3, {"X_val": [[1, 2]], "y_val": [1]}, "X_val: has 2 features"),
        (X3, Y3, {"X_val": X3, "y_val": [1, None, 2]}, "y_val, row 1"),
        (X3, Y3, {"bags": [[0], [1]]}, "bags: has 2 bags; expected 1"),
        (X3, Y3, {"bags": [[0, 3]]}, r"bags\[0\]: found 3; expected row numbers from 0 to 2"),
        (X3, Y3, {"bags": [[1, 1]]}, "repeats a row"),
        (X3, Y3, {"bags": [[]]}, "is empty"),
    ],
)
def test_bad_data(X, y, options, message):
    with pytest.raises(InputError, match=message):
        stump().fit(X, y, **options)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("learning_rate", v) for v in (0, -1, math.nan, "0.1")],
        *[("n_estimators", v) for v in (0, 2.5, True, None)],
        *[("subsample", v) for v in (0, 1.01)],
        ("max_depth", 0),
        ("max_leaf_nodes", 1),
        ("min_samples_leaf", 0),
        ("n_iter_no_change", 0),
        ("validation_fraction", 1),
        ("tol", -1),
        ("random_state", -1),
        ("init", "mean"),
        ("alpha", 1),
        ("power", 2.5),
        ("loss", "mse"),
        ("categorical_features", [1]),
    ],
)
def test_a_setting_out_of_range(name, value):
    with pytest.raises(InputError, match=f"^{name}: found .*; expected"):
        GradientBoostingRegressor(**{name: value}).fit(X3, Y3)


def test_bad_predictions(tmp_path):
    for call in (
        lambda m: m.predict(X3),
        lambda m: m.staged_predict(X3),
        lambda m: m.save(tmp_path / "m"),
    ):
        with pytest.raises(InputError, match="not fitted"):
            call(stump())
    with pytest.raises(InputError, match="X: has 2 features, but the model is expecting 1"):
        stump().fit(X3, Y3).predict([[1, 2]])
    with pytest.raises(InputError, match="row 1: found 2; expected a level such as 'a'"):
        stump().fit(column("a", "b"), [1, 2]).predict(column("a", 2))
    with pytest.raises(InputError, match="fitted without it"):
        stump(loss="poisson").fit(X3, Y3).predict(X3, exposure=1)


@pytest.mark.parametrize("loss", ["squared_error", "absolute_error", "poisson", "gamma"])
def test_overflow_is_an_error_and_leaves_the_model_as_it_was(loss):
    model = GradientBoostingRegressor(loss=loss).fit(X3, Y3)
    before = model.predict(X3)
    with pytest.raises(InputError, match=r"(overflowed at|diverges.* by) stage"):
        model.set_params(learning_rate=1e30).fit(X3, Y3)
    assert model.predict(X3) == before


def test_a_continuous_target_is_not_taken_for_classes():
    X, y, _ = smooth_data(30)
    with pytest.raises(InputError, match="GradientBoostingRegressor"):
        GradientBoostingClassifier().fit(X, y)


@pytest.mark.parametrize("loss", LOSSES)
def test_stage_m_is_the_model_of_m_stages(loss):
    X, y, weights = smooth_data(60)
    model = GradientBoostingRegressor(loss=loss, n_estimators=6, subsample=0.5).fit(X, y, weights)
    staged = list(model.staged_predict(X))
    assert staged[-1] == model.predict(X)
    assert staged[2] == model.unfitted(n_estimators=3).fit(X, y, weights).predict(X)


def test_curves_are_weighted_and_on_the_right_rows():
    X, y, w = smooth_data(60)
    bag, outside = list(range(0, 40, 2)), list(range(1, 40, 2))
    model = stump().fit(
        X[:40], y[:40], w[:40], bags=[bag], X_val=X[40:], y_val=y[40:], sample_weight_val=w[40:]
    )

    def error(rows, predicted):
        return mse([y[r] for r in rows], [predicted[r] for r in rows], [w[r] for r in rows])

    assert model.train_score_ == approx([error(bag, model.predict(X))])
    assert model.validation_score_ == approx([error(range(40, 60), model.predict(X))])
    assert model.oob_improvement_ == approx(
        [error(outside, [model.init_] * 60) - error(outside, model.predict(X))]
    )


def test_validation_uses_its_exposure():
    options = {"exposure": [1, 2], "X_val": one_to(2), "y_val": [6, 2], "exposure_val": [3, 0.5]}
    assert stump(loss="poisson").fit(one_to(2), [2, 8], **options).validation_score_ == approx(
        [0], abs=1e-12
    )


def test_seeds():
    X, y, _ = smooth_data(40)

    def fitted(seed):
        return GradientBoostingRegressor(n_estimators=3, subsample=0.5, random_state=seed).fit(X, y)

    assert fitted(1).predict(X) == fitted(1).predict(X) != fitted(2).predict(X)
    unseeded = fitted(None)
    assert fitted(unseeded.fitted_.settings.random_state).predict(X) == unseeded.predict(X)


def test_a_model_keeps_nothing_per_row():
    import pickle

    sizes = [len(pickle.dumps(stump(subsample=0.5).fit(one_to(n), range(n)))) for n in (100, 5000)]
    assert sizes[1] < sizes[0] + 20


def test_trees_print_as_rules():
    model = stump(max_depth=2).fit(
        {"age": [20, 30, 40, 40], "area": ["a", "a", "a", "b"]}, [0, 0, 8, 12]
    )
    assert model.rules().splitlines() == [
        "all rows",
        "    age ≤ 35 or missing: -5 (2 rows)",
        "    age > 35",
        "        area in {a} or missing: +3 (1 row)",
        "        area in {b}: +7 (1 row)",
    ]


def test_memory_does_not_grow_with_the_stages_beyond_the_trees():
    import tracemalloc

    X, y, _ = smooth_data(1000)
    peaks = []
    for stages in 5, 45:
        tracemalloc.start()
        stump(n_estimators=stages, subsample=0.5, learning_rate=0.1).fit(X, y)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] - peaks[0] < 40 * 4000  # one list of rows for each stage would be twice this

"""Small inputs that established libraries get wrong."""

import math
import random

import pytest
from pytest import approx

from reference_sgb import GradientBoostingClassifier as Classifier
from reference_sgb import GradientBoostingRegressor as Regressor
from reference_sgb import InputError, load_diabetes, partial_dependence
from reference_sgb.data import eight_points
from tests.helpers import column, one_to, stump


@pytest.mark.parametrize("low", [20240103, 1.7e15, 1e-300, -1.7e308, 1.0])
def test_01_large_or_close_feature_values(low):
    X = column(low, low, *[math.nextafter(low, math.inf)] * 2)
    assert stump().fit(X, [0, 0, 10, 10]).predict(X) == [0, 0, 10, 10]


@pytest.mark.parametrize("unit", [1e-8, 1e-90, 1e90])
def test_02_tiny_or_huge_targets(unit):
    y = [0, 0, unit, unit]
    assert stump().fit(one_to(4), y).predict(one_to(4)) == y


@pytest.mark.parametrize("copies", [1, 50])
def test_03_a_large_common_level(copies):
    X, y = one_to(8) * copies, ([0] * 4 + [1e9] * 2 + [1e9 + 1] * 2) * copies
    assert stump(max_depth=2).fit(X, y).predict(X) == y


def test_04_thresholds_are_what_is_printed():
    model = stump().fit(column(0.1, 0.2), [0, 10])
    assert model.predict([[0.15]]) == [0]
    assert "x0 ≤ 0.15000000000000002" in model.rules()


@pytest.mark.parametrize("seed", range(5))
def test_05_ties_go_to_the_first_column(seed):
    X = [[x, x] for x in range(1, 5)]
    assert stump(random_state=seed).fit(X, [0, 0, 10, 10]).predict([[1, 4]]) == [0]


@pytest.mark.parametrize(
    ("share", "n", "size"), [(0.29, 100, 29), (4 / 6, 6, 4), (0.01, 5, 1), (0.99, 10, 9)]
)
def test_06_bag_size(share, n, size):
    records = []
    stump(subsample=share).fit(one_to(n), range(n), on_stage=records.append)
    assert len(records[0].stages[0].bag) == size


def test_07_the_best_stage_is_kept():
    model = stump(n_estimators=100, learning_rate=0.5, n_iter_no_change=3)
    model.fit(one_to(2), [0, 8], X_val=one_to(2), y_val=[2, 6])
    assert (model.n_estimators_, model.predict(one_to(2))) == (1, [2, 6])
    assert model.validation_score_ == [0, 1, 2.25, 3.0625]


def test_08_stopping_ignores_units():
    X, y = load_diabetes()
    counts = {
        Regressor(n_iter_no_change=5).fit(X, [k * v for v in y]).n_estimators_
        for k in (1, 0.01, 1e-9)
    }
    assert len(counts) == 1
    assert 5 < counts.pop() < 95


def test_09_out_of_bag_improvement_compares_like_with_like():
    model = stump(n_estimators=10, subsample=0.5, learning_rate=1e-12).fit(*eight_points())
    assert model.oob_improvement_ == approx([0] * 10, abs=1e-9)


@pytest.mark.parametrize("kind", [Regressor, Classifier])
def test_10_groups_stay_on_one_side(kind):
    r = random.Random(0)
    X, y = [[r.random()] for _ in range(40)] * 5, [r.randrange(2) for _ in range(40)] * 5
    groups, records = list(range(40)) * 5, []
    model = kind(n_estimators=300, n_iter_no_change=5).fit(
        X, y, groups=groups, on_stage=records.append
    )
    problem = records[0].problem
    trained, held = (
        {groups[row] for row in part.rows} for part in (problem.training, problem.validation)
    )
    assert (len(trained), len(held), trained & held) == (36, 4, set())
    assert model.n_estimators_ < 40


def test_11_newton_overshoot():
    model = stump(Classifier, n_estimators=100, learning_rate=0.1)
    model.fit(column(*[0] * 998, 1, 1), [0] * 999 + [1])
    assert model.predict_proba([[1]])[0][1] == approx(0.5, abs=0.01)


def test_12_perfect_separation():
    def scores(stages):
        return (
            stump(Classifier, n_estimators=stages)
            .fit(one_to(4), [0, 0, 1, 1])
            .decision_function(one_to(4))
        )

    assert scores(100) == approx([-101.203, -101.203, 101.203, 101.203], abs=5e-4)
    a, b, c, d = scores(2000)
    assert -a == -b == c == d
    assert 300 < d < math.inf


def test_13_mostly_zero_targets():
    def ends(loss, y):
        model = stump(loss=loss, n_estimators=100, learning_rate=0.1).fit(one_to(len(y)), y)
        return model.predict(column(1, len(y)))

    assert ends("absolute_error", [0] * 5 + [10] * 3) == approx([0, 9.99973], abs=5e-6)
    assert ends("huber", [0] * 5 + [10] * 3) == approx([0, 10], abs=0.001)
    assert ends("huber", [0] * 97 + [10] * 3) == approx([0, 10], abs=0.001)


@pytest.mark.parametrize("weights", [None, [1] * 4, [0.1] * 4])
def test_14_one_median_rule(weights):
    assert stump(loss="absolute_error").fit([[0]] * 4, [1, 2, 10, 20], weights).predict([[0]]) == [
        6
    ]


def test_15_zero_weights_delete_rows():
    model = stump(n_estimators=10, subsample=0.5, learning_rate=0.3)
    without = model.fit(one_to(2), [3, 8]).predict(one_to(6))
    X = [[1], [2], [3], ["junk"], [math.inf], [6]]
    assert (
        model.fit(X, [3, 8, 1, math.nan, None, 9], [1, 1, 0, 0, 0, 0]).predict(one_to(6)) == without
    )
    assert model.n_dropped_ == 4


def test_16_negative_weights():
    with pytest.raises(InputError, match=r"sample_weight, row 2: found -1\.5"):
        stump().fit(one_to(3), [1, 2, 3], [1, 1, -1.5])


def test_17_exposure():
    X, exposure = column(0, 0, 1, 1), [1, 2, 1, 2]
    model = stump(loss="poisson").fit(X, [1, 2, 3, 6], exposure=exposure)
    assert model.predict(X, exposure=exposure) == approx([1, 2, 3, 6])
    assert model.predict(X, exposure=1) == approx([1, 1, 3, 3])
    with pytest.raises(InputError, match="exposure=1 for rates"):
        model.predict(X)


def test_18_rare_counts():
    model = stump(loss="poisson", learning_rate=0.1).fit(column(*[0] * 999, 1), [0] * 999 + [1])
    assert model.predict([[1]]) == approx([0.001995], abs=5e-7)


@pytest.mark.parametrize(
    ("model", "y", "exposure", "cause"),
    [
        (stump(loss="poisson"), [0, 0, 0], None, "all zeros"),
        (stump(loss="tweedie"), [0, -1, 2], None, "y, row 1"),
        (stump(loss="gamma"), [1, 0, 2], None, "y, row 1.*above 0"),
        (stump(loss="poisson"), [1, 0, 2], [1, 1, 0], "exposure, row 2.*claim"),
        (stump(Classifier), ["a"] * 3, None, "only one class"),
    ],
)
def test_19_impossible_targets(model, y, exposure, cause):
    with pytest.raises(InputError, match=cause):
        model.fit(one_to(3), y, exposure=exposure)


def test_19_rows_with_no_exposure_and_no_claim_are_dropped_and_counted():
    model = stump(loss="poisson").fit(one_to(3), [1, 0, 4], exposure=[1, 0, 2])
    assert model.n_dropped_ == 1
    assert model.predict(column(1, 3), exposure=1) == approx([1, 2])


def test_20_partial_dependence():
    X = [[0, 0]] * 3 + [[0, 1], [1, 0]] + [[1, 1]] * 3
    model = stump(max_depth=2).fit(X, [100] * 3 + [104, 120] + [140] * 3)
    assert partial_dependence(model, X, 0, [0, 1]) == approx([102, 130])


def test_21_missing_only_at_prediction():
    assert stump().fit(one_to(5), [0, 0, 10, 10, 10]).predict(column(math.nan, None)) == [10, 10]
    assert stump().fit(one_to(4), [0, 0, 10, 10]).predict([[None]]) == [0]
    assert stump().fit(one_to(5), [0, 0, 10, 10, 10], [2, 2, 1, 1, 1]).predict([[None]]) == approx(
        [0]
    )


def test_22_column_order():
    model = stump().fit({"a": [1, 2], "b": [5, 5]}, [0, 10])
    assert model.predict([{"b": 5, "extra": 0, "a": 1}, {"a": 2, "b": 5}]) == [0, 10]
    with pytest.raises(InputError, match="no column 'a'"):
        model.predict({"b": [5], "c": [1]})


def test_23_settings_changed_after_fitting():
    model = stump().fit(one_to(2), [0, 10])
    model.set_params(learning_rate=0.5, loss="poisson")
    assert model.predict(one_to(2)) == [0, 10]

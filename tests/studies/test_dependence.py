"""Partial dependence on two features, individual curves, and Friedman's H."""

from math import sqrt

import numpy as np
import pytest
from pytest import approx

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor, InputError, studies
from reference_sgb.data import simulate_policies
from reference_sgb.studies import dependence
from tests.helpers import mixed_data

X, Y = mixed_data(40)
AGES = [19, 24.5, 24.7, None]


@pytest.fixture(scope="module")
def model():
    return GradientBoostingRegressor(n_estimators=12).fit(X, Y)


def test_two_features_and_individual_curves_are_their_definitions(monkeypatch):
    monkeypatch.setattr(dependence, "SCORES_AT_ONCE", 100)
    book = simulate_policies(150)
    rows, offset = book.X, [row["age"] / 100 for row in book.X]
    model = GradientBoostingRegressor(loss="tweedie", n_estimators=12)
    model.fit(rows, book.cost, exposure=book.exposure, offset=offset)

    def rates(**values):
        return model.predict([row | values for row in rows], exposure=1, offset=offset)

    grids = [20, 50, 51], ["city", "hills"]
    table = studies.partial_dependence(
        model, rows, ("age", "region"), grids, book.exposure, offset=offset
    )
    for age, line in zip(grids[0], table, strict=True):
        means = [np.average(rates(age=age, region=r), weights=book.exposure) for r in grids[1]]
        assert line == approx(means)
    expected = np.array([rates(power=power) for power in (60, 180, None)]).T
    for scale, values in ("response", expected), ("link", np.log(expected)):
        curves = studies.individual_curves(
            model, rows, "power", [60, 180, None], offset=offset, scale=scale
        )
        assert np.array(curves) == approx(values)
    with pytest.raises(InputError, match="offset: is needed"):
        studies.partial_dependence(model, rows, "age", [20])


def test_individual_curves_of_a_class():
    model = GradientBoostingClassifier(n_estimators=4).fit(X, ["abc"[int(v) % 3] for v in Y])
    expected = [[model.predict_proba([row | {"age": a}])[0][1] for a in AGES] for row in X]
    assert np.allclose(studies.individual_curves(model, X, "age", AGES, "b"), expected)


@pytest.mark.parametrize(
    ("feature", "grid", "message"),
    [
        ("area", ["a", "B"], r"grid, row 1: found 'B'.*\('a', 'b', 'c', 'd'\)"),
        (("age", "area"), (AGES, ["e"]), "found 'e'"),
        (("age", "area"), AGES, "one list of values for each feature"),
        (("age", "age"), (AGES, AGES), "a pair of different ones"),
        (("age", "size"), (range(400), range(400)), "limit of 100,000 points"),
    ],
)
def test_bad_grids(model, feature, grid, message):
    with pytest.raises(InputError, match=message):
        studies.partial_dependence(model, X, feature, grid)


def test_a_grid_holds_every_level():
    rows = {"town": [f"t{k:02}" for k in range(28)]}
    model = GradientBoostingRegressor(n_estimators=1).fit(rows, range(28))
    assert studies.feature_grid(model, rows, "town") == rows["town"]
    assert len(studies.feature_grid(model, rows, "town", 5)) == 5


def test_h_by_hand():
    """J is ∓10 by a, ∓6 by b and ±4 by both, so H² = 4² / (10² + 6² + 4²)."""
    rows, y = [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0]], [88, 92, 100, 120]
    model = GradientBoostingRegressor(n_estimators=1, learning_rate=1).fit(rows, y)
    assert studies.interaction_strength(model, rows, 0, 1) == approx(sqrt(16 / 152))
    assert studies.interaction_strength(model, rows, 0, 2) == 0


def test_h_is_zero_for_stumps_even_with_a_log_link():
    model = GradientBoostingRegressor(loss="gamma", max_depth=1).fit(X, Y)
    assert [studies.interaction_strength(model, X, "age", b) for b in ("area", None)] == [0, 0]


@pytest.mark.parametrize("others", [["area"], ["area", "size"]])
def test_h_is_its_definition(model, others):
    def centred(names):
        changed = ([row | {name: own[name] for name in names} for row in X] for own in X)
        values = np.array([np.average(model.predict(rows), weights=Y) for rows in changed])
        return values - np.average(values, weights=Y)

    joint = centred(["age", *others])
    rest = joint - centred(["age"]) - centred(others)
    expected = sqrt(np.dot(rest**2, Y) / np.dot(joint**2, Y))
    other = others[0] if len(others) == 1 else None
    assert expected > 0.01
    assert studies.interaction_strength(model, X, "age", other, sample_weight=Y) == approx(expected)

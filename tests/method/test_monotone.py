"""Monotone constraints."""

from random import Random

import pandas as pd
import pytest
from pytest import approx

from reference_sgb import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    InputError,
    load_model,
)
from reference_sgb.method.tree import Leaf
from tests.helpers import LOSSES, one_to, stump

NEWTON = {"boosting": "newton", "l2_regularization": 0.5}
KINDS = [(loss, {}) for loss in [*LOSSES, "log_loss", "exponential"]]
KINDS += [(loss, NEWTON) for loss in ("squared_error", "poisson", "gamma", "log_loss")]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("loss", "boosting"), KINDS)
def test_predictions_are_monotone_on_new_rows(loss, boosting, seed):
    r = Random(seed)

    def row():
        values = [r.random(), r.randrange(6), r.random(), r.choice("abc")]
        return [None if r.random() < 0.15 else value for value in values]

    X, classifying = [row() for _ in range(50)], loss in ("log_loss", "exponential")
    y = [r.random() < 0.5 if classifying else r.expovariate(1) for _ in X]
    model = (GradientBoostingClassifier if classifying else GradientBoostingRegressor)(
        loss=loss,
        monotonic_cst=[1, -1, 0, 0],
        n_estimators=4,
        learning_rate=0.5,
        subsample=0.6,
        max_depth=None,
        max_leaf_nodes=[None, 9][seed % 2],
        max_bins=[None, 8][seed // 2],
        **boosting,
    ).fit(X, y, [r.uniform(0.2, 3) for _ in X])
    scores = model.decision_function if classifying else model.predict
    moved = 0
    for first, second, *rest in [row() for _ in range(15)]:
        rising = scores([[k / 30 - 0.1, second, *rest] for k in range(37)])
        falling = scores([[first, k / 2 - 1, *rest] for k in range(15)])
        assert (rising, falling) == (sorted(rising), sorted(falling, reverse=True))
        moved += rising[0] < rising[-1] or falling[0] > falling[-1]
    assert moved


@pytest.mark.parametrize("boosting", ["gradient", "newton"])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_later_split_is_held_at_the_midpoint_of_an_earlier_one(boosting, sign):
    """x parts means of 1 and 9, so the bound is 5. Then z would part the left into −4 and 6."""
    X, y = {"x": [0, 0, 1, 1], "z": [0, 1, 0, 1]}, [-4 * sign, 6 * sign, 9 * sign, 9 * sign]
    model = stump(max_depth=2, boosting=boosting, monotonic_cst={"x": sign}, init=0).fit(X, y)
    assert model.predict(X) == approx([-4 * sign, 5 * sign, 9 * sign, 9 * sign])


def test_in_gradient_boosting_the_bound_comes_from_the_leaves_that_the_loss_gave():
    """The left leaves are medians, −4 and 16, whose weighted mean is 1. The right is 9."""
    X, y = {"x": [0, 0, 1, 1], "z": [0, 1, 0, 1]}, [-4, 16, 9, 9]
    model = stump(max_depth=2, loss="absolute_error", monotonic_cst=[1, 0], init=0)
    assert model.fit(X, y, [3, 1, 4, 1]).predict(X) == approx([-4, 5, 9, 9])


@pytest.mark.parametrize("boosting", ["gradient", "newton"])
def test_a_split_that_goes_the_wrong_way_is_not_made(boosting):
    model = stump(monotonic_cst=[1], boosting=boosting)
    assert model.fit(one_to(3), [9, 5, 1]).trees_ == [Leaf(0, 3)]


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("gap", [0, 9])
def test_missing_values_may_lie_on_either_side_of_the_numbers(direction, gap):
    X, y = [[1], [1], [None]], [5, 5, gap]
    assert stump(monotonic_cst=[direction]).fit(X, y).predict(X) == approx(y)


@pytest.mark.parametrize("given", [{"b": -1}, {1: -1}, [0, -1], pd.Series({"b": -1})])
def test_by_name_or_position_and_after_saving(given, tmp_path):
    X, y = {"a": [1, 1, 2], "b": [1, 2, 3]}, [0, 9, 9]
    stump(monotonic_cst=given).fit(X, y).save(tmp_path / "m.json")
    assert load_model(tmp_path / "m.json").fit(X, y).predict(X) == approx([4.5, 4.5, 9])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([1], "has 1 entries; expected 2"),
        ({"agee": 1}, "did you mean 'age'"),
        ({"age": 2}, "1, -1 or 0 for the column 'age'"),
        ({"area": 1}, "'area' is a category"),
        ({"age": 1, 0: -1}, "both by name and by position"),
        ({"age": 1}, "more than two classes"),
        ("age", "a list"),
    ],
)
def test_a_constraint_that_makes_no_sense_is_refused(given, message):
    y = [0, 1, 2 if "classes" in message else 1]
    with pytest.raises(InputError, match=message):
        GradientBoostingClassifier(monotonic_cst=given).fit(
            {"age": [1, 2, 3], "area": list("abc")}, y
        )

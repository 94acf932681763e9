"""The charge for many levels."""

from math import pi
from random import Random
from statistics import fmean

import pytest
from pytest import approx

from reference_sgb import GradientBoostingRegressor
from reference_sgb.method.tree import Leaf
from reference_sgb.studies import rmse
from tests.helpers import stump


@pytest.mark.parametrize(
    ("levels", "extra"), [("abcdefgh", 0), ("abcdefghij", 2), ([*"abcdefghi", None], 2)]
)
def test_each_level_beyond_eight_is_charged(levels, extra):
    """Half of the levels are at −3 and half at 3, so the variance is 9 and all of it is removed."""
    X, y = {"a": list(levels)}, [-3, 3] * (len(levels) // 2)
    assert stump().fit(X, y).trees_[0].gain == approx(9 * len(y) - extra * 2 / pi * 9)
    assert stump(level_charge=False).fit(X, y).trees_[0].gain == approx(9 * len(y))


def test_the_charge_has_no_units():
    X, y = {"a": list("abcdefghij")}, [-3e-9, 3e-9] * 5
    assert stump().fit(X, y).predict(X) == approx(y, rel=1e-9, abs=0)


def test_eight_levels_and_a_gap_make_nine():
    X, y = {"a": [*"abcdefgh", None, None]}, [-3, 3] * 4 + [0, 0]
    free, charged = (stump(level_charge=on).fit(X, y).trees_[0].gain for on in (False, True))
    assert free - charged == approx(2 / pi * 7.2)


def test_a_split_that_cannot_pay_is_not_made_and_a_number_pays_nothing():
    levels, y = [*"abcdefghij"] * 2, [5.1] + [5] * 9 + [-5] * 10
    assert isinstance(stump().fit({"a": levels}, y).trees_[0], Leaf)
    assert stump().fit({"a": levels, "x": range(20)}, y).trees_[0].gain == approx(5 * 10.01**2)


def test_noise_gains_what_the_docstring_derives():
    r, levels = Random(0), [f"L{row % 100}" for row in range(400)]
    model = stump(level_charge=False, search="plain")
    gains = [
        model.fit({"a": levels}, [r.gauss(0, 2) for _ in levels]).trees_[0].gain for _ in range(30)
    ]
    assert fmean(gains) == approx(2 / pi * 100 * 4, rel=0.07)


def errors(effect, seed):
    """Test RMSE with the column left out, with no charge, and by default."""
    r = Random(seed)
    effects = [r.gauss(0, effect) for _ in range(200)]

    def draw(n):
        X = [[r.random(), r.random(), f"L{r.randrange(200)}"] for _ in range(n)]
        return X, [3 * a + 2 * (b > 0.5) + effects[int(c[1:])] + r.gauss(0, 1) for a, b, c in X]

    (X, y), (X_new, y_new) = draw(1000), draw(3000)
    for width, charge in (2, True), (3, False), (3, True):
        model = GradientBoostingRegressor(level_charge=charge).fit([x[:width] for x in X], y)
        yield rmse(y_new, model.predict([x[:width] for x in X_new]))


@pytest.mark.thorough
def test_two_hundred_levels_of_noise_cost_at_most_two_per_cent():
    left_out, free, charged = errors(effect=0, seed=0)
    assert charged <= 1.02 * left_out < free


@pytest.mark.thorough
def test_real_effects_are_found_better():
    left_out, free, charged = errors(effect=0.7, seed=0)
    assert charged < min(left_out, free)

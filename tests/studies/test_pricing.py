"""Lorenz curves, the Gini index, actual over expected and double lift."""

from math import isnan
from random import Random

import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import roc_auc_score

from reference_sgb import InputError, studies
from reference_sgb.data import simulate_policies

# Predicted rates 0.3, 0.1, 0.2 and 0.1; the last row has no exposure.
CLAIMS, EXPECTED, YEARS = [3, 1, 0, 0, 0], [0.6, 0.1, 0.8, 0.3, 0], [2, 1, 4, 3, 0]


def test_lorenz_curve_and_gini_by_hand():
    curve = studies.lorenz_curve(CLAIMS, EXPECTED, exposure=YEARS)
    assert curve == [(0, 0), (0.4, 0.25), (0.8, 0.25), (1, 1)]
    area = 0.4 * 0.125 + 0.4 * 0.25 + 0.2 * 0.625
    assert studies.gini_index(CLAIMS, EXPECTED, exposure=YEARS) == approx(1 - 2 * area)


def test_one_price_for_all_has_no_gini_whatever_the_exposure():
    book = simulate_policies(500)
    flat = [0.17 * years for years in book.exposure]
    assert studies.lorenz_curve(book.claims, flat, exposure=book.exposure) == [(0, 0), (1, 1)]


def test_the_gini_of_0s_and_1s_follows_from_the_auc():
    random = Random(0)
    chances = [round(random.random(), 1) for _ in range(300)]
    y = [int(random.random() < chance) for chance in chances]
    expected = (2 * roc_auc_score(y, chances) - 1) * (1 - sum(y) / 300)
    assert studies.gini_index(y, chances, exposure=1) == approx(expected)


def test_rates_with_weights_are_totals_with_exposure():
    rates = [[v / e for v, e in zip(values[:4], YEARS)] for values in (CLAIMS, EXPECTED)]
    assert studies.gini_index(*rates, YEARS[:4], exposure=1) == approx(0.45)


@pytest.mark.parametrize("name", ["deviance_explained", "gini_index", "lorenz_curve"])
def test_the_exposure_cannot_be_forgotten(name):
    with pytest.raises(InputError, match=r"exposure: is needed.*exposure=1"):
        getattr(studies, name)(CLAIMS, EXPECTED)


def test_double_lift_by_hand():
    # The ratios are 3, 0.5, 1 and 0.5, so the first band has rows 1 and 3 and a quarter of row 2.
    low, high = studies.double_lift(
        CLAIMS, EXPECTED, [0.2, 0.2, 0.8, 0.6, 0], exposure=YEARS, bands=2
    )
    assert low == approx((5, 0.6 / 5, 1 / 5, 1 / 5))
    assert high == approx((5, 1.2 / 5, 0.8 / 5, 3 / 5))


def test_actual_over_expected_by_a_category_matches_pandas():
    book = simulate_policies(400)
    frame = pd.DataFrame(book.X).assign(years=book.exposure, y=book.claims, mu=book.true_frequency)
    frame.loc[:20, "region"] = None
    totals = frame.groupby("region", dropna=False)[["years", "y", "mu"]].sum()
    levels = studies.actual_over_expected_by(frame.y, frame.mu, frame.region, exposure=frame.years)
    assert [at.level for at in levels] == ["city", "coast", "hills", "suburb", None]
    for at, (years, y, mu) in zip(levels, totals.to_numpy()):
        assert (*at[1:], at.ratio) == approx((years, y, mu, y / mu))


def test_a_number_is_cut_into_bands_that_keep_equal_values_together():
    ages = [30, 20, 20, 20, 40, 50, None]
    levels = studies.actual_over_expected_by(range(7), [1] * 6 + [0], ages, bands=2)
    assert levels == [((20, 20), 3, 6, 3), ((30, 50), 3, 9, 3), (None, 1, 6, 0)]
    assert isnan(levels[-1].ratio)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: studies.gini_index([0, 0], [1, 2], exposure=1), "y: is all zeros"),
        (lambda: studies.gini_index([1, -1], [1, 2], exposure=1), "y, row 1: is negative"),
        (lambda: studies.gini_index([1, 1], [1, 2], exposure=[1, 0]), "y, row 1"),
        (lambda: studies.double_lift([1, 1], [1, 2], [1, 0]), "other, row 1"),
        (lambda: studies.double_lift([1, 1], [1, 2], [1]), "other: has 1 rows"),
        (lambda: studies.lift([1, 1], [1, 2], bands=10**9), "bands: is over the limit"),
        (lambda: studies.actual_over_expected_by([1, 1], [1, 2], ["a"]), "factor: has 1 rows"),
        (lambda: studies.actual_over_expected_by([1], [1], [["a"]]), "factor, row 0"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()

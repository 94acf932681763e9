"""Bins."""

from random import Random

import numpy as np
import pytest
from pytest import approx

from reference_sgb import GradientBoostingRegressor
from reference_sgb.method.bins import bin_edges
from reference_sgb.method.tree import MISSING
from tests.helpers import column, mixed_data, stump


@pytest.mark.parametrize("max_bins", [2, 4, 16])
@pytest.mark.parametrize("n", [32, 77])
def test_edges_are_numpys_quantiles_and_a_weight_is_a_repeated_row(n, max_bins):
    r = Random(n)
    values, weights = [max(0, r.gauss(1, 1)) for _ in range(n)], [r.randint(1, 3) for _ in range(n)]
    shares = np.arange(1, max_bins) / max_bins
    for given, repeats in (None, 1), ([*weights, 50], weights):
        expected = np.quantile(np.repeat(values, repeats), shares, method="averaged_inverted_cdf")
        assert bin_edges([*values, MISSING], given, max_bins) == approx(np.unique(expected))


def test_few_values_keep_every_gap():
    assert bin_edges([1, 1, 1, 1, 1, 2, 4, MISSING], None, max_bins=3) == [1.5, 3]


def test_a_threshold_is_an_edge_and_new_rows_are_not_binned():
    X, y = column(*range(1, 9), None), [0, 0, 0, 8, 8, 8, 8, 8, 8]
    model = stump(max_bins=2).fit(X, y)
    assert model.predict(column(4.5, 4.51, None)) == approx([2, 8, 8])


def test_enough_bins_change_no_training_prediction():
    X, y = mixed_data(60)
    exact, in_bins = (
        GradientBoostingRegressor(n_estimators=5, max_bins=most).fit(X, y) for most in (None, 60)
    )
    assert in_bins.predict(X) == exact.predict(X)


def test_bins_hold_equal_weight():
    model = stump(max_bins=2).fit(column(1, 2, 3, 4), [0, 1, 2, 3], [3, 1, 1, 1])
    assert model.trees_[0].rule.threshold == 1.5

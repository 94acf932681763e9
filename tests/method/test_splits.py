"""Candidates, gains and the tie rule, on cases small enough to work by hand."""

import math

import pytest
from pytest import approx

from reference_sgb.method.candidates import all_candidates, by_mean_gradient, histogram, midpoint
from reference_sgb.method.growth import root_node
from reference_sgb.method.splits import best_split, first_of_the_best, gain
from reference_sgb.method.tree import ANY_NUMBER, MISSING, Column


def node_of(gradients, *columns, weights=None):
    return root_node(range(len(gradients)), columns, gradients, weights)


def rule_of(gradients, *columns, weights=None, min_leaf=1):
    node = node_of(gradients, *columns, weights=weights)
    best = best_split(node, all_candidates(node), min_leaf)
    return best and best.rule


def test_the_candidates_of_a_feature_with_gaps():
    listed = all_candidates(node_of([1, 2, 4, 8], Column([1, 3, 3, MISSING])))
    assert [(c.rule.threshold, c.rule.missing_left, c.left, c.right) for c in listed] == [
        (2, True, (9, 2, 2), (6, 2, 2)),
        (2, False, (1, 1, 1), (14, 3, 3)),
        (ANY_NUMBER, False, (7, 3, 3), (8, 1, 1)),
    ]
    assert all_candidates(node_of([1, 2], Column([MISSING, MISSING]))) == []


def test_an_almost_perfect_split_loses_to_a_perfect_one():
    """The first column misplaces one very light row."""
    columns = Column([0, 0, 1, 1]), Column([0, 1, 1, 1])
    assert rule_of([0, 1, 1, 1], *columns, weights=[1, 1e-9, 1, 1]).feature == 1


def test_a_very_light_side_keeps_its_weight():
    [candidate] = all_candidates(node_of([0, 1], Column([1, 2]), weights=[1, 1e-30]))
    assert gain(candidate.left, candidate.right) == approx(1e-30, rel=1e-9, abs=0)


def test_missing_values_go_left_when_the_side_makes_no_difference():
    assert rule_of([-1, 1, 0], Column([1, 2, MISSING]))[1:3] == (1.5, True)


def test_of_tied_groupings_the_one_with_fewest_levels_on_the_left_wins():
    assert rule_of([-1, 0, 1], Column([0, 1, 2], categorical=True)).levels == ({0}, {1, 2})


def test_with_a_minimum_leaf_size_the_order_of_levels_can_miss_the_best_grouping():
    """As the docstring says: {a, c} against {b} would gain (2·4/6)·10² = 133.3."""
    levels = Column([0, 1, 1, 1, 1, 2], categorical=True)
    assert rule_of([-10, 0, 0, 0, 0, 30], levels, min_leaf=2) is None


@pytest.mark.parametrize(("level", "unit"), [(0, 1e-20), (0, 1e20), (1e12, 1)])
def test_levels_are_ordered_whatever_the_scale(level, unit):
    node = node_of([level + unit * g for g in (1, -2, 0)], Column([0, 1, 2]))
    assert by_mean_gradient(histogram(node, 0)) == [1, 2, 0]


@pytest.mark.parametrize(("first", "order"), [(0.1 + 0.2, [2, 0, 1]), (0.3 + 1e-8, [2, 1, 0])])
def test_levels_whose_means_differ_only_by_rounding_keep_the_order_of_their_codes(first, order):
    node = node_of([1e20 * first, 0.3e20, -1e20], Column([0, 1, 2]))
    assert by_mean_gradient(histogram(node, 0)) == order


def test_gains_tie_within_ten_digits_and_specks_tie_with_zero():
    assert first_of_the_best({"a": 0, "b": 1e-30}) == "b"
    assert first_of_the_best({"a": 1, "b": 1 + 0.9e-10}) == "a"
    assert first_of_the_best({"a": 1, "b": 1 + 1.1e-10}) == "b"
    assert first_of_the_best({"a": 0, "b": 3e-20}, squared_error=4) == "a"
    assert first_of_the_best({"a": 0, "b": 5e-20}, squared_error=4) == "b"


@pytest.mark.parametrize("step", [1, -1])
def test_splits_that_gain_nothing_on_paper_tie_whatever_their_rounding(step):
    columns = Column([0, 1, 0, 1, 0, 1]), Column([0, 0, 0, 0, 1, 1])
    assert rule_of([0.1, -0.3, 0.2, 0.0, -0.3, 0.3], *columns[::step]).feature == 0


def test_the_variance_of_a_node():
    assert node_of([1, 3, 8], Column([0] * 3)).variance() == approx((9 + 1 + 16) / 3)
    # The mean is 1. The weighted distances are 3·(−1) and 1·3.
    assert node_of([0, 4], Column([0] * 2), weights=[3, 1]).variance() == 18 / 4


@pytest.mark.parametrize("low", [-1.0, 0.0, 5e-324, 1.0, 1 + 2**-52, 1e308])
def test_a_threshold_parts_neighbouring_floats(low):
    assert midpoint(low, math.nextafter(low, math.inf)) == low


def test_a_threshold_does_not_overflow():
    assert midpoint(1e308, 1.5e308) == 1.25e308

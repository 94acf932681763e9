"""The closed forms against brute force."""

import itertools
import math
from fractions import Fraction
from statistics import pvariance

import pytest
from pytest import approx

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor, InputError, theory
from tests.helpers import mixed_data, one_to, stump


def share(outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(outcomes), len(outcomes))


@pytest.mark.parametrize(("n", "m"), [(2, 1), (4, 2), (5, 3), (3, 3)])
def test_probabilities_equal_counting(n, m):
    bags = list(itertools.combinations(range(n), m))
    assert theory.inclusion(n, m) == share(0 in bag for bag in bags) == 1 - theory.omission(n, m)
    assert theory.joint_inclusion(n, m) == share(0 in bag and 1 in bag for bag in bags)
    for stages in 0, 3:
        omissions = [
            sum(0 not in bag for bag in run) for run in itertools.product(bags, repeat=stages)
        ]
        assert theory.seen_at_least_once(n, m, stages) == share(k < stages for k in omissions)
        for times in range(stages + 1):
            assert theory.omitted_exactly(n, m, stages, times) == share(
                k == times for k in omissions
            )


@pytest.mark.parametrize("gradients", [[3, -1, 4, 1, -5], [1, 2]])
def test_the_bag_means_variance_equals_counting(gradients):
    for m in range(1, len(gradients) + 1):
        means = [Fraction(sum(bag), m) for bag in itertools.combinations(gradients, m)]
        assert theory.bag_mean_variance(gradients, m) == pvariance(means)
        assert theory.expected_bag_mean(gradients, m) == Fraction(sum(gradients), len(gradients))


def test_the_average_stump_has_one_split_and_a_full_step():
    assert theory.average_stump([1, 2, 3, 4], [0, 2, 10, 12], 4) == [1, 1, 11, 11]


def test_the_smallest_inputs_are_allowed():
    assert (theory.inclusion(1, 1), theory.repeat_mean([3]), theory.repeat_variance([1, 3])) == (
        1,
        3,
        2,
    )
    assert (theory.rate_for_sse(2, 2, 0.5), theory.rate_for_sse(2.5, 2, 0.5)) == (1, 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: theory.inclusion(5, 6), "bag_size: found 6; expected a whole number, from 1 to 5"),
        (lambda: theory.inclusion(5, 0), "bag_size"),
        (lambda: theory.inclusion(5, 0.5), "bag_size"),
        (lambda: theory.inclusion(0, 1), "n_rows: found 0; expected a whole number, 1 or more"),
        (lambda: theory.joint_inclusion(1, 1), "n_rows"),
        (lambda: theory.always_omitted(5, 2, -1), "stages"),
        (lambda: theory.omitted_exactly(5, 2, -1, 0), "stages"),
        (lambda: theory.omitted_exactly(5, 2, 3, 4), "times"),
        (lambda: theory.omitted_exactly(5, 2, 3, -1), "times"),
        (lambda: theory.expected_bag_mean(range(60), 30), "bag_size: gives more than 1,000,000"),
        (lambda: theory.expected_bag_mean([1, 2], 0), "bag_size"),
        (lambda: theory.expected_bag_mean([1, 2], 3), "bag_size"),
        (lambda: theory.bag_mean_variance([1], 1), "the number of gradients:"),
        (lambda: theory.average_stump([1, 2], [1], 1), "the number of gradients:"),
        (lambda: theory.average_stump([1], [1, 2], 1), "the number of gradients:"),
        (lambda: theory.repeat_mean([]), "the number of errors:"),
        (lambda: theory.repeat_variance([1]), "the number of errors:"),
        (lambda: theory.rate_for_sse(9, 9.5, 50), "sse: found 9; expected 9.5 to 59.5"),
        (lambda: theory.rate_for_sse(60, 9.5, 50), "sse"),
        (lambda: theory.rate_for_sse(1, 1, 0), "tree_squares: found 0; expected a number above 0$"),
        (
            lambda: theory.additive_components(stump(max_depth=2).fit(one_to(3), [0, 3, 9])),
            "model: must have .* depth 1$",
        ),
        (
            lambda: theory.additive_components(
                stump(GradientBoostingClassifier).fit(one_to(3), [0, 1, 2])
            ),
            "model: must have one score",
        ),
    ],
)
def test_impossible_inputs(call, message):
    with pytest.raises(InputError, match=f"^{message}"):
        call()


def test_the_cost_line_is_recovered_from_measurements():
    assert theory.CostModel.fitted_to([100, 200, 400], [3, 4, 6]) == approx((2, 0.01))


def test_components_add_up_with_categories_and_missing_values():
    X, y = mixed_data()
    model = GradientBoostingRegressor(max_depth=1, n_estimators=60, learning_rate=0.5).fit(X, y)
    constant, components = theory.additive_components(model)
    X += [
        {"age": float("nan"), "area": "new", "size": 9e9},
        {"age": components[0].jumps[0], "area": "a", "size": 0},
    ]
    sums = [constant + sum(f(x) for f, x in zip(components, row.values())) for row in X]
    assert sums == approx(model.predict(X))
    assert components[0].jumps[-1] < 30


def test_trees_with_no_split_join_the_constant():
    model = stump(init=0, learning_rate=0.5, n_estimators=2).fit([[1], [1]], [4, 4])
    assert theory.additive_components(model) == (3, [theory.StepFunction([], [0], 0)])
    assert theory.interaction_order(model) == 0


def test_interaction_order_counts_features_not_splits():
    assert theory.interaction_order(stump(max_depth=3).fit(one_to(8), range(8))) == 1
    assert (theory.interaction_bound(2, 9), theory.interaction_bound(9, 3)) == (2, 2)


def test_the_constant_of_a_balanced_model_holds_its_shift():
    """Half steps from the mean of 5 give √5 and 3√5, which balancing makes 2.5 and 7.5."""
    model = GradientBoostingRegressor(loss="gamma", n_estimators=1, max_depth=1, learning_rate=0.5)
    constant, [f] = theory.additive_components(model.fit([[1], [2]], [1, 9]))
    assert [math.exp(constant + f(x)) for x in (1, 2)] == pytest.approx([2.5, 7.5])

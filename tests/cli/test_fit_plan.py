"""The defaults that `fit` puts around the options that were given."""

import pytest

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor
from reference_sgb.cli.fit_plan import candidates_for


def candidates(y, kind=GradientBoostingRegressor, **given):
    model = kind(**given)
    return candidates_for(model, given, model.dataset([[k] for k in range(len(y))], y))


@pytest.mark.parametrize(
    ("n_rows", "expected"), [(5000, [(0.05, 16), (0.05, 6)]), (5001, [(0.1, 24), (0.1, 6)])]
)
def test_a_large_table_takes_longer_steps(n_rows, expected):
    models = candidates(range(n_rows))
    assert [(model.learning_rate, model.max_leaf_nodes) for model in models] == expected


@pytest.mark.parametrize(
    ("y", "given", "leaf"),
    [
        (range(2000), {}, 5),
        (range(45), {}, 2),
        (range(6), {}, 1),
        ([0, 0, 0, 2] * 500, {"loss": "poisson"}, 20),
        ([0, 1, 1, 2] * 500, {"loss": "poisson"}, 7),
        (["a", "b"] * 1000, {"kind": GradientBoostingClassifier}, 10),
        (["a"] * 1990 + ["b"] * 10, {"kind": GradientBoostingClassifier}, 50),
    ],
)
def test_a_leaf_expects_five_rows_that_tell_it_something(y, given, leaf):
    assert {model.min_samples_leaf for model in candidates(y, **given)} == {leaf}


def test_options_that_leave_no_choice_are_tried_once():
    [model] = candidates(range(200), max_depth=3, subsample=1.0)
    assert (model.max_depth, model.max_leaf_nodes, model.subsample) == (3, None, 1.0)


def test_a_row_counts_once_for_each_of_many_classes():
    rates = [
        candidates([*y] * 500, GradientBoostingClassifier)[0].learning_rate
        for y in ("aabb", "abcc")
    ]
    assert rates == [0.05, 0.1]

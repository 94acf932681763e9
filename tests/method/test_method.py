"""Small exact checks on the parts of the method."""

import doctest
import importlib
import math
import pkgutil
from random import Random
from types import SimpleNamespace

import pytest
from reference_sgb.method.rounding import lowest_rival
from reference_sgb.method.search import ExactSearch

from reference_sgb import GradientBoostingClassifier, method, theory
from reference_sgb.method.growth import Limits
from reference_sgb.method.log_loss import LogLoss
from reference_sgb.method.multiclass import class_score
from reference_sgb.method.robust import Huber
from reference_sgb.method.sample import CACHED_ROWS, Sample, packed
from reference_sgb.method.splits import (
    FORBIDDEN,
    best_cut,
    by_mean_gradient,
    cuts_reaching,
    gains_along,
    node_data,
    scan_feature,
    totals_by_value,
)
from reference_sgb.method.subsampling import draw_bag, draw_bags
from reference_sgb.method.tree import MISSING, Column
from reference_sgb.method.tweedie import Tweedie
from reference_sgb.traversal import descend
from tests.helpers import one_to, stump
from tests.method.test_losses import LogCosh

MODULES = [
    module.name
    for package in (method, theory)
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
]


@pytest.mark.parametrize("name", MODULES)
def test_docstring_examples(name):
    """Run here as well, so that they count against mutants."""
    assert doctest.testmod(importlib.import_module(name)).failed == 0


def records_of(model, X, y):
    records = []
    model.fit(X, y, on_stage=records.append)
    return records


def test_a_record_holds_the_stages_loss_and_the_scores_on_both_sides():
    first, second = (
        r.stages[0] for r in records_of(stump(loss="huber", n_estimators=2), one_to(3), [0, 1, 9])
    )
    assert (first.loss, first.before.scores) == (Huber(0.9, delta=8), [1, 1, 1])
    assert second.before == first.after
    paths = [
        (path, list(rows)) for _, rows, path in descend(first.tree, [Column([1, 2, 3])], range(3))
    ]
    assert paths == [("", [0, 1, 2]), ("L", [0, 1]), ("R", [2])]


def test_each_classs_record_has_its_stages_number():
    records = records_of(stump(GradientBoostingClassifier, n_estimators=2), one_to(3), [0, 1, 2])
    assert [[stage.number for stage in record.stages] for record in records] == [[1] * 3, [2] * 3]


def test_the_many_class_loss_is_minus_the_log_of_the_true_classs_probability():
    samples = [Sample([y], [math.log(odds)]) for y, odds in [(0, 2), (1, 3), (0, 5)]]
    assert class_score(samples) == pytest.approx(-math.log(0.3))


def test_a_zero_count_costs_its_prediction():
    assert Tweedie(1).losses([0], [math.log(3)]) == pytest.approx([3])
    assert Tweedie(1.9).actual_and_expected(Sample([0, 2], [-900, 0]))[0] == 2


def test_newton_steps_stay_finite_however_heavy_the_leaf():
    assert math.isfinite(LogLoss().newton_step(Sample([1], [-900], [1e18])))


@pytest.mark.parametrize("ones", range(1, 20))
def test_no_step_of_a_large_rate_raises_the_loss(ones):
    leaf, loss = Sample([1, 0], [-2.5, -2.5], [ones, 80]), LogLoss()
    for rate in 1.9, 2:
        moved = [F + rate * loss.leaf_value(leaf, rate) for F in leaf.scores]
        assert loss.score(leaf._replace(scores=moved)) <= loss.score(leaf)


def cut_of(gradients, *columns):
    node = node_data(range(len(gradients)), gradients, None)
    return best_cut(node, columns, range(len(columns)), min_leaf=1)


def test_an_almost_perfect_cut_loses_to_a_perfect_one():
    """The first column misplaces one very light row."""
    node = node_data(range(4), [0, 1, 1, 1], [1, 1e-9, 1, 1])
    assert best_cut(node, [Column([0, 0, 1, 1]), Column([0, 1, 1, 1])], [0, 1], 1).rule.feature == 1


def test_the_nodes_error_is_about_its_weighted_mean():
    assert node_data([0, 1], [0, 4], [3, 1]).squared_error == 12


def test_missing_values_go_left_when_the_side_makes_no_difference():
    assert cut_of([-1, 1, 0], Column([1, 2, MISSING])).rule[1:3] == (1.5, True)


def test_of_tied_groupings_the_one_with_fewest_levels_on_the_left_wins():
    assert cut_of([-1, 0, 1], Column([0, 1, 2], categorical=True)).rule.levels == ({0}, {1, 2})


@pytest.mark.parametrize(("level", "unit"), [(0, 1e-20), (0, 1e20), (1e12, 1)])
def test_levels_are_ordered_whatever_the_scale(level, unit):
    totals = totals_by_value([0, 1, 2], [level + unit * g for g in (1, -2, 0)], None)
    assert by_mean_gradient([0, 1, 2], totals) == [1, 2, 0]


def test_levels_whose_means_differ_only_by_rounding_keep_the_order_of_their_codes():
    totals = totals_by_value([0, 1, 2], [1e20 * (0.1 + 0.2), 0.3e20, -1e20], None)
    assert by_mean_gradient([0, 1, 2], totals) == [2, 0, 1]


def test_too_few_rows_forbid_every_cut():
    assert gains_along([0, 1, 2], totals_by_value([1, 2, 3], [1, 2, 4], None), 5) == [FORBIDDEN] * 2
    assert gains_along([0, 1], totals_by_value([1, 2], [1, 2], None), 5) == [FORBIDDEN]
    assert [Limits(min_leaf=3).allow_split(0, n) for n in (5, 6)] == [False, True]


def test_a_gain_equal_to_the_bar_reaches_it():
    column = Column([1, 2])
    scans = scan_feature(node_data([0, 1], [0, 2], None), 0, column, 1)
    assert [cut.gain for cut in cuts_reaching(2, scans, [column])] == [2]


def test_only_long_lists_are_packed():
    short, long = (packed("d", [0.5] * n) for n in (CACHED_ROWS, CACHED_ROWS + 1))
    assert (type(short), long.typecode, list(long)) == (list, "d", [*short, 0.5])


def test_the_rounding_bound():
    search = ExactSearch([Column([0, 0, 0, 1] * 3), Column(range(12))], [4] * 12, Limits())
    # The longest sum has nine rows and two slots. The weight is 48, and the lightest row's is 4.
    assert search.rounding.in_a_tally == 8 * 2**-52 * 11 * 48
    assert search.rounding.scale([1, -3]) == search.rounding.scale([-1, 3]) == 3 / 2
    rounding = ExactSearch([Column(range(9))], None, Limits()).rounding
    assert rounding.in_a_walk == rounding.in_a_tally == 8 * 2**-52 * 3 * 9
    assert rounding.scale([5]) == 5


def test_a_rival_may_be_lower_by_twice_the_rounding_and_then_by_the_tie():
    assert lowest_rival(100, error=1) == pytest.approx(64 * (1 - 2e-10), rel=1e-13)
    assert lowest_rival(1, error=1) == lowest_rival(FORBIDDEN, error=0) == 0


def test_a_full_bag_takes_no_more_rows_even_on_a_draw_of_zero():
    assert draw_bag(4, 2, SimpleNamespace(random=lambda: 0.0)) == (0, 1)


def test_no_random_numbers_are_used_without_subsampling():
    random = Random(0)
    next(draw_bags(5, 1, random))
    assert random.getstate() == Random(0).getstate()


def test_objects_say_what_they_are():
    search = ExactSearch([Column([0, 1] * 10)], None, Limits())
    assert repr(search.root(range(20), [0.0] * 20).notes) == "<Notes: 3 lines tallied, 0 orders>"
    assert repr((search.tallier, search.presorted)) == "(<Tallier of [0]>, <Presorted []>)"
    assert repr(LogCosh()) == "LogCosh()"

"""The tallies and presorted rows must change nothing but the time taken."""

import pickle
import random
from copy import deepcopy

import pytest
from pytest import approx

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor
from reference_sgb.estimators.fitted import BLOCK_ROWS
from reference_sgb.method import sample as sample_module
from reference_sgb.method import search as search_module
from reference_sgb.method.growth import Limits, finished_tree, grow
from reference_sgb.method.search import ExactSearch
from reference_sgb.method.splits import best_cut, node_data, scan_feature
from reference_sgb.method.tree import MISSING, Column, Leaf, Split, flatten, nodes
from tests.helpers import one_to, stump


def awkward_problem(seed):
    r = random.Random(seed)
    n = r.choice([60, 700, 1500])
    draws = [
        r.random,
        lambda: r.randrange(4),
        lambda: 0.0 if r.random() < 0.6 else r.random(),
        lambda: MISSING if r.random() < 0.2 else r.random(),
        lambda: round(r.gauss(0, 300)),
    ]
    columns = [Column([draw() for _ in range(n)]) for draw in r.choices(draws, k=3)]
    columns.append(Column([r.choice([*range(7), MISSING]) for _ in range(n)], categorical=True))
    if seed % 4 == 0:
        columns.append(Column([v if v == MISSING else -v for v in columns[0].values]))
    noise = r.choice([lambda: r.gauss(0, 1), lambda: r.paretovariate(1), lambda: r.random() < 0.05])
    level, step = r.choice([0, 0, 3, 1e9]), r.choice([0, 0.5, 1e11])
    gradients = [level + step * (v > 0.5) + noise() for v in columns[0].values]
    weights = r.choice(
        [
            None,
            None,
            [r.uniform(0.1, 3) for _ in range(n)],
            [10 ** r.uniform(-9, 3) for _ in range(n)],
        ]
    )
    bag = r.choice([range(n), sorted(r.sample(range(n), n // 2))])
    return columns, gradients, weights, bag, Limits(max_depth=4, min_leaf=r.choice([1, 1, 7]))


def rules_grown(columns, gradients, weights, bag, limits):
    search = ExactSearch(columns, weights, limits)
    root = search.root(bag, gradients)
    grow(root, (), search)
    return [node if isinstance(node, Leaf) else node[0] for node in flatten(finished_tree(root))]


SEEDS = [pytest.param(seed, marks=[pytest.mark.thorough] * (seed >= 20)) for seed in range(150)]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_shortcuts_grow_the_tree_that_the_definition_does(seed, monkeypatch):
    problem = awkward_problem(seed)
    quick = rules_grown(*problem)
    monkeypatch.setattr(sample_module, "CACHED_ROWS", 50)
    packed = rules_grown(*problem)
    monkeypatch.setattr(search_module, "FEW_ROWS", 10**9)
    assert quick == packed == rules_grown(*problem)


@pytest.mark.parametrize("seed", range(40))
def test_a_walk_finds_the_two_best_gains_and_the_best_cut(seed):
    r = random.Random(seed)
    n, min_leaf = 40, [1, 2, 9, 20][seed // 2 % 4]
    column = Column([MISSING if r.random() < seed // 20 / 5 else r.randrange(99) for _ in range(n)])
    gradients = [3 + r.gauss(0, 1) * (1 + 9 * (r.random() < 0.1)) for _ in range(n)]
    weights = [r.uniform(0.2, 3) for _ in range(n)] if seed % 2 else None
    search = ExactSearch([column], weights, Limits(min_leaf=min_leaf))
    tally, orders, _ = search.root(range(n), gradients).notes
    leads = search.presorted.leads(orders, range(n), gradients, tally.node_mean, 0, error=1e9)

    data = node_data(range(n), gradients, weights)
    gains = [g for scan in scan_feature(data, 0, column, min_leaf) for g in scan.gains]
    found = [gain for lead in leads for gain in lead.gains]
    assert sorted([0, 0, *found])[-2:] == approx(sorted([0, 0, *gains])[-2:], rel=1e-12)
    if expected := best_cut(data, [column], [0], min_leaf):
        cut = search.presorted.cut(max(leads, key=lambda lead: lead.best_gain))
        assert cut == (expected.rule, approx(expected.gain, rel=1e-12))


def well_behaved(n=2000):
    r = random.Random(0)
    smooth, flags = [r.random() for _ in range(n)], [r.random() < 0.1 for _ in range(n)]
    return smooth, flags, [4 * x + 2 * flag + r.gauss(0, 1) for x, flag in zip(smooth, flags)]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("bag", [range(2000), range(0, 2000, 2)])
def test_well_behaved_data_never_need_the_definition(monkeypatch, weighted, bag):
    smooth, flags, gradients = well_behaved()
    weights = [1.0 + row % 3 for row in range(2000)] if weighted else None
    problem = [Column(smooth), Column(flags)], gradients, weights, bag, Limits(max_depth=2)
    monkeypatch.setattr(search_module, "best_cut", lambda *_: pytest.fail("fell back"))
    rules = [node for node in rules_grown(*problem) if not isinstance(node, Leaf)]
    assert [rule.feature for rule in rules] == [0, 1, 1]


def test_only_the_features_in_a_close_race_are_searched_again(monkeypatch):
    smooth, flags, gradients = well_behaved()
    columns = [Column(flags), Column(smooth), Column(smooth[::-1]), Column([-x for x in smooth])]
    monkeypatch.setattr(search_module, "best_cut", lambda _, __, features, ___: features)
    search = ExactSearch(columns, None, Limits())
    assert search.best_cut(search.root(range(2000), gradients)) == [1, 3]


@pytest.mark.parametrize(("tally_error", "entries"), [(0.5, [0]), (4, [1, 0, 0])])
def test_a_tallys_rounding_counts_only_while_it_is_in_the_race(tally_error, entries):
    """The roots of the best gains are about 52 along the first feature and 27 in the second."""
    smooth, flags, gradients = well_behaved()
    search = ExactSearch([Column(smooth), Column(flags)], None, Limits())
    search.rounding.in_a_tally = tally_error
    root = search.root(range(2000), gradients)
    runners = search.front_runners(root, root.notes._replace(scale=4))
    assert [runner.feature for runner in runners] == entries


@pytest.mark.parametrize("seed", range(8))
def test_a_node_too_light_to_survive_subtraction_is_searched_afresh(seed, monkeypatch):
    r = random.Random(seed)
    weights = [1.0] * 3 + [1e-30] + [1e-20] * 26
    gradients = [r.uniform(1, 9) for _ in range(4)] + [1e-12 * r.random() for _ in range(26)]
    problem = [Column(range(30))], gradients, weights, range(30), Limits(max_depth=6)
    quick = rules_grown(*problem)
    monkeypatch.setattr(search_module, "FEW_ROWS", 10**9)
    assert quick == rules_grown(*problem)


def test_a_feature_that_cannot_win_gives_no_lead():
    smooth, _, gradients = well_behaved()
    search = ExactSearch([Column(smooth), Column(smooth[::-1])], None, Limits())
    tally, orders, _ = search.root(range(2000), gradients).notes
    leads = [
        search.presorted.leads(orders, range(2000), gradients, tally.node_mean, best, error=0)
        for best in (0, 1e9)
    ]
    assert [[lead.feature for lead in each] for each in leads] == [[0], []]


def test_which_features_are_tallied():
    columns = [Column([k % n for k in range(60)]) for n in (10, 11)]
    search = ExactSearch([*columns, Column(range(60), categorical=True)], None, Limits())
    assert (list(search.tallier.spans), list(search.presorted.orders)) == ([0, 2], [1])


@pytest.mark.parametrize(("zeros", "unvisited"), [(6, {}), (7, {1: slice(1, 4)})])
def test_a_very_common_value_is_not_visited(zeros, unvisited):
    column = Column([1, 2] + [0] * zeros, categorical=True)
    tallier = ExactSearch([column], None, Limits()).tallier
    assert (tallier.unvisited, len(tallier.slots_of[-1])) == (unvisited, 1 - len(unvisited))


@pytest.mark.parametrize(("n_levels", "most_rows"), [(2, 8), (399, 100)])
def test_a_small_node_does_no_work_per_slot(n_levels, most_rows):
    levels = Column([k % n_levels for k in range(999)], categorical=True)
    search = ExactSearch([levels, Column(range(999))], None, Limits())
    small, large = (search.root(range(n), [0.0] * 999) for n in (most_rows, most_rows + 1))
    assert (small.notes is None, large.notes is None) == (True, False)


@pytest.mark.thorough
@pytest.mark.parametrize("kind", [GradientBoostingRegressor, GradientBoostingClassifier])
def test_predicting_in_blocks_gives_the_bits_of_the_last_stage(kind):
    smooth, flags, _ = well_behaved(2 * BLOCK_ROWS + 1)
    X = [[0.0, x if x > 0.1 else None, "ab"[flag]] for x, flag in zip(smooth, flags)]
    y = [int(2 * x) + flag for x, flag in zip(smooth, flags)]
    model = kind(n_estimators=3).fit(X[:500], y[:500])
    method = "predict" if kind is GradientBoostingRegressor else "predict_proba"
    assert getattr(model, method)(X) == list(getattr(model, f"staged_{method}")(X))[-1]


def test_depth_two_learns_xor_though_the_first_cut_gains_nothing():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]] * 10, [0.1, 0.7, 0.7, 0.1] * 10
    model = stump(max_depth=2).fit(X, y)
    assert model.predict(X) == approx(y)
    assert (model.trees_[0].rule.feature, model.trees_[0].gain) == (0, approx(0, abs=1e-20))


def test_equal_gradients_are_not_split():
    assert stump().fit(one_to(4), [3] * 4).trees_ == [Leaf(0, 4)]


def test_best_first_spends_splits_where_they_gain_most():
    y = [0, 1, 50, 50, 200, 200, 300, 300]
    model = stump(max_depth=None, max_leaf_nodes=3).fit(one_to(8), y)
    assert model.predict(one_to(8)) == approx([25.25] * 4 + [200, 200, 300, 300])
    assert stump(max_depth=None, max_leaf_nodes=99).fit(one_to(8), y).predict(one_to(8)) == approx(
        y
    )
    assert len(list(nodes(stump(max_leaf_nodes=5).fit(one_to(8), y).trees_[0]))) == 3


def test_best_first_gives_a_tie_to_the_older_node():
    model = stump(max_depth=None, max_leaf_nodes=3).fit(one_to(4), [0.1, 0.2, 10.1, 10.2])
    assert model.predict(one_to(4)) == approx([0.1, 0.2, 10.15, 10.15])


@pytest.mark.parametrize(
    ("x", "y", "at", "expected"),
    [
        ([1, 2, 3, None], [0, 9, 9, 0], [None, 1.4, 1.6], [0, 0, 9]),
        ([1, 2, 3, None], [0, 0, 9, 9], [None, 2.4, 2.6], [9, 0, 9]),
        ([1, 2, 3, None], [0, 0, 0, 8], [None, 1e300], [8, 0]),
        (["a", "b", "c", "c", "a"], [0, 9, 0, 0, 0], ["b", "c", "new", None], [9, 0, 0, 0]),
        (["a", "b", "b"], [0, 9, 9], ["a", "new", None], [0, 9, 9]),
        (["a", "a", "a", "b", None], [0, 0, 0, 9, 9], ["a", "new", None], [0, 9, 9]),
    ],
)
def test_where_missing_and_unseen_values_go(x, y, at, expected):
    assert stump().fit({"x": x}, y).predict({"x": at}) == approx(expected)


def test_a_tree_may_be_deeper_than_the_recursion_limit(tmp_path):
    X, y = one_to(1200), [0, 1] * 600
    model = GradientBoostingRegressor(n_estimators=1, max_depth=None, learning_rate=1).fit(X, y)
    model.save(tmp_path / "deep.json")
    assert max(map(len, model.rules().splitlines())) > 4 * 1100
    assert pickle.loads(pickle.dumps(deepcopy(model))).predict(X) == y


def test_records_and_trees_print_briefly():
    records = []
    stump(max_depth=2).fit(one_to(3), [0, 3, 9], on_stage=records.append)
    [stage] = records[0].stages
    assert repr(stage) == "<Stage 1: 3 of 3 rows, Split(x0 ≤ 2.5, …, Leaf(value=5.0, n_rows=1))>"
    assert isinstance(stage.tree.left, Split)
    assert repr(stump().fit([["a"], ["b"]], [1, 0]).trees_[0].rule) == "x0 in [1]"

"""The tallies and bands must change nothing but the time taken."""

import pickle
import random
from copy import deepcopy

import pytest
from pytest import approx

from reference_sgb import GradientBoostingRegressor
from reference_sgb.method import search as search_module
from reference_sgb.method.bands import promising_lines
from reference_sgb.method.growth import Limits, finished_tree, grow
from reference_sgb.method.search import ExactSearch
from reference_sgb.method.splits import node_data, scan_feature
from reference_sgb.method.tree import MISSING, Column, Leaf, Split, flatten, nodes

from .helpers import one_to, stump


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
def test_tallies_grow_the_tree_that_the_plain_search_does(seed, monkeypatch):
    problem = awkward_problem(seed)
    quick = rules_grown(*problem)
    monkeypatch.setattr(search_module, "FEW_ROWS", 10**9)
    assert quick == rules_grown(*problem)


@pytest.mark.parametrize("seed", range(12))
def test_a_band_is_opened_whenever_it_holds_a_cut_that_good(seed):
    r = random.Random(seed)
    column = Column([r.random() for _ in range(600)])
    gradients = [r.choice([0, 2, -3][: 1 + seed % 3]) + r.gauss(0, 1) for _ in range(600)]
    weights = [r.uniform(0.2, 3) for _ in range(600)] if seed % 2 else None
    search = ExactSearch([column], weights, Limits())
    node = search.root(range(600), gradients)
    [scan] = scan_feature(node_data(range(600), gradients, weights), 0, column, 1)
    gain_after = dict(zip(scan.totals.values, scan.gains))
    order = node.notes.lines_in_use(0, search.slots)
    assert len(search.slots.bands) > 40
    for band, rows in search.slots.bands.items():
        best_inside = max(gain_after.get(column.values[row], 0) for row in rows)
        assert band in promising_lines(order, node.notes, best_inside * (1 - 1e-9))


def test_the_shortcuts_are_taken(monkeypatch):
    """On well-behaved data the plain search is not needed, and most bands stay closed."""
    r = random.Random(0)
    columns = [
        Column([r.random() for _ in range(4000)]),
        Column([r.random() < 0.1 for _ in range(4000)]),
    ]
    gradients = [
        4 * x + 2 * flag + r.gauss(0, 1) for x, flag in zip(columns[0].values, columns[1].values)
    ]
    monkeypatch.setattr(search_module, "best_cut", lambda *_: pytest.fail("fell back"))
    search = ExactSearch(columns, None, Limits(max_depth=2))
    root = search.root(range(4000), gradients)
    order = root.notes.lines_in_use(0, search.slots)
    opened = list(promising_lines(order, root.notes, search.best_cut(root).gain))
    assert 0 < len(opened) < len(order) / 2
    assert list(search.slots.unvisited) == [search.slots.spans[1].start]
    assert len(grow(root, (), search)) == 4


def test_a_deep_node_does_no_work_per_slot():
    search = ExactSearch([Column(range(10_000))], None, Limits())
    assert search.root(range(40), [0.0] * 10_000).notes is None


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

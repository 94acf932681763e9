"""The shortlist grows the plain search's trees, gains and all."""

from math import pi
from random import Random

import pytest

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor
from reference_sgb.fast import bands, handover, summaries
from reference_sgb.fast.ideal import ideal_candidates
from reference_sgb.fast.search import Shortlist
from reference_sgb.method.candidates import all_candidates
from reference_sgb.method.growth import TreeSettings, finished_tree, fit_tree, grow, root_node
from reference_sgb.method.many_levels import LevelCharge
from reference_sgb.method.monotone import Monotone
from reference_sgb.method.newton import Penalties
from reference_sgb.method.splits import Refinement, best_split
from reference_sgb.method.tree import Column

from . import awkward


def grown(columns, settings, roots):
    trees = []
    for bag, gradients, weights, curvatures in roots:
        nodes = grow(root_node(bag, columns, gradients, weights, curvatures), settings)
        finished_tree(nodes, settings)
        trees.append([(node.rule, node.gain, node.value, list(node.rows)) for node in nodes])
    return trees


def check(seed, monkeypatch, sizes=(4, 12, 40, 90, 250)):
    """Grow three trees with one shortlist, as a fit does, and the same three with none."""
    r = Random(seed)
    if seed % 3:  # so that small tables meet the shortcuts that are meant for large ones
        monkeypatch.setattr(summaries, "FEWEST_FOR_BANDS", 0)
        monkeypatch.setattr(summaries, "ROWS_PER_BAND", r.choice([0, 0.5]))
        monkeypatch.setattr(summaries, "MOST_ROWS", r.choice([1, 8]))
        monkeypatch.setattr(summaries, "OVERHEAD", 0)
        monkeypatch.setattr(bands, "MOST_TUPLES", seed % 2 * 1000)
    n = r.choice(sizes)
    columns = awkward.table(r, n)
    make_settings, weights = awkward.settings(r, columns), awkward.weights(r, n)
    roots = []
    for _ in range(3):
        bag = range(n) if r.random() < 0.7 else sorted(r.sample(range(n), r.randint(2, n)))
        curvatures = awkward.weights(r, n) if r.random() < 0.3 else None
        roots.append((bag, awkward.gradients(r, columns), weights, curvatures))
    plain, quick = make_settings(), make_settings()
    quick = quick._replace(candidates=Shortlist(columns, quick))
    same = grown(columns, quick, roots) == grown(columns, plain, roots)
    monkeypatch.undo()
    assert same, f"seed {seed}"


@pytest.mark.parametrize("first", range(0, 1500, 300))
def test_awkward_trees_are_the_plain_ones(first, monkeypatch):
    for seed in range(first, first + 300):
        check(seed, monkeypatch)


def tiny_node(r):
    """Up to eight rows, whose gradients often tie or nearly do, under more features than rows."""
    n, columns = r.randint(2, 8), []
    for _ in range(r.choice([1, 3, 10])):
        columns.append(awkward.column(r, n, columns))
    level, blur = r.choice([0, 0, 1e3, 1e7, 1e13]), r.choice([0, 1e-13, 1e-9, 1e-4, 1, 1])
    gradients = [level + r.randrange(3) + blur * r.random() for _ in range(n)]
    return columns, gradients, awkward.weights(r, n)


def test_a_tiny_node_is_split_as_the_plain_search_splits_it():
    r, settled = Random(0), 0
    for case in range(4000):
        columns, gradients, weights = tiny_node(r)
        settings = TreeSettings(min_leaf=r.choice([1, 1, 2]))
        node = root_node(range(len(gradients)), columns, gradients, weights)
        if shortlist := ideal_candidates(node, settings):
            plain = best_split(node, all_candidates(node), settings.min_leaf)
            assert best_split(node, shortlist, settings.min_leaf).rule == plain.rule, case
            settled += 1
    assert settled > 400


def mixed_table(n):
    r, X, y = Random(n), [], []
    for _ in range(n):
        a, b, town = r.random(), r.randrange(6), r.randrange(30)
        X.append([a, round(3 * a, 2), b, r.choice([None, r.random()]), f"t{town}", r.choice("uvw")])
        y.append(r.expovariate(1) + 2 * a + (b > 2) + town % 3 / 2)
    return X, y


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"loss": "absolute_error", "min_samples_leaf": 40, "subsample": 0.6},
        {"loss": "poisson", "boosting": "newton", "max_delta_step": 0.1, "max_features": 3},
        {"boosting": "newton", "l1_regularization": 9, "l2_regularization": 3, "max_bins": 200},
        {"boosting": "newton", "monotonic_cst": [-1, 1, 1, -1, 0, 0], "min_child_weight": 1},
        {"max_depth": None, "max_leaf_nodes": 12, "monotonic_cst": [0, -1, 0, 1, 0, 0]},
    ],
    ids=str,
)
def test_a_large_fit_is_the_same_either_way(settings):
    X, y = mixed_table(1500)
    auto, plain = (
        GradientBoostingRegressor(n_estimators=4, learning_rate=0.7, search=search, **settings)
        for search in ("auto", "plain")
    )
    assert auto.fit(X, y).fitted_.trees == plain.fit(X, y).fitted_.trees


def test_a_classifier_that_overfits_is_the_same_either_way():
    """Its curvatures come to differ by many orders of magnitude."""
    X, y = mixed_table(150)
    labels = [min(int(target / 2), 2) for target in y]
    auto, plain = (
        GradientBoostingClassifier(
            n_estimators=20, learning_rate=1, boosting="newton", search=search
        ).fit(X, labels)
        for search in ("auto", "plain")
    )
    assert auto.fitted_.trees == plain.fitted_.trees


CONSTRAINED = Penalties(l2=1, l1=2, max_step=0.3), Monotone([1, -1], Penalties(1, 2, max_step=0.3))


@pytest.mark.parametrize("n", [300, 3000])
@pytest.mark.parametrize("refinements", [(), (Penalties(l2=1),), CONSTRAINED], ids=len)
def test_an_ordinary_node_needs_only_one_candidate(n, refinements):
    r, lengths = Random(n), []
    columns = [Column([r.random() for _ in range(n)]) for _ in range(2)]
    y = [r.gauss(0, 1) + x - 0.5 for x in columns[0].values]
    settings = TreeSettings(max_depth=2, refinements=refinements)
    shortlist = Shortlist(columns, settings)

    def candidates(node):
        lengths.append(len(listed := shortlist(node)))
        return listed

    fit_tree(columns, y, settings._replace(candidates=candidates))
    assert len(lengths) == 3 and max(lengths) == 1


@pytest.mark.parametrize("refinements", [(), (LevelCharge(),)], ids=len)
def test_thousands_of_tied_levels_are_not_each_given_a_rule(refinements, monkeypatch):
    """A rule names every level, so that would take quadratic time. Here every gain is zero."""
    rules, level_rule = [], handover.level_rule
    monkeypatch.setattr(handover, "level_rule", lambda *a: rules.append(1) or level_rule(*a))
    columns = [Column([row // 2 for row in range(6000)], categorical=True)]
    settings = TreeSettings(max_depth=1, refinements=refinements)
    listed = Shortlist(columns, settings)(root_node(range(6000), columns, [1, -1] * 3000, None))
    assert [each.rule.levels[0] for each in listed] == ([] if refinements else [{0}])
    assert len(rules) <= 2


def test_a_refinement_that_it_does_not_know_gets_every_candidate():
    columns = [Column([3, 1, 4, 1, 5, 9, 2, 6])]
    root = root_node(range(8), columns, [2, 7, 1, 8, 2, 8, 1, 8], None)
    assert Shortlist(columns, TreeSettings(refinements=(Refinement(),)))(root) == all_candidates(
        root
    )


def test_the_least_gain_applies_before_the_charge_for_levels():
    """Twelve levels gain 24, which is enough. They then pay 4 × (2/π) × 1, and keep under 23."""
    columns = [Column([row // 2 for row in range(24)], categorical=True)]
    settings = TreeSettings(max_depth=1, refinements=(Penalties(min_gain=23), LevelCharge()))
    quick = settings._replace(candidates=Shortlist(columns, settings))
    assert fit_tree(columns, [-1] * 12 + [1] * 12, quick).gain == pytest.approx(24 - 8 / pi)

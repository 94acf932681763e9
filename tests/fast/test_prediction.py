"""Rows sent through the trees as bytes get the bits that `add_tree` gives them."""

from math import inf, nextafter
from random import Random

import pytest

from reference_sgb import GradientBoostingClassifier
from reference_sgb.fast import prediction
from reference_sgb.method.tree import ANY_NUMBER, MISSING, Column, Leaf, Rule, Split, add_tree

from . import awkward


def random_rule(r, columns):
    feature = r.randrange(len(columns))
    values, categorical, _ = columns[feature]
    missing_left = r.choice([True, False])
    if categorical and r.random() < 0.9:  # some levels are on neither side
        side = {level: r.randrange(3) for level in sorted(set(values) - {MISSING})}
        levels = tuple(frozenset(v for v in side if side[v] == k) for k in (0, 1))
        return Rule(feature, missing_left=missing_left, levels=levels)
    value = r.choice(values)
    threshold = r.choice([value, value, nextafter(value, -inf), r.random(), ANY_NUMBER, -inf])
    return Rule(feature, threshold, missing_left)


def random_tree(r, columns, n_splits):
    if n_splits == 0:
        return Leaf(r.choice([r.gauss(0, 1), r.gauss(0, 1e-17), -0.0]), 1)
    on_left = r.randrange(n_splits)
    left, right = (random_tree(r, columns, k) for k in (on_left, n_splits - 1 - on_left))
    return Split(random_rule(r, columns), 0.0, left, right)


@pytest.mark.parametrize("seed", range(30))
def test_any_trees_give_the_same_bits(seed, monkeypatch):
    monkeypatch.setattr(prediction, "ROWS_PER_SPLIT", 1)
    monkeypatch.setattr(prediction, "BLOCK_ROWS", 500)
    r = Random(seed)
    n = r.choice([1, 150, 700])
    columns = awkward.table(r, n)
    if seed % 3 == 0:  # more levels than a byte can number
        columns.append(Column([r.randrange(400) for _ in range(n)], categorical=True))
    sizes = [r.choice([0, 1, 3, 7, 7, 60, 127, 140]) for _ in range(r.choice([0, 3, 30]))]
    trees = [random_tree(r, columns, size) for size in sizes]
    expected = [[r.choice([-0.0, r.random()]) for _ in range(n)]]
    for tree in trees:
        expected.append(add_tree(expected[-1], tree, 0.1, columns))
    assert repr(prediction.add_trees(expected[0], trees, 0.1, columns)) == repr(expected[-1])
    assert repr(list(prediction.staged(expected[0], trees, 0.1, columns))) == repr(expected[1:])


def test_a_model_predicts_many_rows_as_it_does_a_few():
    r = Random(0)
    X = [[r.random(), r.choice([None, r.random()]), r.choice("abcd")] for _ in range(400)]
    y = [r.choice("xyz"[: 2 + (row[0] > 0.5)]) for row in X]
    model = GradientBoostingClassifier(n_estimators=9).fit(X, y)
    by_fifties = [p for k in range(0, 400, 50) for p in model.predict_proba(X[k : k + 50])]
    assert model.predict_proba(X) == by_fifties
    assert list(model.staged_predict_proba(X))[-1] == by_fifties

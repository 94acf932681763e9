"""Shapley values: against a hand calculation, their definition and the model's own scores."""

from math import log
from random import Random

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from reference_sgb import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    InputError,
)
from reference_sgb.data import simulate_policies
from reference_sgb.method.tree import MISSING, Column, Leaf, Rule, Split
from reference_sgb.studies import shapley, shapley_values
from reference_sgb.studies.tree_shap import (
    average_output,
    leaf_shapley,
    shapley_by_definition,
    shapley_by_leaves,
)
from tests.helpers import mixed_data


def test_by_hand():
    """v(∅) = 26, v(a) = 40, v(b) = 34 and v(a, b) = 60, for the row a = b = 1."""
    right = Split(Rule(1, 0.5), 0, Leaf(20, 2), Leaf(60, 2))
    tree, columns = Split(Rule(0, 0.5), 0, Leaf(50 / 3, 6), right), [Column([1]), Column([1])]
    assert average_output(tree) == approx(26)
    assert shapley_by_definition(tree, columns, 0) == approx([(14 + 26) / 2, (8 + 20) / 2])
    assert shapley_by_leaves(tree, columns) == {0: approx([20]), 1: approx([14])}


def random_tree(random, depth):
    """Features repeat along a path, the last is a category, and some leaves have no cover."""
    if depth == 0 or random.random() < 0.15:
        return Leaf(random.gauss(0, 1), random.randrange(6))
    feature = random.randrange(5)
    levels = (frozenset([0, 2]), frozenset([1])) if feature == 4 else None
    rule = Rule(feature, random.randrange(3) + 0.5, random.random() < 0.5, levels)
    return Split(rule, 0, random_tree(random, depth - 1), random_tree(random, depth - 1))


@pytest.mark.parametrize("seed", range(25))
def test_the_algorithm_gives_the_definition(seed):
    random = Random(seed)
    tree = random_tree(random, 1 + seed % 5)
    columns = [Column(random.choices([0, 1, 2, 3, MISSING], k=8), j == 4) for j in range(5)]
    fast = shapley_by_leaves(tree, columns)
    for row in range(8):
        values = [fast[j][row] if j in fast else 0 for j in range(5)]
        assert values == approx(shapley_by_definition(tree, columns, row), abs=1e-12)


def test_a_path_of_many_features_loses_no_precision():
    assert leaf_shapley(1, [0.99] * 150, [True] * 150) == approx(
        [(1 - 0.99**150) / 150] * 150, rel=1e-12
    )


@pytest.mark.parametrize("loss", ["poisson", "tweedie"])
def test_the_parts_add_up_with_exposure_offset_and_balance(loss, monkeypatch):
    monkeypatch.setattr(shapley, "BLOCK_ROWS", 128)
    book = simulate_policies(300)
    known = {"exposure": book.exposure, "offset": [row["age"] / 100 for row in book.X]}
    model = GradientBoostingRegressor(loss=loss, n_estimators=10, subsample=0.6)
    model.fit(book.X, book.cost, **known)
    assert bool(model.fitted_.shift) == (loss == "tweedie")
    explained = shapley_values(model, book.X, **known)
    assert explained.scores == approx(list(map(log, model.predict(book.X, **known))), abs=1e-12)
    bare = shapley_values(model, book.X)
    assert (bare.values, bare.base, set(bare.offsets)) == (explained.values, explained.base, {0})


def test_the_training_rows_average_to_the_base_and_an_unused_feature_gets_nothing():
    X, y = mixed_data()
    frame = pd.DataFrame(X).assign(same=1)
    explained = shapley_values(GradientBoostingRegressor(n_estimators=10).fit(frame, y), frame)
    assert explained.base == approx(np.mean(y))
    assert explained.values.shape == (120, 4)
    assert list(explained.importance()) == ["age", "area", "size", "same"]
    assert explained.importance()["same"] == 0


def test_classes():
    X, y = mixed_data()
    two = GradientBoostingClassifier(n_estimators=5).fit(X, [v > 28 for v in y])
    odds = [log(p / q) for q, p in two.predict_proba(X)]
    assert shapley_values(two, X).scores == approx(odds)
    assert shapley_values(two, X, label=False).scores == approx([-v for v in odds])
    three = GradientBoostingClassifier(n_estimators=5).fit(X, ["abc"[int(v) % 3] for v in y])
    scores = np.array([shapley_values(three, X, label=label).scores for label in "abc"]).T
    assert scores == approx(np.array(three.decision_function(X)))
    with pytest.raises(InputError, match=r"label: .*\['a', 'b', 'c'\]"):
        shapley_values(three, X)

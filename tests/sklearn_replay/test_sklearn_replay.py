"""The replay against scikit-learn itself."""

import platform
import random

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor as Theirs
from sklearn.model_selection import KFold, train_test_split

from reference_sgb import InputError, load_model, sklearn_replay
from reference_sgb.sklearn_replay.sorting import heapsort, introsort

# Compilers for other processors fuse a*b + c into one rounding. The last bits then differ, and
# so may the winner of an exact tie. There we compare on data without ties, to 1e-9.
SAME_BITS = platform.machine().lower() in ("x86_64", "amd64")


def problem(seed, ties):
    r = random.Random(seed)
    n, width = r.choice([12, 40, 90, 200]) if ties else 200, r.randint(1, 6)
    kinds = [r.random, lambda: r.randrange(3), lambda: r.randrange(12), lambda: 1.0]
    kinds.append(lambda: 6e-8 * r.randrange(9))  # closer than scikit-learn tells apart
    draws = [r.choice(kinds) if ties else r.random for _ in range(width)]
    X = [[draw() for draw in draws] for _ in range(n)]
    if ties and seed % 3 == 0:
        X = [[*row, row[0]] for row in X]
    y = [row[0] + r.gauss(0, 1) for row in X]
    settings = {
        "n_estimators": r.randint(1, 15),
        "learning_rate": r.choice([0.1, 0.3, 1.0]),
        "max_depth": r.choice([1, 2, 3, 5, None]),
        "subsample": r.choice([1.0, 0.5, 0.29, 0.8]),
        "min_samples_leaf": r.choice([1, 1, 2, 5]) if ties else 12,
        "n_iter_no_change": r.choice([None, None, 1, 3]),
        "validation_fraction": r.choice([0.1, 0.25]),
        "random_state": r.randrange(2**32),
    }
    return X, [round(v) for v in y] if ties and seed % 2 else y, settings


@pytest.mark.parametrize("seed", range(300))
def test_same_as_scikit_learn(seed):
    X, y, settings = problem(seed, ties=SAME_BITS and seed >= 30)
    theirs = Theirs(**settings).fit(X, y)
    ours = sklearn_replay.GradientBoostingRegressor(**settings).fit(X, y)
    assert ours.n_estimators_ == theirs.n_estimators_
    points = X + [list(row) for row in zip(*[c[j:] + c[:j] for j, c in enumerate(zip(*X))])]
    for our_stage, their_stage in zip(ours.staged_predict(points), theirs.staged_predict(points)):
        expected = their_stage.tolist()
        assert our_stage == (expected if SAME_BITS else pytest.approx(expected, abs=1e-9))


@pytest.mark.parametrize(("n", "size"), [(442, 89), (353, 0.2), (7, 0.5)])
def test_splits_and_folds_are_scikit_learns(n, size):
    expected = train_test_split(list(range(n)), test_size=size, random_state=10)
    assert list(sklearn_replay.train_test_rows(n, size, seed=10)) == expected
    folds = [(a.tolist(), b.tolist()) for a, b in KFold(5).split(np.zeros(n))]
    assert sklearn_replay.k_folds(n, 5) == folds


def test_heapsort_takes_over_when_the_budget_is_spent():
    values = [random.Random(row).randrange(9) for row in range(60)]
    rows = introsort(list(range(60)), values, budget=0)
    assert rows == heapsort(list(range(60)), values)
    assert sorted(rows) == list(range(60))
    assert [values[row] for row in rows] == sorted(values)


@pytest.mark.parametrize(
    ("settings", "X", "options", "named"),
    [
        ({"loss": "huber"}, [[1], [2]], {}, "loss"),
        ({"max_leaf_nodes": 4}, [[1], [2]], {}, "max_leaf_nodes"),
        ({"random_state": 2**32}, [[1], [2]], {}, "random_state"),
        ({}, [[1], [2]], {"sample_weight": [1, 2]}, "sample_weight"),
        ({}, [[1], [2]], {"groups": [1, 2]}, "groups"),
        ({}, [["a"], ["b"]], {}, "category"),
        ({}, [[1], [None]], {}, "row 1"),
    ],
)
def test_refuses_what_it_does_not_cover(settings, X, options, named):
    with pytest.raises(InputError, match=named):
        sklearn_replay.GradientBoostingRegressor(**settings).fit(X, [0, 1], **options)


def test_a_saved_replay_still_rounds_to_float32(tmp_path):
    model = sklearn_replay.GradientBoostingRegressor().fit([[0.1], [0.2]], [0, 10])
    model.save(tmp_path / "model.json")
    assert model.predict([[0.15]])[0] > 9
    assert load_model(tmp_path / "model.json").predict([[0.15]]) == model.predict([[0.15]])

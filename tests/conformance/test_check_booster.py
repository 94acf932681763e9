"""One call runs every vector that a booster can express, and says plainly what went wrong."""

import runpy

import numpy as np
import pytest

from reference_sgb import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    InputError,
    check_booster,
)
from reference_sgb.conformance.vector_cases import CASES
from tests.helpers import ROOT


class Small:
    """Squared error and numeric columns only, as a first booster is."""

    bug = None

    def __init__(self, learning_rate, n_estimators, max_depth):
        self.rate, self.stages, self.depth = learning_rate, n_estimators, max_depth

    def fit(self, X, y):
        self.start, self.trees = np.mean(y), []
        for _ in range(self.stages):
            stale = self.bug == "stale" and len(self.trees) > 1
            residuals = y - (self.start if stale else self.predict(X))
            self.trees.append(self.grow(np.array(X), np.array(residuals), self.depth))

    def grow(self, X, r, depth):
        def error(split):
            left = X[:, split[0]] <= split[1]
            return r[left].var() * left.sum() + r[~left].var() * (~left).sum()

        values = [np.unique(column) for column in X.T]
        splits = [(j, *pair) for j, v in enumerate(values) for pair in zip(v, v[1:])]
        if not depth or not splits:
            return r.mean()
        j, low, high = min(splits, key=error)
        left = X[:, j] <= low
        threshold = {"left": low, "right": high - 1e-9}.get(self.bug, (low + high) / 2)
        return (
            j,
            threshold,
            self.grow(X[left], r[left], depth - 1),
            self.grow(X[~left], r[~left], depth - 1),
        )

    def predict(self, X):
        def leaf(tree, row):
            return (
                leaf(tree[2 + int(row[tree[0]] > tree[1])], row)
                if isinstance(tree, tuple)
                else tree
            )

        return np.array(
            [self.start + self.rate * sum(leaf(t, row) for t in self.trees) for row in X]
        )


NUMBERS_ONLY = ["categories", "missing"]


def test_what_a_booster_cannot_express_is_skipped_with_the_reason():
    checked = check_booster(Small, skip=NUMBERS_ONLY)
    assert checked.passed == ["squared_error", "stumps"]
    assert checked.skipped.keys() == CASES.keys() - set(checked.passed)
    assert "skipped weights: its fit takes no sample_weight" in str(checked)
    assert checked.skipped["min_leaf"] == "it has no setting min_samples_leaf"


@pytest.mark.parametrize(
    ("bug", "message"),
    [
        ("left", r"2 of 2 .*\nsquared_error: the training rows match, but a new .*\n.*\n.* midway"),
        ("right", r"2 of 2 .*\nsquared_error: the training rows match, but a new row "),
        ("stale", r"squared_error: the training rows first differ after stage 3\n  row 0"),
    ],
)
def test_a_bug_is_reported_where_it_first_shows(bug, message):
    with pytest.raises(AssertionError, match=message):
        check_booster(type("Faulty", (Small,), {"bug": bug}), skip=NUMBERS_ONLY)


def test_a_crash_is_a_failure_and_not_implemented_is_a_skip():
    with pytest.raises(AssertionError, match=r"categories: .*\n.*list it in skip"):
        check_booster(Small, skip=["missing"])

    class Honest(Small):
        def fit(self, X, y):
            if isinstance(X[0][2], str | None):
                raise NotImplementedError("numbers only")
            super().fit(X, y)

    assert check_booster(Honest).skipped["categories"] == "numbers only"


def test_it_never_passes_on_nothing():
    with pytest.raises(AssertionError, match="no test vector could be run"):
        check_booster()
    with pytest.raises(InputError, match="did you mean 'categories'"):
        check_booster(Small, skip=["category"])


def test_our_own_estimators_pass_all_but_the_column_draws():
    checked = check_booster(GradientBoostingRegressor, GradientBoostingClassifier)
    assert list(checked.skipped) == ["colsample_bytree", "max_features"]


def test_the_example_in_the_docs_passes():
    example = runpy.run_path(str(ROOT / "docs" / "oracle_example.py"))
    tests = [test for name, test in example.items() if name.startswith("test_")]
    assert len(tests) == 2
    for test in tests:
        test()

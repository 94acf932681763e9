"""The stage loop and its records, as someone who steps through a fit meets them."""

import doctest
import importlib
import pkgutil
import sys
from collections import Counter
from pathlib import Path

import pytest

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor, method, theory
from reference_sgb.method.robust import Huber
from reference_sgb.method.tree import Column
from reference_sgb.traversal import descend
from tests.helpers import one_to, smooth_data, stump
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


def calls_during(fit):
    """How often each function of the package is entered, by folder, file and name."""
    calls = Counter()

    def watch(frame, event, _):
        path = Path(frame.f_code.co_filename)
        if event == "call" and path.parent.parent.name == "reference_sgb":
            calls[path.parent.name, path.stem, frame.f_code.co_name] += 1

    fit()  # so that nothing is left to import
    sys.setprofile(watch)
    try:
        fit()
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.thorough
def test_a_small_plain_fit_enters_no_shortcut_and_no_feature_that_it_does_not_use():
    X, y, _ = smooth_data(100)
    calls = calls_during(lambda: GradientBoostingRegressor(n_estimators=2).fit(X, y))
    assert "fast" not in {folder for folder, _, _ in calls}
    taught = [
        "boosting",
        "loss",
        "sample",
        "tree",
        "growth",
        "node",
        "candidates",
        "splits",
        "subsampling",
    ]
    assert {file for folder, file, _ in calls if folder == "method"} == set(taught)


@pytest.mark.thorough
@pytest.mark.parametrize(("search", "shortcuts"), [("plain", False), ("auto", True)])
def test_best_split_chooses_every_split_of_a_large_table(search, shortcuts):
    X, y, _ = smooth_data(101)
    model = GradientBoostingRegressor(n_estimators=5, max_depth=2, search=search)
    calls = calls_during(lambda: model.fit(X, y))
    assert calls["method", "splits", "best_split"] == 15
    assert ("fast" in {folder for folder, _, _ in calls}) == shortcuts


def test_objects_print_briefly():
    [stage] = records_of(stump(max_depth=2), one_to(3), [0, 3, 9])[0].stages
    assert repr(stage) == "<Stage 1: 3 of 3 rows, Split(x0 ≤ 2.5, …, Leaf(value=5.0, n_rows=1))>"
    assert list(map(repr, stage.nodes[1:3])) == [
        "Node(rows=[0, 1], rule=x0 ≤ 1.5, value=-2.5)",
        "Leaf(rows=[2], value=5.0)",
    ]
    assert repr(stump().fit([["a"], ["b"]], [1, 0]).trees_[0].rule) == "x0 in [1]"
    assert repr(stage.before) == f"Sample(y=[0.0, 3.0, 9.0], scores={[4.0] * 3}, weights=None)"
    assert repr(LogCosh()) == "LogCosh()"
    assert repr(Column([0, 1], categorical=True)) == "Column([0, 1], categorical)"
    [record] = records_of(stump(), one_to(5000), range(5000))
    [stage] = record.stages
    large = stage.before, stage.nodes[0], stage.nodes[0].columns, record.problem
    assert max(len(repr(thing)) for thing in large) < 130

"""Bugs planted in `method/` are caught, because the audit shares no arithmetic with it."""

import ast
import inspect
import textwrap
from functools import reduce
from importlib import import_module

import numpy as np
import pytest

from reference_sgb import audit
from reference_sgb.estimators.kinds import estimator_for
from tests.helpers import ROOT

from .random_fits import table, targets

NEWTON = {"boosting": "newton"}
MONOTONE = {"monotonic_cst": {"a": 1, "b": 1}, "max_depth": 4}
# The function, the text to replace in it and what with, and the settings that bring it into play.
BUGS = {
    "leaves times 1.5": ("loss.SquaredError.best_step", "return ", "return 1.5 * ", {"init": 0}),
    "a wrong start": ("loss.SquaredError.best_step", "return ", "return 1.5 * ", {}),
    "weights ignored": ("sample.weighted_mean", "return ", "weights = None; return ", {}),
    "gain without its size": ("splits.gain", "return size *", "return", {}),
    "the worst of the best": ("splits.lowest_tied_gain", "return ", "return 0.9 * ", {}),
    "threshold at the left value": ("candidates.midpoint", "return ", "return low or ", {}),
    "gaps never tried on the left": (
        "candidates.candidates_with_missing",
        "left.plus(missing), right)",
        "left, right.plus(missing))",
        {},
    ),
    "levels left unsorted": ("candidates.by_mean_gradient", "sorted(zip", "list(zip", {}),
    "gaps follow the lighter side": (
        "growth.divide",
        "=left_is_heavier",
        "=not left_is_heavier",
        {},
    ),
    "one level too deep": ("growth.find_split", "depth >=", "depth >", {}),
    "leaves one row too large": (
        "splits.best_split",
        ">= min_leaf",
        "> min_leaf",
        {"min_samples_leaf": 3},
    ),
    "depth first with few leaves": (
        "growth.grow",
        "if settings.max_leaves < inf",
        "if False",
        {"max_leaf_nodes": 5},
    ),
    "half the step when predicting": (
        "tree.add_tree",
        "learning_rate *",
        "learning_rate / 2 *",
        {},
    ),
    "the wrong quantile": (
        "robust.Quantile.best_step",
        "self.alpha",
        "self.alpha - 0.1",
        {"loss": "quantile", "init": 0},
    ),
    "Huber's δ doubled": (
        "robust.Huber.adapted_to",
        "self.alpha, delta)",
        "self.alpha, 2 * delta)",
        {"loss": "huber"},
    ),
    "curvature doubled": (
        "log_loss.LogLoss.curvatures",
        "return [",
        "return [2 * ",
        {"loss": "log_loss"},
    ),
    "exponential leaves halved": (
        "log_loss.Exponential.leaf_value",
        "return ",
        "return 0.5 * ",
        {"loss": "exponential"},
    ),
    "Friedman's factor upside down": (
        "multiclass.Multinomial.curvatures",
        "/ self",
        "* self",
        NEWTON | {"loss": "classes"},
    ),
    "Tweedie's powers swapped": (
        "tweedie.Tweedie.curvatures",
        "(p - 1) * actual",
        "(2 - p) * actual",
        NEWTON | {"loss": "tweedie", "power": 1.3},
    ),
    "balance halved": ("tweedie.balancing_shift", "return ", "return 0.5 * ", {"loss": "gamma"}),
    "λ counted twice": (
        "newton.Penalties.leaf_value",
        "+ self.l2",
        "+ 2 * self.l2",
        NEWTON | {"l2_regularization": 1},
    ),
    "α left out of the gain": (
        "newton.Penalties.similarity",
        "2 * self.l1",
        "0",
        NEWTON | {"l1_regularization": 2},
    ),
    "no cap": (
        "newton.Penalties.leaf_value",
        "(-self.max_step, self.max_step)",
        "bounds",
        NEWTON | {"max_delta_step": 0.3},
    ),
    "min_split_gain halved": (
        "newton.Penalties.revised_gains",
        "self.min_gain",
        "self.min_gain / 2",
        NEWTON | {"min_split_gain": 10},
    ),
    "min_child_weight ignored": (
        "newton.Penalties.revised_gains",
        "self.min_child_weight",
        "0",
        NEWTON | {"min_child_weight": 20},
    ),
    "any order allowed": ("monotone.Monotone.allows", "return ", "return True or ", MONOTONE),
    "bounds off centre": ("monotone.Monotone.bound_children", ") / 2", ") / 3", MONOTONE),
    "Newton's bounds off centre": (
        "monotone.Monotone.bound_children",
        ") / 2",
        ") / 3",
        NEWTON | MONOTONE,
    ),
    "bins of unequal weight": (
        "bins.bin_edges",
        "k / max_bins",
        "k / (max_bins + 1)",
        {"max_bins": 8},
    ),
    "the charge halved": ("many_levels.luck_of", "return ", "return 0.5 * ", {}),
    "bags too small": ("subsampling.bag_size", "return ", "return -1 + ", {"subsample": 0.5}),
    "one bag for ever": (
        "subsampling.draw_bags",
        "size, random)",
        "size, Random(0))",
        {"subsample": 0.5},
    ),
    "early rows favoured": (
        "subsampling.draw_bag",
        "random.random()",
        "random.random() ** 2",
        {"subsample": 0.5, "n_estimators": 40, "max_depth": 1},
    ),
    "every column on offer": (
        "subsampling.ColumnSampling.prepare",
        "take(self.tree_features, drawn)",
        "self.tree_features",
        {"max_features": 2},
    ),
    "the first columns always": (
        "subsampling.ColumnSampling.prepare",
        "take(self.tree_features, drawn)",
        "[0, 1]",
        {"max_features": 2, "n_estimators": 20},
    ),
    "draws ignored": (
        "candidates.all_candidates",
        "in node.features",
        "in range(len(node.columns))",
        {"colsample_bytree": 0.5},
    ),
}


def plant(monkeypatch, where, old, new):
    """Give one function new code, with a change. Whatever refers to it then has the bug."""
    module, *path = where.split(".")
    function = reduce(getattr, path, import_module(f"reference_sgb.method.{module}"))
    definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    definition.body = definition.body[ast.get_docstring(definition) is not None :]
    source, found = ast.unparse(definition), {}
    assert old in source, "the method has changed, so this bug needs planting another way"
    in_a_class = "class Owner:\n" + textwrap.indent(source.replace(old, new), "    ")  # for super()
    exec(in_a_class, function.__globals__, found)
    monkeypatch.setattr(function, "__code__", getattr(found["Owner"], path[-1]).__code__)


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_in_the_method_is_caught(bug, monkeypatch):
    where, old, new, settings = BUGS[bug]
    loss, rng = settings.get("loss", "squared_error"), np.random.default_rng(3)
    X, signal = table(100, rng)
    y = signal + rng.normal(size=100) if loss == "squared_error" else targets(loss, signal, rng)
    weights = rng.uniform(0.5, 2, 100)
    settings = {"n_estimators": 6} | settings | {"loss": loss.replace("classes", "log_loss")}

    def verdict():
        return audit(estimator_for(settings).fit(X, y, weights), X, y, weights)

    assert verdict().departure is None
    plant(monkeypatch, where, old, new)
    assert verdict().departure is not None


def test_the_audit_takes_only_data_types_from_the_method():
    taken = set()
    for path in (ROOT / "reference_sgb" / "conformance" / "audit").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            source = (isinstance(node, ast.ImportFrom) and node.module) or ""
            if {"method", "fast", "traversal"} & set(source.split(".")):
                taken |= {alias.name for alias in node.names}
    trees = {"Tree", "Leaf", "Split", "Rule", "Column", "MISSING", "ANY_NUMBER"}
    assert taken == trees | {"Node", "Sample"}

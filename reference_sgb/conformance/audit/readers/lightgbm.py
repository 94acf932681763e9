"""LightGBM's settings and conventions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from math import copysign, exp, inf
from typing import Any

from ....errors import InputError
from ....inputs.features import Feature
from ....inputs.table import read_table
from ....method.tree import Column, Leaf, Rule, Split, Tree
from ....model_files.foreign import ForeignModel, ForeignTree
from ....model_files.lightgbm_text import read_lightgbm
from ..bags import Bags
from ..claim import Claim, Conventions, Data, Rules
from ..gains import Penalties, Sums, worth
from ..losses import LogLoss, Loss, SquaredError, Tweedie, exactly
from ..precision import FLOAT32_EPSILON, Precision, in_float32
from ..routing import visits
from ..stages import best_starts
from ..verdict import cannot_judge
from .lightgbm_search import LightGBMSearch, lightgbm_bins
from .training_data import (
    Given,
    by_class,
    frame_levels,
    sorted_classes,
    training_data,
    with_class_weights,
)

# With any other value, LightGBM follows rules that the audit does not know.
ONLY = {
    "boosting": "gbdt",
    "data_sample_strategy": "bagging",
    "pos_bagging_fraction": 1,
    "neg_bagging_fraction": 1,
    "extra_trees": 0,
    "path_smooth": 0,
    "monotone_constraints_method": "basic",
    "monotone_penalty": 0,
    "interaction_constraints": "",
    "feature_contri": "",
    "forcedsplits_filename": "",
    "forcedbins_filename": "",
    "max_bin_by_feature": "",
    "cegb_penalty_split": 0,
    "cegb_penalty_feature_lazy": "",
    "cegb_penalty_feature_coupled": "",
    "use_quantized_grad": 0,
    "use_missing": 1,
    "zero_as_missing": 0,
    "sigmoid": 1,
    "is_unbalance": 0,
    "scale_pos_weight": 1,
}
PRECISION = Precision(
    values=FLOAT32_EPSILON, steps=0, terms=FLOAT32_EPSILON, scores=1e-13, single_gradients=True
)


class _Settings(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        raise cannot_judge(f"a LightGBM model that does not list its {name}")


def from_lightgbm(model: Any, given: Given) -> Claim:
    """A `Booster`, or one of the estimators that wrap it."""
    booster = model if hasattr(model, "model_to_string") else getattr(model, "booster_", None)
    if booster is None:
        raise cannot_judge("a model that is not fitted")
    text, class_weight = booster.model_to_string(), getattr(model, "class_weight", None)
    claim = from_lightgbm_text(text, "the model", given, class_weight)
    X = given["X"]
    if not hasattr(X, "ndim"):
        table = read_table(X)
        X = [list(row) for row in zip(*map(table.column, range(table.width)))]
    return replace(
        claim, scores={len(claim.trees): by_class(booster.predict(X, raw_score=True), claim.data)}
    )


def from_lightgbm_text(text: str, place: str, given: Given, class_weight: Any = None) -> Claim:
    """A model file's text, which lists every setting."""
    try:
        model = read_lightgbm(text, place)
    except InputError:  # it may only be unclear which columns its lists of levels belong to
        if not frame_levels(given):
            raise
        model = read_lightgbm(text, place, frame_levels(given))
    settings, n_scores = _Settings(model.settings), len(model.starts)
    for name, value in ONLY.items():
        if settings.get(name, value) != value:
            raise cannot_judge(f"LightGBM's {name}={settings[name]}")
    loss = _loss(model, settings)
    data = _data(model, text, given, loss, class_weight)

    # The start is not saved, but added to the first trees' leaves. An init_score replaces it.
    starts = [0.0] * n_scores
    if "offset" not in given and "exposure" not in given:
        if settings["boost_from_average"]:
            starts = [best.middle for best in best_starts(data, loss, n_scores)]
        elif any(isinstance(tree, Leaf) for tree, _ in model.stages[0]):
            raise cannot_judge("a first tree with no split, when boost_from_average is off")
    trees = [
        [_restated(tree, data, start if m == 0 else 0.0) for tree, start in zip(stage, starts)]
        for m, stage in enumerate(model.stages)
    ]
    not_checked = ["the gains, counts and covers that the model saves"]
    numeric = [j for j, column in enumerate(data.columns) if not column.categorical]
    if len(data.y) > settings["bin_construct_sample_cnt"]:
        raise cannot_judge("bins made from a sample of the rows; raise bin_construct_sample_cnt")
    sizes = settings["max_bin"], settings["min_data_in_bin"]
    bins = {j: lightgbm_bins(data.columns[j].values, *sizes) for j in numeric}
    search = LightGBMSearch(data, bins, settings)
    factor = n_scores / (n_scores - 1) if n_scores > 1 else 1.0
    conventions = Conventions(
        precision=PRECISION._replace(values=1e-5) if _is_abridged(settings) else PRECISION,
        numbers=search.numbers,
        levels=search.levels,
        worth=_worth,
        curvature_factor=exp(settings["poisson_max_delta_step"])
        if model.loss == "poisson"
        else factor,
        leaves_are_shrunk=True,
        extra_l2={j: settings["cat_l2"] for j in search.binned_levels if not search.is_one_hot(j)},
        estimates_counts=True,
        forgets_columns=True,
        parent_ignores_bounds=True,
        lone_leaf_is_zero=True,
    )
    rules = replace(
        _rules(settings, loss, len(data.columns)), bins=bins, init=[*map(exactly, starts)]
    )
    bags = _bags(settings, data, trees)
    hint = "Check that these are the rows that were fitted, with any weights and init_score."
    return Claim(data, rules, conventions, starts, trees, bags, not_checked=not_checked, hint=hint)


def _loss(model: ForeignModel, settings: Mapping[str, Any]) -> Loss:
    if model.loss == "log_loss":
        return LogLoss()
    if model.link == "log":
        powers = {"poisson": 1, "gamma": 2}
        return Tweedie(powers.get(model.objective) or settings["tweedie_variance_power"])
    if model.loss != "squared_error":
        raise cannot_judge(f"LightGBM's objective {model.objective}")
    return SquaredError()


def _data(model: ForeignModel, text: str, given: Given, loss: Loss, class_weight: Any) -> Data:
    """Targets and weights are float32, and an ordered category is read as numbers."""
    table = read_table(given.get("X"))
    as_written = {name.replace(" ", "_"): name for name in table.names or ()}
    names: list[str | None] = [as_written.get(name, name) for name in model.names or ()]
    n_scores = len(model.starts)
    classes = sorted_classes(given, max(2, n_scores)) if model.loss == "log_loss" else None
    features = [Feature(name, levels) for name, levels in zip_longest(names, model.levels)]
    also = ("offset", "exposure") if n_scores == 1 else ()
    data = training_data(given, features, loss, classes, also)
    data = with_class_weights(data, class_weight if classes else None, classes or ())
    ranges = re.findall(r"^feature_infos=(.*)", text, re.M)[0].split()
    columns = list(data.columns)
    for j, described in enumerate(ranges):
        if described.startswith("["):
            features[j], columns[j] = features[j]._replace(levels=None), Column(columns[j].values)
    y, weights = in_float32(data.y), in_float32(data.weights)
    return data._replace(features=features, columns=columns, y=y, weights=weights)


def _restated(saved: ForeignTree, data: Data, start: float) -> Tree:
    """The tree without the start, and with a threshold at each split of an ordered category."""
    order, waiting = [], [saved.tree]
    while waiting:
        order.append(node := waiting.pop())
        if isinstance(node, Split):
            waiting += node.right, node.left
    built: list[Tree] = []
    for node, facts in zip(reversed(order), reversed(saved.facts)):
        if isinstance(node, Leaf):
            built.append(node._replace(value=node.value - start))
            continue
        rule = node.rule
        if rule.levels and facts.threshold is not None:
            rule = Rule(rule.feature, facts.threshold, rule.missing_left)
        built.append(Split(rule, node.gain, built.pop(), built.pop()))
    return built[0]


def _is_abridged(settings: Mapping[str, Any]) -> bool:
    """Settings are saved to six digits. One that uses them all may have had more."""
    return any(isinstance(v, float) and float(f"{v:.4g}") != v for v in settings.values())


def _rules(settings: Mapping[str, Any], loss: Loss, width: int) -> Rules:
    directions = re.findall(r"-?\d", str(settings["monotone_constraints"]))
    per_tree = max(1, int(settings["feature_fraction"] * width + 0.5))
    max_step = settings["max_delta_step"]
    return Rules(
        loss,
        settings["learning_rate"],
        newton=True,
        max_depth=settings["max_depth"] if settings["max_depth"] > 0 else inf,
        max_leaves=settings["num_leaves"],
        min_rows=max(1, settings["min_data_in_leaf"]),
        min_curvature=settings["min_sum_hessian_in_leaf"],
        min_gain=settings["min_gain_to_split"],
        penalties=Penalties(
            settings["lambda_l2"], settings["lambda_l1"], max_step if max_step > 0 else inf
        ),
        monotone={j: int(direction) for j, direction in enumerate(directions) if int(direction)},
        columns_per_tree=per_tree,
        columns_per_split=max(1, int(settings["feature_fraction_bynode"] * per_tree + 0.5)),
    )


def _worth(sums: Sums, value: float, penalties: Penalties) -> float:
    """α is taken off the size of G, which differs only if a bound gives γ the other sign."""
    shrunken = copysign(max(abs(sums.G) - penalties.l1, 0.0), sums.G)
    return worth(sums._replace(G=shrunken), value, penalties._replace(l1=0.0))


def _bags(settings: Mapping[str, Any], data: Data, trees: Sequence[Sequence[Tree]]) -> Bags | None:
    """A round that could split nothing is not saved, but used up a bag. The leaf counts tell."""
    fraction, period = settings["bagging_fraction"], settings["bagging_freq"]
    if fraction >= 1 or period <= 0:
        return None
    draws, drawn = _draws(len(data.y), fraction, settings["bagging_seed"]), []
    unsaved = settings["num_iterations"] - len(trees)
    for stage in trees[::period]:
        bag = next(draws)
        while unsaved > 0 and not all(_has_counts_of(bag, tree, data) for tree in stage):
            bag, unsaved = next(draws), unsaved - 1
        drawn.append(bag)
    by_stage = [drawn[m // period] for m in range(len(trees))]
    return Bags(by_stage, fraction, drawn, range(len(data.y)), "coins")


def _draws(n_rows: int, fraction: float, seed: int) -> Iterator[list[int]]:
    """A coin is tossed for each row, by one small generator for each block of 1,024 rows."""
    states = [seed + block for block in range(n_rows // 1024 + 1)]
    while True:
        bag = []
        for row in range(n_rows):
            state = states[row // 1024] = (214013 * states[row // 1024] + 2531011) % 2**32
            if (state >> 16) % 2**15 / 2**15 < fraction:
                bag.append(row)
        yield bag


def _has_counts_of(bag: Sequence[int], tree: Tree, data: Data) -> bool:
    reached = visits(tree, data.columns, bag).values() if isinstance(tree, Split) else ()
    return all(node.n_rows == len(rows) for node, rows in reached if isinstance(node, Leaf))

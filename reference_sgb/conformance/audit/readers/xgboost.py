"""XGBoost's settings and conventions, for its `exact` and `hist` methods."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from math import exp, inf, log
from typing import Any

from ....errors import InputError, suggestion, unexpected
from ....inputs.features import Feature, feature_names, feature_position
from ....inputs.table import read_table
from ....inputs.vectors import as_number, is_missing
from ....method.tree import MISSING
from ....model_files.foreign import ForeignModel, setting_value
from ....model_files.xgboost_json import our_threshold, read_xgboost
from ..bins import Bins, bins_in_evidence
from ..claim import Claim, Conventions, Data, Rules
from ..gains import Bounds, Penalties, Sums, best_value, worth
from ..losses import LogLoss, Loss, Row, SquaredError, Step, Tweedie, exactly
from ..orderings import Histogram, Ordering, one_against_the_rest, without_ties
from ..precision import FLOAT32_EPSILON, Precision, in_float32
from ..stages import best_starts
from ..verdict import cannot_judge
from .training_data import (
    Given,
    by_class,
    frame_levels,
    sorted_classes,
    training_data,
    with_float32_features,
)

# What its model file leaves out, and the defaults.
DEFAULTS: dict[str, Any] = {
    "tree_method": "hist",
    "eta": 0.3,
    "max_depth": 6,
    "max_leaves": 0,
    "grow_policy": "depthwise",
    "lambda": 1,
    "alpha": 0,
    "gamma": 0,
    "min_child_weight": 1,
    "max_delta_step": 0,
    "max_bin": 256,
    "max_cat_to_onehot": 4,
    "max_cat_threshold": 64,
    "subsample": 1,
    "colsample_bytree": 1,
    "colsample_bylevel": 1,
    "colsample_bynode": 1,
    "monotone_constraints": "",
    "interaction_constraints": "",
}
ALIASES = {
    "learning_rate": "eta",
    "reg_lambda": "lambda",
    "reg_alpha": "alpha",
    "min_split_loss": "gamma",
}
CHOICES = {"tree_method": ("auto", "hist", "exact"), "grow_policy": ("depthwise", "lossguide")}
LEAST_GAIN = 1e-6
PRECISION = Precision(
    values=4 * FLOAT32_EPSILON,
    steps=0,
    terms=2 * FLOAT32_EPSILON,
    scores=2 * FLOAT32_EPSILON,
    single_scores=True,
    single_gradients=True,
)
Cuts = Sequence[Sequence[float]]  # for each column


def from_xgboost(model: Any, given: Given, told: Mapping[str, Any]) -> Claim:
    """A `Booster`, or one of the estimators that wrap it."""
    if not isinstance(missing := getattr(model, "missing", None), float | None) or not is_missing(
        missing
    ):
        raise cannot_judge(f"XGBoost's missing={missing!r}; write missing values as NaN")
    try:
        booster = model.get_booster() if hasattr(model, "get_booster") else model
        document = json.loads(booster.save_raw("json"))
    except ValueError:
        raise cannot_judge("a model that is not fitted") from None
    config = json.loads(booster.save_config())["learner"]["gradient_booster"]
    listed = config.get("tree_train_param", {}) | config.get("gbtree_train_param", {})
    known = {name: setting_value(listed[name]) for name in DEFAULTS if name in listed}
    claim = from_xgboost_json(document, "the model", given, told, known)
    xgboost, data = import_module("xgboost"), claim.data
    rows = [
        [None if v == MISSING else v for v in row] for row in zip(*(c.values for c in data.columns))
    ]
    grid = import_module("numpy").array(rows, dtype="float32")
    described = {"feature_names": booster.feature_names, "feature_types": booster.feature_types}
    matrix = xgboost.DMatrix(grid, enable_categorical=True, **described)
    if "offset" in given or "exposure" in given:
        matrix.set_base_margin([0.0] * len(rows))
    scores = by_class(booster.predict(matrix, output_margin=True), data)
    claim = replace(claim, scores={len(claim.trees): scores})
    sketched = [j for j, bins in claim.rules.bins.items() if not bins.complete]
    if not sketched:
        return claim
    weights = given.get("sample_weight")
    max_bin = int((known | dict(told))["max_bin"])
    ends, cuts = xgboost.QuantileDMatrix(grid, weight=weights, max_bin=max_bin).get_quantile_cut()
    bins = dict(claim.rules.bins)
    for j in sketched:
        edges = [our_threshold(cut) for cut in cuts[ends[j] + 1 : ends[j + 1] - 1].tolist()]
        bins[j] = Bins(edges)
    note = f"the bin edges of {_listed(data, sketched)}, which were taken from XGBoost's own sketch"
    return replace(
        claim, rules=replace(claim.rules, bins=bins), not_checked=[*claim.not_checked[:-1], note]
    )


def from_xgboost_json(
    document: Any,
    place: str,
    given: Given,
    told: Mapping[str, Any],
    known: Mapping[str, Any] | None = None,
) -> Claim:
    """A parsed model file. Settings that are neither `told` nor `known` take their defaults."""
    model = _with_every_level(document, place, given)
    settings = DEFAULTS | dict(known or {}) | model.settings | _checked(told)
    _refuse_what_is_not_known(model, settings)
    loss, n_scores = _loss(model), len(model.starts)
    classifying = model.objective.startswith(("binary", "multi"))
    names: Sequence[str | None] = model.names or [None] * len(model.levels)
    data = training_data(
        given,
        [Feature(name, levels, strict_in="float32") for name, levels in zip(names, model.levels)],
        loss,
        sorted_classes(given, max(2, n_scores)) if classifying else None,
        also=("offset", "exposure") if n_scores == 1 else (),
    )
    positive = settings.get("scale_pos_weight", 1)
    weights = [w * positive if y == 1 else w for y, w in zip(data.y, data.weights)]
    data = with_float32_features(data)._replace(y=in_float32(data.y), weights=in_float32(weights))
    trees = [[tree for tree, _ in stage] for stage in model.stages]

    # A base margin takes the start's place, and a base_score that was given is not to be judged.
    margin = "offset" in given or "exposure" in given
    starts = [0.0] if margin else model.starts
    learned = document["learner"]["learner_model_param"].get("boost_from_average") == "1"
    rules = _rules(model, settings, data, loss)
    rules = replace(
        rules, init=_starts(model, data) if learned and not margin else [*map(exactly, starts)]
    )
    not_checked = ["the gains and covers that the model saves"]
    if settings["tree_method"] != "exact":
        bins = {
            j: _bins(data, j, settings) for j, c in enumerate(data.columns) if not c.categorical
        }
        sketched = [j for j in bins if bins[j] is None]
        every_tree = [tree for stage in trees for tree in stage]
        rules = replace(rules, bins={j: bins[j] or bins_in_evidence(every_tree, j) for j in bins})
        if sketched:
            not_checked.append(
                f"rival splits on {_listed(data, sketched)}, except at thresholds that the model"
                " uses twice: the file does not hold the bins of a column with so many values"
            )
    hint = (
        "A saved XGBoost model forgets its settings, and any not given are taken at their defaults."
        " Check eta, max_depth and the rest, and that any weights and base_margin were passed."
    )
    conventions = _conventions(model, settings, rules, data)
    return Claim(data, rules, conventions, starts, trees, not_checked=not_checked, hint=hint)


def _with_every_level(document: Any, place: str, given: Given) -> ForeignModel:
    """A file that has only codes for a category does not know the highest. The data do."""
    try:
        model = read_xgboost(document, place)
    except InputError:  # it may only have garbled the names of the levels
        if not frame_levels(given):
            raise
        return read_xgboost(document, place, frame_levels(given))
    table = read_table(given.get("X"))
    levels: dict[str | int, Any] = {}
    for j in model.coded:
        at = table.position(model.names[j]) if model.names and table.names else j
        codes = [as_number(code) or 0 for code in table.column(at)] if at < table.width else [0]
        levels[j] = range(max(min(int(max(codes)), 100_000) + 1, len(model.levels[j] or ()) - 1))
    return read_xgboost(document, place, levels) if levels else model


def _checked(told: Mapping[str, Any]) -> dict[str, Any]:
    settings = {ALIASES.get(name, name): value for name, value in told.items()}
    for name, value in settings.items():
        if name not in DEFAULTS:
            hint = suggestion(name, [*DEFAULTS, *ALIASES])
            raise InputError(f"{name!r} is not a setting that the audit uses; {hint}", "settings")
        if not isinstance(DEFAULTS[name], str):
            number = as_number(value)
            if number is None or number < 0 or (name == "eta" and not number):
                raise unexpected(value, "a number above 0" if name == "eta" else "0 or more", name)
    return settings


def _refuse_what_is_not_known(model: ForeignModel, settings: Mapping[str, Any]) -> None:
    for name, choices in CHOICES.items():
        if settings[name] not in choices:
            raise cannot_judge(f"XGBoost's {name}={settings[name]!r}")
    if settings["subsample"] < 1:
        raise cannot_judge("XGBoost's subsample, as it does not say which rows were in each bag")
    if settings["interaction_constraints"]:
        raise cannot_judge("XGBoost's interaction_constraints")
    if model.stages_per_round > 1:
        raise cannot_judge("XGBoost's num_parallel_tree")
    if model.loss == "poisson" and _release(model) > (3, 4, 1):
        raise cannot_judge(f"count:poisson in XGBoost {model.version}; its rule is known to 3.4.1")


def _release(model: ForeignModel) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", model.version)))


def _loss(model: ForeignModel) -> Loss:
    if model.link == "logit":
        return LogLoss()
    if model.link == "log":
        powers = {"poisson": 1, "gamma": 2}
        return Tweedie(powers.get(model.loss or "") or model.settings["tweedie_variance_power"])
    if model.loss != "squared_error":
        raise cannot_judge(f"XGBoost's objective {model.objective}")
    return SquaredError()


def _starts(model: ForeignModel, data: Data) -> list[Step] | None:
    """Where XGBoost's start is not quite the best constant."""
    if len(model.starts) > 1:
        best = best_starts(data, LogLoss(), len(model.starts))
        return [exactly(log(exp(step.middle) + 1e-6)) for step in best]
    if model.link == "logit" and model.settings.get("scale_pos_weight", 1) != 1:
        return [
            exactly(LogLoss().newton_step([Row(y, 0, w) for y, w in zip(data.y, data.weights)]))
        ]
    return None


def _rules(model: ForeignModel, settings: Mapping[str, Any], data: Data, loss: Loss) -> Rules:
    def drawn(name: str, columns: int) -> int:
        [share] = in_float32([settings[name]])
        return max(1, int(in_float32([share * columns])[0]))

    per_tree = drawn("colsample_bytree", len(data.columns))
    exact = settings["tree_method"] == "exact"
    return Rules(
        loss,
        settings["eta"],
        newton=True,
        max_depth=settings["max_depth"] or inf,
        max_leaves=inf if exact else settings["max_leaves"] or inf,
        min_curvature=settings["min_child_weight"],
        min_gain=LEAST_GAIN if exact else max(LEAST_GAIN, settings["gamma"]),
        penalties=Penalties(
            settings["lambda"], settings["alpha"], settings["max_delta_step"] or inf
        ),
        monotone=_directions(settings["monotone_constraints"], data),
        columns_per_tree=per_tree,
        columns_per_split=drawn("colsample_bynode", drawn("colsample_bylevel", per_tree)),
    )


def _directions(constraints: Any, data: Data) -> dict[int, int]:
    """From any of XGBoost's spellings: "(1,0,-1)", a tuple, or a dict by name."""
    argument, names = "monotone_constraints", feature_names(data.features)
    if isinstance(constraints, Mapping):
        by_column = {feature_position(k, names, argument): str(v) for k, v in constraints.items()}
    else:
        by_column = dict(enumerate(re.findall(r"[^\s,()\[\]]+", str(constraints))))
    if not set(by_column.values()) <= {"-1", "0", "1"} or len(by_column) > len(names):
        raise unexpected(constraints, "-1, 0 or 1 for each column", argument)
    return {j: int(direction) for j, direction in by_column.items()}


def _conventions(
    model: ForeignModel, settings: Mapping[str, Any], rules: Rules, data: Data
) -> Conventions:
    exact, early = settings["tree_method"] == "exact", _release(model) < (3, 4)
    clips = rules.monotone or rules.penalties.max_step < inf
    factor = 2.0 if len(model.starts) > 1 else 1.0
    if model.loss == "poisson":
        factor = exp(model.settings["max_delta_step"])
    return Conventions(
        # Under squared error, sums in float32 give its running scores to the last bit.
        precision=PRECISION._replace(scores=0) if rules.loss.link == "identity" else PRECISION,
        levels=partial(_level_orderings, data, settings, rules.penalties),
        worth=_worth_without_l1 if early and clips else worth,
        curvature_factor=factor,
        leaves_are_shrunk=True,
        midpoints=exact,
        lone_leaf_is_zero=early,
        grows_by_level=settings["grow_policy"] == "depthwise",
        pruned_gain=settings["gamma"] if exact else 0.0,
    )


def _worth_without_l1(sums: Sums, value: float, penalties: Penalties) -> float:
    """Before 3.4, α is left out of the gain whenever values may be clipped."""
    return worth(sums, value, penalties._replace(l1=0.0))


def _bins(data: Data, feature: int, settings: Mapping[str, Any]) -> Bins | None:
    """An edge just below each value but the lowest; or None, if they are too many for that."""
    values = {x for x, w in zip(data.columns[feature].values, data.weights) if w} - {MISSING}
    if len(values) > settings["max_bin"]:
        return None
    edges = [our_threshold(value) for value in sorted(values)[1:]]
    return Bins(edges)


def _level_orderings(
    data: Data,
    settings: Mapping[str, Any],
    penalties: Penalties,
    feature: int,
    histogram: Histogram,
) -> Iterator[Ordering]:
    """A few levels go one against the rest. More are sorted by leaf value, absent ones too."""
    levels = range(len(data.features[feature].levels or ()))
    gaps = [MISSING] if MISSING in histogram else []
    if len(levels) < settings["max_cat_to_onehot"]:
        for alone in one_against_the_rest(histogram, sorted(histogram.keys() - gaps)):
            yield alone
            if gaps and len(histogram) > 2:
                yield Ordering([*gaps, *(key for key in alone.keys if key != MISSING)], [2])
        return
    value = dict.fromkeys(map(float, levels), 0.0)
    for level, sums in histogram.items():
        if level != MISSING and settings["min_child_weight"] <= sums.H:
            value[level] = best_value(sums, penalties, Bounds())
    order = sorted(value, key=value.__getitem__)
    most = min(int(settings["max_cat_threshold"]), len(levels)) - 1
    for ranked in order, order[::-1]:
        keys = [*(level for level in ranked if level in histogram), *gaps]
        reach = sum(level in histogram for level in ranked[:most])
        yield without_ties(Ordering(keys, range(1, min(reach + 1, len(keys)))), value, 1e-5)


def _listed(data: Data, columns: Sequence[int]) -> str:
    names = [feature_names(data.features)[j] for j in columns]
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")

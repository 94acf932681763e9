"""XGBoost's settings and conventions, for its `exact` and `hist` methods."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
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
from ..claim import Claim, Data, Rules
from ..gains import Penalties
from ..losses import LogLoss, Loss, Row, SquaredError, Step, Tweedie, exactly
from ..precision import in_float32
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
from .xgboost_search import release, xgboost_bins, xgboost_conventions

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
        rules,
        init=_starts(model, data, loss) if learned and not margin else [*map(exactly, starts)],
    )
    not_checked = ["the gains and covers that the model saves"]
    if not learned and not margin:
        not_checked.append("the start value, as base_score was given and not learned")
    if settings["tree_method"] != "exact":
        bins = {
            j: xgboost_bins(data, j, settings)
            for j, c in enumerate(data.columns)
            if not c.categorical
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
    conventions = xgboost_conventions(model, settings, rules, data)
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
    if model.loss == "poisson" and release(model) > (3, 4, 1):
        raise cannot_judge(f"count:poisson in XGBoost {model.version}; its rule is known to 3.4.1")


def _loss(model: ForeignModel) -> Loss:
    if model.link == "logit":
        return LogLoss()
    if model.link == "log":
        powers = {"poisson": 1, "gamma": 2}
        return Tweedie(powers.get(model.loss or "") or model.settings["tweedie_variance_power"])
    if model.loss != "squared_error":
        raise cannot_judge(f"XGBoost's objective {model.objective}")
    return SquaredError()


def _starts(model: ForeignModel, data: Data, loss: Loss) -> list[Step]:
    """Not always the best constant, and found from sums in float32."""
    starts = [step.middle for step in best_starts(data, loss, len(model.starts))]
    if len(starts) > 1:
        starts = [log(exp(start) + 1e-6) for start in starts]
    elif model.link == "logit" and model.settings.get("scale_pos_weight", 1) != 1:
        starts = [loss.newton_step([Row(y, 0, w) for y, w in zip(data.y, data.weights)])]
    rounding = 1e-5 * (abs(starts[0]) if loss.link == "identity" else 1)
    return [Step(start - rounding, start + rounding) for start in starts]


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


def _listed(data: Data, columns: Sequence[int]) -> str:
    names = [feature_names(data.features)[j] for j in columns]
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")

"""Reading a claim from one of our models, or from the public attributes of scikit-learn's."""

from dataclasses import replace
from itertools import islice
from math import ceil, log
from typing import Any

from ..errors import InputError
from ..estimators.base import GradientBoosting
from ..estimators.kinds import estimator_for
from ..estimators.problem import Problem
from ..inputs.features import Feature, encode
from ..inputs.table import read_table
from ..inputs.vectors import amounts, is_whole
from ..method.sample import take
from ..method.tree import Leaf, Rule, Tree
from ..sklearn_replay.randomness import fit_rows
from ..traversal import assemble
from .claims import Claim

# With any other value, scikit-learn stops or searches by rules that the audit does not know.
SKLEARN_DEFAULTS = {
    "max_features": None,
    "min_samples_split": 2,
    "min_impurity_decrease": 0,
    "min_weight_fraction_leaf": 0,
    "ccp_alpha": 0,
    "warm_start": False,
}
SHARED = "loss", "learning_rate", "max_depth", "max_leaf_nodes", "min_samples_leaf"


def cannot_judge(what: str) -> InputError:
    """The error for a model that the audit can neither pass nor fail."""
    return InputError(f"the audit cannot judge {what}")


def from_ours(model: GradientBoosting, given: dict[str, Any]) -> Claim:
    """Rebuild the hold-out and the bags from the settings that the fit used."""
    fitted = model.fitted_
    fitted.check_known_parts(given.get("exposure"), given.get("offset"))
    if fitted.features[0].float32:  # a replay
        problem = _as_sklearn_saw_it(
            fitted.settings.as_dict(False), len(fitted.trees), given, fitted.features, False
        )
    else:
        problem = model.unfitted(**fitted.settings.as_dict(model.classifying)).problem(**given)
        if [f[:2] for f in problem.features] != [
            f[:2] for f in fitted.features
        ] or problem.classes != fitted.classes:
            raise cannot_judge("these data: their columns, levels or classes are not the model's")
    bags = list(islice(problem.bags(), len(fitted.trees)))
    return Claim(
        problem,
        fitted.starts,
        bags,
        fitted.trees,
        {len(bags): replace(fitted, shifts=[]).scores(problem.training.columns)},
    )


def from_sklearn(model: Any, given: dict[str, Any]) -> Claim:
    """Read a fitted `GradientBoostingRegressor` or two-class `GradientBoostingClassifier`."""
    if not hasattr(model, "estimators_"):
        raise cannot_judge("a model that is not fitted")
    settings, classifying = model.get_params(), hasattr(model, "classes_")
    for name, default in SKLEARN_DEFAULTS.items():
        if settings[name] != default:
            raise cannot_judge(f"scikit-learn's {name}={settings[name]!r}")
    if settings["loss"] not in ("squared_error", "log_loss") or model.estimators_.shape[1] > 1:
        raise cannot_judge("scikit-learn's losses other than squared error and two-class log loss")
    if settings["init"] not in (None, "zero"):
        raise cannot_judge("a model that starts from another estimator")
    settings["init"] = 0 if settings["init"] else None
    names = getattr(model, "feature_names_in_", [None] * model.n_features_in_)
    features = [Feature(name, float32=True) for name in names]
    problem = _as_sklearn_saw_it(settings, len(model.estimators_), given, features, classifying)
    if settings["init"] == 0:
        start = 0.0
    elif classifying:
        start = log(model.init_.class_prior_[1] / model.init_.class_prior_[0])
    else:
        start = model.init_.constant_.item()
    trees = [[_tree(stage[0].tree_)] for stage in model.estimators_]
    scores = (model.decision_function if classifying else model.predict)(given["X"]).tolist()
    return Claim(
        problem,
        [start],
        list(problem.bags()),
        trees,
        {len(trees): [take(scores, problem.training.rows)]},
    )


def _as_sklearn_saw_it(
    settings: dict[str, Any],
    stages: int,
    given: dict[str, Any],
    features: list[Feature],
    classifying: bool,
) -> Problem:
    """The problem in float32, with scikit-learn's hold-out and bags drawn again from the seed."""
    if any(given.get(name) is not None for name in ("exposure", "groups", "bags", "X_val")):
        raise cannot_judge("a scikit-learn model with anything but X, y and sample_weight")
    if settings["n_iter_no_change"] and classifying:
        raise cannot_judge("scikit-learn's stratified hold-out, which it cannot draw again")
    if (settings["subsample"] < 1 or settings["n_iter_no_change"]) and not is_whole(
        settings["random_state"]
    ):
        raise cannot_judge("random bags or a hold-out without a whole-number random_state")
    table = read_table(given["X"])
    training, bags = fit_rows(table.n_rows, settings, stages)
    weights = amounts(
        1 if given["sample_weight"] is None else given["sample_weight"],
        "sample_weight",
        table.n_rows,
    )
    for held_out in set(range(table.n_rows)).difference(training):
        weights[held_out] = 0
    ours = {name: settings[name] for name in (*SHARED, "init")}
    if isinstance(ours["min_samples_leaf"], float):
        ours["min_samples_leaf"] = ceil(ours["min_samples_leaf"] * len(training))
    twin = estimator_for(ours | {"n_estimators": stages})
    problem = twin.problem(table, given["y"], weights, bags=bags)
    columns = encode(table, features, problem.training.rows)
    return replace(problem, training=replace(problem.training, features=features, columns=columns))


def _tree(arrays: Any) -> Tree:
    flat: list[Leaf | tuple[Rule, float]] = []
    waiting = [0]
    while waiting:
        node = waiting.pop()
        if arrays.children_left[node] < 0:
            flat.append(Leaf(arrays.value[node].item(), int(arrays.n_node_samples[node])))
        else:
            flat.append((Rule(int(arrays.feature[node]), float(arrays.threshold[node])), 0.0))
            waiting += arrays.children_right[node], arrays.children_left[node]
    return assemble(flat)

"""scikit-learn's `GradientBoostingRegressor` and `GradientBoostingClassifier`."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import accumulate
from math import ceil, inf, log
from typing import Any

from ....inputs.features import Feature
from ....inputs.vectors import is_whole
from ....method.tree import Leaf, Rule, Split, Tree
from ..bags import Bags
from ..claim import Claim, Conventions, Data, Rules
from ..losses import Huber, LogLoss, Loss, Quantile, Row, Step, exactly, named_loss
from ..orderings import Histogram, Ordering
from ..precision import in_float32
from ..verdict import cannot_judge
from .training_data import (
    Given,
    by_class,
    only,
    sklearn_training_rows,
    training_data,
    with_float32_features,
)

# With any other value, scikit-learn stops or prunes by rules that the audit does not know.
ONLY = {
    "min_samples_split": 2,
    "min_impurity_decrease": 0,
    "min_weight_fraction_leaf": 0,
    "ccp_alpha": 0,
    "warm_start": False,
}


def lowest_quantile(values: Sequence[float], weights: Sequence[float], share: float) -> float:
    """The first value by which the running weight reaches its share, however that rounds."""
    ordered = sorted(zip(values, weights))
    running = list(accumulate(weight for _, weight in ordered))
    return ordered[min(bisect_left(running, 100 * share / 100 * running[-1]), len(running) - 1)][0]


@dataclass(frozen=True)
class InterpolatedQuantile(Quantile):
    """Without weights scikit-learn interpolates between two residuals, minimum or not."""

    def start(self, rows: Sequence[Row]) -> Step:
        ordered = sorted(y - F for y, F, _ in rows)
        below, part = divmod(self.share * (len(ordered) - 1), 1)
        low, high = ordered[int(below)], ordered[min(int(below) + 1, len(ordered) - 1)]
        return exactly(low + part * (high - low))


class HuberOfAllRows(Huber):
    """scikit-learn takes δ from every training row, in the bag or not, even if it is 0."""

    def at_stage(self, rows: Sequence[Row], bag: Sequence[int]) -> Loss:
        return replace(self, delta=self.delta_of([row for row in rows if row.w]))


def sklearn_loss(name: str, alpha: float) -> Loss:
    """Its losses are ours, but for their corners, quantiles and guard."""
    return {
        "absolute_error": Quantile(0.5, scale=2, zero_is_above=True),
        "quantile": Quantile(alpha, zero_is_above=True),
        "huber": HuberOfAllRows(alpha, lowest_quantile),
        "log_loss": LogLoss(guard="never"),
    }.get(name) or named_loss(name, alpha, power=1)


def apart_in_float32(feature: int, histogram: Histogram) -> Iterator[Ordering]:
    """It does not part two values unless they differ by over 1e-7, in float32."""
    keys = sorted(histogram)
    reach = in_float32(key + in_float32([1e-7])[0] for key in keys)
    yield Ordering(keys, [k for k in range(1, len(keys)) if keys[k] > reach[k - 1]])


CONVENTIONS = Conventions(numbers=apart_in_float32, midpoints=True)


def from_gradient_boosting(model: Any, given: Given) -> Claim:
    """Read the public attributes, and draw the hold-out and the bags again from the seed."""
    if not hasattr(model, "estimators_"):
        raise cannot_judge("a model that is not fitted")
    settings, (stages, n_scores) = model.get_params(), model.estimators_.shape
    for name, value in ONLY.items():
        if settings[name] != value:
            raise cannot_judge(f"scikit-learn's {name}={settings[name]!r}")
    if settings["init"] not in (None, "zero"):
        raise cannot_judge("a model that starts from another estimator")
    seed, subsample = settings["random_state"], settings["subsample"]
    if (subsample < 1 or settings["n_iter_no_change"]) and not is_whole(seed):
        raise cannot_judge("random bags or a hold-out without a whole-number random_state")

    loss = sklearn_loss(settings["loss"], settings.get("alpha", 0.9))
    classes = model.classes_.tolist() if hasattr(model, "classes_") else None
    names = getattr(model, "feature_names_in_", [None] * model.n_features_in_)
    data = with_float32_features(training_data(given, [*map(Feature, names)], loss, classes))
    if settings["n_iter_no_change"]:
        fraction = settings["validation_fraction"]
        data = only(data, sklearn_training_rows(data, fraction, seed, stratify=bool(classes)))
    least = settings["min_samples_leaf"]
    rules = Rules(
        loss,
        settings["learning_rate"] * ((n_scores - 1) / n_scores if n_scores > 1 else 1),
        max_depth=settings["max_depth"] or inf,
        max_leaves=settings["max_leaf_nodes"] or inf,
        min_rows=least if is_whole(least) else ceil(least * len(data.y)),
        columns_per_split=model.max_features_,
        init=_given_start(settings, data, loss, n_scores, "sample_weight" in given),
    )
    rate = settings["learning_rate"]
    trees = [[_tree(tree.tree_, rate) for tree in stage] for stage in model.estimators_]
    scores = (model.decision_function if classes else model.predict)(given["X"])
    return Claim(
        data,
        rules,
        replace(CONVENTIONS, leaves_are_shrunk=True),
        _starts(model, settings, n_scores),
        trees,
        _bags(data, subsample, seed, stages, n_scores),
        {stages: by_class(scores, data)},
    )


def _given_start(
    settings: Mapping[str, Any], data: Data, loss: Loss, n_scores: int, weighted: bool
) -> list[Step] | None:
    if settings["init"] == "zero":
        return [exactly(0.0)] * n_scores
    if isinstance(loss, Quantile) and not weighted:
        return [InterpolatedQuantile(loss.share).start([Row(y, 0.0, 1.0) for y in data.y])]
    return None


def _starts(model: Any, settings: Mapping[str, Any], n_scores: int) -> list[float]:
    if settings["init"] == "zero":
        return [0.0] * n_scores
    if not hasattr(model, "classes_"):
        return [model.init_.constant_.item()]
    logs = [log(share) for share in model.init_.class_prior_]
    if n_scores > 1:
        return [value - sum(logs) / n_scores for value in logs]
    return [(logs[1] - logs[0]) / (2 if settings["loss"] == "exponential" else 1)]


def _bags(data: Data, subsample: float, seed: Any, stages: int, n_scores: int) -> Bags:
    """Each row in turn joins with the chance (places left)/(rows left). A tree takes a number."""
    n = len(data.y)
    drawn: list[Sequence[int]] = [range(n)] * stages
    if subsample < 1:
        random = import_module("numpy.random").RandomState(seed)
        for stage in range(stages):
            places, bag = max(1, int(subsample * n)), list[int]()
            for row, uniform in enumerate(random.uniform(size=n).tolist()):
                if uniform * (n - row) < places - len(bag):
                    bag.append(row)
            drawn[stage] = bag
            for _ in range(n_scores):
                random.randint(0, 2**31 - 1)
    with_weight = [[row for row in bag if data.weights[row]] for bag in drawn]
    return Bags(with_weight, subsample, drawn, range(n))


def _tree(arrays: Any, rate: float) -> Tree:
    """Children are numbered after their parents, so build from the last node back."""
    built: dict[int, Tree] = {}
    for node in reversed(range(arrays.node_count)):
        left, right = arrays.children_left[node], arrays.children_right[node]
        if left < 0:
            built[node] = Leaf(rate * arrays.value[node].item(), int(arrays.n_node_samples[node]))
        else:
            rule = Rule(int(arrays.feature[node]), float(arrays.threshold[node]))
            built[node] = Split(rule, 0.0, built[left], built[right])
    return built[0]

"""scikit-learn's `HistGradientBoosting` estimators, whose trees are private attributes."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, fsum, inf
from typing import Any

from ....inputs.features import Feature, feature_names
from ....inputs.vectors import is_missing
from ....method.tree import ANY_NUMBER, Leaf, Rule, Split, Tree
from ..bins import Bins, quantile_bins
from ..claim import Claim, Conventions, Data, Rules
from ..gains import Penalties, Sums
from ..losses import Loss, Quantile
from ..orderings import Histogram, Ordering
from ..precision import FLOAT32_EPSILON, Precision
from ..verdict import cannot_judge
from .sklearn_gradient_boosting import InterpolatedQuantile, sklearn_loss
from .training_data import (
    Given,
    by_class,
    only,
    sklearn_training_rows,
    training_data,
    with_class_weights,
)

PRECISION = Precision(
    values=FLOAT32_EPSILON, steps=0, terms=FLOAT32_EPSILON, scores=1e-13, single_gradients=True
)
LEAST_CURVATURE = 1e-3
SMOOTHING = 10  # the fewest rows of a level that may go left, and the λ by which levels are sorted
MOST_ROWS_BINNED = 200_000


def from_hist_gradient_boosting(model: Any, given: Given) -> Claim:
    """Read the trees, and draw any hold-out again from the seed that the model keeps."""
    if not hasattr(model, "_predictors"):
        raise cannot_judge("a model that is not fitted")
    settings = model.get_params()
    for name in "interaction_cst", "warm_start":
        if settings[name]:
            raise cannot_judge(f"scikit-learn's {name}={settings[name]!r}")
    loss = _loss(settings, "sample_weight" in given)
    classes = model.classes_.tolist() if hasattr(model, "classes_") else None
    features, stored_order = _features(model)
    data = training_data(
        given, features, loss, classes, also=("X_val", "y_val", "sample_weight_val")
    )
    data = with_class_weights(data, settings.get("class_weight"), classes or ())
    fraction = settings["validation_fraction"]
    if model.do_early_stopping_ and fraction is not None and "X_val" not in given:
        data = only(data, sklearn_training_rows(data, fraction, model._random_seed, bool(classes)))
    sampled = len(data.y) > MOST_ROWS_BINNED
    rules = Rules(
        loss,
        settings["learning_rate"],
        newton=True,
        max_depth=settings["max_depth"] or inf,
        max_leaves=settings["max_leaf_nodes"] or inf,
        min_rows=settings["min_samples_leaf"],
        min_curvature=LEAST_CURVATURE,
        penalties=Penalties(settings["l2_regularization"]),
        monotone=_directions(settings["monotonic_cst"], features),
        bins=_bins(model, stored_order, data),
        columns_per_split=max(1, ceil(settings["max_features"] * len(features))),
    )
    conventions = Conventions(
        precision=PRECISION,
        levels=_level_orderings,
        worth=_worth,
        leaves_are_shrunk=True,
        root_is_zero=True,
        lone_leaf_is_zero=True,
        refits_leaves=isinstance(loss, Quantile),
    )
    trees = [[_tree(p, features, stored_order) for p in stage] for stage in model._predictors]
    return Claim(
        data,
        rules,
        conventions,
        model._baseline_prediction.ravel().tolist(),
        trees,
        scores={len(trees): by_class(model._raw_predict(given["X"]), data)},
        not_checked=["the bin edges, which come from a sample of the rows"] * sampled,
    )


def _loss(settings: Mapping[str, Any], weighted: bool) -> Loss:
    if not isinstance(settings["loss"], str):
        raise cannot_judge("a loss object of scikit-learn's")
    if settings["loss"] == "quantile" and not weighted:
        return InterpolatedQuantile(settings["quantile"], zero_is_above=True)
    return sklearn_loss(settings["loss"], settings.get("quantile") or 0.5)


def _features(model: Any) -> tuple[list[Feature], list[int]]:
    """The features, and their positions in the order of the trees, which puts categories first."""
    names = getattr(model, "feature_names_in_", [None] * model.n_features_in_)
    features = [Feature(name) for name in names]
    if model.is_categorical_ is None:
        return features, list(range(len(features)))
    order = sorted(range(len(features)), key=lambda j: not model.is_categorical_[j])
    for j, found in zip(order, model._preprocessor.named_transformers_["encoder"].categories_):
        levels = tuple(level for level in found.tolist() if not is_missing(level))
        features[j] = features[j]._replace(levels=levels)
    return features, order


def _directions(constraints: Any, features: Sequence[Feature]) -> dict[int, int]:
    if isinstance(constraints, Mapping):
        constraints = [constraints.get(name, 0) for name in feature_names(features)]
    return {} if constraints is None else dict(enumerate(map(int, constraints)))


def _bins(model: Any, stored_order: Sequence[int], data: Data) -> dict[int, Bins]:
    bins = {}
    for j, saved in zip(stored_order, model._bin_mapper.bin_thresholds_):
        values, categorical = data.columns[j].values, data.columns[j].categorical
        if not categorical and len(values) > MOST_ROWS_BINNED:
            bins[j] = Bins(saved.tolist())
        elif not categorical:
            bins[j] = quantile_bins(values, data.weights, model.max_bins, saved.tolist())
    return bins


def _worth(sums: Sums, value: float, penalties: Penalties) -> float:
    """Gγ, which is the usual V only where γ is not clipped."""
    return sums.G * value


def _level_orderings(feature: int, histogram: Histogram) -> Iterator[Ordering]:
    """Levels with enough rows are sorted, and runs of up to half are taken from each end."""
    n, H = sum(sums.n for sums in histogram.values()), fsum(sums.H for sums in histogram.values())
    kept = [level for level in sorted(histogram) if H and histogram[level].H * (n / H) >= SMOOTHING]
    kept.sort(key=lambda level: -histogram[level].G / (histogram[level].H + SMOOTHING))
    others, half = list(histogram.keys() - kept), (len(kept) + 1) // 2
    if len(kept) > 1:
        yield Ordering(kept + others, range(1, half + 1))
        yield Ordering(kept[::-1] + others, range(1, half))


def _tree(predictor: Any, features: Sequence[Feature], stored_order: Sequence[int]) -> Tree:
    """Children are numbered after their parents, so build from the last node back."""
    built: dict[int, Tree] = {}
    for number, node in reversed(list(enumerate(predictor.nodes))):
        if node["is_leaf"]:
            built[number] = Leaf(float(node["value"]), int(node["count"]))
            continue
        feature, missing_left = stored_order[node["feature_idx"]], bool(node["missing_go_to_left"])
        rule = Rule(feature, min(float(node["num_threshold"]), ANY_NUMBER), missing_left)
        if node["is_categorical"]:
            words = predictor.raw_left_cat_bitsets[node["bitset_idx"]].tolist()
            codes = range(len(features[feature].levels or ()))
            left = frozenset[float](code for code in codes if words[code // 32] >> code % 32 & 1)
            rule = Rule(feature, 0.0, missing_left, (left, frozenset[float](codes) - left))
        built[number] = Split(rule, float(node["gain"]), built[node["left"]], built[node["right"]])
    return built[0]

"""XGBoost's bins, the candidates that it tries, and how it works out their gains."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from math import exp, inf
from typing import Any

from ....method.tree import MISSING
from ....model_files.foreign import ForeignModel
from ....model_files.xgboost_json import our_threshold
from ..bins import Bins
from ..claim import Conventions, Data, Rules
from ..gains import Bounds, Penalties, Sums, best_value, worth
from ..orderings import Histogram, Ordering, one_against_the_rest, without_ties
from ..precision import FLOAT32_EPSILON, Precision

PRECISION = Precision(
    values=4 * FLOAT32_EPSILON,
    steps=0,
    terms=2 * FLOAT32_EPSILON,
    scores=2 * FLOAT32_EPSILON,
    single_scores=True,
    single_gradients=True,
)


def release(model: ForeignModel) -> tuple[int, ...]:
    """The version of XGBoost that saved the model."""
    return tuple(map(int, re.findall(r"\d+", model.version)))


def xgboost_conventions(
    model: ForeignModel, settings: Mapping[str, Any], rules: Rules, data: Data
) -> Conventions:
    """Some depend on the version, and some on the method."""
    exact, early = settings["tree_method"] == "exact", release(model) < (3, 4)
    clips = rules.monotone or rules.penalties.max_step < inf
    factor = 2.0 if len(model.starts) > 1 else 1.0
    if model.loss == "poisson":
        factor = exp(model.settings["max_delta_step"])
    return Conventions(
        # Under squared error, sums in float32 give its running scores to the last bit.
        precision=PRECISION._replace(scores=0) if rules.loss.link == "identity" else PRECISION,
        levels=partial(
            _level_orderings, data, settings, rules.penalties, rules.min_curvature * early
        ),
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


def xgboost_bins(data: Data, feature: int, settings: Mapping[str, Any]) -> Bins | None:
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
    least_curvature: float,
    feature: int,
    histogram: Histogram,
) -> Iterator[Ordering]:
    """A few levels go one against the rest. More are sorted by leaf value.

    An absent level has the value 0. Before 3.4, so has one that is too light to be a leaf.
    """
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
        if level != MISSING and least_curvature <= sums.H:
            value[level] = best_value(sums, penalties, Bounds())
    order = sorted(value, key=value.__getitem__)
    most = min(int(settings["max_cat_threshold"]), len(levels)) - 1
    for ranked in order, order[::-1]:
        keys = [*(level for level in ranked if level in histogram), *gaps]
        reach = sum(level in histogram for level in ranked[:most])
        yield without_ties(Ordering(keys, range(1, min(reach + 1, len(keys)))), value, 1e-5)

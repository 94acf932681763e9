"""From the settings to the penalties, constraints and column draws that the trees grow under."""

from collections.abc import Mapping
from math import inf, isqrt, log2
from random import Random
from typing import Any

from ..errors import InputError, unexpected
from ..inputs.dataset import Dataset
from ..inputs.features import feature_names, feature_position
from ..inputs.vectors import as_list, as_number
from ..method.many_levels import FREE_LEVELS, LevelCharge
from ..method.monotone import Monotone
from ..method.newton import Penalties
from ..method.splits import Refinement, Refinements
from ..method.subsampling import ColumnSampling, bag_size
from .settings import Settings


def refinements_for(settings: Settings, data: Dataset) -> Refinements:
    """Only those that the fit needs, in the order in which they apply."""
    chosen: list[Refinement] = []
    directions, penalties = directions_for(settings.monotonic_cst, data), penalties_for(settings)
    if settings.newton and (any(directions) or penalties != Penalties()):
        chosen.append(penalties)
    if any(directions):
        chosen.append(Monotone(directions, penalties if settings.newton else None))
    if settings.level_charge and any(len(f.levels or ()) >= FREE_LEVELS for f in data.features):
        chosen.append(LevelCharge())
    per_tree, per_node = column_counts(settings, len(data.columns))
    if per_node < len(data.columns):
        # Seeded apart from the bags, so that sampling the columns leaves the bags as they were.
        chosen.append(ColumnSampling(per_tree, per_node, Random(settings.seed + 2**65)))
    return tuple(chosen)


def penalties_for(settings: Settings) -> Penalties:
    """The penalties of Newton boosting."""
    return Penalties(
        l2=settings.l2_regularization,
        l1=settings.l1_regularization,
        min_gain=settings.min_split_gain,
        min_child_weight=settings.min_child_weight,
        max_step=settings.max_delta_step or inf,
    )


def column_counts(settings: Settings, width: int) -> tuple[int, int]:
    """How many columns are drawn for a tree, and how many of those for a node."""
    share = settings.colsample_bytree
    per_tree = bag_size(width, share) if share < 1 else width
    match settings.max_features:
        case "sqrt":
            return per_tree, isqrt(per_tree)
        case "log2":
            return per_tree, max(1, int(log2(per_tree)))
        case float(share):
            return per_tree, bag_size(per_tree, share)
        case int(count) if count > per_tree:
            allowed = f"at most {per_tree}, the number of columns that each tree has"
            raise unexpected(count, allowed, "max_features")
        case int(count):
            return per_tree, count
    return per_tree, per_tree


def directions_for(given: Any, data: Dataset) -> list[int]:
    """Each feature's monotone constraint: 1, −1 or 0."""
    argument, names = "monotonic_cst", feature_names(data.features)
    if given is None:
        return [0] * len(names)
    if hasattr(given, "items") and not hasattr(given, "columns"):  # a dict, or a pandas series
        by_position = _by_position(dict(given.items()), names)
    else:
        by_position = dict(enumerate(as_list(given, argument)))
        if len(by_position) != len(names):
            problem = f"has {len(by_position)} entries; expected {len(names)}, one for each column"
            raise InputError(problem, argument)
    for j, direction in by_position.items():
        if as_number(direction) not in (-1, 0, 1):
            raise unexpected(direction, f"1, -1 or 0 for the column {names[j]!r}", argument)
        if direction and data.features[j].levels is not None:
            raise InputError(f"{names[j]!r} is a category, whose levels have no order", argument)
        if direction and data.n_outputs > 1:
            raise InputError("cannot be used with more than two classes", argument)
    return [int(by_position.get(j, 0)) for j in range(len(names))]


def _by_position(given: Mapping[Any, Any], names: list[str]) -> dict[int, Any]:
    by_position = {feature_position(key, names, "monotonic_cst"): given[key] for key in given}
    if len(by_position) < len(given):
        raise InputError("gives one column both by name and by position", "monotonic_cst")
    return by_position

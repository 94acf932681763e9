"""What `fit` will try: its own defaults, around the options that were given."""

from collections.abc import Collection
from math import ceil
from typing import Any

from ..estimators.kinds import Model
from ..inputs.dataset import Dataset
from ..studies.folds import informative_rows
from .options.fit import LARGE_PLANS, LARGE_ROWS, SMALL_PLANS

LARGEST_LEAF_LIMIT = 50  # any more would hide a small pocket of a rare outcome


def candidates_for(model: Model, given: Collection[str], data: Dataset) -> list[Model]:
    """The model with bold and with cautious defaults, or once if the options leave no choice."""
    informative = max(1, informative_rows(model, data))
    large = len(data.y) * data.n_outputs > LARGE_ROWS  # a stage has a tree for each output
    candidates = []
    for plan in LARGE_PLANS if large else SMALL_PLANS:
        defaults: dict[str, Any] = plan | {"max_depth": None}
        if "max_depth" in given:
            defaults["max_leaf_nodes"] = None  # or the default would cap a depth that was asked for
        # A leaf should expect that many claims, or rows of the rarer classes, and not just rows.
        leaf = ceil(plan["min_samples_leaf"] * len(data.y) / informative)
        defaults["min_samples_leaf"] = max(1, min(leaf, LARGEST_LEAF_LIMIT, len(data.y) // 20))
        candidates.append(model.unfitted(**{n: v for n, v in defaults.items() if n not in given}))
    bold, cautious = candidates
    return [cautious] if bold.get_params() == cautious.get_params() else candidates

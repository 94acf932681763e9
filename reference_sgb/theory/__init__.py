"""The closed forms: sampling probabilities, cost, repeat fits, shrinkage and additivity."""

from .additivity import (
    LevelTable,
    StepFunction,
    additive_components,
    interaction_bound,
    interaction_order,
)
from .cost import CostModel
from .repeats import repeat_mean, repeat_variance
from .sampling import (
    always_omitted,
    inclusion,
    joint_inclusion,
    omission,
    omitted_exactly,
    seen_at_least_once,
)
from .shrinkage import kept_share, rate_for_sse, shrunken_sse
from .unbiasedness import average_stump, bag_mean_variance, expected_bag_mean

__all__ = [
    "CostModel",
    "LevelTable",
    "StepFunction",
    "additive_components",
    "always_omitted",
    "average_stump",
    "bag_mean_variance",
    "expected_bag_mean",
    "inclusion",
    "interaction_bound",
    "interaction_order",
    "joint_inclusion",
    "kept_share",
    "omission",
    "omitted_exactly",
    "rate_for_sse",
    "repeat_mean",
    "repeat_variance",
    "seen_at_least_once",
    "shrunken_sse",
]

"""What a boosting model claims to have done, in one form whoever fitted it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from ...inputs.features import Feature
from ...method.tree import Column, Tree
from .bags import Bags
from .bins import Bins
from .gains import Penalties, Sums, worth
from .losses import Loss, Step
from .orderings import Histogram, Ordering, by_mean_gradient, by_value
from .precision import FLOAT64, Precision

Orderings = Callable[[int, Histogram], Iterable[Ordering]]


class Data(NamedTuple):
    """The training rows. For a classifier, `y` holds each row's class, counting from 0.

    Attributes:
        rows: Their numbers in the caller's data.
        offsets: The known part of each score, the log of exposure included.
    """

    rows: Sequence[int]
    features: Sequence[Feature]
    columns: Sequence[Column]
    y: Sequence[float]
    weights: Sequence[float]
    offsets: Sequence[float]


class Draws(NamedTuple):
    """The columns drawn for a tree, and for its nodes by path, as far as they are known."""

    tree: Sequence[int] | None
    nodes: Mapping[str, Sequence[int]]


@dataclass(frozen=True)
class Rules:
    """The settings that a model says it was fitted with.

    Attributes:
        rate: What a leaf's value γ is multiplied by.
        monotone: For each constrained column, 1 if scores may only rise with it, or −1.
        init: The start values, if they were given and not learned.
    """

    loss: Loss
    rate: float
    newton: bool = False
    max_depth: float = inf
    max_leaves: float = inf
    min_rows: int = 1
    min_curvature: float = 0.0
    min_gain: float = 0.0
    penalties: Penalties = field(default_factory=Penalties)
    monotone: Mapping[int, int] = field(default_factory=dict)
    bins: Mapping[int, Bins] = field(default_factory=dict)
    columns_per_tree: float = inf
    columns_per_split: float = inf
    level_charge: bool = False
    balance: bool = False
    init: Sequence[Step] | None = None


@dataclass(frozen=True)
class Conventions:
    """What a library does where the definition leaves a choice. The defaults assume nothing.

    Attributes:
        numbers: Lists the candidates of a numeric column.
        levels: Lists those of a categorical one.
        worth: V, what a leaf of a given value is worth.
        curvature_factor: What every h is multiplied by.
        leaves_are_shrunk: Whether the saved leaves already include the rate.
        extra_l2: More λ for the two children of a split on these columns.
        midpoints: Whether an unbinned threshold must lie midway between its neighbours.
        missing_follows_weight: Whether gaps, in a node that has none, must go the heavier way.
        saves_gains: Whether the trees hold gains to be judged.
        estimates_counts: Whether the orderings enforce `min_rows` themselves, on estimates.
        forgets_columns: Whether a column with no split to offer is not tried again lower down.
        parent_ignores_bounds: Whether V(parent) is taken at its value before monotone bounds.
        root_is_zero: Whether the root's value counts as 0, in its gain and if it stays a leaf.
        lone_leaf_is_zero: Whether a tree with no split adds nothing.
        refits_leaves: Whether leaves minimise the loss even though splits are Newton's.
        grows_by_level: Whether a limit on leaves is spent level by level, and not best first.
        pruned_gain: Splits that gain less were grown, then removed from the bottom up.
    """

    precision: Precision = FLOAT64
    numbers: Orderings = by_value
    levels: Orderings = by_mean_gradient
    worth: Callable[[Sums, float, Penalties], float] = worth
    curvature_factor: float = 1.0
    leaves_are_shrunk: bool = False
    extra_l2: Mapping[int, float] = field(default_factory=dict)
    midpoints: bool = False
    missing_follows_weight: bool = False
    saves_gains: bool = False
    estimates_counts: bool = False
    forgets_columns: bool = False
    parent_ignores_bounds: bool = False
    root_is_zero: bool = False
    lone_leaf_is_zero: bool = False
    refits_leaves: bool = False
    grows_by_level: bool = False
    pruned_gain: float = 0.0


@dataclass(frozen=True)
class Claim:
    """The data and settings, and the model's own start, bags, trees and scores.

    Attributes:
        starts: One, or one for each class if there are more than two.
        trees: For each stage, one for each start.
        scores: By stage, what the model predicts for the training rows, without offsets.
        shifts: By stage, what balancing adds to those scores.
        draws: By stage, the columns drawn for each of its trees, where they are known.
        not_checked: What the reader knows that the audit will not see.
        hint: What to suspect first, if there is a departure.
        precision_is_assumed: Whether it is a run that could have stated a precision, and did not.
    """

    data: Data
    rules: Rules
    conventions: Conventions
    starts: Sequence[float]
    trees: Sequence[Sequence[Tree]]
    bags: Bags | None = None
    scores: Mapping[int, Sequence[Sequence[float]]] = field(default_factory=dict)
    shifts: Mapping[int, float] = field(default_factory=dict)
    draws: Mapping[int, Sequence[Draws]] = field(default_factory=dict)
    not_checked: Sequence[str] = ()
    hint: str | None = None
    precision_is_assumed: bool = False

"""The settings of a fit: what each means, its default and its range."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from ..errors import InputError, suggestion
from ..inputs.ranges import (
    NONE,
    NOT_NEGATIVE,
    SHARE,
    SHARE_OR_ALL,
    SWITCH,
    number,
    one_of,
    whole,
)


@dataclass(kw_only=True, eq=False, repr=False)
class SharedSettings:
    """The settings of both estimators. They are passed by name, and checked by `fit`.

    Attributes:
        learning_rate: The shrinkage $ν$ applied to every tree.
        n_estimators: The number of stages; with early stopping, the most to try.
        subsample: The bag fraction $q$: the share of the rows drawn afresh for each stage.
        max_depth: The most splits between the root and a leaf, or None for no limit.
        max_leaf_nodes: The most leaves, grown best first. `max_depth` applies as well.
        min_samples_leaf: The fewest in-bag rows in a leaf.
        n_iter_no_change: Stop after this many stages with no new best validation loss, and
            keep the best stage. None fits and keeps every stage.
        validation_fraction: The share of rows held out for that, unless `X_val` is given.
        tol: How much a new best must improve on the old.
        random_state: Seeds the bags, the columns and the hold-out. None picks a new seed for
            each fit.
        init: The starting score $F_0$, on the link scale. None takes the best constant.
        categorical_features: Names or positions of numeric columns that hold category codes.
            Text columns and pandas categoricals are categories without being listed.
        level_charge: Whether a split among more than eight levels pays a
            [charge for each][reference_sgb.method.many_levels.LevelCharge]. False is gbm's rule.
        boosting: `"gradient"` is Friedman's method. `"newton"` takes the splits and the leaves
            from the [gradient and the curvature][reference_sgb.method.newton], as XGBoost does.
            The next five settings are its penalties, on XGBoost's scale; 0 turns each off.
        l2_regularization: $λ$, which is added to every leaf's curvature $H$.
        l1_regularization: $α$, which is taken off the size of every leaf's gradient $G$.
        min_split_gain: The least gain for which a split is made: XGBoost's `gamma`.
        min_child_weight: The least $H$ in a leaf.
        max_delta_step: The largest size of a leaf's value, before shrinkage.
        colsample_bytree: The share of the columns drawn for each tree, rounded down.
        max_features: How many of its tree's columns are drawn for each split: a count, a share
            such as 0.5, `"sqrt"` or `"log2"`, rounded down to at least one. None takes them all.
        monotonic_cst: 1 if the prediction may only rise with a feature, −1 if it may only fall,
            and 0 if it is free: a list with an entry for each column, or a dict by name or
            position. With two classes it constrains the probability of the second.
        max_bins: The most bins for a numeric feature. None tries every gap between two values.
        search: `"plain"` lists every candidate split. `"auto"` does so on tables of up to 100
            rows, and on larger ones only those that could win. The trees are the same.
    """

    loss: Any = None
    learning_rate: float = 0.1
    n_estimators: int = 100
    subsample: float = 1.0
    max_depth: int | None = 3
    max_leaf_nodes: int | None = None
    min_samples_leaf: int = 1
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.1
    tol: float = 0.0
    random_state: int | None = 0
    init: float | None = None
    categorical_features: Any = None
    level_charge: bool = True
    boosting: str = "gradient"
    l2_regularization: float = 0.0
    l1_regularization: float = 0.0
    min_split_gain: float = 0.0
    min_child_weight: float = 0.0
    max_delta_step: float = 0.0
    colsample_bytree: float = 1.0
    max_features: int | float | str | None = None
    monotonic_cst: Any = None
    max_bins: int | None = None
    search: str = "auto"


@dataclass(kw_only=True, eq=False, repr=False)
class RegressorSettings(SharedSettings):
    """The regressor's further settings.

    Attributes:
        alpha: The quantile to predict; or, for Huber, the share of rows that are not outliers.
        power: Tweedie's variance power, from 1 (Poisson) to 2 (gamma).
        balance: Whether a gamma or Tweedie model is
            [shifted][reference_sgb.method.tweedie.balancing_shift] to predict its own training
            total. False gives the textbook model.
    """

    alpha: float = 0.9
    power: float = 1.5
    balance: bool = True


@dataclass(kw_only=True)
class Settings(RegressorSettings):
    """A checked copy of an estimator's settings, which later changes to it cannot reach."""

    @property
    def newton(self) -> bool:
        """Whether this is Newton boosting."""
        return self.boosting == "newton"

    @property
    def seed(self) -> int:
        """The seed. A fit has replaced a `random_state` of None by now."""
        return self.random_state or 0

    @property
    def is_stochastic(self) -> bool:
        """Whether the trees depend on the seed."""
        return self.subsample < 1 or self.colsample_bytree < 1 or self.max_features is not None

    def as_dict(self, classifying: bool) -> dict[str, Any]:
        """The settings that one kind of estimator has, by name."""
        kind = SharedSettings if classifying else RegressorSettings
        return {field.name: getattr(self, field.name) for field in fields(kind)}


PENALTIES = (
    "l2_regularization",
    "l1_regularization",
    "min_split_gain",
    "min_child_weight",
    "max_delta_step",
)
RANGES = {
    "learning_rate": number(lambda rate: rate > 0, "a number above 0"),
    "n_estimators": whole(1),
    "subsample": SHARE_OR_ALL,
    "max_depth": NONE.or_(whole(1)),
    "max_leaf_nodes": NONE.or_(whole(2)),
    "min_samples_leaf": whole(1),
    "n_iter_no_change": NONE.or_(whole(1)),
    "validation_fraction": SHARE,
    "tol": NOT_NEGATIVE,
    "random_state": NONE.or_(whole(0)),
    "init": NONE.or_(number(lambda start: abs(start) <= 1e100, "a number (the starting score)")),
    "level_charge": SWITCH,
    "boosting": one_of("gradient", "newton"),
    **dict.fromkeys(PENALTIES, NOT_NEGATIVE),
    "colsample_bytree": SHARE_OR_ALL,
    "max_features": NONE.or_(one_of("sqrt", "log2")).or_(whole(1)).or_(SHARE_OR_ALL),
    "max_bins": NONE.or_(whole(2)),
    "search": one_of("auto", "plain"),
    "alpha": SHARE,
    "power": number(lambda power: 1 <= power <= 2, "a number from 1 (Poisson) to 2 (gamma)"),
    "balance": SWITCH,
}


def checked(given: Mapping[str, Any]) -> Settings:
    """Check some settings, each by itself and then together. The rest take their defaults."""
    check_names(given, {field.name for field in fields(Settings)})
    in_range = {name: RANGES[name].check(name, given[name]) for name in given if name in RANGES}
    settings = Settings(**{**given, **in_range})
    for name in PENALTIES:
        if getattr(settings, name) and not settings.newton:
            problem = "is a penalty of Newton boosting, so it only goes with boosting='newton'"
            raise InputError(problem, name)
    return settings


def check_names(given: Mapping[str, Any], known: Mapping[str, Any] | set[str]) -> None:
    """Refuse a name that is not a setting."""
    for name in given:
        if name not in known:
            raise InputError(f"is not a setting; {suggestion(name, sorted(known))}", name)

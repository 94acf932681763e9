"""The estimator that makes scikit-learn's choices."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any, ClassVar, Self

from ..errors import InputError, unexpected
from ..estimators import regressor
from ..estimators.choices import Choices
from ..estimators.settings import Settings
from ..inputs.features import Feature, feature_names
from ..inputs.holdout import Labels
from ..method.growth import TreeSettings
from ..method.loss import Loss
from ..method.sample import Rows, Vector, Weights
from ..method.stopping import Patience
from ..method.tree import Columns
from .arithmetic import ReplayedSquaredError, pairwise
from .randomness import legacy_random, next_bag, train_test_rows
from .search import ReplayedSearch

NOT_COVERED = "is not covered by sklearn_replay; use reference_sgb.GradientBoostingRegressor"
NOT_VARIED = (
    "loss",
    "max_leaf_nodes",
    "categorical_features",
    "boosting",
    "colsample_bytree",
    "max_features",
    "monotonic_cst",
    "max_bins",
)


@dataclass
class SlotPatience(Patience):
    """Goes on while the loss beats *any* of the last `stages` losses, and keeps every stage."""

    slots: dict[float, float] = field(default_factory=dict)

    def runs_out(self, validation_loss: float) -> bool:
        to_beat = max(self.slots.values()) if len(self.slots) == self.stages else inf
        self.slots[self.stage % self.stages] = validation_loss
        self.best_stage = self.stage = self.stage + 1
        return not validation_loss + self.tol < to_beat


class ReplayedChoices(Choices):
    """One generator draws both the bags and the trees' seeds, turn and turn about."""

    def __init__(self, settings: Settings) -> None:
        defaults = Settings(loss="squared_error")
        for name in NOT_VARIED:
            if str(value := getattr(settings, name)) != str(getattr(defaults, name)):
                raise InputError(f"{value!r} {NOT_COVERED}", name)
        if settings.seed >= 2**32:
            raise unexpected(settings.seed, "a seed below 2**32", "random_state")
        super().__init__(settings)
        self.random = legacy_random(settings.seed)

    def loss(self, classifying: bool, n_outputs: int = 1) -> Loss:
        return ReplayedSquaredError()

    def features(self, learned: list[Feature]) -> list[Feature]:
        for name, feature in zip(feature_names(learned), learned):
            if feature.levels is not None:
                raise InputError(f"the category {name!r} {NOT_COVERED}", "X")
        return [feature._replace(float32=True) for feature in learned]

    def hold_out(self, n_rows: int, strata: Labels, groups: Labels) -> tuple[Rows, Rows]:
        fraction = self.settings.validation_fraction
        training, validation = train_test_rows(n_rows, fraction, self.settings.seed)
        if not training:
            raise InputError(f"leaves none of the {n_rows} rows to train on", "validation_fraction")
        return training, validation

    def bags(self, n_rows: int) -> Iterator[Rows]:
        while True:
            yield next_bag(n_rows, self.settings.subsample, self.random)

    def search(self, columns: Columns, plain: TreeSettings) -> TreeSettings:
        search = ReplayedSearch(columns, plain, self.random)
        return plain._replace(candidates=search, refinements=(search,))

    def mean(self, losses: Vector, weights: Weights) -> float:
        return pairwise(losses) / len(losses)

    def patience(self) -> Patience:
        return SlotPatience(self.settings.n_iter_no_change or inf, self.settings.tol)


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingRegressor(regressor.GradientBoostingRegressor):
    """scikit-learn 1.9.1's regressor, bit for bit, for unweighted squared error.

    The behaviour is that of scikit-learn's developers, under their BSD 3-Clause licence.

    It refuses other losses, weights, `max_leaf_nodes`, categories, missing values, column
    sampling, bins, constraints and Newton boosting. Where scikit-learn was compiled to fuse
    multiply and add, as on most Arm machines, its last bits differ from these, and an exact tie
    may fall the other way.
    """

    tol: float = 1e-4

    choices: ClassVar[type[Choices]] = ReplayedChoices

    def fit(self, X: Any, y: Any, sample_weight: Any = None, **options: Any) -> Self:
        """Fit as scikit-learn would. Of the other arguments, only `on_stage` is covered."""
        for name, value in {"sample_weight": sample_weight, **options}.items():
            if value is not None and name != "on_stage":
                raise InputError(NOT_COVERED, name)
        return super().fit(X, y, **options)

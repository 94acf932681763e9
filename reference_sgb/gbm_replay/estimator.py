"""The estimators that make gbm's choices."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from math import inf
from typing import Any, ClassVar

from ..errors import InputError
from ..estimators import base, classifier, regressor
from ..estimators.choices import Choices
from ..estimators.settings import Settings
from ..inputs.dataset import Dataset
from ..inputs.features import Feature
from ..inputs.holdout import Labels
from ..method.growth import TreeSettings
from ..method.loss import Loss
from ..method.sample import Rows
from ..method.subsampling import as_fraction
from ..method.tree import Columns
from .arithmetic import Bernoulli, Distribution, Gaussian, Poisson
from .branches import ThreeBranches
from .randomness import draw_bags

NOT_COVERED = "is not covered by gbm_replay; use reference_sgb's own estimators"
DISTRIBUTIONS: dict[str, type[Distribution]] = {
    "squared_error": Gaussian,
    "log_loss": Bernoulli,
    "poisson": Poisson,
}
COVERED = {
    "loss",
    "n_estimators",
    "learning_rate",
    "subsample",
    "max_leaf_nodes",
    "min_samples_leaf",
    "random_state",
    "categorical_features",
    "n_iter_no_change",
    "validation_fraction",
    "tol",
}
OTHERWISE = Settings(max_depth=None, level_charge=False)  # the values that the rest must keep


class GbmChoices(Choices):
    """R's bags, gbm's arithmetic, and splits with a third branch for missing values."""

    distribution: Distribution
    splits_in_two = False

    def __init__(self, settings: Settings) -> None:
        for name in sorted({field.name for field in fields(Settings)} - COVERED):
            value, fixed = getattr(settings, name), getattr(OTHERWISE, name)
            if value is not fixed and (fixed is None or value != fixed):
                hint = "; gbm's interaction.depth is max_leaf_nodes − 1" * (name == "max_depth")
                raise InputError(f"{value!r} {NOT_COVERED}{hint}", name)
        if settings.max_leaf_nodes is None:
            raise InputError("is needed; it is gbm's interaction.depth + 1", "max_leaf_nodes")
        super().__init__(settings)

    def loss(self, classifying: bool, n_outputs: int = 1) -> Loss:
        super().loss(classifying, n_outputs)  # to refuse a name that we do not know either
        if n_outputs > 1:
            raise InputError(f"has {n_outputs} classes, and more than two {NOT_COVERED}", "y")
        if not isinstance(self.settings.loss, str) or self.settings.loss not in DISTRIBUTIONS:
            raise InputError(f"{self.settings.loss!r} {NOT_COVERED}", "loss")
        self.distribution = DISTRIBUTIONS[self.settings.loss]()
        return self.distribution

    def features(self, learned: list[Feature]) -> list[Feature]:
        return [feature._replace(strict_in="float64") for feature in learned]

    def hold_out(self, n_rows: int, strata: Labels, groups: Labels) -> tuple[Rows, Rows]:
        """As with `train.fraction`, the first rows train and the last validate."""
        if groups is not None:
            raise InputError(NOT_COVERED, "groups")
        train_fraction = float(1 - as_fraction(self.settings.validation_fraction))
        n_training = int(train_fraction * n_rows)
        if not 0 < n_training < n_rows:
            raise InputError(f"leaves none of the {n_rows} rows on one side", "validation_fraction")
        return range(n_training), range(n_training, n_rows)

    def bags(self, n_rows: int) -> Iterator[Rows]:
        return draw_bags(n_rows, self.settings.subsample, self.settings.seed)

    def search(self, columns: Columns, plain: TreeSettings) -> TreeSettings:
        n_rows, settings = len(columns[0].values), self.settings
        if n_rows * settings.subsample <= 2 * plain.min_leaf + 1:
            problem = (
                f"is too large for bags of {settings.subsample:g} × {n_rows} rows; like gbm, the"
                " replay needs that product to be above 2 × min_samples_leaf + 1"
            )
            raise InputError(problem, "min_samples_leaf")
        branches = ThreeBranches(self.distribution, settings)  # which counts the splits itself
        return plain._replace(
            max_leaves=inf, refinements=(branches,), candidates=branches.candidates
        )


@dataclass(kw_only=True, eq=False, repr=False)
class Replay(base.GradientBoosting):
    """gbm's defaults, under our names. `random_state` is the number given to `set.seed`."""

    subsample: float = 0.5
    max_depth: int | None = None
    max_leaf_nodes: int | None = 2
    min_samples_leaf: int = 10
    level_charge: bool = False

    choices: ClassVar[type[Choices]] = GbmChoices

    def dataset(self, *arguments: Any, **named: Any) -> Dataset:
        """The rows checked and encoded, unless gbm would treat them in a way of its own."""
        data = super().dataset(*arguments, **named)
        if len(data.y) < data.n_given:
            row = min(set(range(data.n_given)).difference(data.rows))
            raise InputError("has a weight or an exposure of 0; gbm needs more than 0", "X", row)
        if self.classifying and data.offset:  # releases of gbm disagree on the start
            raise InputError(f"with log loss it {NOT_COVERED}", "offset")
        return data


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingRegressor(Replay, regressor.GradientBoostingRegressor):
    """gbm's `"gaussian"` (`loss="squared_error"`) and `"poisson"` distributions.

    Examples:
        `set.seed(1); gbm(y ~ x, distribution = "gaussian")`, on $x = 1, …, 50$ and $y = x²$:

        >>> X, y = [[x] for x in range(1, 51)], [x * x for x in range(1, 51)]
        >>> round(GradientBoostingRegressor(random_state=1).fit(X, y).predict([[25]])[0], 4)
        566.5539
    """

    loss: str | Loss = "squared_error"


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingClassifier(Replay, classifier.GradientBoostingClassifier):
    """gbm's `"bernoulli"` distribution. The second class, in sorted order, is gbm's 1."""

    loss: str = "log_loss"

"""The decisions that the mathematics leaves open, as this library takes them."""

from collections.abc import Iterator
from math import inf
from random import Random

from ..inputs.features import Feature
from ..inputs.holdout import Labels, hold_out
from ..method.growth import TreeSettings
from ..method.loss import Loss
from ..method.sample import Rows, Vector, Weights, weighted_mean
from ..method.stopping import Patience
from ..method.subsampling import draw_bags
from ..method.tree import Columns
from .losses import loss_for
from .settings import Settings
from .shortcuts import shortcut


class Choices:
    """Made anew for each fit. A replay of another library replaces this class, and nothing else."""

    splits_in_two = True  # a replay of gbm adds a third branch, for missing values

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def loss(self, classifying: bool, n_outputs: int = 1) -> Loss:
        """The loss."""
        return loss_for(self.settings, classifying, n_outputs)

    def features(self, learned: list[Feature]) -> list[Feature]:
        """How the columns are read."""
        return learned

    def hold_out(self, n_rows: int, strata: Labels, groups: Labels) -> tuple[Rows, Rows]:
        """The training rows and the validation rows."""
        settings = self.settings
        return hold_out(n_rows, settings.validation_fraction, settings.seed, strata, groups)

    def bags(self, n_rows: int) -> Iterator[Rows]:
        """Each stage's rows."""
        # Seeded apart from the hold-out, so that the two do not share their random numbers.
        return draw_bags(n_rows, self.settings.subsample, Random(self.settings.seed + 2**64))

    def search(self, columns: Columns, plain: TreeSettings) -> TreeSettings:
        """The settings for each tree, with the function that is to list a node's candidates."""
        fast = shortcut("search", len(columns[0].values), self.settings.search)
        return plain._replace(candidates=fast.Shortlist(columns, plain)) if fast else plain

    def mean(self, losses: Vector, weights: Weights) -> float:
        """How the rows' losses are averaged, for the scores that are reported."""
        return weighted_mean(losses, weights)

    def patience(self) -> Patience:
        """When to stop, and which stage to keep."""
        return Patience(self.settings.n_iter_no_change or inf, self.settings.tol)

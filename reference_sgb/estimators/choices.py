"""The decisions that the mathematics leaves open, as this library takes them."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random

from ..method.growth import Search
from ..method.loss import Loss
from ..method.sample import Rows, Weights
from ..method.search import ExactSearch
from ..method.stopping import Patience
from ..method.subsampling import draw_bags
from ..method.tree import Column
from .encoding import Feature
from .holdout import Labels, hold_out
from .settings import Settings, limits_for, loss_for


class Choices:
    """Made anew for each fit. `sklearn_replay` replaces this class, and nothing else."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def loss(self, classifying: bool) -> Loss:
        """The loss."""
        return loss_for(self.settings, classifying)

    def features(self, learned: list[Feature]) -> list[Feature]:
        """How the columns are read."""
        return learned

    def hold_out(self, n_rows: int, strata: Labels, groups: Labels) -> tuple[Rows, Rows]:
        """The training rows and the validation rows."""
        fraction, seed = self.settings["validation_fraction"], self.settings["random_state"]
        return hold_out(n_rows, fraction, seed, strata, groups)

    def bags(self, n_rows: int) -> Iterator[Rows]:
        """Each stage's rows."""
        # Seeded apart from the hold-out, so that the two do not share their random numbers.
        random = Random(self.settings["random_state"] + 2**64)
        return draw_bags(n_rows, self.settings["subsample"], random)

    def search(self, columns: Sequence[Column], weights: Weights) -> Search:
        """How cuts are found, and ties settled."""
        return ExactSearch(columns, weights, limits_for(self.settings))

    def patience(self) -> Patience:
        """When to stop, and which stage to keep."""
        return Patience(self.settings["n_iter_no_change"] or inf, self.settings["tol"])

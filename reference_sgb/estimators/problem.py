"""Everything that one fit needs, checked: its settings, its loss, its rows and its bags."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import inf
from typing import Any

from ..errors import InputError, unexpected
from ..inputs.dataset import Dataset
from ..inputs.features import Feature
from ..inputs.vectors import as_list, is_whole
from ..method.bins import binned
from ..method.growth import TreeSettings
from ..method.loss import Loss
from ..method.multiclass import class_starts
from ..method.sample import Rows
from ..method.tree import Column
from ..method.tweedie import Tweedie
from .choices import Choices
from .losses import has_curvature
from .refinements import refinements_for
from .settings import Settings


@dataclass(frozen=True, repr=False)
class Problem:
    """One fit, before it is run.

    Attributes:
        choices: Draws the bags, and holds the settings.
        loss: The loss.
        training: The rows that the trees learn from. Stage records number rows as it does.
        validation: The rows that choose the stage, if there are any.
        given_bags: The caller's own bags, if any.
        n_dropped: The rows left out for having no weight, or no exposure and no claim.
    """

    choices: Choices
    loss: Loss
    training: Dataset
    validation: Dataset | None
    given_bags: list[Rows] | None
    n_dropped: int

    @property
    def settings(self) -> Settings:
        """The checked settings."""
        return self.choices.settings

    @property
    def features(self) -> list[Feature]:
        """How each column is read."""
        return self.training.features

    @property
    def classes(self) -> list[Any] | None:
        """A classifier's labels."""
        return self.training.classes

    @cached_property
    def starts(self) -> list[float]:
        """Each output's $F_0$: the `init` setting, or else the best constant."""
        n_outputs = self.training.n_outputs
        if self.settings.init is not None:
            return [float(self.settings.init)] * n_outputs
        samples = self.training.samples([0.0] * n_outputs)
        return class_starts(samples) if n_outputs > 1 else [self.loss.start(samples[0])]

    @property
    def rate(self) -> float:
        """What each leaf is multiplied by: $ν$, or $ν(K − 1)/K$ as `Multinomial` explains."""
        rate, classes = float(self.settings.learning_rate), self.training.n_outputs
        return rate if classes == 1 or self.settings.newton else rate * (classes - 1) / classes

    @property
    def is_balanced(self) -> bool:
        """Whether the model is to be shifted so that it predicts its training total."""
        return self.settings.balance and isinstance(self.loss, Tweedie) and self.loss.power > 1

    @cached_property
    def columns(self) -> list[Column]:
        """The training columns as the trees see them: in bins, if there is a `max_bins`."""
        data, most = self.training, self.settings.max_bins
        return [binned(c, data.weights, most) for c in data.columns] if most else data.columns

    def tree_settings(self) -> TreeSettings:
        """The limits and refinements of the trees, with the plain search."""
        settings = self.settings
        return TreeSettings(
            max_depth=settings.max_depth or inf,
            max_leaves=settings.max_leaf_nodes or inf,
            min_leaf=settings.min_samples_leaf,
            refinements=refinements_for(settings, self.training),
        )

    def bags(self) -> Iterable[Rows]:
        """One bag of training rows for each stage."""
        drawn = self.choices.bags(len(self.training.y))
        return self.given_bags or islice(drawn, self.settings.n_estimators)

    def __repr__(self) -> str:
        return f"<Problem: {self.loss} on {self.training}>"


def pose(
    choices: Choices, data: Dataset, validation: Dataset | None = None, bags: Any = None
) -> Problem:
    """Check that the settings suit the data, and set validation rows aside if they are needed."""
    settings, training = choices.settings, data
    loss = choices.loss(data.classes is not None, data.n_outputs)
    if settings.newton and not has_curvature(loss):
        name = repr(settings.loss)
        problem = f"'newton' needs the loss's curvature, and {name} has none; use 'gradient'"
        own = ", or give the loss a `curvatures` method" * isinstance(settings.loss, Loss)
        raise InputError(problem + own, "boosting")
    if data.offset and data.n_outputs > 1:
        raise InputError("cannot be used with more than two classes", "offset")
    if settings.n_iter_no_change and validation is None:
        sides = choices.hold_out(len(data.y), strata_for(data, loss), data.groups)
        training, validation = map(data.only, sides)
    _check_learnable(training, loss)
    refinements_for(settings, training)  # to refuse now what the data cannot take
    given_bags = None if bags is None else _checked_bags(bags, training, settings.n_estimators)
    return Problem(choices, loss, training, validation, given_bags, data.n_given - len(data.y))


def strata_for(data: Dataset, loss: Loss) -> Sequence[Any] | None:
    """What a split of the rows should keep in proportion: the classes, or claims and no claims."""
    if data.classes:
        return data.y
    return [target > 0 for target in data.y] if loss.link == "log" else None


def _check_learnable(training: Dataset, loss: Loss) -> None:
    y, classes = training.y, training.classes
    if classes is not None:
        for code in set(range(len(classes))).difference(y):
            problem = f"every row of class {classes[code]!r} was held out; it needs more groups"
            raise InputError(problem, "y")
    elif isinstance(loss, Tweedie) and not any(y):
        raise InputError("is all zeros; a Poisson or Tweedie loss needs a value above 0", "y")
    elif 0 < max(y) - min(y) < 1e-100:
        raise InputError("varies by under 1e-100, so its squares would vanish; rescale it", "y")


def _checked_bags(given: Any, data: Dataset, stages: int) -> list[Rows]:
    bags = as_list(given, "bags")
    if len(bags) != stages:
        raise InputError(f"has {len(bags)} bags; expected {stages}, as n_estimators is", "bags")
    place_of = {row: place for place, row in enumerate(data.rows)}
    checked: list[Rows] = []
    for stage, bag in enumerate(bags):
        argument = f"bags[{stage}]"
        rows = as_list(bag, argument)
        for row in rows:
            if not is_whole(row) or not 0 <= row < data.n_given:
                raise unexpected(row, f"row numbers from 0 to {data.n_given - 1}", argument)
        if len(set(rows)) < len(rows):
            raise InputError("repeats a row; a bag is drawn without replacement", argument)
        checked.append(tuple(sorted(place_of[row] for row in rows if row in place_of)))
        if not checked[-1]:
            raise InputError("is empty; expected at least one row with some weight", argument)
    return checked

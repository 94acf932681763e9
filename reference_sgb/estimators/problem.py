"""From the arguments of `fit` to clean training and validation data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import islice
from math import log
from typing import Any, NamedTuple

from ..errors import InputError, unexpected
from ..method.loss import Loss
from ..method.sample import Rows, Sample, Vector, Weights, packed, take
from ..method.tree import Column
from .choices import Choices
from .encoding import Feature, encode, learn_features
from .table import Table, read_table
from .targets import check_learnable, check_range, class_codes, classes_in
from .vectors import amounts, as_list, is_whole, labels, numbers, row_weights, target_list


@dataclass(frozen=True, repr=False)
class Arguments:
    """The data given to `fit`, unchecked."""

    X: Any
    y: Any
    sample_weight: Any = None
    exposure: Any = None
    groups: Any = None
    bags: Any = None
    X_val: Any = None
    y_val: Any = None
    sample_weight_val: Any = None
    exposure_val: Any = None


class Part(NamedTuple):
    """Clean rows, for training or for validation. For a classifier, `y` holds class codes."""

    rows: Rows  # their numbers in the caller's data
    columns: list[Column]
    y: Vector
    weights: Weights
    exposure: Vector | None

    def only(self, rows: Rows) -> "Part":
        """The same, for the given rows."""
        columns = [c._replace(values=packed("d", take(c.values, rows))) for c in self.columns]
        weights, exposure = (v and take(v, rows) for v in (self.weights, self.exposure))
        return Part(take(self.rows, rows), columns, take(self.y, rows), weights, exposure)

    def samples(self, starts: Vector) -> list[Sample]:
        """One sample for each of the model's scores, before any tree."""
        if len(starts) > 1:
            return [
                Sample([float(code == k) for code in self.y], [start] * len(self.y), self.weights)
                for k, start in enumerate(starts)
            ]
        [start] = starts
        scores = [start + log(e) for e in self.exposure] if self.exposure else [start] * len(self.y)
        return [Sample(self.y, scores, self.weights)]


@dataclass(frozen=True, repr=False)
class Problem:
    """Everything that a fit needs, checked."""

    choices: Choices
    loss: Loss
    features: list[Feature]
    classes: list[Any] | None
    training: Part
    validation: Part | None
    given_bags: list[Rows] | None
    n_dropped: int

    @property
    def n_scores(self) -> int:
        """One score a row, or one for each class if there are more than two."""
        return len(self.classes) if self.classes and len(self.classes) > 2 else 1

    def bags(self) -> Iterable[Rows]:
        """One bag of training rows for each stage."""
        drawn = self.choices.bags(len(self.training.y))
        return self.given_bags or islice(drawn, self.choices.settings["n_estimators"])


class _Kept(NamedTuple):
    table: Table
    rows: Rows
    y: list[Any]
    weights: Weights
    exposure: Vector | None


def prepare(given: Arguments, choices: Choices, classifying: bool) -> Problem:
    """Check and encode the data, and set validation rows aside."""
    loss = choices.loss(classifying)
    _check_combination(given, choices, loss)
    kept = _kept_rows(given, "", loss, classifying)
    declared = choices.settings["categorical_features"]
    features = choices.features(learn_features(kept.table, kept.rows, declared))
    classes = classes_in(kept.y) if classifying else None
    training, validation, groups = _encoded(kept, features, classes, "y"), None, None
    if given.groups is not None:
        groups = labels(as_list(given.groups, "groups", kept.table.n_rows), "groups", kept.rows)
    if given.X_val is not None:
        validation = _encoded(
            _kept_rows(given, "_val", loss, classifying), features, classes, "y_val"
        )
    elif choices.settings["n_iter_no_change"]:
        strata = strata_for(training.y, loss, classifying)
        training, validation = map(training.only, choices.hold_out(len(kept.rows), strata, groups))
    check_learnable(training.y, loss, classes)
    bags = None if given.bags is None else _checked_bags(given.bags, kept, choices)
    n_dropped = kept.table.n_rows - len(kept.rows)
    return Problem(choices, loss, features, classes, training, validation, bags, n_dropped)


def clean_part(
    given: Arguments, loss: Loss, features: list[Feature], classes: list[Any] | None
) -> Part:
    """Check and encode rows on which to judge a model that is already fitted."""
    return _encoded(_kept_rows(given, "", loss, bool(classes)), features, classes, "y")


def _encoded(
    kept: _Kept, features: list[Feature], classes: list[Any] | None, argument: str
) -> Part:
    y = class_codes(kept.y, classes, argument, kept.rows) if classes else kept.y
    return Part(kept.rows, encode(kept.table, features, kept.rows), y, kept.weights, kept.exposure)


def strata_for(y: Sequence[Any], loss: Loss, classifying: bool) -> Sequence[Any] | None:
    """What a split of the rows should keep in proportion: the classes, or claims and no claims."""
    return y if classifying else [target > 0 for target in y] if loss.link == "log" else None


def _check_combination(given: Arguments, choices: Choices, loss: Loss) -> None:
    passed = {field.name for field in fields(given) if getattr(given, field.name) is not None}
    needs = [("X_val", "y_val"), ("exposure_val", "exposure")]
    needs += [(name, "X_val") for name in ("y_val", "sample_weight_val", "exposure_val")]
    if "exposure" in passed:
        needs.append(("X_val", "exposure_val"))
        if loss.link != "log":
            raise InputError("only goes with a poisson, gamma or tweedie loss", "exposure")
    if choices.settings["n_iter_no_change"]:
        needs.append(("bags", "X_val"))  # rows held out at random could not be named in a bag
    for name, partner in needs:
        if name in passed and partner not in passed:
            raise InputError(f"was passed without {partner}, which it needs here", name)


def _kept_rows(given: Arguments, suffix: str, loss: Loss, classifying: bool) -> _Kept:
    """Check `y`, weights and exposure, dropping first the rows that carry no information."""
    X, y, weight, exposure = (name + suffix for name in ("X", "y", "sample_weight", "exposure"))
    table = read_table(getattr(given, X), X)
    all_y = target_list(getattr(given, y), y, table.n_rows)
    weights = row_weights(getattr(given, weight), weight, table.n_rows)
    rows: Rows = [row for row, w in enumerate(weights) if w] if weights else range(table.n_rows)
    exposures = None
    if getattr(given, exposure) is not None:
        exposures = amounts(getattr(given, exposure), exposure, table.n_rows, rows)
        for row, target, amount in zip(rows, numbers(all_y, y, rows), exposures):
            if target and not amount:
                raise InputError(f"is 0, but the row has a claim ({target:g})", exposure, row)
        rows = [row for row, amount in zip(rows, exposures) if amount]
        exposures = [amount for amount in exposures if amount]
        if not rows:
            raise InputError("is all zeros; expected some exposure above 0", exposure)
    targets = labels(all_y, y, rows) if classifying else numbers(all_y, y, rows)
    if not classifying:
        check_range(targets, loss, y, rows)
    return _Kept(table, rows, targets, weights and take(weights, rows), exposures)


def _checked_bags(given: Any, kept: _Kept, choices: Choices) -> list[Rows]:
    bags, stages = as_list(given, "bags"), choices.settings["n_estimators"]
    if len(bags) != stages:
        raise InputError(f"has {len(bags)} bags; expected {stages}, as n_estimators is", "bags")
    place_of = {row: place for place, row in enumerate(kept.rows)}
    checked: list[Rows] = []
    for stage, bag in enumerate(bags):
        argument = f"bags[{stage}]"
        rows = as_list(bag, argument)
        for row in rows:
            if not is_whole(row) or not 0 <= row < kept.table.n_rows:
                raise unexpected(row, f"row numbers from 0 to {kept.table.n_rows - 1}", argument)
        if len(set(rows)) < len(rows):
            raise InputError("repeats a row; a bag is drawn without replacement", argument)
        checked.append(tuple(sorted(place_of[row] for row in rows if row in place_of)))
        if not checked[-1]:
            raise InputError("is empty; expected at least one row with some weight", argument)
    return checked

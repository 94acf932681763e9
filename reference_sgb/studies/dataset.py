"""A checked data set that can be cut into folds and sent to another process."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..errors import InputError
from ..estimators.base import GradientBoosting
from ..estimators.problem import Arguments, strata_for
from ..estimators.table import Table, read_table
from ..estimators.vectors import amounts, as_list, target_list
from ..method.sample import Rows, take
from .folds import Fold, k_folds


class Dataset(NamedTuple):
    """The caller's own values, as plain lists."""

    columns: Sequence[Sequence[Any]]
    names: list[str] | None
    categorical: frozenset[int]
    y: Sequence[Any]
    weights: Sequence[float] | None
    exposure: Sequence[float] | None

    def only(self, rows: Rows) -> "Dataset":
        """The same, for the given rows."""
        weights, exposure = (
            values and take(values, rows) for values in (self.weights, self.exposure)
        )
        columns = [take(column, rows) for column in self.columns]
        return Dataset(columns, self.names, self.categorical, take(self.y, rows), weights, exposure)

    @property
    def X(self) -> Table:
        """The features, for `fit` or `predict`."""
        width = len(self.columns)
        return Table(
            "X", len(self.y), width, self.names, self.columns.__getitem__, self.categorical
        )


class Checked(NamedTuple):
    """A data set, the rows of it that a fit would keep, and how a split should treat those."""

    data: Dataset
    kept: Rows
    strata: Sequence[Any] | None
    groups: Sequence[Any] | None
    classes: list[Any]


def checked_dataset(model: GradientBoosting, given: Arguments) -> Checked:
    """Check everything at once, so that errors name rows of the whole and not of some part."""
    problem = model.unfitted(n_iter_no_change=None).problem(given)
    table, kept = read_table(given.X), problem.training.rows
    n = table.n_rows
    data = Dataset(
        [table.column(j) for j in range(table.width)],
        table.names,
        frozenset(j for j, feature in enumerate(problem.features) if feature.levels is not None),
        target_list(given.y, "y"),
        None if given.sample_weight is None else amounts(given.sample_weight, "sample_weight", n),
        None if given.exposure is None else _on_rows(problem.training.exposure or [], kept, n),
    )
    strata = strata_for(problem.training.y, problem.loss, model.classifying)
    groups = None if given.groups is None else take(as_list(given.groups, "groups"), kept)
    return Checked(data, kept, strata, groups, problem.classes or [])


def folded(
    model: GradientBoosting, given: Arguments, folds: int | Sequence[Fold], seed: int = 0
) -> tuple[Dataset, list[Fold], int]:
    """The data, its folds and its number of classes."""
    data, kept, strata, groups, classes = checked_dataset(model, given)
    pairs: list[Fold]
    if isinstance(folds, int):
        pairs = [
            (take(kept, a), take(kept, b))
            for a, b in k_folds(len(kept), folds, seed, strata, groups)
        ]
    else:
        pairs = [_given_fold(fold, set(kept), len(data.y)) for fold in as_list(folds, "folds")]
    if not pairs:
        raise InputError("is empty; expected a number, or pairs of row lists", "folds")
    for training, _ in pairs:
        for label in set(classes).difference(take(data.y, training)):
            raise InputError(
                f"class {label!r} is too rare to be in every fold's training rows", "y"
            )
    return data, pairs, len(classes)


def _on_rows(values: Sequence[float], rows: Rows, length: int) -> list[float]:
    by_row = dict(zip(rows, values))
    return [by_row.get(row, 0.0) for row in range(length)]


def _given_fold(fold: Fold, kept: set[int], n_rows: int) -> Fold:
    training, validation = (as_list(rows, "folds") for rows in fold)
    if set(training) & set(validation) or not {*training, *validation} <= set(range(n_rows)):
        raise InputError(f"expected two separate lists of rows from 0 to {n_rows - 1}", "folds")
    return [row for row in training if row in kept], [row for row in validation if row in kept]

"""The rows that a model is fitted to or judged on: checked, encoded and ready to be divided."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import log
from typing import Any

from ..errors import InputError
from ..method.sample import Rows, Sample, T, Vector, Weights, take
from ..method.tree import Column
from .features import Feature, decode_column, encode, packed
from .ranges import Range
from .table import Table, read_table
from .targets import check_range, class_codes, classes_in
from .vectors import amounts, as_list, labels, numbers, offsets, row_weights, target_list


@dataclass(frozen=True, repr=False)
class Dataset:
    """Clean rows. Those with no weight, or with no exposure and no claim, have been dropped.

    Attributes:
        features: How each column was read.
        classes: A classifier's labels, sorted; or None.
        rows: Each row's number in the caller's data.
        columns: The features, encoded.
        y: The targets; for a classifier, each label's position among the classes.
        n_given: How many rows the caller gave.
    """

    features: list[Feature]
    classes: list[Any] | None
    rows: Rows
    columns: list[Column]
    y: Vector
    weights: Weights
    exposure: Vector | None
    offset: Vector | None
    groups: Sequence[Any] | None
    n_given: int

    def only(self, places: Rows) -> "Dataset":
        """The same, for the rows at these places in it."""
        return replace(
            self,
            rows=take(self.rows, places),
            columns=[c._replace(values=packed(take(c.values, places))) for c in self.columns],
            y=take(self.y, places),
            weights=_take(self.weights, places),
            exposure=_take(self.exposure, places),
            offset=_take(self.offset, places),
            groups=_take(self.groups, places),
        )

    @property
    def n_outputs(self) -> int:
        """One score a row, or one for each class if there are more than two."""
        return len(self.classes) if self.classes and len(self.classes) > 2 else 1

    def samples(self, starts: Vector) -> list[Sample]:
        """One sample for each output, before any tree."""
        return self.with_scores([[start] * len(self.y) for start in starts])

    def with_scores(self, scores: Sequence[Vector]) -> list[Sample]:
        """One sample for each output: the model's scores, plus the part that is known already."""
        if len(scores) > 1:
            indicators = [[float(code == k) for code in self.y] for k in range(len(scores))]
            return [Sample(y, F, self.weights) for y, F in zip(indicators, scores)]
        [totals] = scores
        if self.exposure:
            totals = [score + log(exposure) for score, exposure in zip(totals, self.exposure)]
        if self.offset:
            totals = [score + offset for score, offset in zip(totals, self.offset)]
        return [Sample(self.y, totals, self.weights)]

    @property
    def X(self) -> Table:
        """The features as values again, for any function that takes an `X`."""
        names = [f.name for f in self.features if f.name is not None] or None
        categorical = frozenset(j for j, column in enumerate(self.columns) if column.categorical)

        def column(j: int) -> Sequence[Any]:
            return decode_column(self.columns[j], self.features[j])

        return Table("X", len(self.y), len(self.columns), names, column, categorical)

    @property
    def targets(self) -> Sequence[Any]:
        """`y` as it was given: numbers, or class labels."""
        return [self.classes[int(code)] for code in self.y] if self.classes else self.y

    def __repr__(self) -> str:
        return f"<Dataset of {len(self.y):,} rows and {len(self.columns):,} columns>"


def _take(values: Sequence[T] | None, places: Rows) -> list[T] | None:
    return None if values is None else take(values, places)


def read_dataset(
    X: Any,
    y: Any,
    sample_weight: Any = None,
    exposure: Any = None,
    offset: Any = None,
    groups: Any = None,
    *,
    features: Callable[[Table, Rows], list[Feature]],
    target_range: Range | None,
    link: str,
    classes: list[Any] | None = None,
    suffix: str = "",
) -> Dataset:
    """Check and encode the arguments that hold a value for each row.

    Args:
        X: The features. This and the next five are as in `fit`.
        y: The targets.
        sample_weight: The weights.
        exposure: The exposures.
        offset: The known part of each score.
        groups: The group labels.
        features: Says how to read the table's columns, given the rows that are kept.
        target_range: The numbers that a target may be, or None if the targets are labels.
        link: The loss's link, which is the scale of the offset.
        classes: The labels, if they are known already.
        suffix: Ends each argument's name in an error, as in `X_val`.
    """
    table = read_table(X, f"X{suffix}")
    n, y_name = table.n_rows, f"y{suffix}"
    all_y = target_list(y, y_name, n)
    weights = row_weights(sample_weight, f"sample_weight{suffix}", n)
    rows: Rows = [row for row, weight in enumerate(weights) if weight] if weights else range(n)
    if exposure is not None:
        rows, exposure = _exposed(exposure, f"exposure{suffix}", all_y, y_name, rows)
    if offset is not None:
        offset = offsets(offset, f"offset{suffix}", n, link, rows)
    if groups is not None:
        groups = labels(as_list(groups, "groups", n), "groups", rows)
    targets: Vector
    if target_range is None:
        given = labels(all_y, y_name, rows)
        classes = classes or classes_in(given)
        targets = class_codes(given, classes, y_name, rows)
    else:
        targets = numbers(all_y, y_name, rows)
        check_range(targets, target_range, y_name, rows)
    read = features(table, rows)
    columns, kept_weights = encode(table, read, rows), _take(weights, rows)
    return Dataset(read, classes, rows, columns, targets, kept_weights, exposure, offset, groups, n)


def _exposed(given: Any, name: str, y: list[Any], y_name: str, rows: Rows) -> tuple[Rows, Vector]:
    """The rows that have some exposure, and their exposures."""
    exposures = amounts(given, name, len(y), rows)
    for row, target, amount in zip(rows, numbers(y, y_name, rows), exposures):
        if target and not amount:
            raise InputError(f"is 0, but the row has a claim ({target:g})", name, row)
    if not any(exposures):
        raise InputError("is all zeros; expected some exposure above 0", name)
    return [row for row, amount in zip(rows, exposures) if amount], list(filter(None, exposures))

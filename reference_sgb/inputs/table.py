"""Reading `X`, in whatever shape it comes, as columns."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import InputError, suggestion, unexpected
from .vectors import as_list, is_array

SHAPES = "a list of rows or of dicts, a dict of columns, a 2-D array or a data frame"


class Table(NamedTuple):
    """`X` before encoding. A column is only made when asked for, to spare memory."""

    argument: str
    n_rows: int
    width: int
    names: list[str] | None
    column: Callable[[int], Sequence[Any]]
    declared_categorical: frozenset[int] = frozenset()

    def position(self, name: str) -> int:
        """Where the column of that name is."""
        names = self.names or []
        if name not in names:
            raise InputError(f"has no column {name!r}; {suggestion(name, names)}", self.argument)
        return names.index(name)


def read_table(X: Any, argument: str = "X") -> Table:
    """Check that `X` is a rectangle with something in it."""
    table = _any_table(X, argument)
    if table.n_rows == 0 or table.width == 0:
        raise InputError("is empty; expected at least one row and one column", argument)
    for name, count in Counter(table.names or []).items():
        if count > 1:
            raise InputError(f"has {count} columns named {name!r}; names must differ", argument)
    return table


def _any_table(X: Any, argument: str) -> Table:
    if isinstance(X, Table):
        return X
    if hasattr(X, "toarray"):
        raise InputError("is sparse, which is not supported; pass X.toarray()", argument)
    if hasattr(X, "column_names") and hasattr(X, "to_pydict"):
        return _from_arrow(X, argument)
    if hasattr(X, "columns") and is_array(X):
        return _from_frame(X, argument)
    if isinstance(X, Mapping):
        return _from_columns(X, argument)
    if is_array(X):
        grid = X if hasattr(X, "mask") else X.__array__()  # a plain array, unless it has gaps
        if grid.ndim == 2:
            return Table(argument, len(grid), grid.shape[1], None, lambda j: grid[:, j].tolist())
    if isinstance(X, str | bytes) or not (is_array(X) or hasattr(X, "__iter__")):
        raise unexpected(X, SHAPES, argument)
    rows = as_list(X, argument)
    return (_from_dicts if rows and isinstance(rows[0], Mapping) else _from_rows)(rows, argument)


def _from_frame(frame: Any, argument: str) -> Table:
    keys = list(frame.columns)
    declared = frozenset(j for j, kind in enumerate(frame.dtypes) if str(kind) == "category")
    names = [str(key) for key in keys]
    return Table(
        argument, len(frame), len(keys), names, lambda j: frame[keys[j]].to_list(), declared
    )


def _from_arrow(table: Any, argument: str) -> Table:
    names, kinds = list(table.column_names), table.schema.types
    declared = frozenset(j for j, kind in enumerate(kinds) if hasattr(kind, "index_type"))
    return Table(
        argument, len(table), len(names), names, lambda j: table.column(j).to_pylist(), declared
    )


def _from_columns(X: Mapping[Any, Any], argument: str) -> Table:
    columns: list[list[Any]] = []
    for name, values in X.items():
        length = len(columns[0]) if columns else None
        columns.append(as_list(values, f"{argument} column {name!r}", length))
    n_rows = len(columns[0]) if columns else 0
    return Table(argument, n_rows, len(columns), [str(name) for name in X], columns.__getitem__)


def _from_dicts(rows: list[Any], argument: str) -> Table:
    for number, row in enumerate(rows):
        if not isinstance(row, Mapping):
            raise unexpected(row, "a dict, like row 0", argument, number)
    keys = list(dict.fromkeys(key for row in rows for key in row))

    def column(j: int) -> list[Any]:
        try:
            return [row[keys[j]] for row in rows]
        except KeyError:
            number = next(number for number, row in enumerate(rows) if keys[j] not in row)
            problem = f"has no {keys[j]!r}; expected it in every row, with None where it is missing"
            raise InputError(problem, argument, number) from None

    return Table(argument, len(rows), len(keys), [str(key) for key in keys], column)


def _from_rows(rows: list[Any], argument: str) -> Table:
    for number, row in enumerate(rows):
        if not isinstance(row, (list, tuple)):
            try:
                rows[number] = row = as_list(row, argument)
            except InputError:
                allowed = "a row of values. Reshape your data: one feature is written [[1], [2], …]"
                raise unexpected(row, allowed, argument, number) from None
        if len(row) != len(rows[0]):
            problem = f"has {len(row)} values; expected {len(rows[0])}, like row 0"
            raise InputError(problem, argument, number)
    width = len(rows[0]) if rows else 0
    return Table(argument, len(rows), width, None, lambda j: [row[j] for row in rows])

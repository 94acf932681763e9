"""A table of text, as it was found in a file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..errors import InputError, suggestion
from .csv_options import name_key


@dataclass(frozen=True)
class Sheet:
    """Trimmed cells, by column."""

    source: str
    delimiter: str
    names: list[str]
    columns: list[list[str]]
    lines: list[int]  # the line on which each row starts
    has_header: bool  # if not, the names are "column 1", "column 2", …
    has_row_names: bool  # if so they are the first column
    notes: list[str]  # what was skipped, for the user to be told

    def find(self, name: str) -> int:
        """The position of a column. An exact match wins; otherwise case and spacing are ignored."""
        if name in self.names:
            return self.names.index(name)
        matches = self._by_key.get(name_key(name), [])
        if not matches and name.isdecimal():
            matches = self._by_key.get(name_key(f"column {name}"), [])
        if len(matches) > 1:
            names = [self.names[j] for j in matches]
            raise InputError(f"{name!r} could mean any of {names}", self.source)
        if not matches:
            raise InputError(f"has no column {name!r}; {suggestion(name, self.names)}", self.source)
        return matches[0]

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for j, name in enumerate(self.names):
            positions.setdefault(name_key(name), []).append(j)
        return positions

    def error(self, problem: str, column: int, row: int | None = None) -> InputError:
        """An error that names the line and the column."""
        line = "" if row is None else f", line {self.lines[row]}"
        return InputError(problem, f"{self.source}{line}, column {self.names[column]!r}")

    def only(self, rows: Sequence[int], note: str) -> "Sheet":
        """The sheet with just these rows, and a note about the others."""
        columns = [[column[row] for row in rows] for column in self.columns]
        lines = [self.lines[row] for row in rows]
        return replace(self, columns=columns, lines=lines, notes=[*self.notes, note])


def some_lines(lines: Sequence[int]) -> str:
    """The first few, in words.

    Examples:
        >>> some_lines([3]), some_lines([3, 7]), some_lines(range(1, 9))
        ('line 3', 'lines 3 and 7', 'lines 1, 2, 3, 4, 5 and 3 more')
    """
    *first, last = [*map(str, lines[:5]), *[f"{len(lines) - 5:,} more"] * (len(lines) > 5)]
    return f"lines {', '.join(first)} and {last}" if first else f"line {last}"


def skipped(lines: Sequence[int], why: str) -> str:
    """A note that rows were left out."""
    return f"Skipped {len(lines):,} row{'s' * (len(lines) > 1)} {why}: {some_lines(lines)}."

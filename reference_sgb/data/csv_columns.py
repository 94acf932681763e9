"""Deciding what each column of text holds, and converting it. Nothing ambiguous is guessed."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from ..errors import InputError
from .csv_dates import read_date
from .csv_layout import Sheet
from .csv_numbers import read_number
from .csv_options import CsvOptions, level_key

MISSING = "", "na", "n/a", "#n/a", "nan", "null", "<na>"
Readings = Mapping[str, float]  # a cell's value under each convention that fits it


def _number_readings(cell: str) -> Readings | None:
    number = read_number(cell)
    return number and number.readings


READERS: dict[str, Callable[[str], Readings | None]] = {
    "number": _number_readings,
    "date": read_date,
}
OPTIONS = {"number": ("--decimal", "point", "comma"), "date": ("--date-order", "dmy", "mdy")}


class Converter:
    """Converts the columns of one sheet."""

    def __init__(self, sheet: Sheet, options: CsvOptions) -> None:
        self.sheet, self.options = sheet, options
        self.missing = {*MISSING, *(word.strip().casefold() for word in options.missing)}

    def spellings(self, column: int) -> dict[str, int]:
        """How often each spelling occurs, in order of first appearance, leaving out the missing."""
        counts = Counter(self.sheet.columns[column])
        return {
            cell: count for cell, count in counts.items() if cell.casefold() not in self.missing
        }

    def kind(self, column: int) -> str:
        """ "number", "date" or "category". Words among numbers are strays, not a change of kind."""
        counts = self.spellings(column)
        for kind, read in READERS.items():
            fitting = [count for cell, count in counts.items() if read(cell)]
            if 2 * len(fitting) >= len(counts) or 2 * sum(fitting) >= sum(counts.values()):
                return kind
        return "category"

    def measures(self, column: int, kind: str, remedy: str = "") -> list[float | None]:
        """A column of numbers or dates. `remedy` is one more way out, to offer for a stray word."""
        cells = {}
        for cell in self.spellings(column):
            if not (readings := READERS[kind](cell)):
                problem = f"{cell!r:.60} is not a {kind}; mend it, or pass --missing {cell!r:.60}"
                raise self._error(problem + remedy, column, cell)
            cells[cell] = readings
        if kind == "number":
            self._check_units(column, cells)
        convention = self._convention(column, kind, cells)
        value_of = {cell: readings[convention] for cell, readings in cells.items()}
        return [value_of.get(cell) for cell in self.sheet.columns[column]]

    def levels(self, column: int, known: Iterable[str] = ()) -> list[str | None]:
        """A category. Spellings that differ only in case become the `known` or commonest one."""
        counts, known = self.spellings(column), list(known)
        key = str if self.options.keep_case else level_key
        usual: dict[str, str] = {}
        for cell in (*known, *sorted(counts, key=lambda cell: (-counts[cell], cell))):
            usual.setdefault(key(cell), cell)
        level_of = {cell: usual[key(cell)] for cell in counts} | {
            level: level for level in known if level
        }
        return [level_of.get(cell) for cell in self.sheet.columns[column]]

    def _convention(self, column: int, kind: str, cells: dict[str, Readings]) -> str:
        """The decimal mark or date order: as told, or as the column shows, or as the file does."""
        option, *conventions = OPTIONS[kind]
        told = self.options.decimal if kind == "number" else self.options.date_order
        possible, settled_by = [told] if told else conventions, f"{option} {told}"
        for cell, readings in cells.items():
            if not (fitting := [convention for convention in possible if convention in readings]):
                raise self._error(
                    f"{cell!r} does not fit with {settled_by}; mend it, or see {option}",
                    column,
                    cell,
                )
            if len(fitting) < len(possible):
                possible, settled_by = fitting, f"{cell!r} above it"
        unclear = next(
            (cell for cell, r in cells.items() if len({r[c] for c in possible}) > 1), None
        )
        if unclear is None:
            return possible[0]
        if (
            kind == "number"
            and self.sheet.delimiter == ","
            and "." in unclear
            and "comma" not in self._shown
        ):
            return "point"  # as in any plain CSV file
        if kind == "date" and "." in unclear.partition(":")[0]:
            return "dmy"  # no country writes month.day.year
        if len(shown := self._shown.intersection(conventions)) == 1:
            return shown.pop()
        choices = " or ".join(f"{option} {convention}" for convention in conventions)
        raise self._error(f"{unclear!r} can be read in two ways; pass {choices}", column, unclear)

    @cached_property
    def _shown(self) -> set[str]:
        """The conventions that some column of the file is sure to use."""
        shown = set()
        for column in range(len(self.sheet.names)):
            for read in READERS.values():
                readings = [read(cell) or {} for cell in self.spellings(column)]
                if readings and len(common := set(readings[0]).intersection(*readings)) == 1:
                    shown |= common
        return shown

    def _check_units(self, column: int, cells: dict[str, Readings]) -> None:
        """Refuse dollars among euros, and 5 among 5%."""
        marked = {
            cell: n.unit
            for cell in cells
            if not cell.replace(".", "").isdigit() and (n := read_number(cell)) and n.unit
        }
        for first, unit in list(marked.items())[:1]:
            for cell, readings in cells.items():
                bare_among_percents = unit == "%" and cell not in marked and any(readings.values())
                if bare_among_percents or marked.get(cell, unit) != unit:
                    raise self._error(
                        f"{cell!r} is not in the same unit as {first!r}; use one unit", column, cell
                    )

    def _error(self, problem: str, column: int, cell: str) -> InputError:
        return self.sheet.error(problem, column, self.sheet.columns[column].index(cell))

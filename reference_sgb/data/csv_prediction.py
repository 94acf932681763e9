"""From a new file to the columns that a fitted model expects."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..cells.numbers import is_word
from ..cells.remembered import UNSEEN, known_levels
from ..cells.text_column import TextColumn
from ..errors import InputError
from ..files import PathLike
from ..reading import Reading
from .csv_columns import Measures, measures, settled, text_column
from .csv_layout import parse_sheet, read_text
from .csv_options import CsvOptions, name_key
from .headers import has_names
from .sheet import Sheet
from .totals import Labels, total_rows

TRUTH = {"false": 0.0, "true": 1.0}


class Wanted(NamedTuple):
    """A column that the model needs: its name, its levels if it has any, and how it was read."""

    name: str
    levels: Sequence[Any] | None = None
    reading: Reading | None = None
    coded: bool = False  # whether the model knows its levels only as 0, 1, 2, …


def new_sheet(path: PathLike, options: CsvOptions, wanted: Sequence[Wanted]) -> Sheet:
    """Read a file. If the model's own had no header, nor has this, unless it shows one."""
    text, names = read_text(path, options), [column.name for column in wanted]
    was_headless = wanted[0].reading and wanted[0].reading.headless_width
    unsettled = was_headless and not options.header_line and not options.no_header
    assumed_headless = unsettled and name_key(names[0]) not in name_key(text[:10_000])
    if assumed_headless:
        options = options._replace(no_header=True)
    sheet = parse_sheet(text, str(path), options, names)
    if assumed_headless and has_names(sheet.columns):
        problem = (
            "looks like column names, but the model's own file had none; delete the line, so that "
            "the columns are taken in order, or pass --no-header if it is data"
        )
        raise InputError(problem, f"{sheet.source}, line {sheet.lines[0]}")
    return sheet


def by_position(
    sheet: Sheet, wanted: Sequence[Wanted], target: str | None, spare: Sequence[str]
) -> list[Wanted]:
    """The columns under this sheet's names, for when it or the model has no names of its own.

    If the model's file had no header, the sheet may have all of its columns, or all but the
    target, or only those that are used. Otherwise it has just those, and any that are `spare`.
    """
    names = [column.name for column in wanted]
    layouts = [names]
    if width := wanted[0].reading and wanted[0].reading.headless_width:
        every = [f"column {j + 1}" for j in range(width)]
        used = sorted(names, key=lambda name: (len(name), name))
        layouts = [every, [name for name in every if name != target], used]
    aside = set(map(sheet.find, spare))
    for found in sheet.names, [name for j, name in enumerate(sheet.names) if j not in aside]:
        for layout in layouts:
            if len(layout) == len(found) and set(names) <= set(layout):
                return [column._replace(name=found[layout.index(column.name)]) for column in wanted]
    counts = " or ".join(map(str, dict.fromkeys(map(len, layouts))))
    problem = f"has {len(sheet.names)} columns, which cannot be matched to the model's by name"
    raise InputError(f"{problem}; expected {counts}, in the order of the fit", sheet.source)


def model_columns(sheet: Sheet, wanted: Sequence[Wanted], options: CsvOptions) -> list[list[Any]]:
    """Each column as the model's type, whatever its cells look like. Doubts go in the notes."""
    columns: dict[int, list[Any]] = {}
    pending: dict[int, Measures] = {}
    for k, column in enumerate(wanted):
        text = text_column(sheet, sheet.find(column.name), options, column.reading)
        if column.coded:
            columns[k] = _codes(text)
        elif column.levels is not None:
            columns[k] = _levels(text, column.levels, sheet.notes)
        elif column.reading is None and all(cell.lower() in TRUTH for cell in text.spellings):
            columns[k] = [TRUTH.get(cell.lower()) for cell in text.cells]  # as Python took them
        else:
            pending[k] = measures(text, "date" if text.reading.date else "number", options)
    totals: list[int] = []
    labels = Labels(sheet.columns)
    for k, (values, found) in settled(sheet, pending).items():
        columns[k] = values
        if found.unit and pending[k].text.reading.unit is None:
            _check_unknown_unit(pending[k].text, found.unit, sheet.notes)
        totals = totals or ([] if found.date else total_rows(values, labels))
    if totals:
        sheet.notes.append(f"Line {sheet.lines[totals[0]]} looks like a row of totals.")
    return [columns[k] for k in range(len(wanted))]


def _levels(text: TextColumn, levels: Sequence[Any], notes: list[str]) -> list[Any]:
    values = known_levels(text, levels)
    if count := values.count(UNSEEN):
        problem = f"a new level is read as missing ({count:,} such cell{'s' * (count > 1)})"
        notes.append(str(text.locate(problem, values.index(UNSEEN))))
    return [None if value is UNSEEN else value for value in values]


def _codes(text: TextColumn) -> list[int | None]:
    code_of = {}
    for cell in text.spellings:
        digits = cell.removesuffix(".0")
        if not digits.isdecimal() or len(digits) > 10:
            problem = f"found {cell!r:.60}, but the model has only the codes 0, 1, …; write those"
            raise text.error(problem, cell, "--levels, the column and its levels in their order")
        code_of[cell] = int(digits)
    return [code_of.get(cell) for cell in text.cells]


def _check_unknown_unit(text: TextColumn, unit: str, notes: list[str]) -> None:
    """The model does not know what unit it was fitted in, so it cannot say that this is the one."""
    cell = next(cell for cell, number in text.numbers.items() if number.unit)
    if is_word(unit):
        raise text.error(f"found {cell!r}, but the model knows no unit; write bare numbers", cell)
    if unit == "%":
        notes.append(str(text.error("per cents are divided by 100", cell)))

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
from .sheet import Sheet


class Wanted(NamedTuple):
    """A column that the model needs: its name, its levels if it has any, and how it was read."""

    name: str
    levels: Sequence[Any] | None = None
    reading: Reading | None = None


def new_sheet(
    path: PathLike, options: CsvOptions, wanted: Sequence[Wanted], target: str | None, named: bool
) -> Sheet:
    """Read a file. Where it or the model has no names, the columns are taken in order.

    If the model's own file had no header, this one has none either, unless it shows one.
    """
    text, names = read_text(path, options), [column.name for column in wanted]
    width = wanted[0].reading and wanted[0].reading.headless_width
    has_header = options.header_line or name_key(names[0]) in name_key(text[:10_000])
    if not options.no_header and (not width or has_header):
        sheet = parse_sheet(text, str(path), options, names)
        if named or name_key(names[0]) in map(name_key, sheet.names):
            return sheet
        sheet.notes.append("The model's columns have no names, so these are taken in order.")
        return _in_order(sheet, names)
    sheet = parse_sheet(text, str(path), options._replace(no_header=True))
    layouts = [names]
    if width:  # all of the columns, or all but the target, or only those that are used
        everything = [f"column {j + 1}" for j in range(width)]
        layouts = [everything, [name for name in everything if name != target]]
        layouts.append([name for name in everything if name in names])
    return _in_order(sheet, *layouts)


def _in_order(sheet: Sheet, *layouts: list[str]) -> Sheet:
    """Name the columns by position, as the first layout that has the right number does."""
    for names in layouts:
        if len(names) == len(sheet.names):
            return sheet._replace(names=names)
    counts = " or ".join(map(str, dict.fromkeys(map(len, layouts))))
    problem = f"has {len(sheet.names)} columns, and no names to match; the model expects {counts}"
    raise InputError(f"{problem}, in the order in which it was fitted", sheet.source)


def model_columns(sheet: Sheet, wanted: Sequence[Wanted], options: CsvOptions) -> list[list[Any]]:
    """Each column as the model's type, whatever its cells look like. New levels get a note."""
    columns: dict[int, list[Any]] = {}
    pending: dict[int, Measures] = {}
    for k, (name, levels, reading) in enumerate(wanted):
        text = text_column(sheet, sheet.find(name), options, reading)
        if levels is None:
            pending[k] = measures(text, "date" if text.reading.date else "number", options)
            continue
        values = known_levels(text, levels)
        if count := values.count(UNSEEN):
            problem = f"a new level is read as missing ({count:,} such cell{'s' * (count > 1)})"
            sheet.notes.append(str(text.locate(problem, values.index(UNSEEN))))
        columns[k] = [None if value is UNSEEN else value for value in values]
    for k, (values, found) in settled(sheet, pending).items():
        columns[k] = values
        if found.unit and pending[k].text.reading.unit is None:
            _check_unknown_unit(sheet, pending[k].text, found.unit)
    return [columns[k] for k in range(len(wanted))]


def _check_unknown_unit(sheet: Sheet, text: TextColumn, unit: str) -> None:
    """The model does not know what unit it was fitted in, so it cannot say that this is the one."""
    cell = next(cell for cell, number in text.numbers.items() if number.unit)
    if is_word(unit):
        raise text.error(f"found {cell!r}, but the model knows no unit; write bare numbers", cell)
    if unit == "%":
        sheet.notes.append(str(text.error("per cents are divided by 100", cell)))

"""Converting a sheet's columns of numbers and dates together, so that each can settle another."""

from collections.abc import Mapping

from ..cells.date_column import DateColumn
from ..cells.number_column import NumberColumn
from ..cells.text_column import Evidence, TextColumn
from ..reading import Reading
from .csv_options import CsvOptions
from .sheet import Sheet

Measures = NumberColumn | DateColumn


def text_column(sheet: Sheet, j: int, options: CsvOptions, known: Reading | None) -> TextColumn:
    """Column `j`, to be read as the options say and as a model remembers."""
    reading = options.added_to(known or Reading())
    return TextColumn(sheet.columns[j], reading, lambda problem, row: sheet.error(problem, j, row))


def measures(text: TextColumn, kind: str, options: CsvOptions) -> Measures:
    """A column of numbers or dates."""
    if kind == "date":
        return DateColumn(text, options.date_order, options.first_year)
    return NumberColumn(text, options.decimal)


def settled(
    sheet: Sheet, columns: Mapping[int, Measures]
) -> dict[int, tuple[list[float | None], Reading]]:
    """Each column's values and reading. Only these columns are evidence about one another."""
    shown = Evidence(
        {convention for column in columns.values() for convention in column.shown},
        {convention for column in columns.values() for convention in column.news},
    )
    return {
        j: column.settled(shown)
        if isinstance(column, DateColumn)
        else column.settled(shown, comma_separated=sheet.delimiter == ",")
        for j, column in columns.items()
    }

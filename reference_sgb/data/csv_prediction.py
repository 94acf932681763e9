"""From a sheet to the columns that a fitted model expects."""

from collections.abc import Sequence
from typing import Any

from .csv_columns import Converter
from .csv_numbers import read_number


def model_column(
    converter: Converter, name: str, levels: Sequence[Any] | None, is_date: bool
) -> list[Any]:
    """One column, read as the model's type, whatever this file's cells happen to look like."""
    column = converter.sheet.find(name)
    if levels is None:
        return converter.measures(column, "date" if is_date else "number")
    # A model fitted in Python may have numbers or booleans for levels.
    by_text = {str(level): level for level in levels}
    by_number = {_number(text): level for text, level in by_text.items()}
    cells = converter.levels(column, by_text)
    level_of = {
        cell: by_text[cell] if cell in by_text else by_number.get(_number(cell), UNSEEN)
        for cell in set(cells)
        if cell is not None
    }
    return [None if cell is None else level_of[cell] for cell in cells]


UNSEEN = object()


def _number(text: str) -> float | str:
    """So that the code 7 is the same level whether it is saved as 7, 7.0 or 007."""
    number = read_number(text)
    values = set(number.readings.values()) if number and len(text) < 16 else set()
    return values.pop() if len(values) == 1 else text

"""Reading new text as a model's own column was read, at the command line and in Python alike."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from ..errors import InputError
from ..reading import Reading
from .date_column import DateColumn
from .number_column import NumberColumn
from .numbers import read_number
from .text_column import TextColumn

UNSEEN = object()


def known_levels(text: TextColumn, levels: Sequence[Any]) -> list[Any]:
    """Each cell as one of a model's levels, or as None if it is missing, or else as `UNSEEN`."""
    by_text = {str(level): level for level in levels}  # a level may be a number or a boolean
    by_value = {_value(spelling): level for spelling, level in by_text.items()}
    cells = text.levels(by_text)
    level_of: dict[str | None, Any] = {None: None}
    for cell in filter(None, set(cells)):
        level_of[cell] = by_text[cell] if cell in by_text else by_value.get(_value(cell), UNSEEN)
    return [level_of[cell] for cell in cells]


def _value(text: str) -> tuple[float, str] | str:
    """So that the code 7 is the same level whether it is saved as 7, 7.0 or 007."""
    number = read_number(text) if len(text) < 16 else None
    if number is None or len(values := set(number.readings.values())) > 1:
        return text
    return values.pop(), number.unit


def as_the_command_reads(
    values: Sequence[Any],
    levels: Sequence[Any] | None,
    reading: Reading,
    locate: Callable[[str, int], InputError],
) -> Sequence[Any]:
    """Python values, with None for the missing, for a model that was fitted to a file.

    Text and dates are converted. A number is already a value: 5% is 0.05.
    """
    if levels is not None:
        cells = ["" if value is None else str(value).strip() for value in values]
        found = known_levels(TextColumn(cells, reading, locate), levels)
        return [None if level is UNSEEN else level for level in found]
    written = [isinstance(value, str | date) for value in values]
    cells = [str(value).strip() if is_text else "" for value, is_text in zip(values, written)]
    text = TextColumn(cells, reading, locate)
    try:
        if reading.date:
            converted, _ = DateColumn(text).settled()
        else:
            converted, _ = NumberColumn(text).settled(comma_separated=True)
    except InputError as error:  # the remedies that it names are the command's options
        problem = error.problem.rpartition("; ")[0]
        wanted = "dates written as 2024-01-31" if reading.date else "numbers"
        advice = f"{problem}; pass {wanted}, with None for a missing one"
        raise InputError(advice, error.argument, error.row) from None
    return [new if is_text else old for old, new, is_text in zip(values, converted, written)]

"""Telling a row of names from a row of data."""

from collections import Counter
from collections.abc import Sequence

from ..cells.dates import read_date
from ..cells.numbers import is_word, read_number
from ..cells.text_column import MISSING_WORDS


def looks_like_data(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Whether the supposed header is like the rows under it.

    One word above a column of numbers makes it a header. So do names that count (0, 1, 2 or 2019,
    2020), and names that are mostly unlike the cells below them.

    Examples:
        >>> rows = [["north", "2031"], ["south", "1987"], ["north", "2044"], ["south", "1960"]]
        >>> looks_like_data(["north", "2020"], rows), looks_like_data(["region", "2020"], rows)
        (True, False)
    """
    votes: list[bool] = []
    numeric_names: list[float] = []
    new_levels = 0
    for name, column in zip(header, zip(*rows)):
        cells = [cell for cell in column if cell.casefold() not in MISSING_WORDS]
        if not cells or name.casefold() in (*MISSING_WORDS, "?"):
            continue
        values = [value for value in map(_number, cells) if value is not None]
        if 2 * len(values) > len(cells):
            if (number := _number(name)) is None:
                return False
            numeric_names.append(number)
            reach = 3 * (max(values) - min(values))
            votes.append(min(values) - reach <= number <= max(values) + reach)
        elif 2 * sum(bool(read_date(cell)) for cell in cells) > len(cells):
            if not read_date(name):
                return False
            votes.append(True)
        elif 2 * len(set(cells)) <= len(cells):  # levels; free text says nothing either way
            votes.append(name in cells)
            if name not in cells and 1 not in Counter(cells).values():
                new_levels += 1  # in a column that has no other rare level
    alike = 2 * sum(votes) > len(votes) and 5 * new_levels < len(votes)
    return alike and not _count_up(numeric_names)


def has_names(columns: Sequence[Sequence[str]]) -> bool:
    """Whether every column starts with a word of its own, and some go on in numbers."""
    own = all(c[0][:1].isalpha() and c[0].casefold() not in MISSING_WORDS for c in columns)
    if not own or any(c.count(c[0]) > 1 for c in columns):
        return False
    return any(_number(cell) is not None for c in columns for cell in c[1:20])


def is_second_header(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether the row has no number above any column of numbers, and different words above some."""
    words = set()
    for cell, column in zip(row, zip(*below[:20])):
        present = [cell for cell in column if cell.casefold() not in MISSING_WORDS]
        if len(present) >= 3 and all(_number(cell) is not None for cell in present):
            if _number(cell) is not None:
                return False
            words.add(cell.casefold())
    return len(words - {*MISSING_WORDS, "?", "-", "."}) > 1


def _number(cell: str) -> float | None:
    number = read_number(cell)
    if number is None or (is_word(number.unit) and " " not in cell):  # "2020sales" is a name
        return None
    return next(iter(number.readings.values()))


def _count_up(names: Sequence[float]) -> bool:
    """Whether these are years in order, or rise in equal steps."""
    steps = [b - a for a, b in zip(names, names[1:])]
    years = all(name.is_integer() and 1800 <= name <= 2100 for name in names)
    in_order = bool(steps) and (min(steps) > 0 or max(steps) < 0)
    even = len(set(steps)) == 1 and (len(names) > 2 or list(names) in ([0, 1], [1, 2]))
    return in_order and (years or even)

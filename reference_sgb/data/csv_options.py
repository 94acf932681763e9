"""What the reader can be told, where a file does not speak for itself."""

import re
from collections.abc import Sequence
from typing import NamedTuple


class CsvOptions(NamedTuple):
    """Each is also a command-line option. None means: work it out from the file."""

    encoding: str = "utf-8"
    delimiter: str | None = None
    header_line: int | None = None
    decimal: str | None = None  # "point" or "comma"
    date_order: str | None = None  # "dmy" or "mdy"
    missing: Sequence[str] = ()  # more ways to spell a missing value
    keep_case: bool = False  # whether "a" and "A" are different levels


def name_key(name: str) -> str:
    """A column's name without the differences that people do not mean: case and spacing."""
    return re.sub(r"[\s_.\-]+", "", name).casefold()

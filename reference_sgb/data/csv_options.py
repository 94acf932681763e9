"""What the reader can be told, where a file does not speak for itself."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize


class CsvOptions(NamedTuple):
    """Each is also a command-line option. None means: work it out from the file."""

    encoding: str = "utf-8"
    delimiter: str | None = None
    header_line: int | None = None
    decimal: str | None = None  # "point" or "comma"
    date_order: str | None = None  # "dmy" or "mdy"
    missing: Sequence[str] = ()  # more ways to spell a missing value
    keep_case: bool = False  # whether "a" and "A" are different levels


def level_key(text: str) -> str:
    """Text without differences that people do not mean: case, spacing, encoding, a full stop."""
    visible = "".join(c for c in normalize("NFKC", text) if c.isprintable() or c.isspace())
    return " ".join(visible.casefold().split()).removesuffix(".")


def name_key(name: str) -> str:
    """The same for a column's name, in which all word breaks are alike."""
    return re.sub(r"[ _.\-]+", "", level_key(name))

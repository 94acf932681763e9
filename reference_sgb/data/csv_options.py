"""What the reader can be told, where a file does not speak for itself."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..cells.text_column import level_key
from ..reading import Reading


class CsvOptions(NamedTuple):
    """Each is also a command-line option. None means: work it out from the file."""

    encoding: str = "utf-8"
    delimiter: str | None = None
    header_line: int | None = None
    no_header: bool = False
    decimal: str | None = None  # "point" or "comma"
    date_order: str | None = None  # "dmy", "mdy" or "ymd"
    first_year: int | None = None  # the earliest year that two digits can mean
    missing: Sequence[str] = ()  # more ways to spell a missing value
    not_missing: Sequence[str] = ()  # words such as "NA" that are levels
    keep_case: bool = False  # whether "a" and "A" are different levels

    def added_to(self, known: Reading) -> Reading:
        """What a model remembers of a column, with these options on top."""
        return known._replace(
            missing=(*known.missing, *self.missing),
            not_missing=(*known.not_missing, *self.not_missing),
            keep_case=known.keep_case or self.keep_case,
        )


def name_key(name: str) -> str:
    """A column's name without differences that people do not mean. All word breaks are alike."""
    return re.sub(r"[ _.\-]+", "", level_key(name))

"""How a column of a file was read, which a model remembers so as to read new files alike."""

from typing import NamedTuple


class Reading(NamedTuple):
    """The choices that turned one column's text into values.

    Attributes:
        date: Whether it held dates, which became days since 1970.
        missing: The further spellings of a missing value.
        keep_case: Whether levels that differ only in letter case were kept apart.
    """

    date: bool = False
    missing: tuple[str, ...] = ()
    keep_case: bool = False

"""What a model remembers of how one column was written."""

from typing import NamedTuple

DECIMAL_MARKS = "point", "comma"
DATE_ORDERS = "dmy", "mdy", "ymd"


class Reading(NamedTuple):
    """How a column of the training file was read, so that new text is read in the same way.

    Attributes:
        date: Whether the column holds dates, which become days since 1970.
        missing: Words for a missing value, besides the usual ones.
        keep_case: Whether "a" and "A" are different levels.
        not_missing: Usual words for a missing value that are levels here, such as "NA".
        headless_width: If the file had no header, how many columns it had.
        unit: What the numbers were marked with: "%", "$", "kg", or "" for nothing. None if that
            is not known.
        decimal: "point" or "comma", if the column had a mark or the user named one.
        thousands: Whether the other mark is known to part the thousands.
        date_orders: The orders of day, month and year that fitted the column.
        first_year: The first of the hundred years that a two-digit year can mean.
        century_assumed: Whether every year had two digits, and nothing gave their century.
    """

    date: bool = False
    missing: tuple[str, ...] = ()
    keep_case: bool = False
    not_missing: tuple[str, ...] = ()
    headless_width: int | None = None
    unit: str | None = None
    decimal: str | None = None
    thousands: bool = False
    date_orders: tuple[str, ...] = DATE_ORDERS
    first_year: int | None = None
    century_assumed: bool = False

"""Dates as people write them: "2024-01-31", "31/01/24", "Jan 31, 2024 6:00 PM"."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from ..reading import DATE_ORDERS

EPOCH = date(1970, 1, 1)
MONTHS = re.findall(
    r"\w+", "january february march april may june july august september october november december"
)
SHAPE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?P<a>[0-9]{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?P<mark>[-/. ]) ?"
    r"(?P<b>[0-9]{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?,?(?P=mark) ?(?P<c>[0-9]{1,4})"
    r"(?:(?:t|,? )(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}(?:\.[0-9]+)?))?"
    r" ?(?P<half>am|pm)? ?(?:z|utc|(?P<zone>[-+][0-9]{2}):?(?P<zone_minutes>[0-9]{2})?)?)?"
)


class Date(NamedTuple):
    """A date as it was written. A year below 100 had two digits, and still needs its century."""

    year: int
    month: int
    day: int
    seconds: float = 0

    def days(self, first_year: int) -> float:
        """Days since 1970, where two digits mean `first_year` or one of the 99 years after it."""
        year = self.year if self.year >= 100 else first_year + (self.year - first_year) % 100
        return (date(year, self.month, 1) - EPOCH).days + self.day - 1 + self.seconds / 86400


def iso_date(days: float) -> str:
    """The day that is so many days after the start of 1970."""
    return str(EPOCH + timedelta(days=min(days // 1, (date.max - EPOCH).days)))


def read_date(cell: str) -> dict[str, Date]:
    """The cell's date under each order that it could be using; empty if it is not a date.

    Examples:
        >>> {order: date[:3] for order, date in read_date("24-01-23").items()}
        {'dmy': (23, 1, 24), 'ymd': (24, 1, 23)}
    """
    shape = SHAPE.fullmatch(cell.lower())
    if not shape:
        return {}
    a, b, c = shape["a"], shape["b"], shape["c"]
    if len(a) == 4 and a.isdigit():
        orders = dict.fromkeys(DATE_ORDERS, (a, b, c))
    elif a.isalpha():
        orders = dict.fromkeys(DATE_ORDERS, (c, a, b))
    elif b.isalpha():
        orders = {
            "dmy": (c, b, a),
            "mdy": (c, b, a),
            "ymd": (c, b, a) if len(c) == 4 else (a, b, c),
        }
    elif shape["mark"] == " " or (shape["mark"] == "." and len(c) < 4 and len(a + b) < 4):
        return {}  # a phone or version number
    else:
        orders = {"dmy": (c, b, a), "mdy": (c, a, b), "ymd": (a, b, c)}
    readings = {}
    for order, (year, month, day) in orders.items():
        with suppress(ValueError):
            found = Date(_year(year), _month(month), int(day), _seconds(shape))
            date(found.year or 2000, found.month, found.day)  # raises if there is no such day
            readings[order] = found
    return readings


def _year(text: str) -> int:
    if len(text) != 2 and (len(text) != 4 or int(text) < 100):
        raise ValueError(text)
    return int(text)


def _month(text: str) -> int:
    return (
        int(text)
        if text.isdigit()
        else [month.startswith(text) for month in MONTHS].index(True) + 1
    )


def _seconds(shape: re.Match[str]) -> float:
    hour, minute, second = (float(shape[part] or 0) for part in ("hour", "minute", "second"))
    if hour > 24 or minute >= 60 or second >= 61:
        raise ValueError(shape[0])
    if shape["half"]:
        hour = hour % 12 + 12 * (shape["half"] == "pm")
    if shape["zone"]:
        hour -= int(shape["zone"])
        minute -= int(shape["zone"][0] + (shape["zone_minutes"] or "0"))
    return 3600 * hour + 60 * minute + second

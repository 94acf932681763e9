"""Dates as people write them, as days since 1970."""

import re
from contextlib import suppress
from datetime import datetime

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


def read_date(cell: str) -> dict[str, float] | None:
    """The cell's value under each order of day and month that it could be using, if it is a date.

    Examples:
        >>> read_date("01/02/1970"), read_date("2 Jan 1970 12:00")
        ({'dmy': 31.0, 'mdy': 1.0}, {'dmy': 1.5, 'mdy': 1.5})
    """
    shape = SHAPE.fullmatch(cell.lower())
    if not shape:
        return None
    a, b, c = shape["a"], shape["b"], shape["c"]
    if len(a) == 4 and a.isdigit():
        orders = dict.fromkeys(("dmy", "mdy"), (a, b, c))
    elif a.isalpha() or b.isalpha():
        orders = dict.fromkeys(("dmy", "mdy"), (c, a, b) if a.isalpha() else (c, b, a))
    elif shape["mark"] == " " or (shape["mark"] == "." and len(c) < 4 and len(a + b) < 4):
        return None  # a phone or version number
    else:
        orders = {"dmy": (c, b, a), "mdy": (c, a, b)}
    readings = {}
    for order, (year, month, day) in orders.items():
        with suppress(ValueError):
            midnight = datetime(_year(year), _month(month), int(day))
            readings[order] = (midnight - datetime(1970, 1, 1)).days + _seconds(shape) / 86400
    return readings or None


def _year(text: str) -> int:
    """Two digits mean 1969 to 2068, as in POSIX."""
    if len(text) not in (2, 4):
        raise ValueError(text)
    return int(text) if len(text) == 4 else 1969 + (int(text) - 69) % 100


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

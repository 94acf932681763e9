"""How a column was read, as JSON. A member that has its default value is left out."""

from typing import Any

from ..errors import InputError, unexpected
from ..reading import DATE_ORDERS, DECIMAL_MARKS, Reading
from .json_fields import typed

KINDS = {
    **dict.fromkeys(["missing", "not_missing", "date_orders"], list),
    **dict.fromkeys(["keep_case", "thousands", "date", "century_assumed"], bool),
    **dict.fromkeys(["unit", "decimal"], str),
    **dict.fromkeys(["first_year", "headless_width"], int),
}
ALLOWED = {
    "decimal": DECIMAL_MARKS,
    "date_orders": DATE_ORDERS,
    "first_year": range(100, 9901),
    "headless_width": range(1, 10_001),
}


def reading_to_json(reading: Reading | None) -> dict[str, Any] | None:
    """The members that say something."""
    if reading is None:
        return None
    return {k: v for k, v in reading._asdict().items() if v != Reading._field_defaults[k]}


def reading_from_json(entry: Any, place: str) -> Reading:
    """Check each member, and build the record."""
    members: dict[str, Any] = {}
    for key, value in typed(entry, dict, place).items():
        if key not in KINDS:  # to ignore it would be to misread the column
            raise InputError(f"has the unknown member {key!r}", place)
        at, several = f"{place}.{key}", KINDS[key] is list
        typed(value, KINDS[key], at)
        for item in [typed(word, str, at) for word in value] if several else [value]:
            if key in ALLOWED and item not in (allowed := ALLOWED[key]):
                ends = f"{allowed[0]} to {allowed[-1]}"
                raise unexpected(
                    item, ends if isinstance(allowed, range) else f"one of {allowed}", at
                )
        members[key] = tuple(value) if several else value
    return Reading(**members)

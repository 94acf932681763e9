"""Recognising columns that only name a row. A tree would learn them by heart."""

import re
from collections.abc import Sequence
from typing import Any

ID_WORDS = {
    "id",
    "uuid",
    "guid",
    "key",
    "no",
    "nr",
    "number",
    "ref",
    "index",
    "row",
    "rowname",
    "rownames",
}


def is_identifier(name: str, kind: str, values: Sequence[Any]) -> bool:
    """Text that rarely repeats, a long run of whole numbers, or many values named as ids."""
    present = [value for value in values if value is not None]
    distinct = set(present)
    if (
        kind == "date"
        or len(distinct) < 3
        or (kind == "number" and any(value % 1 for value in distinct))
    ):
        return False
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
    mostly_distinct = 2 * len(distinct) > len(present)
    if words[:1] in (["id"], ["unnamed"]) or words[-1:] == ["id"]:
        return len(distinct) == len(present) or len(distinct) > 100
    if kind == "category":
        return mostly_distinct and len(distinct) >= 20
    all_distinct = len(distinct) == len(present)
    if all_distinct and words and words[-1] in ID_WORDS:
        return True
    return (
        all_distinct and len(distinct) >= 200 and max(distinct) - min(distinct) == len(distinct) - 1
    )

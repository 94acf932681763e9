"""Recognising columns that only name a row. A tree would learn them by heart."""

import re
from collections.abc import Sequence
from typing import Any

from ..cells.text_column import TextColumn

# How the name of an identifier ends. These mark one only if its values hardly ever repeat.
LABELS = {"uuid", "guid", "key", "no", "nr", "num", "number", "#", "ref", "code", "ticket"}
# These are also the names of measurements, so they mark one only if it counts up evenly.
COUNTERS = {"index", "idx", "row", "rowname", "rownames"}
# A column that counts up under one of these names is a time or a position, and worth learning.
AXES = {"x", "t", "time", "timestamp", "date", "year", "month", "week", "day", "hour", "age"}


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()) or [""]


def _named_id(name: str) -> bool:
    return _words(name)[0] in ("id", "unnamed") or _words(name)[-1] == "id"


def holds_codes(name: str, text: TextColumn) -> bool:
    """Whether a column that is mostly digits is text all the same, as "113803", "A/5 21171" is."""
    if text.is_plain:
        return False
    others = [cell for cell in text.spellings if not cell.isdecimal()]
    if any(cell in text.numbers and not re.search(r"\d[A-Z]$", cell) for cell in others):
        return False  # "1,200", "2.5" and "56 kg" are measurements
    codes = [cell for cell in others if re.search(r"\d", cell) and re.search(r"[^\W\d]", cell)]
    if _named_id(name) or _words(name)[-1] in LABELS:
        return bool(codes)
    rarely_repeats = 2 * len(text.spellings) > sum(text.spellings.values())
    return rarely_repeats and len(codes) >= max(3, len(text.spellings) / 10)


def is_identifier(name: str, kind: str, values: Sequence[Any]) -> bool:
    """Text that rarely repeats, or many different whole numbers under a name such as "id"."""
    distinct, n_present = set(values) - {None}, len(values) - values.count(None)
    if kind == "date" or len(distinct) < 3 or (kind == "number" and any(v % 1 for v in distinct)):
        return False
    if _named_id(name):
        return len(distinct) == n_present or len(distinct) > 100
    if kind == "category":
        return 2 * len(distinct) > n_present and len(distinct) >= 20
    if _words(name)[-1] in COUNTERS:
        return _step(values) is not None
    return _words(name)[-1] in LABELS and len(distinct) >= max(10, 0.95 * n_present)


def numbers_the_rows(name: str, values: Sequence[Any]) -> bool:
    """A long run such as 1, 2, 3, … or 10000, 10003, 10006, …, in any order."""
    if len(values) < 200 or AXES & {word.removesuffix("s") for word in _words(name)}:
        return False
    step = _step(values)
    return step == 1 or (step is not None and min(values) > 1000 * step)


def _step(values: Sequence[Any]) -> float | None:
    """The gap between neighbours, if the values are whole, all different and evenly spaced."""
    if None in values or len(set(values)) < len(values) or any(value % 1 for value in values):
        return None
    ordered = sorted(values)
    steps: set[float] = {b - a for a, b in zip(ordered, ordered[1:])}
    return steps.pop() if len(steps) == 1 else None

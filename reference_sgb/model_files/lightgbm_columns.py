"""Which columns of a LightGBM model are categories, and what their codes stand for.

The file describes each column by its range, as `[0:9.5]`, by its codes, as `-1:2:0:1`, or as
`none` if it could not be split. After a fit to a pandas frame, a last line lists the levels of
each categorical column of the frame, in order, but does not say which columns those were.
"""

import json
import re
from collections.abc import Iterable

from ..errors import InputError, unexpected
from ..estimators.rules import MANY_LEVELS
from ..model_files.json_fields import distinct_labels, typed
from .foreign import Levels

Sides = tuple[frozenset[float], frozenset[float]]


class ColumnCodes:
    """A categorical column: its levels, and for each of LightGBM's codes, the level's position."""

    def __init__(self, levels: Levels, named: bool) -> None:
        self.levels, self.named = levels, named
        self.codes = {j if named else level: j for j, level in enumerate(levels)}
        self._all = frozenset[float](self.codes.values())
        self._sides: dict[frozenset[float], Sides] = {}

    def sides(self, left_codes: Iterable[int], missing_left: bool) -> Sides:
        """The positions that go left and right. Splits that agree share one copy.

        A level on neither side follows the gaps. So thousands that go that way are not listed.
        """
        left = frozenset[float](self.codes[code] for code in left_codes)
        if len(self.levels) > MANY_LEVELS and not missing_left:
            return left, frozenset()
        if left not in self._sides:
            self._sides[left] = left, self._all - left
        return self._sides[left]


def column_codes(
    infos: list[str], footer: str, named: dict[int, Levels], place: str
) -> list[ColumnCodes | None]:
    """None for each numeric column. `named` holds the levels that the caller has given."""
    for info in infos:
        if not re.fullmatch(r"none|\[[^:]+:[^:]+\]|-?\d{1,10}(:-?\d{1,10})*", info):
            raise unexpected(info, "a range, a list of codes or none", f"{place}, feature_infos")
    for j, levels in named.items():
        if not _could_hold(infos[j], levels):
            raise InputError(f"column {j} holds more than the codes of these levels", "levels")
    lists = _pandas_levels(footer, place)
    if len(named) < len(lists):
        named = _match(lists, infos, named, place) | named
    columns: list[ColumnCodes | None] = []
    for j, info in enumerate(infos):
        if j in named:
            columns.append(ColumnCodes(named[j], named=True))
        else:
            codes = tuple(sorted(_codes(info)))
            columns.append(ColumnCodes(codes, named=False) if codes else None)
    return columns


def _codes(info: str) -> set[int]:
    """The codes of a column that LightGBM treats as categorical; otherwise none."""
    return set() if info[0] in "n[" else {c for c in map(int, info.split(":")) if c >= 0}


def _could_hold(info: str, levels: Levels) -> bool:
    """Whether the column's training values could all be positions among these levels."""
    if info.startswith("["):
        ends = info[1:-1].split(":")
        return all(end.isdecimal() and float(end) < len(levels) for end in ends)
    return max(_codes(info), default=-1) < len(levels)


def _pandas_levels(footer: str, place: str) -> list[Levels]:
    _, found, text = footer.partition("pandas_categorical:")
    if not found and footer.strip():
        raise InputError("is cut short in its last line", place)
    try:
        lists = json.loads(text) if found else None
    except (ValueError, RecursionError):
        raise InputError("is cut short or damaged in its last line", place) from None
    place += ", pandas_categorical"
    return [
        tuple(distinct_labels(typed(levels, list, place), place) or ())
        for levels in typed(lists or [], list, place)
    ]


def _match(
    lists: list[Levels], infos: list[str], named: dict[int, Levels], place: str
) -> dict[int, Levels]:
    """Give each list of levels to its column.

    Usually there is one list for each categorical column. But LightGBM reads an ordered
    category as numbers, and a column of whole numbers can be declared categorical. So each list
    goes to a column that could hold its codes, keeping their order. Of the ways to do that, the
    one that covers the most categorical or named columns is taken, if it is the only one.
    """
    # For the first i lists and the columns so far: the best score, and up to two ways to get it.
    best: list[tuple[int, list[tuple[int, ...]]]] = [(-1, [])] * (len(lists) + 1)
    best[0] = 0, [()]
    for j, info in enumerate(infos):
        for i in reversed(range(len(lists))):
            score, ways = best[i]
            if ways and named.get(j, lists[i]) == lists[i] and _could_hold(info, lists[i]):
                score += len(infos) if j in named else bool(_codes(info))
                ways = [(*way, j) for way in ways]
                if score == best[i + 1][0]:
                    ways = (best[i + 1][1] + ways)[:2]
                if score >= best[i + 1][0]:
                    best[i + 1] = score, ways
    ways = best[-1][1]
    if not ways:
        raise InputError("lists pandas categories that do not suit its columns", place)
    for levels, one, other in zip(lists, ways[0], ways[-1]):
        if one != other:
            shown = ", ".join(map(repr, levels[:3])) + ", …" * (len(levels) > 3)
            problem = (
                f"does not say whether the levels [{shown}] belong to column {one} or {other};"
                " tell load_model, as levels={column: [...]}"
            )
            raise InputError(problem, place)
    return dict(zip(ways[0], lists))

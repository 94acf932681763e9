"""The values that a setting or an argument may take."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..errors import unexpected
from .vectors import as_number, is_whole, plain


class Range(NamedTuple):
    """A test of a value, and the words for what passes it."""

    allows: Callable[[Any], bool]
    words: str

    def check(self, name: str, value: Any) -> Any:
        """The value as plain Python, if it is in range."""
        if not self.allows(value):
            raise unexpected(value, self.words, name)
        if value is None or isinstance(value := plain(value), str | bool):
            return value
        return int(value) if is_whole(value) else float(value)

    def or_(self, other: "Range") -> "Range":
        """The values of either range."""
        return Range(lambda v: self.allows(v) or other.allows(v), f"{self.words} or {other.words}")


def whole(least: int) -> Range:
    """Whole numbers from `least` up."""
    return Range(lambda v: is_whole(v) and v >= least, f"a whole number, {least} or more")


def number(test: Callable[[float], bool], words: str) -> Range:
    """Finite numbers that pass the test."""

    def allows(value: Any) -> bool:
        found = as_number(value)
        return found is not None and not isinstance(value, bool) and test(found)

    return Range(allows, words)


def one_of(*names: str) -> Range:
    """These words."""
    return Range(lambda v: isinstance(v, str) and v in names, " or ".join(map(repr, names)))


NONE = Range(lambda value: value is None, "None")
SWITCH = Range(lambda value: isinstance(plain(value), bool), "True or False")
SHARE = number(lambda share: 0 < share < 1, "a number above 0 and below 1")
SHARE_OR_ALL = number(lambda share: 0 < share <= 1, "a number above 0 and at most 1")
NOT_NEGATIVE = number(lambda amount: amount >= 0, "a number, 0 or more")


def whole_number(name: str, value: Any, least: int) -> int:
    """Check a count that is not a model setting."""
    return int(whole(least).check(name, value))

"""Checking the targets: numbers within a range, or class labels."""

from collections.abc import Sequence
from typing import Any

from ..errors import InputError
from ..method.sample import Rows, Vector
from .ranges import Range
from .vectors import require

MAX_CLASSES = 100


def check_range(y: Vector, allowed: Range, argument: str, rows: Rows) -> None:
    """Each target on its own. A range is an interval, so its two extremes speak for the rest."""
    squarable = Range(
        lambda t: abs(t) <= 1e100, "at most 1e100 in size, or its square would overflow"
    )
    for test, words in squarable, allowed:
        if not (test(min(y)) and test(max(y))):
            require(test, words, y, argument, rows)


def classes_in(y: Sequence[Any]) -> list[Any]:
    """The distinct labels, sorted."""
    try:
        classes = sorted(set(y))
    except TypeError:
        raise InputError(
            "mixes labels that cannot be sorted, such as text and numbers", "y"
        ) from None
    if len(classes) == 1:
        raise InputError(f"has only one class, {classes[0]!r}; expected two or more", "y")
    fractional = any(isinstance(label, float) and not label.is_integer() for label in classes)
    most, kind = (10, "classes, as some are fractions") if fractional else (MAX_CLASSES, "classes")
    if len(classes) > most:
        raise InputError(
            f"has {len(classes)} different values; expected at most {most} {kind}. "
            "A continuous target needs GradientBoostingRegressor",
            "y",
        )
    return classes


def class_codes(y: Sequence[Any], classes: Sequence[Any], argument: str, rows: Rows) -> list[int]:
    """Each label's position among the classes."""
    code_of = {label: code for code, label in enumerate(classes)}
    require(code_of.__contains__, "one of the training classes", y, argument, rows)
    return [code_of[label] for label in y]

"""Numbers for paper: which are kind, and how they are written in a line of working."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ..explain.document import Table
from ..explain.numbers import decimal, short


def is_kind(value: float, denominator: int) -> bool:
    """Whether the value is a whole number of halves, say, or of hundredths."""
    return abs(value * denominator - round(value * denominator)) < 1e-9


def is_simple(value: float, largest_denominator: int) -> bool:
    """Whether the value is a fraction with a small denominator."""
    return abs(Fraction(value).limit_denominator(largest_denominator) - value) < 1e-9


def number(value: float) -> str:
    """A short decimal or a short fraction where one is exact, and else about five digits."""
    return short(float(value), scale=100).replace("-", "−")


def term(value: float) -> str:
    """The same, in brackets if it could be misread after a sign."""
    text = number(value)
    return f"({text})" if "−" in text or "/" in text else text


def added(values: Iterable[float]) -> str:
    """A sum, written out.

    Examples:
        >>> added([-1, 2.5, -3])
        '−1 + 2.5 − 3'
    """
    return " + ".join(map(number, values)).replace("+ −", "− ")


def result(value: float) -> str:
    """A final answer. A fraction is followed by its decimal."""
    text = number(value)
    return f"{text} ≈ {decimal(float(value))}".replace("-", "−") if "/" in text else text


def table(columns: dict[str, Sequence[float | str]]) -> Table:
    """A table, from its named columns."""
    rows = [
        [cell if isinstance(cell, str) else short(cell, scale=100) for cell in row]
        for row in zip(*columns.values())
    ]
    return Table(list(columns), rows)

"""Fitting users' names and levels into a picture."""

import textwrap
from collections.abc import Iterable
from datetime import date
from typing import Any
from unicodedata import east_asian_width

from ..cells.dates import iso_date
from ..inputs.features import Feature
from ..text import printable


def wrapped(text: str, width: int, most_lines: int = 3) -> list[str]:
    """Lines of up to `width` characters, with control characters spelt out.

    A text that needs too many lines loses its middle, as long names often differ only at the end.

    Examples:
        >>> wrapped("Number of claims in the last three years", 16, most_lines=2)
        ['Number of claims', '… three years']
    """
    text = printable(text)
    if any(east_asian_width(character) == "W" for character in text):
        width = width * 2 // 3
    lines = [
        piece
        for line in textwrap.wrap(text, width, break_long_words=False)
        for piece in _broken(line, width)
    ]
    if len(lines) <= most_lines:
        return lines or [""]
    ending = text[2 - width :]
    return [*lines[: most_lines - 1], "… " + ending.split(" ", 1)[-1]]


def _broken(line: str, width: int) -> list[str]:
    """A line that is one long word, broken after an underscore where it has one."""
    if len(line) <= width:
        return [line]
    pieces = textwrap.wrap(line.replace("_", "_ "), width + 1)
    return [piece.replace(" ", "") for piece in pieces]


def distinct_labels(names: Iterable[Any], width: int) -> list[str]:
    """Names wrapped to as few lines as keep them apart, or else numbered."""
    texts = list(map(str, names))
    for most_lines in 3, 4, 6:
        labels = ["\n".join(wrapped(text, width, most_lines)) for text in texts]
        if len(set(labels)) == len(labels):
            return labels
    return [f"{k}. " + "\n".join(wrapped(text, width)) for k, text in enumerate(texts, start=1)]


def dated(value: Any, feature: Feature) -> Any:
    """A date feature's value, or band of values, as dates. Any other value is left as it is."""
    if value is None or not (feature.reading and feature.reading.date):
        return value
    if isinstance(value, tuple):
        return tuple(dated(end, feature) for end in value)
    return date.fromisoformat(iso_date(value))


def level_text(level: Any) -> str:
    """A feature's value in words: a level, a number, a band (lowest, highest), or None.

    Examples:
        >>> level_text(None), level_text((18.0, 24.5)), level_text(1234567.8)
        ('missing', '18 to 24.5', '1234568')
    """
    if isinstance(level, tuple):
        return " to ".join(dict.fromkeys(map(level_text, level)))
    if isinstance(level, float):
        return f"{level:.0f}" if 1e5 <= abs(level) < 1e15 else f"{level:.6g}"
    return "missing" if level is None else str(level)


def text_width(text: str) -> float:
    """Roughly how wide the text is in a sans-serif font, in units of the font's size."""
    return sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if character in "MWm@%…—" or east_asian_width(character) in "WF":
        return 1.0
    if character in " ,.:;'!|(){}[]-/fijlrtI":
        return 0.33
    return 0.73 if character.isupper() or character == "w" else 0.57

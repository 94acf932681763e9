"""Fitting users' names and levels into a picture."""

import textwrap
from unicodedata import east_asian_width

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


def text_width(text: str) -> float:
    """Roughly how wide the text is in a sans-serif font, in units of the font's size."""
    return sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if character in "MWm@%…—" or east_asian_width(character) in "WF":
        return 1.0
    if character in " ,.:;'!|(){}[]-/fijlrtI":
        return 0.33
    return 0.73 if character.isupper() or character == "w" else 0.57

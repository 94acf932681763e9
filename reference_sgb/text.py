"""Showing users' text safely, and plain-text tables."""

import re
from collections.abc import Sequence

NUMERIC = re.compile(r"[-+]?[\d.,/]+(e[-+]?\d+)?%?|…|")
# Control characters other than the tab and the new line, and those that reorder text.
STEERING = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot steer a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def spreadsheet_cell(text: str) -> str:
    """Text for a CSV file, which neither a terminal nor a spreadsheet will act on.

    Examples:
        >>> print(spreadsheet_cell("=A1"), spreadsheet_cell("-1.5"), spreadsheet_cell("\\a"))
        '=A1 -1.5 \\x07
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")  # a bare return would not be quoted
    text = STEERING.sub(lambda found: printable(found[0]), text)
    if re.fullmatch(r"[-+]?[\d.,]+([eE][-+]?\d+)?%?", text):
        return text
    # A spreadsheet that splits on semicolons or tabs would start a new cell after one.
    return re.sub(r"(^|[;\t\n])(?=[\s\"]*[=+\-@])", r"\1'", text)


def numeric_columns(rows: Sequence[Sequence[str]]) -> list[bool]:
    """Which columns hold only numbers, and so should be set flush right."""
    return [all(NUMERIC.fullmatch(cell) for cell in column) for column in zip(*rows)]


def text_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Columns lined up under a header."""
    lines = [[printable(cell) for cell in line] for line in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    aligns = [str.rjust if numeric else str.ljust for numeric in numeric_columns(rows)]
    return "\n".join(
        "  ".join(align(cell, width) for align, cell, width in zip(aligns, line, widths)).rstrip()
        for line in lines
    )

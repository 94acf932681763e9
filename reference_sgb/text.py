"""Plain-text tables."""

import re
from collections.abc import Sequence

NUMERIC = re.compile(r"[-+]?[\d.,/]+(e[-+]?\d+)?%?|…|")


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot steer a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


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

"""A worked solution as headings, paragraphs, tables and diagrams, and its renderings."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from ..text import numeric_columns, printable, text_table
from .diagram import Diagram


class Heading(NamedTuple):
    """The title of a stage."""

    text: str


class Table(NamedTuple):
    """Cells of text under a header."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Heading | Table | Diagram | str


@dataclass(frozen=True, repr=False)
class Document:
    """Print it, or ask for Markdown or HTML. Names and labels stay text in each."""

    blocks: Sequence[Block]

    def text(self) -> str:
        """For a terminal."""
        return "\n\n".join(map(_text, self.blocks))

    def markdown(self) -> str:
        """For a page."""
        return "\n\n".join(map(_markdown, self.blocks))

    def html(self) -> str:
        """A fragment, for a browser or a notebook."""
        return "\n".join(map(_html, self.blocks))

    def json(self) -> list[dict[str, Any]]:
        """For a program: a dict for each block."""
        return list(map(_json, self.blocks))

    __repr__ = text
    _repr_html_ = html


def _text(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{printable(block.text)}\n{'=' * len(block.text)}"
    if isinstance(block, Table):
        return textwrap.indent(text_table(*block), "  ")
    if isinstance(block, Diagram):
        return textwrap.indent(block.text(), "  ")
    return textwrap.fill(printable(block), 88, break_on_hyphens=False)


def _inert(text: str) -> str:
    """Write every character that Markdown or its maths could act on as a character reference."""
    return re.sub(r"[\\`*_\[\]<>&|$#~{}:@]", lambda match: f"&#{ord(match[0])};", printable(text))


def _markdown(block: Block) -> str:
    if isinstance(block, Heading):
        return f"#### {_inert(block.text)}"
    if isinstance(block, Table):
        header, *rows = ([_inert(cell) for cell in line] for line in (block.header, *block.rows))
        rule = ["--:" if numeric else ":--" for numeric in numeric_columns(block.rows)]
        return "\n".join(f"| {' | '.join(line)} |" for line in (header, rule, *rows))
    return block.html() if isinstance(block, Diagram) else _inert(block)


def _escaped(text: str) -> str:
    return escape(printable(text))


def _html(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h4>{_escaped(block.text)}</h4>"
    if isinstance(block, Table):
        sides = ["right" if numeric else "left" for numeric in numeric_columns(block.rows)]

        def line(tag: str, cells: Sequence[str]) -> str:
            parts = (
                f'<{tag} style="text-align:{s}">{_escaped(c)}</{tag}>' for s, c in zip(sides, cells)
            )
            return f"<tr>{''.join(parts)}</tr>"

        body = "".join(line("td", row) for row in block.rows)
        return f"<table><thead>{line('th', block.header)}</thead><tbody>{body}</tbody></table>"
    return block.html() if isinstance(block, Diagram) else f"<p>{_escaped(block)}</p>"


def _json(block: Block) -> dict[str, Any]:
    if isinstance(block, Heading):
        return {"heading": block.text}
    if isinstance(block, Table):
        return block._asdict()
    return block.json() if isinstance(block, Diagram) else {"text": block}

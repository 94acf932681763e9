"""Pieces of a page. A code block prints what these return."""

import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from html import escape
from os import environ
from pathlib import Path
from urllib.parse import urlencode

from reference_sgb.explain.canvas import Plot
from reference_sgb.explain.document import Document, Table

from . import ROOT
from .source import listing


def fenced(text: str, language: str = "text", title: str = "") -> str:
    """A block of code or output."""
    heading = f' title="{title}"' if title else ""
    return f"```{language}{heading}\n{text.rstrip()}\n```\n"


def code(name: str) -> str:
    """A definition's source, without its docstring, under a link to its place in the Reference."""
    title = f"`{listing(name).file}` [In the Reference][reference_sgb.{name}]"
    source = fenced(listing(name).code, "python")
    return f'<div class="listing" markdown>\n\n{title}\n\n{source}\n</div>\n'


def figure(*plots: Plot) -> str:
    """Plots side by side, each with its description beneath."""
    parts = (
        f"<figure>{plot.svg()}<figcaption>{escape(plot.alt)}</figcaption></figure>"
        for plot in plots
    )
    return f'<div class="plots" data-search-exclude>{"".join(parts)}</div>'


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table of plain text."""
    return Document([Table(header, [[str(cell) for cell in row] for row in rows])]).markdown()


def playground(text: str, **settings: object) -> str:
    """A button, for a chapter, that opens the playground with these settings."""
    return _button(text, "playground", settings)


def debugger(text: str, **settings: object) -> str:
    """A button, for a chapter, that opens the debugger on these data and settings."""
    return _button(text, "debugger", settings)


def practice(topic: str, text: str = "Practise on fresh numbers") -> str:
    """A button, for a chapter, that opens the practice page at a topic."""
    return _button(text, "practice", {"topic": topic})


def _button(text: str, page: str, settings: dict[str, object]) -> str:
    address = escape(f"../../{page}/?{urlencode(settings)}")
    return f'<p><a class="md-button" href="{address}">{text}</a></p>'


def console(command: str, folder: Path, status: int = 0) -> str:
    """Run a `reference-sgb` command in a folder, and show it with its output."""
    program, *arguments = shlex.split(command.replace("\\\n", ""))
    assert program == "reference-sgb"
    result = subprocess.run(
        [sys.executable, "-m", "reference_sgb", *arguments],
        cwd=folder,
        env=environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
    )
    if result.returncode != status:
        raise RuntimeError(f"{command} ended with {result.returncode}: {result.stderr}")
    return fenced(f"$ {command}\n{result.stdout or result.stderr}", "console")

"""Pulls derivations and code out of the library's source, so that no page holds a copy."""

import ast
import re
import textwrap
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import markdown
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from . import ROOT

Definition = ast.FunctionDef | ast.ClassDef


class Listing(NamedTuple):
    """A definition: its derivation as Markdown, and its numbered lines without docstrings."""

    file: str
    derivation: str
    lines: list[tuple[int, str]]

    @property
    def code(self) -> str:
        return textwrap.dedent("\n".join(text for _, text in self.lines))


@cache
def listings(file: str) -> dict[str, Listing]:
    """Everything defined in a file of the package, by qualified name."""
    text = (ROOT / "reference_sgb" / file).read_text(encoding="utf-8")
    tree, lines = ast.parse(text), text.splitlines()
    hidden = set()
    for node in ast.walk(tree):
        if isinstance(node, Definition) and ast.get_docstring(node):
            hidden.update(range(node.body[0].lineno, (node.body[0].end_lineno or 0) + 1))

    def found(
        parent: ast.Module | ast.ClassDef, prefix: str, inherited: str
    ) -> Iterator[tuple[str, Listing]]:
        for node in parent.body:
            if isinstance(node, Definition):
                prose = re.split(
                    r"\n(?:Args|Attributes|Examples):\n", ast.get_docstring(node) or inherited
                )[0]
                numbers = range(node.lineno, (node.end_lineno or 0) + 1)
                yield (
                    prefix + node.name,
                    Listing(
                        file, prose.strip(), [(n, lines[n - 1]) for n in numbers if n not in hidden]
                    ),
                )
                if isinstance(node, ast.ClassDef):
                    yield from found(node, f"{node.name}.", prose)

    return dict(found(tree, "", ""))


def listing(name: str) -> Listing:
    """One definition, named as in `method.splits.gains_along`."""
    package, module, qualified = name.split(".", 2)
    return listings(f"{package}/{module}.py")[qualified]


def line_of(name: str, text: str) -> int:
    """The number of the one line of a definition that holds this text."""
    [number] = [number for number, line in listing(name).lines if text in line]
    return number


def method_listings() -> dict[str, dict[str, object]]:
    """For the debugger in the page: each function of the method, as HTML."""
    renderer = markdown.Markdown(
        extensions=["pymdownx.arithmatex"],
        extension_configs={"pymdownx.arithmatex": {"generic": True}},
    )
    pages: dict[str, dict[str, object]] = {}
    for path in sorted((ROOT / "reference_sgb" / "method").glob("*.py")):
        for name, item in listings(f"method/{path.name}").items():
            coloured = highlight(item.code, PythonLexer(), HtmlFormatter(nowrap=True)).splitlines()
            lines = [[number, html] for (number, _), html in zip(item.lines, coloured)]
            pages[f"{path.name}:{name}"] = {
                "lines": lines,
                "derivation": renderer.convert(item.derivation),
            }
    return pages

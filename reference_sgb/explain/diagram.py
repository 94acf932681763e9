"""A diagram of boxes that branch in two, as SVG or as text. It needs only the standard library."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from math import ceil
from typing import Any, NamedTuple

from ..errors import InputError
from ..files import PathLike, write_text
from ..text import printable
from .labels import text_width, wrapped

FONT_SIZE, SMALL_FONT_SIZE, LINE, PADDING = 13, 12, 16, 7  # all sizes are in pixels
GAP, BRANCH, INDENT = 10, 22, 20  # between neighbours; from a box down to its branches; per level
LEAF_COLOUR, LIT_COLOUR = "#2b8fd0", "#e06c10"  # these show on both light and dark pages


class Box(NamedTuple):
    """One node of a diagram.

    Attributes:
        path: The turns that lead to it from the root, such as `"LR"`.
        answer: The words on the branch that leads to it.
        title: Its question, or its value.
        facts: Smaller lines, under the title.
        kind: `"split"`, `"leaf"`, or `"open"` if it is unfinished or stands for a part cut off.
        lit: Whether the row that is being followed passes through it.
        marked: Whether it is the node that is being worked on.
    """

    path: str
    answer: str
    title: str
    facts: Sequence[str]
    kind: str
    lit: bool = False
    marked: bool = False


@dataclass(frozen=True, repr=False)
class Diagram:
    """A drawn tree. Jupyter shows it, `print` gives it as text, and `save` writes it as SVG.

    Attributes:
        boxes: Each parent, then its left subtree, then its right.
        note: What a reader should be told about it, such as what was cut off.
    """

    boxes: Sequence[Box]
    note: str = ""

    @property
    def alt(self) -> str:
        """The whole tree in words, for those who cannot see it."""
        return "A tree. " + " ".join(f"{_in_words(box)}." for box in self.boxes)

    def text(self) -> str:
        """An indented outline, for a terminal."""
        lines = []
        for box in self.boxes:
            stems = "".join("│  " if turn == "L" else "   " for turn in box.path[:-1])
            fork = {"": "", "L": "├─ ", "R": "└─ "}[box.path[-1:]]
            lines.append(stems + fork + _in_words(box))
        return "\n".join([*lines, printable(self.note)]).rstrip()

    def svg(self, *, narrow: bool = False) -> str:
        """An `<svg>` element whose ink follows the surrounding text.

        The root is at the top and the branches spread out below it. With `narrow`, the boxes
        are stacked in an indented outline, which fits a phone.
        """
        return self._drawn(narrow)[0]

    def html(self) -> str:
        """Both forms: the page shows the outline only where the spread-out form does not fit."""
        (wide, width), (narrow, _) = self._drawn(False), self._drawn(True)
        name = f"tree-{width}"
        return (
            f'<div class="tree {name} mathjax_ignore" data-search-exclude="" '
            'style="container-type:inline-size;overflow-x:auto;margin:1em 0">'
            f"<style>@container (max-width:{width * 0.85:.0f}px){{"
            f".{name} .tree-wide{{display:none}}.{name} .tree-narrow{{display:block!important}}}}"
            f".tree .tree-wide svg{{max-width:100%;height:auto}}"
            f".tree .tree-narrow svg{{max-width:none}}</style>"
            f'<div class="tree-wide">{wide}</div>'
            f'<div class="tree-narrow" style="display:none">{narrow}</div></div>'
        )

    def json(self) -> dict[str, Any]:
        """The boxes and the note, as plain lists and dicts."""
        return {"tree": [box._asdict() for box in self.boxes], "note": self.note}

    def save(self, path: PathLike) -> None:
        """Write an SVG file."""
        if not str(path).lower().endswith(".svg"):
            raise InputError("must end in .svg, the one format that a tree is drawn in", str(path))
        write_text(path, self.svg())

    __repr__ = text
    _repr_html_ = html

    def _drawn(self, narrow: bool) -> tuple[str, int]:
        """The `<svg>` element, and its width."""
        shapes = {box.path: _Shape(box, narrow) for box in self.boxes}
        (_stack if narrow else _spread)(shapes)
        width = ceil(max(shape.right for shape in shapes.values())) + 3
        bottom = max(shape.bottom for shape in shapes.values()) + 3
        parts = [
            _branch(shapes[shape.box.path[:-1]], shape, narrow)
            for shape in sorted(shapes.values(), key=lambda shape: shape.box.lit)  # lit on top
            if shape.box.path
        ]
        parts += (part for shape in shapes.values() for part in shape.parts())
        if self.note:
            width = max(width, 280)
            for line in wrapped(self.note, int(width / 6.4), most_lines=20):
                bottom += LINE
                parts.append(_text(line, 2, bottom + 2, f'font-size="{SMALL_FONT_SIZE}"'))
            bottom += PADDING
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(self.alt)}" '
            f'width="{width}" height="{bottom:g}" viewBox="0 0 {width} {bottom:g}" '
            f'font-family="Arial, Helvetica, sans-serif" font-size="{FONT_SIZE}" '
            f'fill="currentColor">{"".join(parts)}</svg>'
        ), width


def _in_words(box: Box) -> str:
    answer = f"{box.answer}: " if box.answer else ""
    flags = " ◀ this row" * box.lit + " ◀ this node" * box.marked
    return printable(f"{answer}{box.title} ({', '.join(box.facts)}){flags}")


class _Shape:
    """A box's lines of text and its size. A layout then sets its `left` and `top`."""

    def __init__(self, box: Box, narrow: bool) -> None:
        self.box, self.narrow = box, narrow
        self.title = wrapped(box.title, 30 if narrow else 20, most_lines=4)
        facts = [", ".join(box.facts)] if narrow else box.facts
        self.facts = [line for fact in facts for line in wrapped(fact, 36 if narrow else 22)]
        widths = [text_width(line) * FONT_SIZE * 1.07 for line in self.title]  # bold is wider
        widths += (text_width(line) * SMALL_FONT_SIZE for line in (*self.facts, box.answer))
        self.width = 2 * ceil(max(widths) / 2 + PADDING)
        self.height = LINE * (len(self.title) + len(self.facts)) + PADDING
        self.left = self.top = 2.0

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def parts(self) -> Iterator[str]:
        """The SVG of the box, with the answer that leads to it just above."""
        box, stands_out = self.box, self.box.lit or self.box.marked
        colour = LIT_COLOUR if stands_out else LEAF_COLOUR if box.kind == "leaf" else "currentColor"
        x, anchor = (self.left + PADDING, "start") if self.narrow else (self.middle, "middle")
        yield (
            f'<g text-anchor="{anchor}"><title>{escape(_in_words(box))}</title>'
            f'<rect x="{self.left:g}" y="{self.top:g}" width="{self.width}" height="{self.height}" '
            f'rx="{12 if box.kind == "leaf" else 3}" fill="{colour}" stroke="{colour}" '
            f'fill-opacity="{0.04 if colour == "currentColor" else 0.15}" '
            f'stroke-width="{2.5 if stands_out else 1}"'
            + ' stroke-dasharray="4 3"' * (box.kind == "open")
            + "/>"
        )
        small = f'font-size="{SMALL_FONT_SIZE}"'
        if box.answer:
            yield _text(box.answer, x, self.top - 5, f'{small} font-style="italic"')
        for k, line in enumerate([*self.title, *self.facts], start=1):
            style = 'font-weight="bold"' if k <= len(self.title) else small
            yield _text(line, x, self.top + k * LINE, style)
        yield "</g>"


def _text(text: str, x: float, y: float, style: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(text)}</text>'


def _branch(parent: _Shape, child: _Shape, narrow: bool) -> str:
    if narrow:
        start, moves = parent.left + INDENT / 2, f"V{child.top + LINE:g}H{child.left:g}"
    else:
        start = parent.middle
        moves = f"V{child.top - LINE - BRANCH / 2:g}H{child.middle:g}V{child.top - LINE:g}"
    pen = f'"{LIT_COLOUR}" stroke-width="2.5"' if child.box.lit else '"currentColor" opacity="0.6"'
    return f'<path d="M{start:g} {parent.bottom:g}{moves}" fill="none" stroke={pen}/>'


def _stack(shapes: dict[str, _Shape]) -> None:
    """One box under another, each indented by its depth."""
    top = 2.0
    for path, shape in shapes.items():
        shape.left, shape.top = 2 + INDENT * len(path), top
        top = shape.bottom + LINE + 4


def _spread(shapes: dict[str, _Shape]) -> None:
    """Each parent midway between its children, and subtrees as close as they can be."""
    top = 2.0
    for depth in range(1 + max(map(len, shapes))):
        level = [shape for path, shape in shapes.items() if len(path) == depth]
        for shape in level:
            shape.top = top
        top = max(shape.bottom for shape in level) + BRANCH + LINE
    for path, shape in reversed(shapes.items()):  # children come before their parents
        if path + "L" in shapes:
            left, right = (
                [below for way, below in shapes.items() if way.startswith(path + turn)]
                for turn in "LR"
            )
            overlap = max(a.right + GAP - b.left for a in left for b in right if a.top == b.top)
            for below in right:
                below.left += overlap
            shape.left = round((left[0].middle + right[0].middle - shape.width) / 2)
    leftmost = min(shape.left for shape in shapes.values())
    for shape in shapes.values():
        shape.left += 2 - leftmost

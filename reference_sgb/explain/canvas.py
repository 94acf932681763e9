"""The look that all the plots share, and their SVG form. This needs the `plot` extra."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from typing import Any

from ..errors import InputError
from ..files import PathLike, write_text
from ..text import printable
from .labels import wrapped

try:
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import AutoLocator
except ImportError as error:
    raise InputError('plots need matplotlib: in the clone, run pip install ".[plot]"') from error

INK = "#222223"  # in SVG this becomes the colour of the page's text, light or dark
# Okabe and Ito's colour-blind-safe hues, those that show on both white and slate.
COLOURS = "#2b8fd0", "#d55e00", "#009e73", "#cc79a7", "#c98a00"
# Few enough that their key is drawn as shapes: the report allows no embedded images.
SHADES = matplotlib.colormaps["viridis"].resampled(32)
DASHES = "-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1))
STYLE: Any = {
    "font.size": 11,
    "svg.fonttype": "none",
    "svg.hashsalt": "reference_sgb",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "date.converter": "concise",
    **dict.fromkeys(
        ["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"], INK
    ),
}


@dataclass(repr=False)
class Plot:
    """A matplotlib figure, and a description of it for those who cannot see it."""

    figure: Figure
    alt: str

    def svg(self) -> str:
        """An `<svg>` element with no background, whose ink follows the surrounding text."""
        buffer = io.StringIO()
        with matplotlib.rc_context(STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # the browser's fonts draw the text
            self.figure.savefig(
                buffer,
                format="svg",
                transparent=True,
                metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]),
            )
        text = buffer.getvalue().partition("<svg")[2]
        # Only within tags: the same characters in a user's text must stay as they are.
        text = re.sub("<[^>]*>", lambda tag: tag[0].replace(INK, "currentColor"), text)
        text = re.sub(r'<g id="[^"]*"', "<g", text)  # they would repeat on a page of several plots
        return f'<svg class="plot" role="img" aria-label="{escape(printable(self.alt))}"{text}'

    def save(self, path: PathLike) -> None:
        """Write an SVG file. For other formats, use `figure.savefig`."""
        if not str(path).lower().endswith(".svg"):
            raise InputError("must end in .svg; for other formats use .figure.savefig", str(path))
        write_text(path, self.svg())

    def __repr__(self) -> str:
        return f"<Plot: {self.alt}>"

    _repr_html_ = svg


@contextmanager
def canvas(alt: str, xlabel: str, ylabel: str, height: float = 3.3) -> Iterator[tuple[Plot, Axes]]:
    """A new plot and its axes. Anything drawn with a label goes in a legend above them."""
    with matplotlib.rc_context(STYLE):
        plot = Plot(Figure(figsize=(5.2, height), layout="constrained"), alt)
        axes = plot.figure.add_subplot(
            xlabel="\n".join(wrapped(xlabel, 50)),
            ylabel="\n".join(wrapped(ylabel, int(11 * height))),
        )
        yield plot, axes
        if (
            max(map(abs, axes.get_xlim())) >= 1e4
            and type(axes.xaxis.get_major_locator()) is AutoLocator
        ):
            axes.locator_params(axis="x", nbins=3)  # long numbers would run into each other
        handles, labels = axes.get_legend_handles_labels()
        if handles:
            names = ["\n".join(wrapped(" ".join(label.split()), 48)) for label in labels]
            columns = max(1, min(3, 52 // (max(map(len, names)) + 7)))
            plot.figure.legend(
                handles, names, loc="outside upper center", ncols=columns, columnspacing=1.2
            )


def rows_height(labels: Sequence[str], least: float = 0.8) -> float:
    """The inches that a row for each of these labels needs."""
    lines = [label.count("\n") + 1 for label in labels]
    tallest_pair = max(map(sum, pairwise([1, *lines])), default=2)
    return max(least, len(labels) * (0.09 + 0.085 * tallest_pair))


def name_rows(axes: Axes, labels: Sequence[str]) -> None:
    """Label the heights 0, 1, 2, … from the top down, with a faint line along each."""
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(max(1, len(labels)) - 0.5, -0.5)
    axes.locator_params(axis="x", nbins=4)
    axes.grid(axis="y", color=INK, alpha=0.15)
    axes.set_axisbelow(True)


def name_rows_on_the_right(axes: Axes, labels: Sequence[str], heading: str = "") -> None:
    """A second column of labels, such as a figure for each row."""
    side = axes.secondary_yaxis("right", ylabel=heading)
    side.set_yticks(range(len(labels)), labels)
    side.tick_params(length=0)
    side.spines["right"].set_visible(False)


def pen(number: int) -> dict[str, Any]:
    """The colour and dashes of the nth line, so that colour is never the only cue."""
    return {"color": COLOURS[number % len(COLOURS)], "linestyle": DASHES[number % len(DASHES)]}

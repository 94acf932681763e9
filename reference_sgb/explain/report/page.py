"""The report's sections, and the HTML around them."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from ...text import printable
from ..canvas import Plot
from ..document import Block, Document

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="reference_sgb">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
html {{ color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }}
body {{ max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }}
p {{ max-width: 44rem; }}
h2 {{ margin-top: 2.5rem; }}
nav {{ display: flex; flex-wrap: wrap; gap: 0.2rem 1.2rem; }}
table {{ display: block; overflow-x: auto; border-collapse: collapse; margin: 1rem 0; }}
th, td {{ padding: 0.15rem 0.5rem; border-bottom: 1px solid #8884; vertical-align: top; }}
.plots {{ display: grid; gap: 1.5rem; align-items: start;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); }}
figure {{ margin: 0; min-width: 0; }}
figcaption {{ font-size: 0.9rem; margin-bottom: 0.4rem; }}
svg.plot {{ width: 100%; max-width: 32rem; height: auto; }}
</style>
<h1>{title}</h1>
<nav>{contents}</nav>
{body}
</html>
"""


class Section(NamedTuple):
    """A heading, then words and tables, then plots by their captions."""

    heading: str
    blocks: Sequence[Block]
    figures: Mapping[str, Plot] = {}


def page(title: str, sections: Sequence[Section]) -> str:
    """The whole page. It runs no script and fetches nothing."""
    links, parts = [], []
    for heading, blocks, figures in sections:
        anchor = heading.lower().replace(" ", "-")
        drawn = "".join(
            f"<figure><figcaption>{_text(caption)}</figcaption>{plot.svg()}</figure>"
            for caption, plot in figures.items()
        )
        links.append(f'<a href="#{anchor}">{heading}</a>')
        parts.append(
            f'<section id="{anchor}"><h2>{heading}</h2>{Document(blocks).html()}'
            f'<div class="plots">{drawn}</div></section>'
        )
    return PAGE.format(title=_text(title), contents=" ".join(links), body="\n".join(parts))


def _text(text: str) -> str:
    return escape(printable(text))

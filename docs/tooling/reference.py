"""Gives each Reference entry a heading of its own, and links back to the pages that use it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from pkgutil import resolve_name

from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink

PACKAGE = "reference_sgb"
# mkdocstrings' heading, in pieces: up to the name, the name, and the rest.
HEADING = re.compile(
    r'(?P<start><h\d id="(?P<path>[\w.]+)" class="doc doc-heading">\s*<code[^>]*>(?:<span[^>]*>)?)'
    r"[\w.]+(?P<end>.*?</h\d>)",
    re.S,
)
# A link into the Reference, such as `[text][reference_sgb.x]`, before it is given its address.
MENTION = re.compile(rf'<autoref [^>]*?identifier="({PACKAGE}[\w.]*)"')


def join_up(pages: Sequence[Page]) -> None:
    """Rewrite the pages, once all have been rendered. Links back are listed in the order given."""
    reference = [page for page in pages if page.file.src_uri.startswith("reference/")]
    names = headings(m["path"] for page in reference for m in HEADING.finditer(page.content))
    users = defaultdict(list)
    for page in pages:
        if page not in reference:
            for path in dict.fromkeys(MENTION.findall(page.content)):
                mention = f' identifier="{path}"'
                page.content = page.content.replace(mention, f'{mention} id="use-{path}"', 1)
                users[path].append(page)
    for page in reference:
        _rewrite(page, names, users)
        _relabel(page.toc, names)


def headings(paths: Iterable[str]) -> dict[str, str]:
    """For each entry its bare name or, if another has that too, the name to import it by.

    A method or an attribute is named after its class, as in `Huber.losses`.
    """
    paths = sorted(paths)  # which puts a class before its members
    classes = {path for path in paths if isinstance(_find(path), type)}
    shared = Counter(p.rpartition(".")[2] for p in paths if p.rpartition(".")[0] not in classes)
    names: dict[str, str] = {}
    for path in paths:
        owner, _, name = path.rpartition(".")
        if owner in classes:
            names[path] = f"{names[owner]}.{name}"
        else:
            names[path] = name if shared[name] == 1 else _shortest_import(path)
    return names


def _find(path: str) -> object:
    try:
        return resolve_name(path)
    except AttributeError:  # as for an attribute that only instances have
        return None


def _shortest_import(path: str) -> str:
    *packages, name = path.split(".")
    shorter = (".".join([*packages[:depth], name]) for depth in range(1, len(packages)))
    shortest = next((other for other in shorter if _find(other) is _find(path)), path)
    return shortest.removeprefix(f"{PACKAGE}.")


def _rewrite(page: Page, names: dict[str, str], users: dict[str, list[Page]]) -> None:
    def entry(match: re.Match[str]) -> str:
        path = match["path"]
        links = ", ".join(
            f'<a href="{user.file.url_relative_to(page.file)}#use-{path}">{escape(user.title)}</a>'
            for user in users.get(path, [])
        )
        back = f'<p class="used-in" data-search-exclude="">See it in: {links}</p>' if links else ""
        return match["start"] + names[path] + match["end"] + back

    page.content = HEADING.sub(entry, page.content)


def _relabel(contents: Iterable[AnchorLink], names: dict[str, str]) -> None:
    for item in contents:
        item.title = names.get(item.id, item.title)
        _relabel(item.children, names)

"""Links in the built HTML. MkDocs mends and checks only those typed into a page's Markdown."""

import posixpath
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from mkdocs.structure.files import File, Files


def with_addresses(html: str, source: File, files: Files) -> str:
    """Turn each link that a code block printed, such as `differences.md#ties`, into its address."""

    def address(match: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(source.src_uri), match[1]))
        target = files.get_file_from_path(path)
        return f'<a href="{target.url_relative_to(source)}' if target else match[0]

    return re.sub(r'<a href="([^"#?]+)', address, html)


class _Page(HTMLParser):
    """The anchors that a page holds, and the addresses that it links to or loads."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.addresses: set[str] = set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and name == "id":
                self.anchors.add(value)
            elif value and name in ("href", "src"):
                self.addresses.add(value)


def broken(site: Path) -> Iterator[tuple[str, str]]:
    """Each page and address that leads to no file of the site, or to no anchor in that file."""
    site = site.resolve()
    # The page for a 404 is served at any depth, so its links start from the server's root.
    pages = {path: _Page(path) for path in sorted(site.rglob("*.html")) if path.name != "404.html"}
    for path, page in pages.items():
        for address in sorted(page.addresses):
            scheme, host, file, _, anchor = urlsplit(address)
            if scheme or host:
                continue
            target = (path.parent / unquote(file)).resolve() if file else path
            if target.is_dir():
                target /= "index.html"
            found = target.is_file() and target.is_relative_to(site)
            if not found or (anchor and target in pages and anchor not in pages[target].anchors):
                yield path.relative_to(site).as_posix(), address

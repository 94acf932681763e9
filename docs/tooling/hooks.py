"""What MkDocs calls as it builds.

`PAGES="trees ledger reference/"` in the environment builds only the pages whose paths hold one
of those words. The rest keep just their headings, so that the menu and most links still work.
"""

import logging
import os
import re
import sys
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from docs.tooling import DOCS, assets, block_cache, links, reference, search

log = logging.getLogger("mkdocs.hooks")  # a warning here fails a strict build
_in_reading_order: list[Page] = []


def _wanted(path: str) -> bool:
    words = os.environ.get("PAGES", "").split()
    return not words or any(word in path for word in words)


def on_startup(**_: Any) -> None:
    assets.prepare()


def on_pre_build(**_: Any) -> None:
    block_cache.begin_build()


def on_nav(nav: Navigation, **_: Any) -> None:
    _in_reading_order[:] = nav.pages


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    if _wanted(page.file.src_uri):
        return markdown
    prose = re.sub(r"(?ms)^ *```.*?^ *```", "", markdown)
    return "\n\n".join(re.findall(r"(?m)^#+ .*", prose))


def on_page_content(html: str, page: Page, files: Files, **_: Any) -> str:
    if not _wanted("reference/"):
        html = html.replace("<autoref ", "<autoref optional ")
    return links.with_addresses(html, page.file, files)


def on_env(env: object, **_: Any) -> None:
    reference.join_up(_in_reading_order)


@event_priority(-100)  # after the theme has written its search index
def on_post_build(config: MkDocsConfig) -> None:
    site = Path(config.site_dir)
    search.tune(site, (DOCS / "glossary.md").read_text(encoding="utf-8"))
    for page, address in links.broken(site):
        log.warning("%s: the link %s leads nowhere", page, address)

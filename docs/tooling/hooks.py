"""What MkDocs calls as it builds.

`PAGES="trees ledger reference/"` in the environment builds only the pages whose paths hold one
of those words. The rest keep just their headings, so that the menu and most links still work.
"""

import os
import re
import sys
from pathlib import Path
from typing import Any

from mkdocs.structure.pages import Page

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from docs.tooling import assets, block_cache


def on_startup(**_: Any) -> None:
    assets.prepare()


def on_pre_build(**_: Any) -> None:
    block_cache.begin_build()


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    wanted = os.environ.get("PAGES", "").split()
    if not wanted or any(word in page.file.src_uri for word in wanted):
        return markdown
    prose = re.sub(r"(?ms)^ *```.*?^ *```", "", markdown)
    return "\n\n".join(re.findall(r"(?m)^#+ .*", prose))

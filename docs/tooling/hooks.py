"""Conveniences for MkDocs. Without them, run `python -m docs.tooling.assets` before building."""

import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from docs.tooling import assets, block_cache


def on_startup(**_: Any) -> None:
    assets.prepare()


def on_pre_build(**_: Any) -> None:
    block_cache.begin_build()

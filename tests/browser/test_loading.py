"""Where the browser's libraries come from, and what is said if they do not come."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from docs.tooling import DOCS, ROOT

from .conftest import QuietHandler, serving

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]
PINNED = json.loads((DOCS / "package.json").read_text())["dependencies"]


class StandInForTheCdn(QuietHandler):
    """Serves the installed packages at NAME@VERSION/, to any site, for the pinned versions only."""

    def translate_path(self, path):
        name, version, file = re.fullmatch(r"/(.+?)@(.+?)/(.*)", path).groups()
        return super().translate_path(f"/{name}/{file}" if PINNED[name] == version else "/none")

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


def build_without_npm(folder, cdn):
    """In a copy of the project, as a build rewrites docs/generated."""
    left_out = shutil.ignore_patterns("node_modules", "generated", "__pycache__")
    for name in "docs", "reference_sgb":
        shutil.copytree(ROOT / name, folder / name, ignore=left_out)
    shutil.copy(ROOT / "mkdocs.yml", folder)
    build = subprocess.run(
        [sys.executable, "-m", "mkdocs", "build"],
        cwd=folder,
        env=os.environ | {"PATH": "", "NPM_CDN": cdn, "PAGES": "playground debugger"},
        capture_output=True,
        encoding="utf-8",
    )
    assert build.returncode == 0, build.stderr
    return folder / "site"


def test_a_site_built_without_npm_works_from_a_cdn(chromium, site, tmp_path):
    with serving(DOCS / "node_modules", StandInForTheCdn) as cdn:
        built = build_without_npm(tmp_path, cdn.removesuffix("/"))
        assert not (built / "generated" / "vendor").exists()
        with serving(built) as address, chromium.new_context() as context:
            outside, requested = [], []
            context.route(
                lambda url: not url.startswith((address, cdn)),
                lambda route: (outside.append(route.request.url), route.abort()),
            )
            context.on("request", lambda request: requested.append(request.url))
            page = context.new_page()
            page.goto(f"{address}playground/?data=eight-points&stage=2")
            expect(page.locator("#readout")).to_contain_text("training 1.2375")
            page.click("#debug")
            expect(page.locator("#derivation .katex").first).to_be_visible()
    assert outside == []
    for name, version in PINNED.items():
        assert any(url.startswith(f"{cdn}{name}@{version}/") for url in requested)


@pytest.mark.parametrize(
    "blocked", ["**/pyodide.mjs", "**/*.wasm", "**/python.zip", "**/python_stdlib.zip"]
)
def test_it_says_so_if_python_cannot_load(visit, blocked):
    expect(visit("playground/", blocked=blocked).locator(".app .status")).to_contain_text(
        "Python could not load"
    )

"""A built site, served on this machine, and Chromium with no way out to the network."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from ..helpers import python

expect.set_options(timeout=60_000)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def chromium():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    path = os.environ.get("CHROMIUM") or next(found, None)
    if not path or not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium and npm")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site(chromium, tmp_path_factory):
    """The site's address. It is served from a subfolder, as it might be when published."""
    folder = Path(os.environ.get("BUILT_SITE") or tmp_path_factory.mktemp("site"))
    if "BUILT_SITE" not in os.environ:
        build = python("-m", "mkdocs", "build", "--strict", "--site-dir", folder)
        assert build.returncode == 0, build.stderr
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(QuietHandler, directory=folder.parent)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        server.shutdown()


@pytest.fixture
def visit(chromium, site):
    """Open a page. The test fails if any page logs an error or asks for anything from outside."""
    contexts, problems = [], []

    def open_page(path, width=1400, blocked=None, mocked=None, **options):
        context = chromium.new_context(viewport={"width": width, "height": 900}, **options)
        contexts.append(context)
        context.route(
            lambda url: not url.startswith(site),
            lambda route: (problems.append(route.request.url), route.abort()),
        )
        for pattern, answer in (mocked or {}).items():
            context.route(pattern, answer)
        page = context.new_page()
        page.requested = []
        context.on("request", lambda request: page.requested.append(request.url))
        if blocked:
            context.route(blocked, lambda route: route.abort())
        else:
            page.on(
                "console",
                lambda message: (
                    message.type in ("error", "warning") and problems.append(message.text)
                ),
            )
            page.on("pageerror", lambda error: problems.append(str(error)))
        page.goto(site + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []

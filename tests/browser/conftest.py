"""A built site, served on this machine, and Chromium with no way out to the network."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from ..helpers import python

PATIENCE = 120_000  # ms: the machine may be busy
FOLLOW = """address => {
    history.pushState(null, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
    scrollTo(0, 0);
}"""

expect.set_options(timeout=PATIENCE)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def installed(setting, *names):
    """A program's path. Without it the tests skip, except in CI."""
    path = os.environ.get(setting) or next(filter(None, map(shutil.which, names)), None)
    if not path or not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {names[0]} and npm")
    return path


@contextmanager
def serving(folder, handler=QuietHandler):
    """The address of a folder, served on this machine."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="session")
def chromium():
    path = installed("CHROMIUM", "chromium", "chromium-browser", "google-chrome")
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
    with serving(folder.parent) as address:
        yield f"{address}{folder.name}/"


@pytest.fixture(scope="module")
def tab(chromium):
    """One tab for a whole module, so that Python is loaded once."""
    context = chromium.new_context()
    page = context.new_page()
    page.set_default_timeout(PATIENCE)
    page.problems, page.requested = [], []
    page.on("pageerror", lambda error: page.problems.append(str(error)))
    page.on("console", lambda said: said.type == "error" and page.problems.append(said.text))
    page.on("request", lambda asked: page.requested.append(asked.url))
    yield page
    context.close()


@pytest.fixture
def app(tab, site):
    """Go to an address in that tab. Within one page this is as Back and Forward would do it."""

    def go(path, width=1400, height=900):
        tab.set_viewport_size({"width": width, "height": height})
        if tab.url.startswith(site + path.partition("?")[0]):
            tab.evaluate(FOLLOW, site + path)
        else:
            tab.goto(site + path)
        return tab

    tab.problems.clear()
    yield go
    assert tab.problems == []
    assert [url for url in tab.requested if not url.startswith((site, "data:"))] == []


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

"""Every page, on a phone and on a desktop."""

import re

import pytest
from playwright.sync_api import expect

from docs.tooling import DOCS, assets

from ..helpers import ROOT

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]
PAGES = re.findall(r"([\w/-]+)\.md$", (ROOT / "mkdocs.yml").read_text(), re.M)
PROSE = """() => {
    const copy = document.querySelector("article").cloneNode(true);
    const notProse = "pre, code, .katex, textarea, svg, noscript";
    for (const element of copy.querySelectorAll(notProse)) element.remove();
    return copy.textContent;
}"""


@pytest.mark.parametrize("width", [375, 1400])
@pytest.mark.parametrize("name", PAGES)
def test_page(visit, name, width):
    page = visit("" if name == "index" else f"{name}/", width)
    interactive = name in ("playground", "debugger")
    if interactive:
        expect(page.locator(".app .status")).to_have_attribute("data-state", "done")
    expect(page.locator(".arithmatex:not(:has(.katex))")).to_have_count(0)
    assert page.locator(".katex-error").count() == 0
    assert re.findall(r".{0,30}(?:\$|\\[a-z(]|\]\[|```|\*\*).{0,30}", page.evaluate(PROSE)) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("svg.plot:not([aria-label])").count() == 0
    assert any("/pyodide/" in url for url in page.requested) == interactive


def test_plots_take_the_colour_of_the_text(visit):
    for scheme in "light", "dark":
        label = visit("", color_scheme=scheme).locator("svg.plot text").first
        assert label.evaluate(
            "e => getComputedStyle(e).fill === getComputedStyle(e.closest('article')).color"
        )


def test_a_site_built_without_npm_works_from_a_cdn(visit):
    """The CDN is a stand-in here, which serves the installed packages' own files."""

    def package_file(route):
        name, file = re.fullmatch(rf"{assets.CDN}/(.+?)@[\d.]+/(.+)", route.request.url).groups()
        route.fulfill(
            path=DOCS / "node_modules" / name / file, headers={"Access-Control-Allow-Origin": "*"}
        )

    mocked = {
        "**/libraries.json": lambda route: route.fulfill(json=assets.library_urls(npm=None)),
        f"{assets.CDN}/**": package_file,
    }
    page = visit("debugger/", mocked=mocked)
    expect(page.locator("#derivation .katex").first).to_be_visible()
    assert not any("/vendor/" in url for url in page.requested)

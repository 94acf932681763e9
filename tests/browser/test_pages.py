"""Every page, on a phone and on a desktop."""

import re
from collections import Counter
from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError, expect

from reference_sgb.conformance.ledger import LEDGER

from ..helpers import ROOT

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]
PAGES = re.findall(r"([\w/-]+)\.md$", (ROOT / "mkdocs.yml").read_text(), re.M)
PROSE = """() => {
    const copy = document.querySelector("article").cloneNode(true);
    const notProse = "pre, code, .katex, textarea, svg, noscript";
    for (const element of copy.querySelectorAll(notProse)) element.remove();
    return copy.textContent;
}"""

# A displayed formula must fit its own box. One in a line of text must end before the page does.
CUT_OFF = """() => [...document.querySelectorAll("article .arithmatex")]
    .filter(e => e.tagName === "DIV"
        ? e.scrollWidth > e.clientWidth + 1
        : !e.closest("table") && e.getBoundingClientRect().right > innerWidth)
    .map(e => e.querySelector("annotation").textContent)"""
HIDDEN_COLUMNS = """() => [...document.querySelectorAll("article .md-typeset__scrollwrap")]
    .filter(e => e.querySelector("table").offsetWidth > e.clientWidth + 1)
    .filter(e => !e.previousElementSibling?.matches(".wide-table"))
    .map(e => e.querySelector("tr").textContent)"""
TOO_WIDE = "() => [document.documentElement.scrollWidth].filter(width => width > innerWidth)"
# Code that wraps is taller than its lines, and code that does not fit is wider than its box.
SPOILT_LISTINGS = """() => [...document.querySelectorAll(".listing pre > code")]
    .filter(e => {
        const lines = e.textContent.trimEnd().split("\\n").length;
        const { lineHeight, paddingTop } = getComputedStyle(e);
        const height = (lines + 0.5) * parseFloat(lineHeight) + 2 * parseFloat(paddingTop);
        return e.clientHeight > height || e.scrollWidth > e.clientWidth + 1;
    })
    .map(e => e.textContent.slice(0, 60))"""


def settled(page, faults):
    """What a script still finds wrong, once the page has had time to fit itself to the screen."""
    with suppress(TimeoutError):
        page.wait_for_function(f"({faults})().length === 0", timeout=10_000)
    return page.evaluate(faults)


@pytest.mark.parametrize("name", PAGES)
def test_page(visit, name):
    page = visit("" if name == "index" else f"{name}/", 390)
    interactive = name in ("playground", "debugger", "practice")
    if interactive:
        expect(page.locator(".app .status")).to_have_attribute("data-state", "done")
    expect(page.locator(".arithmatex:not(:has(.katex))")).to_have_count(0)
    assert page.locator(".katex-error").count() == 0
    assert re.findall(r".{0,30}(?:\$|\\[a-z(]|\]\[|```|\*\*).{0,30}", page.evaluate(PROSE)) == []
    page.evaluate("for (const e of document.querySelectorAll('article details')) e.open = true")
    page.evaluate("document.fonts.ready")
    for width in 390, 1280:
        page.set_viewport_size({"width": width, "height": 900})
        assert settled(page, CUT_OFF) == []
        assert settled(page, HIDDEN_COLUMNS) == []
        assert settled(page, TOO_WIDE) == []
    assert page.evaluate(SPOILT_LISTINGS) == []
    assert page.locator("svg.plot:not([aria-label])").count() == 0
    assert any("/pyodide/" in url for url in page.requested) == interactive


def test_the_checks_of_width_can_fail(visit):
    page = visit("chapters/trees/", 390)
    page.locator("div.arithmatex .katex-html").first.evaluate("e => e.style.width = '900px'")
    page.add_style_tag(content=".listing code { white-space: pre-wrap }")
    assert len(page.evaluate(CUT_OFF)) == 1
    assert page.evaluate(SPOILT_LISTINGS)


def test_a_formula_that_fits_a_phone_stays_on_one_line(visit):
    formula = visit("reference/theory/", 390).locator("div.arithmatex", has_text="never in").first
    expect(formula.locator(".katex")).to_be_visible()
    boxes = "e => [...e.querySelectorAll('.katex-base')].map(part => part.getBoundingClientRect())"
    parts = formula.evaluate(boxes)
    assert len(parts) > 1 and parts[-1]["top"] < parts[0]["bottom"]


def test_a_table_says_when_it_has_columns_out_of_sight(visit):
    page = visit("reference/estimators/", 1280)
    page.locator("article table").first.evaluate("e => e.style.minWidth = '600px'")
    cue = page.locator(".wide-table:has(+ * table[style])")
    page.set_viewport_size({"width": 390, "height": 900})
    expect(cue).to_be_visible()
    page.set_viewport_size({"width": 1280, "height": 900})
    expect(cue).to_have_count(0)


def test_a_listing_leads_to_the_reference_and_back(visit):
    page = visit("chapters/subsampling/")
    listing = page.locator(".listing", has_text="def draw_bag(")
    listing.get_by_role("link", name="In the Reference").click()
    expect(page.locator(":target")).to_contain_text("draw_bag(")
    page.locator(":target + .used-in a[href*='subsampling/']").click()
    expect(listing.locator(":target")).to_be_in_viewport()


def test_no_two_entries_of_the_reference_share_a_heading(visit):
    names = [
        re.match(r"[\w.]+", heading.strip())[0]
        for name in PAGES
        if name.startswith("reference/")
        for heading in visit(f"{name}/").locator(".doc-heading > code").all_text_contents()
    ]
    assert {"GradientBoostingRegressor", "sklearn_replay.GradientBoostingRegressor"} < set(names)
    assert [name for name, count in Counter(names).items() if count > 1] == []


def test_the_ledger_shows_every_result_and_hides_no_column_on_a_phone(visit):
    page = visit("ledger/", 390)
    ids = [title.partition(".")[0] for title in page.locator("article h3").all_text_contents()]
    assert ids == [entry.id for entry in LEDGER]
    assert page.locator(".checks tbody tr").count() == 122
    assert page.locator(".checks th", has_text="Ordinary estimator").count() == 8
    assert page.locator(".checks .wide-table").count() == 0


def test_plots_take_the_colour_of_the_text(visit):
    for scheme in "light", "dark":
        label = visit("", color_scheme=scheme).locator("svg.plot text").first
        assert label.evaluate(
            "e => getComputedStyle(e).fill === getComputedStyle(e.closest('article')).color"
        )

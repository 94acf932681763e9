"""Edit, Run and Reset on the chapters' examples."""

import re

import pytest
from playwright.sync_api import expect

from .test_pages import PAGES

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]


def rounded(text):
    """The browser's `exp` and `log` may differ from this machine's in the last digit."""
    return re.sub(r"\d+\.\d{11,}", lambda match: f"{float(match[0]):.10f}", text.strip())


@pytest.mark.parametrize("name", [name for name in PAGES if name.startswith("chapters/")])
def test_every_example_prints_what_the_build_did(visit, name):
    page = visit(f"{name}/")
    page.evaluate("document.querySelectorAll('details').forEach(d => { d.open = true; })")
    bars = page.locator(".buttons.example").all()
    assert len(bars) >= 2
    for bar in bars[-1:] if "pricing" in name else bars:  # there, the last runs all the others
        output = bar.locator("xpath=following-sibling::*[1]").locator("pre > code")
        built = output.text_content()
        bar.get_by_role("button", name="Run").click()
        expect(bar.locator(".status")).to_have_attribute("data-state", "done", timeout=180_000)
        assert rounded(output.text_content()) == rounded(built)


def test_edit_stop_and_reset(visit):
    page = visit("chapters/shrinkage/")
    bar, editor = page.locator(".buttons.example").first, page.locator(".editor").first
    output = page.locator(".buttons.example + .result pre > code").first
    built = output.text_content()
    bar.get_by_role("button", name="Edit").click()

    editor.fill("while True: print('<b>again</b>')")
    editor.press("Control+Enter")
    expect(output).to_contain_text("<b>again</b>")
    bar.get_by_role("button", name="Stop").click()
    expect(bar.locator(".status")).to_have_text("Stopped.")

    editor.fill("print(6 * 7)\n1 / 0")
    bar.get_by_role("button", name="Run").click()
    expect(output).to_contain_text(re.compile(r"^42\n.*line 2.*ZeroDivisionError", re.S))

    bar.get_by_role("button", name="Reset").click()
    expect(editor).to_be_hidden()
    assert output.text_content() == built


def test_a_chapter_reads_in_full_without_python(visit):
    page = visit("chapters/shrinkage/", blocked="**/pyodide/**")
    page.get_by_role("button", name="Run").first.click()
    expect(page.locator(".buttons.example .status").first).to_contain_text("Python could not load")
    expect(page.locator(".result").first).to_contain_text("22 by formula")

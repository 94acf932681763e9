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


class Example:
    """One example on a page, with its buttons."""

    def __init__(self, page, place=0):
        self.bar = page.locator(".buttons.example").nth(place)
        self.editor = page.locator(".editor").nth(place)
        self.output = page.locator(".buttons.example + .result pre > code").nth(place)
        self.status = self.bar.locator(".status")

    def press(self, name):
        self.bar.get_by_role("button", name=name).click()

    def edit(self, code):
        self.press("Edit")
        self.editor.fill(code)

    def run(self):
        self.press("Run")
        expect(self.status).to_have_attribute("data-state", "done")
        return self.output.text_content()


def test_edit_stop_and_reset(visit):
    example = Example(visit("chapters/shrinkage/"))
    built = example.output.text_content()

    example.edit("while True: pass")
    example.press("Run")
    example.press("Stop")
    expect(example.status).to_have_text("Stopped.")
    assert example.output.text_content() == ""

    example.edit("while True: print('<b>again</b>')")
    example.editor.press("Control+Enter")
    expect(example.output).to_contain_text("further output is not shown")
    assert example.output.bounding_box()["height"] < 700
    example.press("Stop")

    example.edit("import reference_sgb\nreference_sgb.spoilt = print(6 * 7)\nwhole = 1 / 0")
    assert re.match(r"42\n.*line 3.*whole = 1 / 0.*ZeroDivisionError", example.run(), re.S)

    example.press("Reset")
    expect(example.editor).to_be_hidden()
    assert example.output.text_content() == built
    example.edit("import reference_sgb\nprint(hasattr(reference_sgb, 'spoilt'))")
    assert example.run() == "False\n"


def test_after_going_back_the_code_that_is_shown_is_the_code_that_runs(visit):
    page = visit("chapters/shrinkage/")
    example = Example(page)
    built = example.output.text_content()
    example.edit("print('edited')")
    page.click(".md-footer__link--next")
    page.wait_for_url(lambda url: "shrinkage" not in url)
    page.go_back()
    assert rounded(example.run()) == ("edited" if example.editor.is_visible() else rounded(built))


def test_a_failure_in_an_earlier_example_is_traced_to_it(visit):
    page = visit("chapters/pricing/")
    Example(page).edit("book = no_such_name")
    assert re.match(
        r"This example builds on an earlier example, under “.+”, which failed.*book = no_such_name",
        Example(page, 1).run(),
        re.S,
    )


def test_a_chapter_reads_in_full_without_python(visit):
    page = visit("chapters/shrinkage/", blocked="**/pyodide/**")
    example = Example(page)
    built = example.output.text_content()
    example.press("Run")
    expect(example.status).to_contain_text("Python could not load")
    assert example.output.text_content() == built != ""

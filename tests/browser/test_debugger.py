"""The debugger in the page."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]


def test_stepping_over_in_out_and_back(visit):
    page = visit("debugger/")
    lit, stack = page.locator("#source .lit"), page.locator("#stack button")
    expect(lit).to_contain_text("for number, bag in")
    expect(page.locator("#derivation .katex").first).to_be_visible()
    for _ in range(5):
        page.get_by_role("button", name="Step over").click()
    expect(lit).to_contain_text("leaves = grow(")
    expect(page.locator("#locals")).to_contain_text("[2.0, 0.0, -2.0, 4.0, 1.0, -1.0]")

    page.keyboard.press("s")
    expect(stack).to_have_count(2)
    expect(page.locator("#derivation")).to_contain_text("The growth is greedy")
    page.keyboard.press("r")
    expect(lit).to_contain_text("scores = list(")
    page.keyboard.press("b")
    expect(lit).to_contain_text("return leaves")
    stack.first.click()
    expect(lit).to_contain_text("leaves = grow(")

    page.locator("#position").press("End")
    expect(page.locator("#locals")).to_contain_text("[10.2, 10.2, 10.2, 10.5, 10.5, 10.5]")
    page.select_option("#example", "eight-points 2")
    expect(lit).to_contain_text("for number, bag in")
    page.locator("#position").press("End")
    expect(page.locator("#locals")).to_contain_text("4.05, 6.55")

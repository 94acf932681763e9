"""The practice page, whose Python is another version than the one that runs these tests."""

import re

import pytest
from playwright.sync_api import expect

from reference_sgb.practice import TOPICS, set_problem

from ..practice.by_hand import solve

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]


def test_a_problem_by_keyboard_on_a_dark_phone(visit):
    page = visit("practice/?topic=bag&seed=7", 390, color_scheme="dark")
    answers, mistakes = solve(set_problem("bag", 7))
    verdicts, keys = page.locator(".verdict"), page.keyboard

    def enter(value):
        keys.press("ControlOrMeta+a")
        keys.type(str(value))
        keys.press("Enter")

    page.locator("#answer-a").focus()
    enter("<b>")
    expect(verdicts.first).to_contain_text("Type just a number")
    enter(answers["a"])
    expect(page.locator("#answer-b")).to_be_focused()
    enter(mistakes["b", "counting rows from outside the bag"])
    expect(verdicts.nth(1)).to_contain_text("counting rows from outside the bag")
    for key in "Tab", "Tab", "Enter":
        keys.press(key)
    expect(page.get_by_text("It is the mean residual")).to_be_visible()
    for key in "Shift+Tab", "Shift+Tab":
        keys.press(key)
    for part, then in ("b", "#answer-c"), ("c", "#answer-d"), ("d", "#next-problem"):
        enter(answers[part])
        expect(page.locator(then)).to_be_focused()
    expect(verdicts).to_have_text(["Right."] * 4)

    keys.press("Enter")
    expect(page.locator("#problem h2")).to_be_focused()
    expect(page).to_have_url(re.compile(f"topic=bag&seed={page.input_value('#seed')}$"))
    expect(verdicts).to_have_text([""] * 4)
    page.go_back()
    expect(page.locator("#problem h2")).to_contain_text("(seed 7)")


def test_every_topic_is_the_commands_problem_and_fits_a_phone(visit):
    page = visit("practice/", 390)
    for seed, topic in enumerate(TOPICS, start=100_001):
        problem = set_problem(topic, seed)
        page.select_option("#topic", topic)
        expect(page.locator("#problem:not([inert]) h2")).to_contain_text(problem.title)
        page.fill("#seed", str(seed))
        page.keyboard.press("Enter")
        expect(page.locator("#problem h2")).to_contain_text(f"(seed {seed})")
        page.evaluate(
            "for (const e of document.querySelectorAll('#problem details')) e.open = true"
        )
        shown = page.locator("#problem").text_content()
        for block in [*problem.given, *(b for q in problem.questions.values() for b in q.steps)]:
            assert (block if isinstance(block, str) else "".join(map("".join, block.rows))) in shown
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        expect(page.locator("#problem a[href*='chapters/']")).to_have_count(1)


def test_the_debugger_opens_on_the_problems_stage(visit):
    page = visit("practice/?topic=bag&seed=7")
    page.get_by_role("link", name="Watch the real code").click()
    expect(page).to_have_url(re.compile("/debugger/.*bag=0%2C1%2C3%2C4"))
    expect(page.locator(".app .status")).to_have_attribute("data-state", "done")


def test_a_bad_address_is_explained_and_can_be_left(visit):
    page = visit("practice/?topic=bags&seed=1")
    expect(page.locator("#practice-app .status")).to_contain_text("did you mean 'bag'")
    page.get_by_role("button", name="New problem").click()
    expect(page.locator("#problem h2")).to_be_visible()
    page.fill("#seed", "seven")
    page.keyboard.press("Enter")
    expect(page.locator("#practice-app .status")).to_contain_text("a whole number")
    expect(page.locator("#problem")).to_be_hidden()

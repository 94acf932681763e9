"""The debugger in the page."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from .looking import IN_SIGHT, fits_the_width, in_sight, in_the_dark

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]


def settled(page):
    expect(page.locator("#recording")).to_have_attribute("aria-busy", "false")
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return settled(page)


def lit(page):
    return page.locator("#source .lit").text_content()


def cells(page, table, column):
    header = page.locator(f"#{table} thead th").all_text_contents()
    place = header.index(column) + 1
    return page.locator(f"#{table} tbody tr > :nth-child({place})").all_text_contents()


def test_the_landmarks_tell_the_story(app):
    page = settled(app("debugger/"))
    expect(page.locator("#derivation .katex").first).to_be_visible()

    def go(landmark):
        page.locator("#landmarks").get_by_role("button", name=landmark).click()
        expect(settled(page).locator("#landmarks [aria-current]")).to_have_text(landmark)

    go("Bag")
    expect(page.locator("#rows .out > th")).to_have_text(["2", "5"])
    go("Gradients")
    assert cells(page, "rows", "g") == ["2", "0", "-2", "4", "1", "-1"]
    go("Candidates")
    assert cells(page, "candidates", "gain") == ["0.083333", "2.25", "0.75"]
    go("Split")
    expect(page.locator("#candidates .won")).to_contain_text("x ≤ 3")
    expect(page.locator("#narration")).to_contain_text("(1 − 2.5)² = 2.25")
    expect(page.locator("#tree")).to_contain_text("no value yet")
    go("Leaves")
    expect(page.locator("#tree")).to_contain_text("value 2.5")
    go("Update")
    assert cells(page, "rows", "new F") == ["10.2"] * 3 + ["10.5"] * 3
    expect(page).to_have_url(re.compile(r"\?data=six-rows&at=update$"))


def test_step_back_undoes_each_move(app):
    page = settled(app("debugger/?at=gradients"))
    page.locator("#source").focus()
    assert "root = root_node(" in lit(page)
    assert "nodes = grow(" in lit(press(page, "n"))
    expect(press(page, "s").locator("#stack button")).to_have_text(["boost", "grow"])
    assert "if not newton" in lit(press(page, "r"))
    assert "for refinement in" in lit(press(page, "b"))
    assert "root = root_node(" in lit(press(page, "b", "b"))


def test_stepping_over_a_return_does_not_enter_the_next_call(app):
    page = settled(app("debugger/?at=candidates"))
    page.locator("#source").focus()
    innermost = page.locator("#stack button").last
    for _ in range(20):
        if press(page, "b") and innermost.text_content() == "gain":
            break
    for _ in range(20):  # to the return of the gain before the last
        if press(page, "b") and "(returns)" in page.locator("#locals").text_content():
            break
    expect(page.locator("#narration")).to_contain_text("Try x ≤ 3.")
    assert cells(page, "candidates", "gain") == ["0.083333", "2.25", ""]
    press(page, "n")
    expect(innermost).to_have_text("gains_of")


def test_a_second_stage_opens_on_its_own_values(app):
    page = settled(app("debugger/?data=eight-points&stage=2"))
    assert "gradients" not in page.locator("#locals b").all_text_contents()
    assert cells(page, "rows", "F") == ["3.5"] * 4 + ["6"] * 4


def test_the_themes_keys_do_not_turn_the_page(app):
    page = settled(app("debugger/?at=candidates"))
    for target in "#stack button", "#locals span", "#locals button", "#narration", "h1":
        page.locator(target).first.click()
        before = settled(page).locator("#count").text_content()
        assert press(page, "p", "n").locator("#count").text_content() != before
        press(page, "b")
    assert "/debugger/" in page.url


def test_values_open_by_keyboard_and_name_their_splits(app):
    page = settled(app("debugger/?data=sine&max_depth=1&at=candidates"))
    page.locator("#locals [value='/gains']").focus()
    gains = press(page, "Enter").locator("#locals [value='/gains'] + ul > li")
    assert gains.count() == page.locator("#candidates tbody tr").count() > 100
    expect(gains.last).to_have_text(re.compile(r"^x0 ≤ 6\.\d+ 0\.\d{10,}$"))
    expect(page.locator("#locals [value='/gains']")).to_be_focused()
    press(page, "Enter", "4")
    expect(page.locator("#locals [value='/node']")).to_contain_text(
        re.compile("rule=x0 ≤ .*value=")
    )


def test_the_readers_own_table_and_step_come_back_from_the_address(app):
    page = settled(app("debugger/"))
    page.select_option("[name=data]", "csv")
    page.fill("[name=csv]", "<b>age</b>;sick\n1;no\n2;no\n3;<i>\n4;<i>")
    page.evaluate("document.querySelector('#more').open = true")
    page.select_option("[name=boosting]", "newton")
    page.fill("[name=l2_regularization]", "1")
    settled(page).locator("#source").focus()
    press(page, "4", "s")
    expect(page.locator("#candidates .won")).to_contain_text("<b>age</b> ≤ 2.5")
    expect(page.locator("#candidates .won")).to_contain_text("1.3333")
    expect(page.locator("#reading")).to_contain_text("target: category, 2 levels")
    expect(page).to_have_url(re.compile(r"l2_regularization=1&step=\d+#csv="))
    pictures = page.locator("#count, #narration, .panels, #source .lit")
    shown = pictures.all_text_contents()

    page.evaluate("sessionStorage.clear(); scrollTo(0, 0)")
    page.reload()
    settled(page)
    assert pictures.all_text_contents() == shown
    assert in_sight(page, "#narration")
    assert not any("sick" in url.partition("#")[0] for url in page.requested)


def test_the_address_that_other_pages_write(app):
    table = quote("x,years,claims\n1,1,0\n2,2,1\n3,1,3\n4,2,5\n5,1,0")
    settings = "exposure=years&loss=poisson&init=0&bag=0,1,2,3&max_depth=none&monotonic_cst=1"
    page = settled(app(f"debugger/?data=csv&csv={table}&{settings}&n_estimators=1&at=gradients"))
    assert cells(page, "rows", "g") == ["-1", "-1", "2", "3", "-1"]
    assert cells(page, "rows", "bag") == ["in"] * 4 + ["out"]
    expect(page.locator("#ignored")).to_be_hidden()


@pytest.mark.parametrize(
    ("address", "refusal"),
    [
        ("loss=log_loss", "Loss: “log loss” needs classes"),
        ("loss=huber&boosting=newton", "Boosting: “Newton” needs the loss's curvature"),
        ("data=diabetes", "Data: 'diabetes' is not on the menu"),
        ("stage=0", "Stage: found 0"),
    ],
)
def test_a_refusal_replaces_the_recording(app, address, refusal):
    page = app(f"debugger/?{address}")
    expect(page.locator("#debugger .status")).to_contain_text(refusal)
    expect(page.locator("#recording")).to_be_hidden()
    expect(page.locator("[aria-invalid=true]")).to_have_count(1)


def test_on_a_phone_every_step_shows_the_buttons_and_their_effect(app):
    page = settled(app("debugger/?data=six-rows", 390, 700))
    with in_the_dark(page):
        page.evaluate("document.querySelector('#recording').scrollIntoView()")
        unseen = page.evaluate(f"""async () => {{
            const [inSight, unseen] = [{IN_SIGHT}, []];
            const recording = document.querySelector("#recording");
            const slider = document.querySelector("#position");
            const parts = ["#moves", "#narration", ".panel.chosen", ".lit", ".changed"];
            while (slider.value !== slider.max) {{
                document.querySelector("#moves [value=into]").click();
                await new Promise(done => new MutationObserver(
                    () => recording.ariaBusy === "false" && done()
                ).observe(recording, {{ attributeFilter: ["aria-busy"] }}));
                const lost = parts.filter(part => document.querySelector(part) && !inSight(part));
                unseen.push(...lost.map(part => [slider.value, part]));
            }}
            return unseen;
        }}""")
        assert unseen == []
        assert fits_the_width(page)
        page.locator(".tabs").get_by_role("button", name="Tree").press("Enter")
        assert in_sight(page, "#tree")
        ink = page.evaluate("getComputedStyle(document.body).color")
        expect(page.locator("#tree text").first).to_have_css("fill", ink)

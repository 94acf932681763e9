"""The playground, checked against the library."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from reference_sgb import GradientBoostingRegressor
from reference_sgb.data import noisy_sine

from .looking import fits_the_width, in_sight, in_the_dark

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]


def settled(page, state="done"):
    expect(page.locator(".app .status")).to_have_attribute("data-state", state)
    page.evaluate("new Promise(requestAnimationFrame)")
    expect(page.locator("#pinned")).not_to_contain_text("being fitted")
    return page


def drawn(page, chart):
    """The chart's series, as pairs of label and y values."""
    return page.evaluate(
        "id => Chart.getChart(id).data.datasets.map(s => [s.label, s.data.map(p => p.y)])", chart
    )


def of_chart(page, chart, expression):
    return page.evaluate(f"Chart.getChart('{chart}').{expression}")


def with_table(app, text, settings=""):
    page = settled(app(f"playground/?data=csv&n_estimators=3{settings}#csv=x,y%0A1,a%0A2,b"))
    page.uncheck("#share")
    page.fill("[name=csv]", text)
    return page


def sine_model(**settings):
    X_val, y_val = noisy_sine(seed=1)
    model = GradientBoostingRegressor(max_depth=2, **settings)
    return model.fit(*noisy_sine(), X_val=X_val, y_val=y_val)


def test_the_worked_examples_open_at_stage_one_with_their_own_bag(app):
    page = settled(app("playground/?data=eight-points&stage=2&seed=5"))
    expect(page.locator("#readout")).to_contain_text("training 1.2375")
    expect(page.locator("#solution")).to_contain_text("-11/6")
    page.select_option("[name=data]", "six-rows")
    expect(settled(page).locator("#readout")).to_contain_text("Stage 1 of 30. Bag: 4 of 6")
    assert dict(drawn(page, "fit"))["out of the bag"] == [8, 9]
    assert set(dict(drawn(page, "fit"))["fit"]) == {10.2, 10.5}
    expect(page.locator("#tree")).to_contain_text("x ≤ 3")


def test_an_address_in_the_short_names_with_patience_and_seeds(app):
    address = "data=sine&loss=huber&rate=0.3&depth=2&subsample=0.5&stages=100&seed=4&patience=5"
    page = settled(app(f"playground/?{address}&seeds=3"))
    settings = {"loss": "huber", "learning_rate": 0.3, "subsample": 0.5, "n_iter_no_change": 5}
    models = [sine_model(**settings, random_state=seed) for seed in (4, 5, 6)]
    series = drawn(page, "curves")
    curves = [values for label, values in series if label in ("validation", "other seeds")]
    assert curves == [pytest.approx(model.validation_score_) for model in models]
    assert [label for label, _ in series].count("best stage") == 3
    assert "other seeds" in of_chart(page, "curves", "legend.legendItems.map(item => item.text)")

    kept, readout = models[0].n_estimators_, page.locator("#readout")
    expect(readout).to_contain_text(f"Stage {kept} of {kept + 5}.")
    expect(readout).to_contain_text(f"Patience stopped the run at stage {kept + 5}")
    grid = [[x] for x in of_chart(page, "fit", "data.datasets[2].data.map(point => point.x)")]
    assert dict(drawn(page, "fit"))["fit"] == pytest.approx(models[0].predict(grid))
    page.locator("#stage").press("End")
    expect(readout).to_contain_text("which is discarded")


def test_seeds_that_change_nothing_say_why(app):
    page = settled(app("playground/?seeds=3&stages=2"))
    expect(page.locator("#notes")).to_contain_text("Every seed gives the same run")


def test_play_and_scrub_by_keyboard(app):
    page = settled(app("playground/?stages=5"))
    page.locator("#stage").press("ArrowLeft")
    expect(page.locator("#readout")).to_contain_text("Stage 4 of 5")
    expect(page).to_have_url(re.compile("stage=4"))
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#readout")).to_contain_text("Stage 5 of 5")
    expect(page.locator("#play")).to_have_text("Play")


def test_back_restores_the_run_that_the_address_describes(app):
    page = settled(app("playground/?stages=3&rate=0.2"))
    before = page.locator("#readout").text_content()
    page.evaluate("document.querySelector('#things-to-try a').click()")
    page.fill("[name=learning_rate]", "1")
    expect(settled(page).locator("#readout")).not_to_have_text(before)
    page.evaluate("history.back()")
    expect(page.locator("[name=learning_rate]")).to_have_value("0.2")
    expect(page.locator("#readout")).to_have_text(before)


def test_a_run_pinned_midway_is_whole_and_is_in_the_address(app):
    page = settled(app("playground/?stages=2"))
    page.evaluate("""() => {
        const type = (name, value) => {
            const field = document.querySelector(`[name=${name}]`);
            field.value = value;
            field.dispatchEvent(new Event("input", { bubbles: true }));
        };
        type("n_estimators", 40);
        document.querySelector("#pin").click();
        type("learning_rate", 1);
    }""")
    expected = pytest.approx(sine_model(n_estimators=40).validation_score_)
    assert dict(drawn(settled(page), "curves"))["pinned"] == expected
    expect(page.locator("#pinned")).to_contain_text("Learning rate ν = 0.1")
    address = page.url[page.url.index("playground/") :]
    page.click("#unpin")
    assert "pinned" not in dict(drawn(settled(page), "curves"))
    assert dict(drawn(settled(app(address)), "curves"))["pinned"] == expected


def test_a_pin_is_drawn_on_the_same_scale_or_says_why_not(app):
    page = settled(app("playground/?data=classes&stages=3"))
    page.click("#pin")
    page.select_option("[name=loss]", "log_loss")
    assert "pinned" in dict(drawn(settled(page), "curves"))
    expect(page.locator("#fit-panel .key")).to_contain_text("insideoutside")
    page.select_option("[name=loss]", "exponential")
    expect(settled(page).locator("#pinned")).to_contain_text("Its curve is left out")


def test_a_lesson_is_one_click_and_can_be_changed(app):
    page = settled(app("playground/?stages=1"))
    page.get_by_role("button", name="A monotone constraint").press("Enter")
    fits = dict(drawn(settled(page), "fit"))
    assert fits["fit"] == sorted(fits["fit"])
    assert fits["pinned"] != sorted(fits["pinned"])
    expect(page.locator("#lesson")).to_contain_text("may only rise")
    assert page.url.endswith("?preset=monotone")
    page.fill("[name=n_estimators]", "2")
    address = "data=bmi&learning_rate=0.3&n_estimators=2&monotonic_cst=1&pin=learning_rate%3D0.3"
    expect(page).to_have_url(re.compile(re.escape(address)))
    settled(page)


def test_a_new_setting_cancels_the_old_run(app):
    page = app("playground/?data=diabetes&stages=1000&depth=8&subsample=0.9&seeds=10")
    expect(page.locator("#readout")).to_contain_text("297 of 331 rows")
    page.fill("[name=n_estimators]", "1")
    expect(settled(page).locator("#readout")).to_contain_text("Stage 1 of 1.")


def test_a_blank_cell_loses_no_rows_and_a_reload_keeps_the_table(app):
    text = "size,rooms,price\n1,1,10\n2,2,30\n3,,20\n4,2,50\n5,3,40"
    page = settled(with_table(app, text))
    expect(page.locator("#readout")).to_contain_text("5 of 5 rows")
    expect(page.locator("#reading")).to_contain_text("1 to 3, 1 missing")
    page.reload()
    expect(settled(page).locator("[name=csv]")).to_have_value(text)
    expect(page.locator("#readout")).to_contain_text("5 of 5 rows")
    assert not any("rooms" in url for url in [page.url, *page.requested])


def test_it_says_how_a_table_was_read_and_labels_what_it_draws(app):
    days = (date(2020, 1, 1) + timedelta(k) for k in range(1000))
    rows = (f"{k},{day},{k * k % 13}" for k, day in enumerate(days))
    page = settled(with_table(app, "\n".join(["id,sold,<b>price</b>", *rows])))
    expect(page.locator("#reading")).to_contain_text("left out: looks like an identifier")
    expect(page.locator("#notes")).to_contain_text("show 375 of the 750 rows")
    assert of_chart(page, "fit", "options.scales.y.title.text") == "<b>price</b>"
    ticks = of_chart(page, "fit", "scales.x.ticks.map(tick => tick.label)")
    assert [tick[:5] for tick in ticks] == ["2020-", "2021-", "2022-"]
    page.fill("[name=options]", "--alpha 0.5")
    expect(page.locator(".app .status")).to_contain_text("--alpha is not an option for reading")


def test_pasted_markup_stays_text(app):
    page = settled(with_table(app, "<b>x</b>;y\nu;2\nv;3\n<img src=secret>;4\n"))
    expect(page.locator("#solution")).to_contain_text("<img src=secret>")
    assert not any("secret" in url for url in page.requested)


def test_log_loss_is_the_worked_solutions(app):
    page = settled(with_table(app, "x,y\n1,no\n2,yes\n3,no\n4,yes\n5,yes"))
    [figure] = re.findall(r"Log loss: training (0\.\d+)", page.locator("#readout").text_content())
    expect(page.locator("#solution")).to_contain_text(f"the log loss is {figure}.")


@pytest.mark.parametrize(
    ("address", "refusal"),
    [
        ("data=six-rows&loss=log_loss", "Loss: “log loss” needs classes"),
        ("data=eight-points&loss=log_loss", "Loss: “log loss” needs classes"),
        ("data=classes&loss=gamma", "choose “log loss” or “exponential”"),
        ("loss=poisson", "Loss: does not suit the target"),
        ("subsample=7", "Bag fraction q: found 7"),
        (
            "l2_regularization=1",
            "L2 penalty λ: is a penalty of Newton boosting, so it only goes with Boosting",
        ),
    ],
)
def test_a_refusal_is_in_the_pages_words_and_hides_the_old_charts(app, address, refusal):
    settled(app("playground/?stages=1"))
    page = settled(app(f"playground/?{address}"), "error")
    expect(page.locator(".app .status")).to_contain_text(refusal)
    expect(page.locator("[aria-invalid=true]")).to_be_visible()
    expect(page.locator("#fit")).to_be_hidden()


def test_on_a_phone_every_field_is_on_screen_with_the_chart(app):
    page = settled(app("playground/?stages=3&boosting=newton", 390, 700))
    page.evaluate("document.querySelector('#more').open = false")
    with in_the_dark(page):
        ink = page.evaluate("getComputedStyle(document.body).color")
        page.wait_for_function(f"Chart.getChart('fit').options.scales.x.ticks.color === '{ink}'")
        expect(page.locator("#more summary")).to_have_text("More settings: Boosting = Newton")
        page.locator("#more summary").press("Enter")
        names = page.locator(".field [name]:visible").evaluate_all("all => all.map(e => e.name)")
        assert len(names) > 25
        for name in [*names, *reversed(names)]:
            page.evaluate(f"document.querySelector('[name={name}]').focus()")
            assert all(in_sight(page, part) for part in (f"[name={name}]", "#stage", "#fit")), name
        page.locator(".tabs").get_by_role("button", name="Tree").press("Enter")
        assert in_sight(page, "#tree")
        assert fits_the_width(page)


def test_on_a_phone_the_charts_do_not_cover_the_table_that_is_being_typed(app):
    page = settled(app("playground/?data=csv&stages=1#csv=x,y%0A1,2%0A2,3", 390, 700))
    page.focus("[name=csv]")
    assert in_sight(page, "[name=csv]")


def test_a_stage_opens_in_the_debugger(app):
    page = settled(with_table(app, "x,y\n1,1\n2,5\n3,2\n4,9", "&stage=2&rate=1&depth=1"))
    page.click("#debug")
    expect(page.locator("#recording")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#rows td:last-child")).to_have_text(["2.6667"] * 3 + ["9"])

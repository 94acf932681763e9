"""The playground, checked against the library."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from reference_sgb import GradientBoostingRegressor
from reference_sgb.data import noisy_sine

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]


def settled(page, state="done"):
    expect(page.locator(".app .status")).to_have_attribute("data-state", state)
    return page


def drawn(page, chart):
    """The chart's series, as pairs of label and y values."""
    return page.evaluate(
        "id => Chart.getChart(id).data.datasets.map(s => [s.label, s.data.map(p => p.y)])", chart
    )


def test_the_tutorials_examples(visit):
    page = settled(visit("playground/?data=eight-points&stage=2"))
    expect(page.locator("#readout")).to_contain_text("training 1.2375")
    expect(page.locator("#solution")).to_contain_text("-11/6")
    page.select_option("[name=data]", "six-rows")
    expect(page.locator("#readout")).to_contain_text("Stage 30 of 30. Bag: 4 of 6")
    page.locator("#stage").press("Home")
    expect(page.locator("#solution table").last.locator("td:last-child")).to_have_text(
        ["10.2"] * 3 + ["10.5"] * 3
    )
    assert dict(drawn(page, "fit"))["out of the bag"] == [8, 9]
    assert set(dict(drawn(page, "fit"))["fit"]) == {10.2, 10.5}
    assert "data=six-rows" in page.url
    assert "stage=1" in page.url


def test_curves_are_the_librarys(visit):
    page = settled(
        visit(
            "playground/?rate=0.3&subsample=0.5&seed=4&patience=5&seeds=3&loss=huber",
            375,
            color_scheme="dark",
        )
    )
    X_val, y_val = noisy_sine(seed=1)
    models = [
        GradientBoostingRegressor(
            loss="huber",
            learning_rate=0.3,
            subsample=0.5,
            random_state=seed,
            n_iter_no_change=5,
            max_depth=2,
        ).fit(*noisy_sine(), X_val=X_val, y_val=y_val)
        for seed in (4, 5, 6)
    ]
    curves = [values for label, values in drawn(page, "curves") if label in ("validation", "")]
    assert curves == [pytest.approx(model.validation_score_) for model in models]
    expect(page.locator("#readout")).to_contain_text(f"Best stage: {models[0].n_estimators_}.")


def test_pin_play_and_scrub_without_refitting(visit):
    page = settled(visit("playground/"))
    first = dict(drawn(page, "curves"))["validation"]
    page.click("#pin")
    page.fill("[name=rate]", "1")
    now = dict(drawn(settled(page), "curves"))
    assert now["pinned"] == first != now["validation"]
    page.evaluate("() => { Worker.prototype.postMessage = () => console.error('refitted'); }")
    page.locator("#stage").press("ArrowLeft")
    expect(page.locator("#readout")).to_contain_text("Stage 99 of 100")
    page.locator("#play").press("Enter")
    expect(page.locator("#readout")).to_contain_text("Stage 100 of 100")


def test_a_new_setting_cancels_the_old_run_and_every_data_set_draws(visit):
    page = visit("playground/?data=diabetes&stages=1000&depth=8&subsample=0.9&seeds=10")
    expect(page.locator("#readout")).to_contain_text("of 331 rows")
    settled(page, "running").fill("[name=seeds]", "1")
    for data, rows in ("classes", 300), ("product", 400), ("csv", 6):
        page.select_option("[name=data]", data)
        expect(settled(page).locator("#readout")).to_contain_text(
            f"Stage 100 of 100. Bag: {rows} of {rows}"
        )


def test_pasted_data(visit, cli):
    page = settled(visit("playground/?data=csv"))
    text = "<b>x</b>;y\n1;2\n2;3\n<img src=secret>;4\n"
    page.fill("[name=csv]", text)
    Path("pasted data").write_text(text)
    message = cli("fit", "pasted data", "--target", "y")[2].removeprefix("reference-sgb: error: ")
    expect(settled(page, "error").locator(".app .status")).to_have_text(message)
    page.fill("[name=options]", "--categorical <b>x</b>")
    expect(settled(page).locator("#solution")).to_contain_text("<img src=secret>")
    assert not any("secret" in url for url in [page.url, *page.requested])


def test_a_bad_setting_in_the_address_is_named(visit):
    expect(visit("playground/?subsample=7").locator(".app .status")).to_contain_text("Bag share q")


@pytest.mark.parametrize(
    "blocked", ["**/pyodide.mjs", "**/*.wasm", "**/python.zip", "**/python_stdlib.zip"]
)
def test_it_says_so_if_python_cannot_load(visit, blocked):
    expect(visit("playground/", blocked=blocked).locator(".app .status")).to_contain_text(
        "Python could not load"
    )

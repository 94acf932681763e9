"""The report and its tree, on a phone and on a wide screen."""

import pytest

from reference_sgb import GradientBoostingRegressor
from reference_sgb.data import simulate_policies
from reference_sgb.explain.document import Table
from reference_sgb.explain.report import report
from reference_sgb.studies.assessment import assess

pytestmark = pytest.mark.browser

TEXT_OUTSIDE_ITS_BOX = """tree => [...tree.querySelectorAll("g")].flatMap(node => {
    const box = node.querySelector("rect").getBoundingClientRect();
    return [...node.querySelectorAll("text")].filter(text => {
        const { left, right } = text.getBoundingClientRect();
        return left < box.left || right > box.right;
    }).map(text => text.textContent);
})"""
LINES_OF_ONE_WORD = """cells => cells.filter(cell => !/[ -]/.test(cell.textContent)).map(cell => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    return range.getClientRects().length;
})"""


@pytest.fixture(scope="module")
def html():
    book = simulate_policies(400)
    model = GradientBoostingRegressor(loss="poisson", n_estimators=5)
    result = assess(model, model.dataset(book.X, book.claims, exposure=book.exposure), 0.25)
    wide = Table(["column", "read as"], [["Number_of_claims_in_the_last_3_years", "category"]])
    return report(result, "claims", [wide], {})


@pytest.mark.parametrize(("width", "form"), [(390, "narrow"), (1280, "wide")])
def test_it_is_legible_in_the_dark(chromium, html, width, form):
    with chromium.new_page(viewport={"width": width, "height": 900}, color_scheme="dark") as page:
        errors = []
        page.on("console", lambda message: errors.append(message.text))
        page.set_content(html)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert max(page.locator("td").evaluate_all(LINES_OF_ONE_WORD)) == 1
        assert page.locator(".tree svg:visible").count() == 1
        tree = page.locator(f".tree-{form} svg")
        assert tree.bounding_box()["width"] >= 0.85 * float(tree.get_attribute("width"))
        assert tree.evaluate(TEXT_OUTSIDE_ITS_BOX) == []
        for text in tree.locator("text").first, page.locator("svg.plot text").first:
            assert text.evaluate("text => getComputedStyle(text).fill") == "rgb(255, 255, 255)"
        assert errors == []

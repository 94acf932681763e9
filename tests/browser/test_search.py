"""What a learner finds by typing into the search box."""

import json
import re

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]
WORDS = {
    "trees": "stump, gain, best split, decision trees, leaf, max_depth, interaction.depth",
    "gradient-descent": "pseudo-residual, residual, negative gradient, What is boosting?",
    "shrinkage": "learning rate, eta, shrinkage, cv.folds, cross validation, overfitting, RMSE",
    "interactions": "interaction, additive model, XOR",
    "subsampling": "bag fraction, bag.fraction, subsample, out-of-bag estimate, bias variance, "
    "stochastic gradient boosting, Subsampling",
    "early-stopping": "early stopping, patience, nrounds, n.trees, number of trees, test set",
    "choosing-settings": "grid search, hyperparameter tuning",
    "losses": "huber, quantile, outliers",
    "classification": "log loss, log-odds, AUC, confusion matrix, softmax",
    "counts": "poisson, exposure, tweedie, deviance",
    "categories": "categorical, missing values, one-hot",
    "relatives": "random forest, mtry, bagging, adaboost, gini impurity, out-of-bag error",
    "newton": "xgboost, hessian, similarity score, lambda, min_child_weight",
    "column-sampling": "colsample_bytree, max_features",
    "bins": "histogram, num_leaves, leaf-wise",
    "constraints": "monotone, offset",
    "reading-a-model": "feature importance, variable importance, SHAP, partial dependence, PDP",
    "pricing": "lift, lorenz curve, pure premium",
}
OTHER_PAGES = {"practice problems": "practice/", "debugger": "debugger/", "csv file": "guide/csv/"}


def test_the_right_page_comes_first(visit, site):
    page = visit("glossary/")
    box, first = (
        page.get_by_role("textbox", name="Search"),
        page.locator(".md-search-result a").first,
    )
    wanted = {word: f"chapters/{name}/" for name in WORDS for word in WORDS[name].split(", ")}
    found = {}
    for query in wanted | OTHER_PAGES:
        box.fill("")
        box.press("End")
        expect(first).to_have_count(0)
        box.fill(query)
        box.press("End")  # the theme searches when a key comes up
        expect(page.locator(".md-search-result__meta")).to_contain_text("matching")
        found[query] = re.sub("[?#].*", "", first.get_attribute("href")).removeprefix(site)
    assert found == wanted | OTHER_PAGES


def test_enter_opens_the_section_that_teaches_a_term(visit):
    page = visit("glossary/")
    page.get_by_role("textbox", name="Search").press_sequentially("eta")
    expect(page.locator(".md-search-result a").first).to_contain_text("Learning rate.")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("chapters/shrinkage/#"))


def test_no_snippet_can_hold_tex(visit):
    index = json.loads(visit("search/search_index.json").locator("pre").text_content())
    prose = " ".join(
        re.sub(r"(?s)<code>.*?</code>", "", section["title"] + section["text"])
        for section in index["docs"]
    )
    prose += visit("search/terms.json").evaluate(
        "JSON.parse(document.querySelector('pre').textContent).map(term => term.meaning).join()"
    )
    assert "learning rate ν" in prose
    assert re.findall(r".{0,30}(?:\\|\$|[_^]\{).{0,30}", prose) == []

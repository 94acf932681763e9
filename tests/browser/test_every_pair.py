"""All data with every loss, method and setting: a result, or a refusal in the page's words."""

import re
from itertools import product

import pytest

from docs.browser.fields import DATA, FIELDS, LOSSES, SETTINGS
from reference_sgb import GradientBoostingRegressor

from .jobs import Debugging, play

TABLES = {
    "counts": {"csv": "x,years,n\n1,1,0\n2,0.5,0\n3,2,3\n4,0,0\n5,1,2", "exposure": "years"},
    "weights": {"csv": "x,w,y\n1,1,1\n2,0,0\n3,2.5,0\n4,1,1\n5,3,1", "weight": "w"},
    "offset": {"csv": "x,glm,y\n1,0.5,2\n2,-1,1\n3,0,2\n4,1,1", "offset": "glm"},
    "gaps": {"csv": "a,b,y\n1,,2\n,u,5\n3,v,1\n4,u,9\n,,3"},
    "no whole row": {"csv": "a,b,y\n1,,2\n,4,5\n3,,1\n,6,9"},
    "three classes": {"csv": "x,y\n1,a\n2,b\n3,c\n4,a\n5,b"},
    "dates": {"csv": "when,y\n2024-01-30,no\n2024-02-15,yes\n2024-03-01,no\n2025-01-01,yes"},
    "levels": {"csv": "k,y\n" + "\n".join(f"{k},{1 + ord(k) % 4}" for k in "abcdefghij")},
    "constant": {"csv": "x,y\n1,5\n2,5\n3,5"},
    "huge": {"csv": "x,y\n-1e300,1e90\n0,1\n1e300,3e99"},
}
SOURCES = {name: {"data": name} for name in DATA if name != "csv"} | TABLES
VARIANTS = [
    {},
    {"subsample": 0.01, "n_iter_no_change": 1, "seeds": 2, "learning_rate": 50},
    {"max_depth": "", "max_leaf_nodes": 3, "min_samples_leaf": 2, "max_bins": 3, "init": 700},
    {"monotonic_cst": 1, "max_features": "sqrt", "colsample_bytree": 0.5, "subsample": 0.8},
]
PENALTIES = {
    "l2_regularization": 1,
    "l1_regularization": 0.1,
    "min_split_gain": 0.1,
    "min_child_weight": 0.3,
    "max_delta_step": 0.7,
}
PYTHONS_WORDS = re.compile(r"Traceback|has a fault|Error\b|\bNone\b|--loss|\b[a-z]+\d?_[a-z_]+\b")


def check_playground(form):
    last = play(**{"n_estimators": 2} | form)[-1]
    assert last["kind"] == "end" or not PYTHONS_WORDS.search(last["text"]), (form, last)
    return last["kind"] == "end"


def check_debugger(form):
    recording = Debugging(**{"stage": 2, "max_depth": 1} | form)
    if recording.refusal:
        assert not PYTHONS_WORDS.search(recording.refusal), (form, recording.refusal)
        return False
    for steps in recording.outline["landmarks"].values():
        for step in steps[-1:]:
            recording.view(step)
    return True


def settings_for(source):
    """Simulated data are all alike to the settings, so only the sine takes every variant."""
    variants = VARIANTS[:1] if source in ("product", "bmi", "diabetes") else VARIANTS
    for loss, boosting in product(LOSSES, ("gradient", "newton")):
        for variant in [*variants, *[PENALTIES] * (boosting == "newton")]:
            yield SOURCES[source] | {"loss": loss, "boosting": boosting} | variant


@pytest.mark.parametrize("source", SOURCES)
def test_the_playground(source):
    assert sum(map(check_playground, settings_for(source))) >= 5


@pytest.mark.parametrize("source", ["six-rows", "eight-points", *TABLES])
def test_the_debugger(source):
    assert sum(map(check_debugger, settings_for(source))) >= 5


@pytest.mark.parametrize("name", [name for name in FIELDS if name != "stage"])
def test_nonsense_in_any_field(name):
    for text in "abc", "-1", "0", "2.5", "1e400", "nan", "1/0", "true", "none", "9" * 400, "'", " ":
        form = {"csv": "x,y\n1,2\n2,5\n3,4", "data": "csv", name: text}
        check_playground(form)
        check_debugger(form)


@pytest.mark.parametrize(
    "text", ["", "\n", "x", "x,y", "x,y\n1,2", "1,2\n3,4", 'x,y\n"1,2', "y\n1\n2"]
)
def test_scraps_of_a_table(text):
    check_playground({"csv": text})
    check_debugger({"csv": text})


def test_every_setting_that_changes_a_stage_has_a_field():
    settings = set(GradientBoostingRegressor().get_params())
    assert {field.name for field in SETTINGS} <= settings
    assert settings - set(FIELDS) == {"search", "validation_fraction"}

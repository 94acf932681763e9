"""`study`: its verdicts, and that every setting reaches it."""

import json
import re

import pytest

from reference_sgb.cli.options.model import flag
from tests.cli.tables import (
    SETTINGS,
    SWITCHES,
    claims,
    needed_by,
    noise,
    signal,
    towns,
    write_table,
)

SMALL = "--repeats", 2, "--folds", 2, "--stages", 3
TWEEDIE = *SMALL, "--loss", "tweedie"


@pytest.fixture
def study(cli):
    def run(*options, text=False):
        status, out, err = cli(
            "study", "t.csv", "--target", "y", *options, *["--json"] * (not text)
        )
        assert status == 0, err
        return out if text else json.loads(out)

    return run


def test_by_default_it_compares_bags(study):
    write_table(signal, 120)
    trials = study(*SMALL)["trials"]
    assert [(t["settings"], t["spread"] > 0) for t in trials] == [
        ({"subsample": 1}, False),
        ({"subsample": 0.5}, True),
    ]


def test_settings_with_no_spread_can_still_differ_by_chance(study):
    write_table(towns, 600)
    options = "--drop", "town", "--min-samples-leaf", 1, 2, "--stages", 25, "--folds", 3
    result = study(*options)
    first, second = result["trials"]
    assert first["mean"] != second["mean"]
    assert [(t["spread"], t["within_noise"]) for t in (first, second)] == [(0, True)] * 2
    assert not result["constant"]["within_noise"]
    assert re.search(r"\nconstant +0 +1\.\d+ .* worse", study(*options, text=True))


def test_it_says_when_nothing_beats_a_constant(study):
    write_table(noise, 120)
    assert "No setting does clearly better than a constant" in study(*SMALL, text=True)


@pytest.mark.parametrize(("name", "value", "needs"), SETTINGS)
def test_each_setting_can_be_compared(study, name, value, needs):
    write_table(claims, 100)
    usual = {"boosting": "gradient", "learning_rate": 0.1}.get(name, 0)
    usual = 1 if name in ("min_samples_leaf", "subsample", "colsample_bytree") else usual
    plain, changed = study(*TWEEDIE, *needs, flag(name), usual, value)["trials"]
    assert changed["settings"][name] == value
    assert plain["curve"] != changed["curve"]
    assert (changed["spread"] > 0) == (name in ("subsample", "colsample_bytree", "max_features"))


@pytest.mark.parametrize("option", SWITCHES)
def test_each_other_option_changes_the_study(study, option):
    write_table(claims, 100)

    def curve(*options):
        unused = {"known", "years"} - set(options)
        fixed = *TWEEDIE, "--subsample", 1, *needed_by(option)
        return study(*fixed, "--drop", *unused, *options)["trials"][0]["curve"]

    assert curve(*option) != pytest.approx(curve())

"""`fit`: the model that it keeps, and what it says about it."""

import json
import re
from math import dist, sqrt
from pathlib import Path

import pytest
from pytest import approx

from reference_sgb import GradientBoostingRegressor, load_model
from reference_sgb.cli.options.model import flag
from reference_sgb.method.tree import Leaf
from reference_sgb.traversal import nodes
from tests.cli.tables import (
    SETTINGS,
    SWITCHES,
    claims,
    needed_by,
    noise,
    normals,
    signal,
    towns,
    write_table,
)

QUICK = "--stages", 15, "--learning-rate", 0.3, "--folds", 2


@pytest.fixture
def fit(cli):
    """Fit t.csv and save m.json. Gives the JSON summary, or the text on one line."""

    def run(*options, text=False):
        arguments = "fit", "t.csv", "--target", "y", "--save", "m.json", *options
        status, out, err = cli(*arguments, *["--json"] * (not text))
        assert status == 0, err
        return " ".join(out.split()) if text else json.loads(out)

    return run


def features(rows):
    return [{name: value for name, value in row.items() if name != "y"} for row in rows]


def rmse_on_new_rows(make_row):
    rows = write_table(make_row, 2000, seed=1, name="new.csv")
    predicted = load_model("m.json").predict(features(rows))
    return dist(predicted, [row["y"] for row in rows]) / sqrt(len(rows))


def test_the_defaults_beat_hist_gradient_boosting_on_a_small_noisy_table(fit):
    from sklearn.ensemble import HistGradientBoostingRegressor

    def arrays(rows):
        return [[row[name] for name in "abc"] for row in rows], [row["y"] for row in rows]

    peer = HistGradientBoostingRegressor().fit(*arrays(write_table(signal, 300)))
    X, y = arrays(write_table(signal, 2000, seed=1, name="new.csv"))
    summary = fit()
    assert rmse_on_new_rows(signal) < 0.99 * dist(peer.predict(X), y) / sqrt(len(y))
    assert (summary["folds"], summary["beats_constant"], summary["warnings"]) == (5, True, [])


def test_the_saved_model_is_the_printed_settings_fitted_to_every_row(fit):
    rows = write_table(signal, 150)
    summary = fit(*QUICK)
    again = GradientBoostingRegressor(**summary["settings"])
    again.fit(features(rows), [row["y"] for row in rows])
    assert load_model("m.json").predict(features(rows)) == again.predict(features(rows))
    assert summary["stages_kept"] == again.n_estimators_ <= 15
    assert summary["rows"] == {"training": 63, "validation": 64, "test": 23, "dropped": 0}
    assert "max_features 0.6" in fit(*QUICK, text=True)


def test_the_json_keeps_its_first_members(fit):
    write_table(signal, 60)
    members = "columns rows loss stages_kept judged_on error_name error constant_error influence"
    assert set(members.split()) <= set(fit(*QUICK))


def test_a_column_of_many_meaningless_levels_costs_little(fit):
    write_table(towns, 1000)
    errors = []
    for options in (), ("--drop", "town"):
        summary = fit("--validation-fraction", 0.3, *options)
        errors.append(rmse_on_new_rows(towns if not options else without_town))
        assert summary["stages_kept"] > 10
    assert errors[0] < 1.02 * errors[1] < 1.08  # a constant's error is 1.16, and the noise is 1


def without_town(random):
    return {name: value for name, value in towns(random).items() if name != "town"}


@pytest.mark.parametrize("seed", range(4))
def test_it_says_when_nothing_beats_a_constant(fit, seed):
    write_table(noise, 120, seed)
    summary = fit(*QUICK)
    assert (summary["beats_constant"], summary["likely_leak"]) == (False, None)
    assert re.search(
        "no better than a constant|not clearly beat a constant", summary["warnings"][0]
    )


def test_a_leak_is_pointed_out_even_if_column_sampling_dilutes_it(fit):
    def leaky(random):
        row = normals(random, "a", "b")
        y = round(2 * row["a"] + random.gauss(0, 1), 3)
        return row | {"invoice": round(1.2 * y, 2), "y": y}

    write_table(leaky, 200)
    summary = fit(*QUICK, "--max-features", 1)
    assert summary["influence"]["invoice"] < 0.9
    assert summary["likely_leak"] == "invoice"
    assert "Likely leak: 'invoice'" in fit(*QUICK, text=True)
    assert fit(*QUICK, "--drop", "a", "b")["likely_leak"] is None  # it has no rival


def test_more_stages_are_advised_only_while_the_error_is_falling(fit):
    write_table(signal, 400)
    assert "more stages might do better" in fit("--stages", 10, "--folds", 2, text=True)
    options = "--stages", 30, "--learning-rate", 0.5, "--folds", 2
    summary = fit(*options)
    assert summary["stages_kept"] < 20
    assert summary["warnings"] == []
    assert "of 30 tried" in fit(*options, text=True)


@pytest.mark.parametrize(
    "options",
    [
        ("--validation-fraction", 0, "--patience", 0),
        ("--validation-fraction", 0),
        ("--patience", 0),
    ],
)
def test_a_set_number_of_stages_on_every_row(fit, options):
    rows = write_table(noise, 80)
    summary = fit("--stages", 40, "--test-fraction", 0, *options)
    assert summary["rows"] == {"training": 80, "validation": 0, "test": 0, "dropped": 0}
    assert (summary["stages_kept"], summary["judged_on"]) == (40, "training")
    assert load_model("m.json").init_ == approx(sum(row["y"] for row in rows) / 80)


def test_validation_rows_without_patience_measure_but_do_not_stop(fit):
    write_table(noise, 80)
    summary = fit("--stages", 40, "--patience", 0, "--validation-fraction", 0.25)
    assert (summary["stages_kept"], summary["rows"]["validation"]) == (40, 17)


def test_a_depth_that_is_given_is_not_capped_by_the_default_leaves(fit):
    write_table(signal, 300)
    settings = fit("--stages", 1, "--max-depth", 7, "--min-samples-leaf", 1)["settings"]
    assert (settings["max_depth"], settings.get("max_leaf_nodes")) == (7, None)
    [tree] = load_model("m.json").trees_
    assert sum(isinstance(node, Leaf) for node in nodes(tree)) > 16


TWEEDIE = "--loss", "tweedie", "--stages", 6, "--patience", 0


@pytest.mark.parametrize(("name", "value", "needs"), SETTINGS)
def test_each_setting_wins_and_changes_the_fit(fit, name, value, needs):
    write_table(claims, 120)
    without, summary = fit(*TWEEDIE, *needs), fit(*TWEEDIE, *needs, flag(name), value)
    assert summary["settings"][name] == getattr(load_model("m.json"), name) == value
    assert summary["error"] != without["error"]


@pytest.mark.parametrize("option", SWITCHES)
def test_each_other_option_changes_the_fit(fit, option):
    rows = write_table(claims, 120)
    needs = "--stages", 20, "--test-fraction", 0, *needed_by(option)

    def predictions(*options):
        fit(*TWEEDIE, *needs, "--drop", *({"known", "years"} - set(options)), *options)
        known = {name: v for name, v in (("exposure", 1), ("offset", 0)) if f"--{name}" in options}
        return load_model("m.json").predict(rows, **known)

    assert predictions(*option) != approx(predictions())


def test_the_saved_model_meets_its_total_with_exposure_and_offset(fit):
    rows = write_table(claims, 150)
    options = *QUICK, "--loss", "tweedie", "--exposure", "years", "--offset", "known"
    assert re.search(r"actual over expected \d\.\d{3} \d\.\d{3}", fit(*options, text=True))
    X = [{name: row[name] for name in ("a", "b", "area")} for row in rows]
    years, known, y = ([row[name] for row in rows] for name in ("years", "known", "y"))
    assert sum(load_model("m.json").predict(X, years, offset=known)) == approx(sum(y))


def labelled(*labels):
    def make_row(random):
        row = signal(random)
        return row | {"y": labels[min(len(labels) - 1, max(0, int(row["y"])))]}

    return make_row


@pytest.mark.parametrize("loss", ["log_loss", "exponential"])
def test_two_classes_get_auc_sensitivity_and_specificity(fit, loss):
    write_table(labelled("no", "yes"), 200)
    text = fit(*QUICK, "--loss", loss, text=True)
    assert re.search(r"AUC 0\.[789]\d\d 0\.500 sensitivity .* specificity .* 'yes' rows", text)


def test_a_target_of_codes_gets_a_hint(fit):
    write_table(labelled(1, 2, 3), 90)
    assert "only the values 1, 2, 3" in fit(*QUICK, text=True)
    assert "--loss log_loss" in fit(*QUICK)["warnings"][-1]
    summary = fit(*QUICK, "--loss", "log_loss")
    assert list(summary["measures"]) == ["accuracy"]
    assert "--loss" not in "".join(summary["warnings"])


@pytest.mark.parametrize(
    ("y", "options"),
    [
        ([1, 2, 4], ()),
        (["a"] * 10 + ["b"] * 9 + ["c"], ()),
        (["a"] * 19 + ["b"], ()),
        ([0] * 19 + [1], ("--loss", "poisson")),
        ([5] * 20, ()),
    ],
)
def test_tables_too_thin_for_five_folds(fit, y, options):
    Path("t.csv").write_text("x,y\n" + "".join(f"{k % 7 / 2},{v}\n" for k, v in enumerate(y)))
    assert sum(fit("--stages", 5, *options)["rows"].values()) == len(y)


@pytest.mark.parametrize(("option", "kind"), [("--save", "model"), ("--report", "report")])
def test_only_an_earlier_output_is_replaced(cli, option, kind):
    write_table(signal, 40)
    arguments = "fit", "t.csv", "--target", "y", "--stages", 1, "--patience", 0, option
    Path("other.csv").write_text("a,b\n1,2\n")
    status, _, err = cli(*arguments, "other.csv")
    assert (status, Path("other.csv").read_text()) == (2, "a,b\n1,2\n")
    assert f"is not a reference_sgb {kind}" in err
    assert [cli(*arguments, "out")[0] for _ in range(2)] == [0, 0]

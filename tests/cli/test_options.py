"""Every setting has an option, and no option is ignored."""

from dataclasses import fields
from pathlib import Path

import pytest

from reference_sgb import load_model
from reference_sgb.cli.inputs import chosen_settings
from reference_sgb.cli.parser import build_parser
from reference_sgb.estimators.settings import Settings
from tests.cli.running import fit, refusal, write

EXPLAIN = "explain", "t.csv", "--target", "y"
GIVEN = {
    "--loss tweedie --power 1.2 --no-balance": {"loss": "tweedie", "power": 1.2, "balance": False},
    "--boosting newton --l2-regularization 1 --l1-regularization 0.02 --min-split-gain 0.03 "
    "--min-child-weight 0.04 --max-delta-step 5": {
        "boosting": "newton",
        "l2_regularization": 1,
        "l1_regularization": 0.02,
        "min_split_gain": 0.03,
        "min_child_weight": 0.04,
        "max_delta_step": 5,
    },
    "--colsample-bytree 0.7 --max-features sqrt --subsample 0.9 --seed 4": {
        "colsample_bytree": 0.7,
        "max_features": "sqrt",
        "subsample": 0.9,
        "random_state": 4,
    },
    "--max-leaf-nodes 6 --max-bins 8 --no-level-charge --search plain --min-samples-leaf 2": {
        "max_leaf_nodes": 6,
        "max_depth": None,
        "max_bins": 8,
        "level_charge": False,
        "search": "plain",
        "min_samples_leaf": 2,
    },
    "--increasing CAR_AGE --decreasing z --max-leaf-nodes 6 --max-depth 2": {
        "monotonic_cst": {"car age": 1, "z": -1},
        "max_depth": 2,
    },
    "--loss huber --alpha 0.8 --init 3 --learning-rate 0.3": {
        "alpha": 0.8,
        "init": 3,
        "learning_rate": 0.3,
    },
}


@pytest.fixture(autouse=True)
def small_file(cli):
    rows = [[k, k * 7 % 11, "abc"[k % 3], 1 + k + k * 5 % 7] for k in range(40)]
    write("t.csv", ["car age", "z", "area", "y"], *rows)


@pytest.mark.parametrize("options", GIVEN)
def test_options_reach_the_model(cli, options):
    fit(cli, "--target", "y", *options.split())
    settings = load_model("m.json").get_params()
    assert {name: settings[name] for name in GIVEN[options]} == GIVEN[options]
    assert cli(*EXPLAIN, *options.split())[0] == 0


def test_no_setting_lacks_an_option():
    tested = {name for settings in GIVEN.values() for name in settings}
    others = {"n_estimators", "n_iter_no_change", "validation_fraction", "tol"}
    assert {field.name for field in fields(Settings)} - tested == {*others, "categorical_features"}


def test_study_takes_lists():
    line = "study t.csv --target y --max-features 1 1.0 log2 0 --boosting gradient newton"
    settings = chosen_settings(
        build_parser().parse_args([*line.split(), "--max-leaf-nodes", "4", "8"])
    )
    assert list(map(repr, settings.pop("max_features"))) == ["1", "1.0", "'log2'", "None"]
    assert settings == {
        "boosting": ["gradient", "newton"],
        "max_leaf_nodes": [4, 8],
        "max_depth": None,
    }


def test_a_leaf_limit_lifts_the_depth_of_an_example(cli):
    def leaves(*options):
        return cli("explain", "eight-points", "--stages", 1, *options)[1].count(": value ")

    assert leaves("--max-leaf-nodes", 6) == 6
    assert leaves("--max-leaf-nodes", 6, "--max-depth", 2) == 4


def test_explain_a_file(cli):
    Path("small.csv").write_text("x,y\n1,1\n2,2\n3,2\n4,4\n5,6\n6,7\n7,7\n8,9\n")
    options = "--stages", 2, "--max-depth", 1, "--learning-rate", 0.5, "--format", "markdown"
    assert "MSE = 1.2375" in cli("explain", "small.csv", "--target", "y", *options)[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            "--l2-regularization 1",
            "--l2-regularization: is a penalty of Newton boosting, so it only goes with --boosting",
        ),
        ("--no-balance", "--no-balance: only goes with --loss gamma or tweedie"),
        ("--max-features half", "--max-features: found 'half'"),
        ("--max-features 9", "--max-features: "),
        ("--max-bins 1", "--max-bins: found 1; expected 0 for none, or"),
        ("--boosting newton --loss huber", "--boosting: "),
        ("--increasing area", "--increasing: needs a feature of numbers or dates; found 'area'"),
        ("--decreasing z --drop z", "found 'z' (left out: as asked)"),
        ("--increasing z --decreasing Z", "--decreasing: 'z' is named by --increasing too"),
        ("--increasing carage2", "did you mean 'car age'"),
        ("--drop z --keep Z", "is named by both --drop and --keep"),
        ("--groups z", "--groups: has no effect"),
        ("--format html --json", "--format: cannot be used with --json"),
    ],
)
def test_errors_are_in_the_users_terms(cli, options, message):
    assert message in refusal(cli, *EXPLAIN, *options.split())


@pytest.mark.parametrize(
    "option", ["--offset=x", "--drop=x", "--no-header", "--encoding=cp1252", "--alpha=0.5"]
)
def test_an_example_refuses_what_it_would_ignore(cli, option):
    assert f"{option.partition('=')[0]}: only goes with" in refusal(
        cli, "explain", "six-rows", option
    )

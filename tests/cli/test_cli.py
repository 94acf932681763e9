"""The commands, as a user runs them."""

import csv
import io
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

from reference_sgb import GradientBoostingRegressor, load_model
from reference_sgb.data import simulate_policies
from reference_sgb.studies.assessment import assess
from tests.helpers import ROOT, python

BOOK = simulate_policies(1500)
POISSON = "--target", "claims", "--loss", "poisson", "--exposure", "exposure", "--stages", 20


@pytest.fixture(autouse=True)
def claims_file(tmp_path):
    with open(tmp_path / "claims.csv", "w", newline="") as file:
        rows = [
            [f"P{k}", *row.values(), BOOK.exposure[k], BOOK.claims[k]]
            for k, row in enumerate(BOOK.X)
        ]
        csv.writer(file).writerows([["policy", *BOOK.X[0], "exposure", "claims"], *rows])


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def test_fit_says_what_it_did(cli):
    status, out, _ = cli("fit", "claims.csv", *POISSON)
    assert status == 0
    for pattern in (
        r"policy +left out",
        r"region +category, 4 levels",
        r"power +number.*missing",
        "Kept stage",
        "constant",
    ):
        assert re.search(pattern, out)


def test_fit_then_predict(cli):
    summary = json.loads(cli("fit", "claims.csv", *POISSON, "--save", "m.json", "--json")[1])
    assert summary["rows"] == {"training": 1083, "validation": 192, "test": 225, "dropped": 0}
    header, *rows = rows_of(cli("predict", "m.json", "claims.csv", "--copy", "policy")[1])
    assert (header, rows[7][0]) == (["policy", "prediction"], "P7")
    assert [float(row[1]) for row in rows] == load_model("m.json").predict(BOOK.X, BOOK.exposure)

    Path("new.csv").write_text("Colour;REGION;power;age\nred;CITY;;30\nred;moon;100;30\n")
    assert "--rates" in cli("predict", "m.json", "new.csv")[2]
    _, out, err = cli("predict", "m.json", "new.csv", "--rates", "--json")
    new = {
        "age": [30, 30],
        "power": [None, 100],
        "region": ["city", None],
        "colour": ["red", "red"],
    }
    assert [row["prediction"] for row in json.loads(out)] == load_model("m.json").predict(new, 1)
    assert "line 3, column 'REGION': a new level" in err


def test_the_test_rows_play_no_part_in_the_fit():
    from reference_sgb.estimators.problem import Arguments

    X, y, records = [[k] for k in range(100)], [k % 7 for k in range(100)], []
    result = assess(
        GradientBoostingRegressor(n_iter_no_change=2), Arguments(X, y), 0.2, records.append
    )
    problem = records[0].problem
    seen = [*problem.training.columns[0].values, *problem.validation.columns[0].values]
    assert sorted([*seen, *result.judged.columns[0]]) == list(range(100))
    assert result.error == approx(
        sum(
            (p - v) ** 2 / 20
            for p, v in zip(result.model.predict(result.judged.X), result.judged.y)
        )
        ** 0.5
    )


def test_predict_reads_columns_as_the_models_types(cli):
    model = GradientBoostingRegressor(categorical_features=["code"]).fit(
        {"code": [1, 2, 7], "zip": ["01", "x", "x"]}, [1, 2, 9]
    )
    model.save("m.json")
    Path("new.csv").write_text("zip,code\n1,1.0\nx,007\n")
    predicted = [float(row[0]) for row in rows_of(cli("predict", "m.json", "new.csv")[1])[1:]]
    assert predicted == model.predict({"code": [1, 7], "zip": ["01", "x"]})


def test_labels_and_names_stay_text(cli):
    name, labels = "<img src=x onerror=f()>", ["=1+1", "@x;=2", "<script>$a^$"]
    with open("hostile.csv", "w", newline="") as file:
        csv.writer(file).writerows(
            [[name, "=y"], *[[labels[k % 3], labels[k % 3]] for k in range(60)]]
        )
    assert (
        cli(
            "fit",
            "hostile.csv",
            "--target",
            "=y",
            "--stages",
            5,
            "--save",
            "m.json",
            "--report",
            "r.html",
        )[0]
        == 0
    )
    page = Path("r.html").read_text(encoding="utf-8")
    assert "&lt;img src=x" in page
    assert not re.search('<img|<script|<link|href="http', page)
    header, *rows = rows_of(cli("predict", "m.json", "hostile.csv")[1])
    assert [row[0] for row in rows[:3]] == ["'=1+1", "'@x;'=2", "<script>$a^$"]
    assert header[2] == "probability of =1+1"


def test_study(cli):
    arguments = "study", "claims.csv", *POISSON, "--subsample", 1, 0.5, "--repeats", 2, "--folds", 2
    trials = json.loads(cli(*arguments, "--json")[1])["trials"]
    assert [(t["settings"], t["spread"] > 0) for t in trials] == [
        ({"subsample": 1}, False),
        ({"subsample": 0.5}, True),
    ]
    assert "best stage  Poisson deviance" in cli(*arguments)[1]


def test_explain_a_file(cli):
    Path("small.csv").write_text("x,y\n1,1\n2,2\n3,2\n4,4\n5,6\n6,7\n7,7\n8,9\n")
    options = "--stages", 2, "--max-depth", 1, "--learning-rate", 0.5, "--format", "markdown"
    assert "MSE = 1.2375" in cli("explain", "small.csv", "--target", "y", *options)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--target", "claim"], "did you mean 'claims'?"),
        (["--target", "claims", "--loss", "gamma"], "column 'claims': found 0.0"),
        (["--target", "region", "--loss", "poisson"], "holds text"),
        (["--target", "claims", "--subsample", "2"], "--subsample: found 2.0"),
        (["--target", "claims", "--validation-fraction", "nan"], "--validation-fraction"),
        (["--target", "claims", "--seed", "-1"], "--seed: found -1; expected a whole number"),
        (["--target", "claims", "--alpha", "0.5"], "--alpha: only goes with"),
        (["--target", "claims", "--exposure", "exposure"], "only goes with a poisson"),
        (["--target", "claims", "--weight", "region"], "line 2, column 'region'"),
        (["--target", "claims", "--save", "./claims.csv"], "would overwrite the input"),
        (["--target", "claims", "--save", "a", "--report", "a"], "would overwrite --save"),
        (["--target", "never read", "--save", "no/folder/m.json"], "folder does not exist"),
        (["--target", "never read", "--report", "."], "is a folder"),
    ],
)
def test_errors_are_one_line(cli, arguments, message):
    status, out, err = cli("fit", "claims.csv", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_help_has_examples():
    assert "reference-sgb fit claims.csv" in python("-m", "reference_sgb", "fit", "--help").stdout


def start(*arguments):
    command = [sys.executable, "-m", "reference_sgb", *map(str, arguments)]
    return subprocess.Popen(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.parametrize(
    "command", [("fit", "--patience", 0, "--stages", 10**6), ("study", "--repeats", 500)]
)
def test_progress_and_ctrl_c(command, tmp_path):
    with start(command[0], tmp_path / "claims.csv", "--target", "claims", *command[1:]) as process:
        assert "left" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, "reference-sgb: interrupted\n")


def test_a_closed_pipe_ends_quietly():
    with start("explain") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(30)) == ("", 141)


def test_the_command_offers_every_loss():
    from reference_sgb.cli.options.model import LOSSES
    from reference_sgb.estimators.settings import REGRESSION_LOSSES

    assert [*REGRESSION_LOSSES, "log_loss"] == LOSSES

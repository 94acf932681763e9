"""From `fit` to `predict`, as a user runs them."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

from reference_sgb import load_model
from reference_sgb.data import simulate_policies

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
    assert summary["rows"] == {"training": 1020, "validation": 255, "test": 225, "dropped": 0}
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


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--target", "claim"], "did you mean 'claims'?"),
        (["--target", "claims", "--loss", "gamma"], "column 'claims': found 0.0"),
        (["--target", "region", "--loss", "poisson"], "holds text"),
        (["--target", "claims", "--subsample", "2"], "--subsample: found 2.0"),
        (["--target", "claims", "--validation-fraction", "nan"], "--validation-fraction"),
        (["--target", "claims", "--seed", "-1"], "--seed: found -1; expected a whole number"),
        (["--target", "claims", "--folds", "1"], "--folds: found 1"),
        (["--target", "claims", "--folds", "21"], "--folds: found 21; expected at most 20"),
        (["--target", "claims", "--test-fraction", "1"], "--test-fraction: found 1.0"),
        (
            ["--target", "claims", "--folds", "3", "--validation-fraction", "0.2"],
            "one or the other",
        ),
        (
            ["--target", "claims", "--patience", "3", "--validation-fraction", "0"],
            "--patience: needs",
        ),
        (["--target", "claims", "--l2-regularization", "1"], "--boosting newton"),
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

"""A model reads new files, and text in Python, as it read its own file."""

import json
from datetime import date
from pathlib import Path

import pytest

from reference_sgb import InputError, audit, load_model, worked_solution
from tests.cli.running import fit, predicted, refusal, write

PREDICT = "predict", "m.json", "new.csv"


def fit_rising(cli, spell, *options, delimiter=","):
    """A model of y = k, where x is k spelt in some way, for k from 10 to 69."""
    write("t.csv", "xy", *([spell(k), k] for k in range(10, 70)), delimiter=delimiter)
    fit(cli, "--target", "y", "--learning-rate", 0.5, *options)


def at(*values):
    """What the model gives for values of x that are numbers already."""
    predictions = load_model("m.json").predict({"x": values})
    assert len(set(predictions)) == len(values)
    return predictions


def new(*cells, delimiter=","):
    write("new.csv", "xz", *([cell, "a"] for cell in cells), delimiter=delimiter)


def days(year, month, day):
    return (date(year, month, day) - date(1970, 1, 1)).days


@pytest.mark.parametrize(
    ("fitted", "given", "message"),
    [
        ("{}%", "20", "found '20', but the model learned this column in '%'"),
        ("{}", "20%", "found '20%', but the model learned this column with no unit"),
        ("{} kg", "20 lb", "in 'kg'"),
        ("{}k", "20000", "in 'k'"),
        ("${}", "€20", "in '$'"),
    ],
)
def test_another_unit_is_refused(cli, fitted, given, message):
    fit_rising(cli, fitted.format)
    new(given)
    assert message in refusal(cli, *PREDICT)
    assert "new.csv, line 2, column 'x'" in refusal(cli, *PREDICT)


@pytest.mark.parametrize(
    ("fitted", "given", "values"),
    [
        ("{}%", ["20 %", "60%"], [0.2, 0.6]),
        ("{} kg", ["20kg", "60 KG"], [20, 60]),
        ("${}", ["20", "60 USD"], [20, 60]),
        ("{}", ["$20", "$60"], [20, 60]),
    ],
)
def test_the_same_unit_is_read(cli, fitted, given, values):
    fit_rising(cli, fitted.format)
    new(*given)
    assert predicted(cli) == at(*values)


def test_the_decimal_mark_is_remembered(cli):
    fit_rising(cli, "{}.500".format, "--decimal", "comma")
    new("20.000", "60.000")
    assert predicted(cli) == at(20_000, 60_000)
    assert load_model("m.json").predict({"x": ["20.000", 60_000]}) == at(20_000, 60_000)
    new("20000.5", "60000.5")  # a file that shows another mark is believed
    assert predicted(cli) == at(20_000.5, 60_000.5)


def test_a_mark_that_the_model_never_met_is_not_guessed(cli):
    fit_rising(cli, "{}.5".format)
    new("20,125", "60,125", delimiter=";")
    assert "two ways" in refusal(cli, *PREDICT)
    assert predicted(cli, "--decimal", "comma") == at(20.125, 60.125)


def test_the_exposure_is_read_as_it_was(cli):
    write("t.csv", "xey", *([k, f"{k}.000", k % 4] for k in range(10, 70)))
    fit(cli, "--target", "y", "--loss", "poisson", "--exposure", "e", "--decimal", "comma")
    write("new.csv", "xe", [20, "2.000"])
    assert predicted(cli) == load_model("m.json").predict({"x": [20]}, 2000)


def test_the_date_order_and_the_century_are_remembered(cli):
    fit_rising(cli, lambda k: f"{k % 28 + 1:02}/06/{k + 30}")
    expected = at(days(1950, 8, 4), days(1990, 6, 5))
    for cells in ["04/08/50", "05/06/90"], ["04/08/1950", "1990-06-05"]:
        new(*cells)
        assert predicted(cli) == expected
        assert load_model("m.json").predict({"x": cells}) == expected
    assert load_model("m.json").predict({"x": [date(1950, 8, 4), date(1990, 6, 5)]}) == expected
    new("2050-08-04")
    assert "fit it again, and pass --first-year" in refusal(cli, *PREDICT)


def test_year_first_is_remembered(cli):
    fit_rising(cli, lambda k: f"{k // 3:02}-01-{k % 3 + 20}", "--date-order", "ymd")
    new("05-01-22", "21-01-02")
    assert predicted(cli) == at(days(2005, 1, 22), days(2021, 1, 2))


def test_years_in_full_give_a_new_file_its_century(cli):
    fit_rising(cli, lambda k: f"{1900 + k}-06-15")
    new("15/06/45", "15/06/65")
    assert predicted(cli) == at(days(1945, 6, 15), days(1965, 6, 15))


def test_python_reads_levels_and_missing_words_as_the_command_does(cli):
    rows = [
        [["north", "south", "NA", "?"][k % 4], [1, 7, 9][k % 3], k % 4 * 10 + k % 3]
        for k in range(60)
    ]
    write("t.csv", "xcy", *rows)
    fit(cli, "--target", "y", "--missing", "?", "--not-missing", "NA", "--categorical", "c")
    write("new.csv", "xc", ["North", 7], [" SOUTH", 7], ["na", 7], ["?", 7])
    model = load_model("m.json")
    expected = model.predict({"x": ["north", "south", "NA", None], "c": ["7"] * 4})
    assert len(set(expected)) == 4
    assert predicted(cli) == expected
    assert model.predict({"x": ["North", " SOUTH", "na", "?"], "c": [7, 7.0, "07", 7]}) == expected


def test_case_stays_apart_if_it_was_kept_apart(cli):
    write("t.csv", "xy", *(["aA"[k % 2], k % 2] for k in range(60)))
    fit(cli, "--target", "y", "--keep-case")
    low, high = load_model("m.json").predict({"x": ["a", "A"]})
    assert low < 0.5 < high


def test_an_error_in_python_offers_no_option(cli):
    fit_rising(cli, str)
    with pytest.raises(
        InputError, match="X column 'x', row 1: 'tbc' is not a number; pass numbers"
    ):
        load_model("m.json").predict({"x": [20, "tbc"]})


def test_a_file_with_no_header(cli):
    write("t.csv", *([f"P{k}", k, k % 7, k] for k in range(10, 70)))
    fit(cli, "--no-header", "--target", 2)
    expected = load_model("m.json").predict({"column 3": [1, 2], "column 4": [20, 60]})
    assert expected[0] < expected[1]
    for rows in (
        [["A", 0, 1, 20], ["B", 0, 2, 60]],
        [["A", 1, 20], ["B", 2, 60]],
        [[1, 20], [2, 60]],
        [["column 4", "column 3"], [20, 1], [60, 2]],
    ):
        write("new.csv", *rows)
        assert predicted(cli) == expected
    write("new.csv", [1, 2, 3, 4, 5])
    assert "expected 4 or 3 or 2" in refusal(cli, *PREDICT)


def test_a_version_1_model_reads_dates_as_it_did(cli):
    fit_rising(cli, lambda k: f"{1990 + k}-06-15")
    document = json.loads(Path("m.json").read_text())
    old = {"version": 1, "features": [{"name": "x", "levels": None, "float32": False}]}
    Path("m.json").write_text(json.dumps(document | old | {"csv": {"target": "y", "dates": ["x"]}}))
    new("24-01-23", "15-06-68", "15-06-69")
    assert predicted(cli) == at(days(2023, 1, 24), days(2068, 6, 15), days(1969, 6, 15))


@pytest.mark.parametrize(
    "damage",
    [{"decimal": "dot"}, {"first_year": 5}, {"date_orders": [[]]}, {"unit": 5}, {"colour": "red"}],
)
def test_a_damaged_reading_is_refused(cli, damage):
    fit_rising(cli, str)
    document = json.loads(Path("m.json").read_text())
    document["features"][0]["reading"] |= damage
    Path("m.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=rf"features\.reading.*{next(iter(damage))}"):
        load_model("m.json")


def test_the_other_columns_of_a_new_file_are_evidence(cli):
    write("t.csv", "xwy", *([1000 * k, k % 3 + 0.5, k] for k in range(10, 70)))
    fit(cli, "--target", "y", "--learning-rate", 0.5)
    write("new.csv", "xw", ["60,000", "0.5"])
    assert predicted(cli) == load_model("m.json").predict({"x": [60_000], "w": [0.5]})
    write("new.csv", "xw", ["60000,5", "1.500"], delimiter=";")  # against what w remembers
    assert "'1.500' can be read in two ways" in refusal(cli, *PREDICT)


def test_an_offset_is_fitted_and_remembered(cli):
    write("t.csv", ["x", "glm", "y"], *([k % 2, k * k, k * k + 8 * (k % 2)] for k in range(40)))
    fit(cli, "--target", "y", "--offset", "glm", "--learning-rate", 1)
    write("new.csv", ["x", "glm"], [0, 5000], [1, 7000])
    assert predicted(cli) == pytest.approx([5000, 7008])
    assert "offset: number" in cli("explain", "t.csv", "--target", "y", "--offset", "glm")[1]
    study = "study", "t.csv", "--target", "y", "--offset", "glm", "--learning-rate", 1
    status, out, _ = cli(*study, "--stages", 2, "--folds", 2, "--repeats", 2, "--json")
    assert status == 0
    assert json.loads(out)["trials"][0]["mean"] == pytest.approx(0, abs=1e-9)


def test_dots_do_not_overrule_month_first_unasked(cli):
    fit_rising(cli, lambda k: f"06/15/{1950 + k}")
    new("01.02.2000")
    assert "two ways" in refusal(cli, *PREDICT)


def test_the_audit_and_a_worked_solution_read_the_files_own_text(cli):
    X = {
        "day": [f"2024-01-{k + 10}" for k in range(20)],
        "off": [f"{k * 7 % 20}%" for k in range(20)],
        "area": [["North", "north", "South"][k % 3] for k in range(20)],
    }
    y = [k + 9 * (k % 3 == 2) for k in range(20)]
    write("t.csv", [*X, "y"], *zip(*X.values(), y))
    fit(cli, "--target", "y", "--patience", 0, "--increasing", "day")
    model = load_model("m.json")
    assert audit(model, X, y).departure is None
    read = {"day": [days(2024, 1, k + 10) for k in range(20)]}
    read["off"] = [k * 7 % 20 / 100 for k in range(20)]
    read["area"] = [area.title() for area in X["area"]]
    assert str(worked_solution(model, X, y)) == str(worked_solution(model.unfitted(), read, y))


def test_a_header_is_not_predicted_for_a_model_whose_file_had_none(cli):
    write("t.csv", *([k % 5, k] for k in range(10, 40)))
    fit(cli, "--no-header", "--target", 2, "--categorical", 1)
    write("new.csv", ["zone"], [1], [4])
    assert "line 1: looks like column names" in refusal(cli, *PREDICT)
    assert len(predicted(cli, "--no-header")) == 3

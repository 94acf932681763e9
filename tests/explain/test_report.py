"""The HTML report, as the `fit` command writes it."""

import csv
import re
from datetime import date, timedelta
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def report(cli):
    """Fit a few stages to these columns, the last of which is the target. Gives the sections."""

    def write(columns, *options):
        with open("data.csv", "w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([list(columns), *zip(*columns.values())])
        quick = "--stages", 6, "--patience", 0, "--test-fraction", 0.25, "--min-samples-leaf", 2
        status, _, errors = cli(
            "fit", "data.csv", "--target", [*columns][-1], "--report", "r.html", *quick, *options
        )
        assert status == 0, errors
        page = Path("r.html").read_text(encoding="utf-8")
        assert all(character.isprintable() for character in page.replace("\n", ""))
        sections = re.findall("<section.*?</section>", page, re.DOTALL)
        return {root.get("id"): root for root in map(ElementTree.fromstring, sections)}

    return write


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def numbers(count, seed=0):
    random = Random(seed)
    return [round(random.uniform(1, 9), 2) for _ in range(count)]


@pytest.mark.parametrize(
    ("n_levels", "shown", "caption"),
    [
        (28, 28, "On town."),
        (45, 40, "On town. These are the 40 commonest of the 45 levels of town."),
    ],
)
def test_every_level_is_shown_or_the_cut_is_stated(report, n_levels, shown, caption):
    codes = [row % n_levels for row in range(450)]
    sections = report({"town": [f"town{code}" for code in codes], "y": [c * 1.5 for c in codes]})
    [figure] = sections["partial-dependence"].iter("figure")
    assert figure.find("figcaption").text == caption
    assert len(set(re.findall(r"town\d+", words(figure)))) == shown


def test_a_quantile_is_judged_by_its_coverage_and_the_settings_are_listed(report):
    x = numbers(200)
    y = [a + b for a, b in zip(x, numbers(200, 1))]
    sections = report({"x": x, "y": y}, "--loss", "quantile", "--alpha", 0.8)
    assert "about 80% of the targets should be at or below" in words(sections["accuracy"])
    assert "Lift" not in words(sections["accuracy"])
    assert "actual-over-expected" not in sections
    settings = {row[0].text: row[1].text for row in sections["settings"].iter("tr")}
    assert (settings["loss"], settings["alpha"], settings["n_estimators"]) == (
        "quantile",
        "0.8",
        "6",
    )


@pytest.mark.parametrize(("n_rows", "bands"), [(16, []), (120, ["3"])])
def test_a_few_rows_get_few_bands(report, n_rows, bands):
    x = numbers(n_rows)
    text = words(report({"x": x, "y": [v * v for v in x]})["accuracy"])
    assert re.findall(r"(\d+) equal bands", text) == bands
    assert ("too few rows" in text) == (not bands)


def test_names_and_labels_stay_text_and_stay_apart(report):
    long = "Number of claims in the last three years, in which the driver was "
    names = [long + "at fault", long + "blameless", "a: #222223 <b>\x07&"]
    columns = {name: numbers(120, seed) for seed, name in enumerate(names)}
    labels = ["<i>low\x1b" if sum(row) < 15 else "z</svg>\x08" for row in zip(*columns.values())]
    sections = report(columns | {"y\x1b": labels})
    influence = next(sections["features"].iter(f"{SVG}svg"))
    for text in "at fault", "blameless", r"a: #222223 <b>\x07&":
        assert text in words(influence)
    assert "Confusion matrix" in words(sections["accuracy"])
    assert r"The class is z</svg>\x08." in words(sections["features"])
    assert not [tag for root in sections.values() for tag in root.iter() if tag.tag in ("b", "i")]


def test_a_pricing_model_with_dates_gaps_and_an_offset(report):
    random, days = Random(0), range(0, 1200, 3)
    columns = {
        "start": [date(2020, 1, 1) + timedelta(day) for day in days],
        "power": [random.choice(["", 60, 90, 180]) for _ in days],
        "years": [random.choice([0.5, 1]) for _ in days],
        "glm": [round(random.uniform(-1, 0), 2) for _ in days],
    }
    claims = [
        random.randrange(2 + 4 * (d > 600) * (p == 180)) for d, p in zip(days, columns["power"])
    ]
    options = "--loss", "poisson", "--exposure", "years", "--offset", "glm"
    sections = report(columns | {"claims": claims}, *options)
    assert re.search(r"Gini index is -?0\.\d+.*Double lift", words(sections["accuracy"]))
    assert re.search(r"2020-\d\d-\d\d to", words(sections["actual-over-expected"]))
    assert re.search(r"start ≤ 202\d-.*start = 202\d-", words(sections["one-prediction"]))
    assert "If it is missing, the average is" in words(sections["partial-dependence"])
    [pair] = sections["interactions"].find("table/tbody")
    assert {pair[0].text, pair[1].text} == {"start", "power"}


def test_a_model_with_no_splits(report):
    sections = report({"x": numbers(40), "y": [1.5] * 40})
    assert "No tree made a split" in words(sections["features"])


def test_each_of_several_classes_is_described(report):
    x = numbers(120)
    sections = report({"x": x, "y": ["low" if v < 3 else "mid" if v < 6 else "top" for v in x]})
    for name in "actual-over-expected", "features", "partial-dependence":
        assert re.findall(r"The class is (\w+)", words(sections[name])) == ["low", "mid", "top"]
    assert re.findall(r"ROC curve, for the class (\w+)", words(sections["accuracy"])) == [
        "low",
        "mid",
        "top",
    ]


def test_of_many_classes_the_commonest_are_described(report):
    codes = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5] * 4
    sections = report({"x": codes, "y": [f"c{code}" for code in codes]})
    text = words(sections["partial-dependence"])
    assert "Only the 5 commonest of the 6 classes" in text
    assert re.findall(r"The class is c(\d)", text) == list("01234")
    assert "The class is c4." in words(sections["one-prediction"])

"""Worked solutions and plots."""

from xml.etree import ElementTree

import markdown
import pytest

from reference_sgb import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    load_diabetes,
    studies,
    worked_solution,
)
from reference_sgb.explain import plots
from reference_sgb.explain.document import Table
from tests.helpers import LOSSES, one_to, stump
from tests.method.test_losses import LogCosh

HOSTILE = "<script>x</script> | *a* $b$ [c](d)"


def tables(document):
    return [block.rows for block in document.blocks if isinstance(block, Table)]


def test_the_tutorials_examples(cli):
    status, out, _ = cli("explain")
    lines = [line.split() for line in out.splitlines()]
    assert status == 0
    assert ["3", "out", "10", "0.2", "10.2"] in lines
    assert ["6", "out", "10", "0.5", "10.5"] in lines
    assert ["x", "≤", "3.5", "5.8667", "16.133", "best"] in lines
    assert "-11/6" in out
    assert "MSE = 1.2375" in out


@pytest.mark.parametrize("loss", [*LOSSES, LogCosh()], ids=lambda loss: str(loss)[:14])
def test_every_loss_ends_at_the_models_predictions(loss):
    X, y = one_to(6), [1, 2, 2, 7, 9, 30]
    model = GradientBoostingRegressor(loss=loss, n_estimators=2, subsample=0.7)
    last_column = [row[-1].partition("/") for row in tables(worked_solution(model, X, y))[-1]]
    shown = [float(top) / float(bottom or 1) for top, _, bottom in last_column]
    assert shown == pytest.approx(model.fit(X, y).predict(X), rel=1e-4)


def test_classifiers():
    two = worked_solution(stump(GradientBoostingClassifier), one_to(4), list("nnyy"))
    assert tables(two)[2][0] == ["x0 ≤ 2.5", "1, 2", "G = -1, H = 0.5", "-2", "-2"]
    three = worked_solution(stump(GradientBoostingClassifier), one_to(3), list("abc")).text()
    assert "Stage 1, class c" in three
    assert "ν = 2/3" in three


def test_ties_are_marked_and_dropped_rows_keep_their_numbers():
    document = worked_solution(
        stump(), [[0, 0], [1, 1], [2, 2]], [5, 0, 8], sample_weight=[0, 1, 1]
    )
    assert [row[0] for row in tables(document)[0]] == ["2", "3"]
    assert [row[-1] for row in tables(document)[1]] == ["best", "tied"]


def test_long_tables_are_cut_but_keep_the_winner():
    document = worked_solution(GradientBoostingRegressor(max_depth=6), *load_diabetes(), stages=1)
    assert max(map(len, tables(document))) <= 14
    assert [table[0][-1] for table in tables(document)[1:8]] == ["best"] * 7
    assert "429 more rows" in document.text()


def test_names_stay_text():
    document = worked_solution(stump(), {HOSTILE: [HOSTILE, "\x1b[2J"]}, [0, 1])
    assert "\x1b" not in document.text()
    for page in document.html(), markdown.markdown(document.markdown(), extensions=["tables"]):
        root = ElementTree.fromstring(f"<div>{page}</div>")
        assert {element.tag for element in root.iter()} == {
            "div",
            "h4",
            "p",
            "table",
            "thead",
            "tbody",
            "tr",
            "th",
            "td",
        }
        assert HOSTILE in [cell.text for cell in root.iter("th")]


def test_plots_are_svg_with_a_description_and_plain_text(tmp_path):
    name, y, p = "<b>$x^$</b>", [0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9]
    drawn = [
        plots.bars({name: 1}),
        plots.dependence([name, None], [1, 2], name),
        plots.dependence([1, 2], [1, 2], name),
        plots.confusion(studies.confusion_matrix([name, "b"], [name, name])),
        plots.curves({name: [3, 1, 2]}),
        plots.lift(studies.lift(y, p), name),
    ]
    unnamed = [
        plots.roc(studies.roc_curve(y, p)),
        plots.calibration(studies.lift(y, p)),
        plots.actual_and_predicted(y, p),
    ]
    for plot in drawn + unnamed:
        plot.save(tmp_path / "plot.svg")
        root = ElementTree.parse(tmp_path / "plot.svg").getroot()
        assert root.get("aria-label")
        assert (name in root.itertext()) == any(plot is other for other in drawn)


def test_the_six_rows_keep_their_first_bag_and_start_only_where_they_apply(cli):
    longer = cli("explain", "six-rows", "--stages", 3)[1]
    assert longer.count("Bag. 4 of") == 3
    assert longer.partition("Bag. ")[2].startswith("4 of the 6 rows: 1, 2, 4, 5.")
    assert "as given" not in cli("explain", "six-rows", "--loss", "poisson")[1]

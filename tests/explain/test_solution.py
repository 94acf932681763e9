"""Worked solutions."""

from xml.etree import ElementTree

import markdown
import pytest
from xgboost import XGBRegressor

from reference_sgb import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    InputError,
    gbm_replay,
    load_diabetes,
    load_model,
    worked_solution,
)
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
    model = GradientBoostingRegressor(loss=loss, n_estimators=2, subsample=0.7, balance=False)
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
        tags = {element.tag.rpartition("}")[2] for element in root.iter()}
        assert tags == {
            *[
                "div",
                "h4",
                "p",
                "table",
                "thead",
                "tbody",
                "tr",
                "th",
                "td",
                "style",
                "svg",
                "g",
                "title",
                "rect",
                "path",
                "text",
            ]
        }
        assert HOSTILE in [cell.text for cell in root.iter("th")]


def test_the_six_rows_keep_their_first_bag_and_start_only_where_they_apply(cli):
    longer = cli("explain", "six-rows", "--stages", 3)[1]
    assert longer.count("Bag. 4 of") == 3
    assert longer.partition("Bag. ")[2].startswith("4 of the 6 rows: 1, 2, 4, 5.")
    assert "as given" not in cli("explain", "six-rows", "--loss", "poisson")[1]


def newton_stump(**settings):
    model = stump(GradientBoostingClassifier, boosting="newton", l2_regularization=1, **settings)
    return worked_solution(model, {"x": [1, 2, 3, 4]}, [0, 0, 1, 1])


def test_an_xgboost_stage_shows_its_sums_similarities_gain_and_leaves():
    """At p = 1/2 each row has g = ±1/2 and h = 1/4. Two rows have similarity 1²/(1/2 + 1)."""
    rows, candidates, leaves, _ = tables(newton_stump())
    assert rows[0][-2:] == ["-0.5", "0.25"]
    assert candidates[1] == [
        "x ≤ 2.5",
        "-1",
        "0.5",
        "1",
        "0.5",
        "0.66667",
        "0.66667",
        "1.3333",
        "best",
    ]
    assert leaves[1] == ["x > 2.5", "3, 4", "G = 1, H = 0.5", "2/3", "2/3"]


@pytest.mark.parametrize(
    ("settings", "notes"),
    [
        ({"min_split_gain": 2}, ["gains too little"] * 3),
        ({"min_child_weight": 0.5}, ["a side's H is too small", "best", "a side's H is too small"]),
        ({"monotonic_cst": [-1]}, ["goes the wrong way"] * 3),
    ],
)
def test_a_refused_candidate_says_why(settings, notes):
    assert [row[-1] for row in tables(newton_stump(**settings))[1]] == notes


def test_only_the_columns_drawn_and_the_edges_of_bins_are_candidates():
    X, y = {"a": range(1, 9), "b": range(11, 19)}, [1, 2, 2, 4, 6, 7, 7, 9]
    document = worked_solution(stump(max_features=1, max_bins=2), X, y)
    [[split, *_]] = tables(document)[1]
    assert split in ("a ≤ 4.5", "b ≤ 14.5")
    assert f"The columns drawn for it are {split[0]}." in " ".join(document.text().split())


def test_a_balanced_model_ends_with_its_factor():
    model, y = stump(loss="gamma", learning_rate=0.5), [1, 9]
    # From the mean of 5, half steps on the log scale give √5 and √45, which add up to √80.
    assert f"Σy / Σμ = {10 / 80**0.5:.5g}" in " ".join(
        worked_solution(model, one_to(2), y).text().split()
    )


def test_a_fit_that_is_not_ours_to_write_out_is_refused(tmp_path):
    X, y = one_to(60), list(range(60))
    with pytest.raises(InputError, match="three ways"):
        worked_solution(gbm_replay.GradientBoostingRegressor(), X, y)
    XGBRegressor(n_estimators=1).fit(X, y).save_model(tmp_path / "m.json")
    with pytest.raises(InputError, match="another library"):
        worked_solution(load_model(tmp_path / "m.json"), X, y)


def test_numbers_too_large_to_square_are_refused():
    with pytest.raises(InputError, match="too large"):
        worked_solution(stump(loss="poisson", init=700), one_to(3), [1, 2, 9], exposure=[1, 2, 3])

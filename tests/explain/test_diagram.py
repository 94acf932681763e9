"""Trees drawn as diagrams."""

import json
from itertools import combinations
from math import nan
from xml.etree import ElementTree

import markdown
import pandas as pd
import pytest
import xgboost

from reference_sgb import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    InputError,
    load_diabetes,
    load_model,
)
from reference_sgb.explain.document import Document
from reference_sgb.explain.tree_diagram import draw_tree, tree_diagram
from reference_sgb.method.tree import Leaf, Rule, Split

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def deep():
    X, y = load_diabetes()
    return GradientBoostingRegressor(n_estimators=1, max_depth=7).fit(X, y), pd.DataFrame(X)


def test_a_growing_tree():
    tree = Split(Rule(1, 2.5), 8.0, Leaf(1.5, 2), Leaf(nan, 3))
    assert tree_diagram(tree, ["a", "b"], marked="R", notes={"R": "G = 4"}).text().splitlines() == [
        "b ≤ 2.5 (5 rows, gain 8)",
        "├─ yes: value 1.5 (2 rows)",
        "└─ no: no value yet (3 rows, G = 4) ◀ this node",
    ]
    assert tree_diagram(Leaf(nan, 1)).text() == "no value yet (1 row)"


def test_the_lit_path_ends_at_the_rows_own_leaf_even_in_a_tree_that_is_cut_off(deep):
    model, X = deep
    for row, predicted in enumerate(model.predict(X[:20])):
        diagram = draw_tree(model, row=X.iloc[row])
        *above, leaf = [box for box in diagram.boxes if box.lit]
        assert [box.path for box in above] == [leaf.path[:k] for k in range(len(leaf.path))]
        assert model.init_ + float(leaf.facts[1].split()[1]) == pytest.approx(predicted, abs=1e-3)


def test_a_large_tree_is_cut_off_with_a_note(deep):
    model, _ = deep
    splits = len(draw_tree(model, most_splits=200).boxes) // 2
    diagram = draw_tree(model)
    assert len(diagram.boxes) == 31
    assert f"{splits - 15} of its {splits} splits are not shown" in diagram.note
    ends = [box for box in diagram.boxes if box.kind != "split"]
    assert sum(int(box.facts[0].split()[0]) for box in ends) == 442


def test_a_very_deep_tree():
    tree = Leaf(0.0, 1)
    for depth in range(5000):
        tree = Split(Rule(0, depth), 1.0, tree, Leaf(1.0, 1))
    assert "4,985 more splits" in tree_diagram(tree, lit="L" * 5000).svg()


@pytest.mark.parametrize("narrow", [False, True])
def test_boxes_are_inside_the_picture_and_apart(deep, narrow):
    model, X = deep
    root = ElementTree.fromstring(draw_tree(model, row=X.iloc[3]).svg(narrow=narrow))
    boxes = [
        [float(rect.get(side)) for side in ("x", "y", "width", "height")]
        for rect in root.iter(f"{SVG}rect")
    ]
    assert len(boxes) == 31
    for x, y, width, height in boxes:
        assert 0 < x < float(root.get("width")) - width
        assert 0 < y < float(root.get("height")) - height
    for (x, y, width, height), (x2, y2, width2, height2) in combinations(boxes, 2):
        assert x + width < x2 or x2 + width2 < x or y + height < y2 or y2 + height2 < y


def test_categories_and_missing_values():
    X = {"town": ["a", "b", "c", None]}
    model = GradientBoostingRegressor(n_estimators=1, max_depth=1).fit(X, [0, 9, 0, 9])
    assert draw_tree(model).boxes[0].title == "town in {a, c}"
    assert [box.answer for box in draw_tree(model).boxes] == ["", "yes", "no"]
    assert draw_tree(model, missing=True).boxes[2].answer == "no, or missing"
    assert [b.answer for b in draw_tree(model, row=[None]).boxes if b.lit] == ["", "no, or missing"]
    assert tree_diagram(model.trees_[0]).boxes[0].title == "x0 in {0, 2}"


def test_xgboosts_trees_show_its_own_rule_and_cover(tmp_path):
    data = xgboost.DMatrix([[1], [2], [3], [4]], [0, 0, 10, 10])
    xgboost.train({"eta": 0.5, "max_depth": 1}, data, 1).save_model(tmp_path / "model.json")
    assert draw_tree(load_model(tmp_path / "model.json")).text().splitlines()[:2] == [
        "x0 < 3 (cover 4, gain 66.667)",
        "├─ yes: value -1.6667 (cover 2)",
    ]


def test_each_class_has_its_own_tree():
    model = GradientBoostingClassifier(n_estimators=1, max_depth=1)
    model.fit([[1], [2], [3]], list("abc"))
    assert draw_tree(model, label="a").boxes[0].title == "x0 ≤ 1.5"
    assert draw_tree(model, label="c").boxes[0].title == "x0 ≤ 2.5"
    assert "times 0.066667, which is 2/3 of the learning rate" in str(draw_tree(model, label="a"))
    with pytest.raises(InputError, match=r"label: .*\['a', 'b', 'c'\]"):
        draw_tree(model)
    with pytest.raises(InputError, match=r"stage: .*from 1 to 1"):
        draw_tree(model, 0, label="a")


def test_names_stay_text_in_a_document(tmp_path):
    diagram = tree_diagram(Split(Rule(0, 1), 1.0, Leaf(0, 1), Leaf(1, 1)), ['<b>*"a*\x1b\n'])
    document = Document(["Before.", diagram])
    assert "\x1b" not in document.text()
    assert json.loads(json.dumps(document.json()))[1]["tree"][2]["title"] == "value 1"
    diagram.save(tmp_path / "tree.svg")
    saved = (tmp_path / "tree.svg").read_text(encoding="utf-8")
    for page in document.html(), markdown.markdown(document.markdown()), saved:
        root = ElementTree.fromstring(f"<div>{page}</div>")
        assert r'<b>*"a*\x1b\n ≤ 1' in [text.text for text in root.iter(f"{SVG}text")]

"""Whatever has happened to another library's file, the result is a model or a clear error."""

import json
import pickle
import re

import pytest

from reference_sgb import InputError, load_model
from tests.model_files.test_other_libraries import NEW, lgb, xgb

XGBOOST = xgb("count:poisson", rounds=2, max_depth=2)
LIGHTGBM = lgb("binary", rounds=2, num_leaves=4)
TEXT = LIGHTGBM.model_to_string()


@pytest.fixture
def load(tmp_path):
    def from_content(content):
        (tmp_path / "model").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_model(tmp_path / "model")

    return from_content


def refused(load, content):
    """Any other exception, on loading or on use, fails the test."""
    try:
        model = load(content)
        model.rules(1)
        model.predict(NEW[:20])
    except InputError:
        return True
    return False


def places(value):
    """Each member of each object, and the first and last entry of each list."""
    keys = value if isinstance(value, dict) else {0, len(value) - 1} if value else ()
    for key in list(keys):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_any_value_of_an_xgboost_file_may_be_wrong(load):
    document, n_refused = json.loads(XGBOOST.save_raw("json")), 0
    for parent, key in places(document):
        original = parent[key]
        for parent[key] in None, "0", "-3", [], {}, -2, 10**400, 1e300, float("nan"):
            n_refused += refused(load, json.dumps(document))
        parent[key] = original
    assert n_refused > 700


def test_any_value_of_a_lightgbm_file_may_be_wrong(load):
    n_refused = 0
    for match in re.finditer(r"(?<==)\S*", TEXT[: TEXT.index("end of trees")]):
        for word in "", "x", "0", "-3", "99", "1e999", "nan", "9" * 30:
            n_refused += refused(load, TEXT[: match.start()] + word + TEXT[match.end() :])
    assert n_refused > 150


def test_a_file_that_is_cut_short(load):
    for content in TEXT.encode(), bytes(XGBOOST.save_raw("json")):
        for size in range(5, len(content) - 2, 61):
            with pytest.raises(InputError, match="cut short"):
                load(content[:size])


def test_links_that_do_not_make_a_tree(load):
    document = json.loads(XGBOOST.save_raw("json"))
    document["learner"]["gradient_booster"]["model"]["trees"][1]["left_children"][1] = 0
    with pytest.raises(InputError, match="tree 1: is not a tree: two links lead to node 0"):
        load(json.dumps(document))
    with pytest.raises(InputError, match="tree 0: refers to split 7, but there are 3"):
        load(re.sub(r"left_child=\S+", "left_child=7", TEXT))
    with pytest.raises(InputError, match="has 1 trees, which do not match its own list"):
        load(re.sub(r"(?s)Tree=1.*(?=end of trees)", "", TEXT))


def test_windows_line_ends_and_a_byte_order_mark(load):
    expected = load(TEXT).predict_proba(NEW).tolist()
    assert load("\ufeff" + TEXT.replace("\n", "\r\n")).predict_proba(NEW).tolist() == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (bytes(XGBOOST.save_raw("ubj")), "XGBoost's binary format"),
        (pickle.dumps(LIGHTGBM), "a pickle"),
        (XGBOOST.get_dump()[0], "a dump of XGBoost's trees"),
        ("[\n" + XGBOOST.get_dump(dump_format="json")[0] + "]", "a dump of XGBoost's trees"),
        (json.dumps(LIGHTGBM.dump_model()), "a dump of LightGBM's trees"),
    ],
    ids=["binary", "pickle", "text dump", "JSON dump", "LightGBM dump"],
)
def test_their_other_formats_are_recognised(load, content, message):
    with pytest.raises(InputError, match=f"{message}.*save_model"):
        load(content)

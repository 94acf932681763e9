"""Saving and loading."""

import json
import os

import pytest

from reference_sgb import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    InputError,
    audit,
    files,
    load_model,
)
from tests.helpers import LOSSES, ROOT, mixed_data
from tests.method.test_losses import LogCosh

X, Y = mixed_data()
VERSION_1 = ROOT / "tests" / "fixtures" / "model_v1.json"


@pytest.mark.parametrize("loss", [*LOSSES, LogCosh()], ids=lambda loss: str(loss)[:14])
def test_a_loaded_regressor_predicts_the_same_bits(loss, tmp_path):
    model = GradientBoostingRegressor(
        loss=loss, n_estimators=6, subsample=0.5, n_iter_no_change=2
    ).fit(X, Y)
    model.save(tmp_path / "m.json")
    loaded = load_model(tmp_path / "m.json")
    assert loaded.predict(X) == model.predict(X)
    assert vars(loaded.fitted_) | {"settings": 0} == vars(model.fitted_) | {"settings": 0}
    assert loaded.get_params() | {"loss": loss} == model.get_params()


@pytest.mark.parametrize("labels", [[False, True], ["é", "b", "=c"], [1, 2, 3]])
def test_a_loaded_classifier_keeps_its_labels(labels, tmp_path):
    model = GradientBoostingClassifier(n_estimators=3).fit(
        X, [labels[int(v) % len(labels)] for v in Y]
    )
    model.save(tmp_path / "m.json")
    loaded = load_model(tmp_path / "m.json")
    assert (repr(loaded.classes_), loaded.predict_proba(X)) == (
        repr(model.classes_),
        model.predict_proba(X),
    )


def test_version_1_opens_for_good():
    """Never regenerate these two files."""
    model = load_model(VERSION_1)
    expected = json.loads(VERSION_1.with_name("model_v1_predictions.json").read_text())
    assert model.predict(expected["X"], exposure=1) == pytest.approx(expected["rates"], rel=1e-15)
    assert (model.loss, model.fitted_.column_names["exposure"], len(model.validation_score_)) == (
        "poisson",
        "exposure",
        4,
    )


def test_version_2_opens_for_good_and_still_passes_its_audit(tmp_path):
    """Never regenerate these two files. The model stopped early, with bags and drawn columns."""
    model = load_model(VERSION_1.with_name("model_v2.json"))
    expected = json.loads(VERSION_1.with_name("model_v2_predictions.json").read_text())
    model.save(tmp_path / "again.json")
    for opened in model, load_model(tmp_path / "again.json"):
        assert opened.predict(expected["X"]) == expected["predictions"]
        assert (opened.random_state, opened.n_iter_no_change) == (3, 3)
        assert audit(opened, expected["X"], expected["y"]).ok
    model.fit(expected["X"], expected["y"]).save(tmp_path / "refitted.json")
    refitted = load_model(tmp_path / "refitted.json")
    assert refitted.predict(expected["X"]) != expected["predictions"]
    assert audit(refitted, expected["X"], expected["y"]).ok


def edited(**changes):
    return json.dumps(json.loads(VERSION_1.read_text()) | changes)


SPLIT = {"feature": 0, "threshold": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lambda: VERSION_1.read_text()[:900], "cut short"),
        (lambda: "", "cut short"),
        (lambda: '{"a": 1}', "not a reference_sgb model"),
        (lambda: "[" * 100_000, "nested"),
        (lambda: edited(version=4), "upgrade"),
        (lambda: edited(rate=float("nan")), "rate: found nan"),
        (lambda: edited(link="os.system"), "link"),
        (lambda: edited(trees=[]), "trees"),
        (lambda: edited(trees=[[[SPLIT | {"left": 0, "right": 0}]]]), "ends before"),
        (lambda: edited(trees=[[[{"value": 1}, {"value": 2}]]]), "more nodes"),
        (lambda: edited(trees=[[[SPLIT | {"feature": -1}]]]), "feature: found -1"),
        (lambda: edited(settings={}), "setting"),
    ],
)
def test_a_bad_file_is_refused(text, message, tmp_path):
    (tmp_path / "m.json").write_text(text())
    with pytest.raises(InputError, match=message):
        load_model(tmp_path / "m.json")


def test_an_absurd_prediction_is_an_error(tmp_path):
    (tmp_path / "m.json").write_text(edited(starts=[1000]))
    with pytest.raises(InputError, match="row 0: its prediction is too large"):
        load_model(tmp_path / "m.json").predict([[30, 90, "city", "red"]], exposure=1)


def damaged(value):
    """Copies of a JSON value with one part replaced by something of the wrong kind."""
    yield from (None, "x", -1, [], {}, [[1]], 1e999)
    if isinstance(value, dict):
        for key in value:
            yield from (value | {key: part} for part in damaged(value[key]))
    elif isinstance(value, list) and value:
        yield from ([part, *value[1:]] for part in damaged(value[0]))


def test_no_damage_gives_any_other_kind_of_error(tmp_path):
    rows, refused = json.loads(VERSION_1.with_name("model_v1_predictions.json").read_text())["X"], 0
    for document in damaged(json.loads(VERSION_1.read_text())):
        (tmp_path / "m.json").write_text(json.dumps(document))
        try:
            load_model(tmp_path / "m.json").predict(rows, exposure=1)
        except InputError:
            refused += 1
    assert refused > 250


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "m.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space"):
        load_model(VERSION_1).save(tmp_path / "m.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_huge_file_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="larger than the limit"):
        load_model(VERSION_1)

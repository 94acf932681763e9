"""Settings that make no sense together, and fits that go wrong as they run."""

import pytest

from reference_sgb import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    InputError,
    load_model,
    sklearn_replay,
)
from reference_sgb.estimators.settings import PENALTIES
from reference_sgb.method.loss import SquaredError
from tests.helpers import one_to, smooth_data

NEW_SETTINGS = {
    "boosting": "newton",
    "colsample_bytree": 0.5,
    "max_features": 1,
    "monotonic_cst": [1, 0, 0],
    "max_bins": 4,
}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        *(({name: 1}, f"{name}: is a penalty of Newton boosting") for name in PENALTIES),
        ({"boosting": "newton", "l2_regularization": -1}, "l2_regularization: found -1"),
        ({"boosting": "xgboost"}, "'gradient' or 'newton'"),
        ({"search": "fast"}, "'auto' or 'plain'"),
        ({"max_bins": 1}, "max_bins: found 1"),
        ({"max_features": 2}, "at most 1, the number of columns"),
        ({"max_features": 1.5}, "max_features: found 1.5"),
        ({"max_features": "auto"}, "'sqrt' or 'log2'"),
        ({"colsample_bytree": 0}, "colsample_bytree: found 0"),
        ({"balance": "no"}, "True or False"),
        ({"level_charge": None}, "True or False"),
        ({"loss": "exponential"}, "loss: found 'exponential'"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(InputError, match=message):
        GradientBoostingRegressor(**settings).fit(one_to(2), [1, 2])


def test_exponential_loss_is_for_two_classes():
    with pytest.raises(InputError, match="is for two classes, and y has 3"):
        GradientBoostingClassifier(loss="exponential").fit(one_to(3), [0, 1, 2])


@pytest.mark.parametrize("name", NEW_SETTINGS)
def test_the_replay_refuses_what_it_would_ignore(name):
    with pytest.raises(InputError, match=f"{name}: .* is not covered"):
        sklearn_replay.GradientBoostingRegressor(**{name: NEW_SETTINGS[name]}).fit(
            *smooth_data(9)[:2]
        )


@pytest.mark.parametrize("name", [*NEW_SETTINGS, *PENALTIES])
def test_each_setting_changes_the_fit_and_is_saved(name, tmp_path):
    X, y, _ = smooth_data(40)
    X = [[-a, b, c] for a, b, c in X]
    plain = GradientBoostingRegressor(loss="poisson", n_estimators=3)
    plain.set_params(boosting="newton" if name in PENALTIES else "gradient").fit(X, y)
    value = NEW_SETTINGS.get(name, {"min_child_weight": 30}.get(name, 0.4))
    plain.unfitted(**{name: value}).fit(X, y).save(tmp_path / "m.json")
    loaded = load_model(tmp_path / "m.json")
    assert getattr(loaded, name) == value
    assert loaded.predict(X) == loaded.unfitted().fit(X, y).predict(X) != plain.predict(X)


@pytest.mark.parametrize(
    "settings",
    [
        {"learning_rate": 2.5},
        {"learning_rate": 2.1, "subsample": 0.9, "n_estimators": 300},
        {"learning_rate": 3, "loss": "absolute_error"},
        {"learning_rate": 2.5, "loss": "gamma"},
    ],
    ids=str,
)
def test_a_fit_that_diverges_says_so(settings):
    with pytest.raises(InputError, match=r"the fit diverges.*lower learning_rate"):
        GradientBoostingRegressor(**settings).fit(one_to(20), [1] * 10 + [2] * 10)


def test_a_newton_fit_that_diverges_suggests_a_penalty():
    X, y = [[0]] * 999 + [[1]], [0] * 999 + [1]
    model = GradientBoostingRegressor(loss="poisson", boosting="newton", n_estimators=3)
    with pytest.raises(InputError, match=r"diverges.*max_delta_step"):
        model.fit(X, y)
    assert model.set_params(max_delta_step=0.7).fit(X, y).predict([[1]])[0] < 0.002


@pytest.mark.parametrize(("y", "loss"), [([1, 2], "squared_error"), ([0.7, 0.7], "gamma")])
def test_a_large_rate_that_converges_is_allowed(y, loss):
    model = GradientBoostingRegressor(learning_rate=1.9, n_estimators=300, loss=loss)
    assert model.fit(one_to(2), y).predict(one_to(2)) == pytest.approx(y)


@pytest.mark.parametrize(
    ("method", "returned", "message"),
    [
        ("negative_gradients", [1.0], "negative_gradients returned 1 numbers; expected 3"),
        ("negative_gradients", None, "returned no list"),
        ("negative_gradients", [1, float("nan"), 1], "not a finite number"),
        ("losses", [1.0] * 4, "losses returned 4 numbers"),
        ("curvatures", [1, -1, 1], "curvatures returned -1"),
    ],
)
def test_a_custom_loss_that_returns_the_wrong_thing(method, returned, message):
    def wrong(self, y, scores):
        return returned

    wrong.__name__ = method
    methods = {"losses": lambda self, y, scores: [0.0] * len(y), method: wrong}
    loss = type("Mine", (SquaredError,), methods)()
    with pytest.raises(InputError, match=f"loss: Mine.*{message}"):
        GradientBoostingRegressor(loss=loss, boosting="newton").fit(one_to(3), [1, 2, 4])


def test_a_score_too_large_for_a_float_is_an_error(tmp_path):
    path = tmp_path / "m.json"
    GradientBoostingRegressor(n_estimators=2).fit(one_to(2), [0, 90]).save(path)
    path.write_text(path.read_text().replace('"rate": 0.1', '"rate": 1e308'))
    with pytest.raises(InputError, match="row 0: its prediction is too large"):
        load_model(path).predict(one_to(2))

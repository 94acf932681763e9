"""What is added to the trees' scores: an offset, and the shift that balances a model."""

from math import exp, log
from random import Random

import numpy as np
import pytest
from pytest import approx

from reference_sgb import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    InputError,
    load_model,
    studies,
)
from tests.helpers import one_to, smooth_data, stump

X, Y, WEIGHTS = smooth_data(60)
OFFSET = [x[2] - 0.5 for x in X]


@pytest.mark.parametrize("loss", ["squared_error", "absolute_error", "huber"])
def test_with_no_link_an_offset_is_taken_off_the_target(loss):
    model = GradientBoostingRegressor(loss=loss, n_estimators=5)
    expected = np.add(model.fit(X, np.subtract(Y, OFFSET), WEIGHTS).predict(X), OFFSET)
    assert model.fit(X, Y, WEIGHTS, offset=OFFSET).predict(X, offset=OFFSET) == approx(expected)


@pytest.mark.parametrize("loss", ["poisson", "gamma", "tweedie"])
def test_with_a_log_link_an_offset_is_the_log_of_an_exposure(loss, tmp_path):
    model = GradientBoostingRegressor(loss=loss, n_estimators=9, n_iter_no_change=2, subsample=0.8)
    exposure = np.exp(OFFSET) * WEIGHTS
    expected = model.fit(X, Y, exposure=exposure).predict(X, exposure)
    model.fit(X, Y, exposure=WEIGHTS, offset=OFFSET).save(tmp_path / "m.json")
    assert load_model(tmp_path / "m.json").predict(X, WEIGHTS, offset=OFFSET) == approx(expected)


def test_a_classifier_starts_where_its_probabilities_add_up_to_its_ones():
    labels = [y > 4 for y in Y]
    model = GradientBoostingClassifier(n_estimators=1, learning_rate=1e-12)
    model.fit(X, labels, offset=OFFSET)
    assert sum(p for _, p in model.predict_proba(X, offset=OFFSET)) == approx(sum(labels))
    assert model.decision_function(X, offset=OFFSET) == approx([model.init_ + o for o in OFFSET])
    assert next(model.staged_predict(X[:2], offset=[-9, 9])) == [False, True]


def test_validation_rows_and_dropped_rows_keep_their_own_offsets():
    model = stump().fit(
        one_to(3),
        [0, 11, 25],
        [0, 1, 1],
        offset=[None, 10, 20],
        X_val=[[3]],
        y_val=[107],
        offset_val=100,
    )
    assert (model.predict(one_to(3), offset=0), model.validation_score_) == ([1, 1, 5], [4])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.fit(X, Y, offset=OFFSET).predict(X), "offset: is needed"),
        (lambda m: m.fit(X, Y, offset=OFFSET).staged_predict(X), "offset: is needed"),
        (lambda m: m.fit(X, Y).predict(X, offset=0), "fitted without it"),
        (lambda m: m.fit(X, Y, offset=[1, 2]), "offset: has 2 rows"),
        (lambda m: m.fit(X, Y, offset=[None] * 60), "offset, row 0"),
        (lambda m: m.fit(X, Y, offset=0, X_val=X, y_val=Y), "without offset_val"),
        (lambda m: m.fit(X, Y, X_val=X, y_val=Y, offset_val=0), "without offset"),
        (lambda m: GradientBoostingClassifier().fit(X, [0, 1, 2] * 20, offset=0), "two classes"),
    ],
)
def test_an_offset_cannot_be_forgotten_or_misapplied(call, message):
    with pytest.raises(InputError, match=message):
        call(stump())


def claims(loss):
    r = Random(0)
    return [r.lognormvariate(0, 1.5) * (loss == "gamma" or r.random() < 0.2) for _ in X]


@pytest.mark.parametrize("boosting", ["gradient", "newton"])
@pytest.mark.parametrize("loss", ["gamma", "tweedie"])
def test_every_stage_predicts_the_training_total(loss, boosting, tmp_path):
    y, exposure = claims(loss), [0.5 + x[0] for x in X]
    model = GradientBoostingRegressor(loss=loss, boosting=boosting, n_estimators=15, subsample=0.7)
    model.fit(X, y, WEIGHTS, exposure=exposure).save(tmp_path / "m.json")
    loaded = load_model(tmp_path / "m.json")
    for predicted in [*loaded.staged_predict(X, exposure), loaded.predict(X, exposure)]:
        assert np.dot(WEIGHTS, predicted) == approx(np.dot(WEIGHTS, y), rel=1e-12)
    textbook = model.unfitted(balance=False).fit(X, y, WEIGHTS, exposure=exposure)
    assert textbook.trees_ == model.trees_
    assert abs(np.dot(WEIGHTS, textbook.predict(X, exposure)) / np.dot(WEIGHTS, y) - 1) > 0.02


def test_the_shift_by_hand():
    """From the mean of 5, half steps on the log scale give √5 and 3√5, scaled to add up to 10."""
    model = stump(loss="gamma", learning_rate=0.5).fit(one_to(2), [1, 9])
    assert model.predict(one_to(2)) == approx([2.5, 7.5])
    assert (exp(model.init_), model.fitted_.shift) == approx((5, log(10 / 80**0.5)))


def test_the_curves_are_those_of_the_balanced_model():
    y = claims("tweedie")
    model = GradientBoostingRegressor(loss="tweedie", n_estimators=6)
    model.fit(X[:40], y[:40], X_val=X[40:], y_val=y[40:])
    for curve, rows in (model.train_score_, slice(40)), (model.validation_score_, slice(40, 60)):
        staged = model.staged_predict(X[rows])
        assert curve == approx([studies.deviance(y[rows], mu, power=1.5) for mu in staged])


def test_poisson_is_left_alone():
    assert GradientBoostingRegressor(loss="poisson", n_estimators=2).fit(X, Y).fitted_.shifts == []


def test_an_offset_that_was_not_logged_is_refused_wherever_it_is_given():
    amounts = [*OFFSET[:2], 850.0, *OFFSET[3:]]
    model = GradientBoostingRegressor(loss="gamma", n_estimators=2).fit(X, Y, offset=OFFSET)
    for call in (
        lambda: model.unfitted().fit(X, Y, offset=amounts),
        lambda: model.unfitted().fit(X, Y, offset=OFFSET, X_val=X, y_val=Y, offset_val=amounts),
        lambda: model.predict(X, offset=amounts),
        lambda: studies.error_by_stage(model, X, Y, offset=amounts),
        lambda: studies.shapley_values(model, X, offset=amounts),
        lambda: studies.partial_dependence(model, X, 0, [None], offset=amounts),
    ):
        with pytest.raises(InputError, match=r"row 2: found 850\.0; .* the log of the amount"):
            call()
    assert model.unfitted(loss="squared_error").fit(X, Y, offset=amounts).n_estimators_ == 2


def test_staged_predictions_with_exposure_read_the_rows_only_once():
    model = stump(loss="poisson").fit(one_to(2), [1, 6], exposure=[1, 2])
    [predicted] = model.staged_predict(iter(one_to(2)), [2, 1])
    assert predicted == approx([2, 3])

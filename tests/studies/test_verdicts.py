"""A study's verdicts and its constant, by hand."""

from concurrent.futures import ThreadPoolExecutor
from math import sqrt
from statistics import fmean

import pytest
from pytest import approx

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor, InputError, studies
from reference_sgb.studies.curves import still_falling
from reference_sgb.studies.repeat_fits import Study, Trial
from tests.helpers import smooth_data

X, Y, W = smooth_data(60)


def trial(by_fold, by_seed=(0, 0, 0, 0)):
    errors = [fmean(by_fold) + luck for luck in by_seed]
    return Trial({}, [9, 1, 2], 2, errors, 0, by_fold)


def verdicts(*trials, constant=(99, 99, 99)):
    flat = Trial({}, [], 0, [fmean(constant)] * 4, 0, constant)
    result = Study("RMSE", list(trials), flat, 1 / 3)
    return [result.verdict(one) for one in (*trials, flat)]


def test_fold_noise_is_two_corrected_standard_errors():
    # Gaps of d − 1, d and d + 1 have s² = 1, so the limit is 2√(1/3 + 1/2) = 1.826.
    trials = [trial([10 + d - 1, 20 + d, 30 + d + 1]) for d in (1.82, 1.83)]
    expected = ["best", "within noise of the best", "worse", "worse"]
    assert verdicts(trial([10, 20, 30]), *trials) == expected


def test_the_seeds_give_a_floor_when_the_folds_agree():
    # Each has s² = 4/3 over four seeds, so the limit is 2√(2/3) = 1.633.
    trials = [trial([10 + d, 20 + d, 30 + d], [-1, -1, 1, 1]) for d in (0, 1.63, 1.64)]
    assert verdicts(*trials)[:3] == ["best", "within noise of the best", "worse"]


def test_a_constant_can_win():
    assert verdicts(trial([10, 20, 30]), constant=[9, 19, 29])[1] == "better than every setting"


def test_still_falling():
    assert still_falling([10 - m / 10 for m in range(1, 31)], 10)
    assert not still_falling([5 + abs(m - 14) / 10 for m in range(1, 31)], 10)
    assert not still_falling([5 + 5 * 0.5**m for m in range(1, 31)], 10)  # it has levelled out
    assert not still_falling([13, 12, 11], 10)  # it never beat the constant


def serial_study(model, y, grid, **options):
    with ThreadPoolExecutor(1) as serial:
        return studies.study(model, X, y, grid, repeats=2, executor=serial, **options)


def test_the_constant_is_each_folds_training_mean_after_the_offset():
    offset, folds = [row[0] for row in X], studies.k_folds(60, 3)
    rest = [y - known for y, known in zip(Y, offset)]
    squares = [
        fmean((rest[row] - fmean(rest[other] for other in training)) ** 2 for row in held)
        for training, held in folds
    ]
    model = GradientBoostingRegressor(n_estimators=2, init=50)
    result = serial_study(model, Y, {}, folds=folds, offset=offset)
    assert result.constant.mean == approx(sqrt(fmean(squares)))
    assert result.constant.fold_errors == approx([sqrt(square) for square in squares])
    assert result.held_out == approx(1 / 3)
    assert str(result).splitlines()[-1].startswith("constant")


def test_an_offset_is_a_shift_of_the_target():
    offset, model = [3 * row[0] for row in X], GradientBoostingRegressor(n_estimators=4)
    [shifted] = serial_study(model, [y - known for y, known in zip(Y, offset)], {}).trials
    assert serial_study(model, Y, {}, offset=offset).trials[0].curve == approx(shifted.curve)
    curve = studies.validation_curve(model, X, Y, metric=studies.mse, offset=offset)
    assert [sqrt(error) for error in curve] == approx(shifted.curve)


def test_constraints_and_penalties_can_be_compared():
    model = GradientBoostingClassifier(n_estimators=3, l2_regularization=2)
    grid = {"boosting": ["newton"], "monotonic_cst": [None, {0: -1}]}
    free, wrong_way = serial_study(model, [y > 3.5 for y in Y], grid).trials
    assert free.mean < wrong_way.mean


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({"tol": [0, 1]}, "cannot vary tol: a study fits every stage"),
        ({"validation_fraction": [0.1, 0.2]}, "cannot vary validation_fraction"),
        ({"l2_regularization": [0, 1]}, "boosting='newton'"),
        ({"max_features": [1, 4]}, "at most 3"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_before_any_fit(grid, message):
    with pytest.raises(InputError, match=message):
        serial_study(GradientBoostingRegressor(), Y, grid, on_progress=pytest.fail)

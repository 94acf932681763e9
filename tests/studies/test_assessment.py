"""Choosing, measuring and refitting."""

from functools import partial
from math import dist, sqrt
from random import Random
from statistics import fmean, stdev

import pytest
from pytest import approx
from sklearn import metrics

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor, InputError, studies
from reference_sgb.studies.assessment import assess
from reference_sgb.studies.judging import familiar_measures
from reference_sgb.studies.parallel import run_in_step
from reference_sgb.studies.tuning import enough_folds
from tests.helpers import smooth_data

X, Y, W = smooth_data(100)
MODEL = GradientBoostingRegressor(learning_rate=0.3, n_iter_no_change=4, subsample=0.8, max_depth=2)


@pytest.mark.parametrize("division", [{}, {"validation_fraction": 0.3}])
def test_the_test_rows_teach_only_the_final_model(division):
    first = assess(MODEL, MODEL.dataset(X, Y), 0.2, **division)
    changed = [y + 100 * (row in first.judged.rows) for row, y in enumerate(Y)]
    second = assess(MODEL, MODEL.dataset(X, changed), 0.2, **division)
    assert (first.predicted, first.baseline) == (second.predicted, second.baseline)
    assert first.curves == second.curves
    assert second.model.init_ == approx(first.model.init_ + 20)


def test_the_errors_and_their_standard_error():
    result = assess(MODEL, MODEL.dataset(X, Y), 0.2)
    actual = [Y[row] for row in result.judged.rows]
    mean = (sum(Y) - sum(actual)) / 80
    assert result.error == approx(dist(actual, result.predicted) / sqrt(20))
    assert result.constant_error == approx(dist(actual, [mean] * 20) / sqrt(20))
    gaps = [(y - mean) ** 2 - (y - p) ** 2 for y, p in zip(actual, result.predicted)]
    assert result.judgement.standard_error == approx(stdev(gaps) / sqrt(20))


def test_the_folds_stop_together_at_the_best_of_their_mean_curve():
    result = assess(MODEL, MODEL.dataset(X, Y), 0)
    whole = studies.validation_curve(
        MODEL.unfitted(n_estimators=40), X, Y, studies.k_folds(100, 5, 1)
    )
    curve = result.chosen.curve
    assert curve == approx(whole[: len(curve)])
    assert result.model.n_estimators_ == curve.index(min(curve)) + 1 == len(curve) - 4
    assert (result.judged_on, sorted(result.judged.rows)) == ("validation", list(range(100)))
    assert result.error == approx(sqrt(min(curve)))


def test_the_better_candidate_is_chosen_whichever_comes_first():
    wild = MODEL.unfitted(learning_rate=1, max_depth=8)
    for first, last in (wild, MODEL), (MODEL, wild):
        result = assess(last, MODEL.dataset(X, Y), 0, bolder=[first], folds=2)
        assert (len(result.tried), result.model.max_depth) == (2, 2)


def test_a_cautious_candidate_is_skipped_if_a_bolder_one_is_still_learning():
    bold, slow = (MODEL.unfitted(n_estimators=5, learning_rate=rate) for rate in (0.1, 0.01))
    assert len(assess(slow, MODEL.dataset(X, Y), 0, bolder=[bold], folds=2).tried) == 1


@pytest.mark.parametrize(
    ("n_rows", "every", "folds"), [(200, 2, 5), (2000, 2, 2), (4000, 2, 1), (4000, 50, 5)]
)
def test_small_tables_and_rare_outcomes_get_more_folds(n_rows, every, folds):
    model = GradientBoostingClassifier()
    data = model.dataset([[k] for k in range(n_rows)], [k % every == 0 for k in range(n_rows)])
    assert len(enough_folds(model, data, 0)) == folds


def test_groups_stay_whole_even_if_there_are_only_three():
    groups = [row % 3 for row in range(100)]
    folds = enough_folds(MODEL, MODEL.dataset(X, Y, groups=groups), 0)
    assert sorted(sorted({groups[row] for row in held}) for _, held in folds) == [[0], [1], [2]]


def test_the_measures_of_two_classes_match_scikit_learns():
    model = GradientBoostingClassifier(n_estimators=10, learning_rate=0.3)
    result = assess(model, model.dataset(X, ["yes" if y > 3.6 else "no" for y in Y], W), 0.4)
    y, weights = result.judged.targets, {"sample_weight": result.judged.weights}
    chances = [second for _, second in result.predicted]
    chosen = ["yes" if chance > 0.5 else "no" for chance in chances]
    assert result.error == approx(metrics.log_loss(y, chances, **weights))
    assert familiar_measures(result.model.fitted_, result.judged, result.predicted) == approx(
        {
            "auc": metrics.roc_auc_score(y, chances, **weights),
            "sensitivity": metrics.recall_score(y, chosen, pos_label="yes", **weights),
            "specificity": metrics.recall_score(y, chosen, pos_label="no", **weights),
            "accuracy": metrics.accuracy_score(y, chosen, **weights),
        }
    )


def test_sensitivity_needs_a_positive_row():
    with pytest.raises(InputError, match="no row of the class 'b'"):
        studies.sensitivity(["a", "a"], ["a", "b"])


def test_a_log_link_is_judged_with_its_exposure():
    model = GradientBoostingRegressor(loss="poisson", n_estimators=5)
    result = assess(model, model.dataset(X, Y, exposure=W), 0.25)
    held, y = result.judged.rows, result.judged.y
    rate = (sum(Y) - sum(y)) / (sum(W) - sum(W[row] for row in held))
    assert result.baseline == approx([rate * W[row] for row in held])
    assert result.error == approx(metrics.mean_poisson_deviance(y, result.predicted))
    measures = familiar_measures(result.model.fitted_, result.judged, result.predicted)
    assert measures == approx({"actual_over_expected": fmean(y) / fmean(result.predicted)})


def averages(values, average):
    if not values:
        raise InputError("is empty", "values", 3)
    return [average(value) for value in values]


def test_jobs_in_step_share_means_until_each_finishes():
    steps = []
    jobs = [partial(averages, [1, 2, 9]), partial(averages, [3, 6])]
    assert run_in_step(jobs, lambda: steps.append(1)) == [[2, 4, 9], [2, 4]]
    assert len(steps) == 3


def test_an_error_in_one_job_stops_them_all():
    from multiprocessing import active_children

    before = set(active_children())
    with pytest.raises(InputError, match="values, row 3: is empty") as raised:
        run_in_step([partial(averages, [1, 2]), partial(averages, [])], list)
    assert raised.value.row == 3
    for worker in set(active_children()) - before:
        worker.join(30)
        assert not worker.is_alive()


@pytest.mark.parametrize("seed", [0, 1])
def test_rows_simulated_with_the_same_seed_are_still_held_out_at_random(seed):
    random = Random(seed)
    x = [random.random() for _ in range(200)]
    model = MODEL.unfitted(n_estimators=1, random_state=0)
    data = model.dataset({"x": x}, x)
    for held in assess(model, data, 0.2), assess(model, data, 0, validation_fraction=0.2):
        assert fmean(held.judged.y) == approx(0.5, abs=0.15)  # the lowest fifth would give 0.1

"""Metrics, folds, baselines, importance and repeat fits."""

import random
import statistics
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import linear_model, metrics

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor, InputError, studies
from reference_sgb.data import load_diabetes, simulate_policies
from tests.helpers import mixed_data, smooth_data

X, Y, W = smooth_data(80)
GUESS = [1 + 4 * row[0] for row in X]


@pytest.mark.parametrize("weights", [None, W])
def test_metrics_match_scikit_learns(weights):
    for ours, theirs in [
        (studies.rmse, metrics.root_mean_squared_error),
        (studies.mae, metrics.mean_absolute_error),
        (studies.r2, metrics.r2_score),
    ]:
        assert ours(Y, GUESS, weights) == approx(theirs(Y, GUESS, sample_weight=weights))
    for power in 1, 1.5, 2:
        options = {"sample_weight": weights, "power": power}
        assert studies.deviance(Y, GUESS, **options) == approx(
            metrics.mean_tweedie_deviance(Y, GUESS, **options)
        )
        assert studies.deviance_explained(Y, GUESS, exposure=1, **options) == approx(
            metrics.d2_tweedie_score(Y, GUESS, **options)
        )
    labels, chances = (
        ["yes" if v > 4 else "no" for v in Y],
        [round(0.1 + 0.8 * row[0], 1) for row in X],
    )
    assert studies.auc(labels, chances, weights) == approx(
        metrics.roc_auc_score(labels, chances, sample_weight=weights)
    )
    expected = metrics.log_loss(labels, chances, sample_weight=weights)
    assert studies.log_loss(labels, chances, weights) == approx(expected)
    assert studies.log_loss(labels, [[1 - p, p] for p in chances], weights) == approx(expected)
    chosen = ["yes" if p > 0.5 else "no" for p in chances]
    matrix = metrics.confusion_matrix(labels, chosen, sample_weight=weights)
    assert np.allclose(studies.confusion_matrix(labels, chosen, weights).counts, matrix)


def test_insurance_metrics():
    y, exposure = [1, 0, 5, 0], [1, 1, 2, 0]
    assert studies.deviance_explained(y, [1.5, 1.5, 3, 0], exposure=exposure) == approx(0)
    assert studies.actual_over_expected([1, 5], [2, 2], [2, 1]) == approx(7 / 6)
    # Rates 1, 2 and 3; the second row's exposure is shared between the bands.
    bands = studies.lift([3, 0, 4], [3, 1, 4], exposure=[1, 1, 2], bands=2)
    assert bands == [(2, 1.5, 1), (2, 2.5, 2.5)]
    assert [band.actual for band in studies.lift([0, 0, 1, 1], [0.5] * 4, bands=2)] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: studies.mae([1, 2], [1]), "predicted: has 1 rows"),
        (lambda: studies.rmse([], []), "empty"),
        (lambda: studies.deviance([1, 2], [1, 0]), "predicted, row 1"),
        (lambda: studies.auc([1, 1], [0.2, 0.3]), "one class"),
        (lambda: studies.log_loss([0, 1], [0.5, 1.5]), "probabilities, row 1"),
        (lambda: studies.k_folds(3, 5), "too few rows"),
        (lambda: studies.train_test_split([1, 2], [1]), "lengths"),
        (lambda: studies.least_squares([["a"], ["b"]], [1, 2], [["a"]]), "all numbers"),
        (
            lambda: studies.study(GradientBoostingRegressor(), X, Y, {"loss": ["huber"]}),
            "cannot vary",
        ),
        (
            lambda: studies.study(GradientBoostingRegressor(), X, Y, {"subsampel": [1]}),
            "did you mean 'subsample'",
        ),
        (
            lambda: studies.validation_curve(
                GradientBoostingRegressor(), X, [*Y[:70], None, *Y[71:]]
            ),
            "row 70",
        ),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_folds_cover_every_row_once_and_respect_groups_and_classes():
    groups, classes = [row // 4 for row in range(120)], [row < 20 for row in range(120)]
    folds = studies.k_folds(120, 5, stratify=classes, groups=groups)
    assert sorted(row for _, held in folds for row in held) == list(range(120))
    for training, held in folds:
        assert (len(training), sum(classes[row] for row in held)) == (96, 4)
        assert not {groups[row] for row in training} & {groups[row] for row in held}


def test_train_test_split_keeps_each_kind_of_container():
    frame = pd.DataFrame({"a": range(8)}, index=range(8, 0, -1))
    parts = studies.train_test_split(frame, np.arange(8), {"a": list(range(8))}, list(range(8)))
    assert parts[1]["a"].tolist() == parts[3].tolist() == parts[5]["a"] == parts[7]
    assert sorted(parts[6] + parts[7]) == list(range(8))
    assert len(parts[7]) == 2


def test_least_squares_survives_a_redundant_column():
    X, y = load_diabetes()
    doubled = [[*row, 2 * row[0], 1] for row in X]
    expected = linear_model.LinearRegression().fit(X[:300], y[:300]).predict(X[300:])
    assert studies.least_squares(doubled[:300], y[:300], doubled[300:]) == approx(expected)


def test_partial_dependence_is_its_definition():
    X, y = mixed_data()
    model = GradientBoostingRegressor(loss="gamma", n_estimators=15).fit(X, y)
    for name, grid in ("age", [19, 25.5, None]), ("area", ["b", None]):
        expected = [
            statistics.fmean(model.predict([row | {name: v} for row in X]), y) for v in grid
        ]
        assert studies.partial_dependence(model, X, name, grid, sample_weight=y) == approx(expected)
    assert studies.feature_grid(model, X, "area") == list("abcd")


@pytest.mark.parametrize("classes", [2, 3])
def test_partial_dependence_of_a_classifier(classes):
    model = GradientBoostingClassifier(n_estimators=5).fit(X, [int(v) % classes for v in Y])
    expected = np.mean(model.predict_proba([[0.3, b, c] for _, b, c in X]), axis=0)
    assert [
        studies.partial_dependence(model, X, 0, [0.3], label=k)[0] for k in range(classes)
    ] == approx(expected)


def test_importance_finds_the_features_that_matter():
    book, new = simulate_policies(8000), simulate_policies(8000, seed=1)
    model = GradientBoostingRegressor(loss="poisson", n_estimators=30, max_depth=2).fit(
        book.X, book.claims, exposure=book.exposure
    )
    rises = studies.permutation_importance(
        model, new.X, new.claims, exposure=new.exposure, n_repeats=2
    )
    assert (
        set(list(rises)[:2])
        == set(list(studies.relative_influence(model))[:2])
        == {"age", "region"}
    )
    assert abs(rises["colour"]) < rises["region"] / 10
    curve = studies.error_by_stage(model, new.X, new.claims, exposure=new.exposure)
    assert curve[-1] == approx(studies.deviance(new.claims, model.predict(new.X, new.exposure)))


def small_study(**options):
    return studies.study(
        GradientBoostingRegressor(n_estimators=25),
        X,
        Y,
        {"subsample": [1, 0.5]},
        repeats=3,
        folds=3,
        **options,
    )


def test_a_study_is_cross_validation_repeated_over_seeds():
    steps = []
    full, half = small_study(on_progress=lambda *step: steps.append(step)).trials
    assert (full.spread, steps[-1]) == (0, (12, 12))
    model = GradientBoostingRegressor(n_estimators=25, subsample=0.5, random_state=2)
    curve = studies.validation_curve(model, X, Y, studies.k_folds(80, 3), studies.mse)
    assert half.errors[2] == approx(curve[half.best_stage - 1] ** 0.5)
    assert half.mean == approx(min(half.curve))
    assert half.spread > 0


def test_a_dask_cluster_gives_the_serial_result():
    from dask.distributed import Client, LocalCluster

    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with (
        LocalCluster(**options) as cluster,
        Client(cluster) as client,
        ThreadPoolExecutor(1) as serial,
    ):
        assert (
            small_study(executor=client.get_executor())
            == small_study(executor=serial)
            == small_study()
        )


@pytest.mark.parametrize("seed", [0, 42])
def test_a_column_simulated_from_the_same_seed_is_still_divided_at_random(seed):
    """Held-out rows that were the column's lowest would have a mean of about an eighth."""
    simulating = random.Random(seed)
    x, seen = [simulating.random() for _ in range(400)], []
    _, test = studies.train_test_split(x, random_state=seed)
    model = GradientBoostingRegressor(
        n_estimators=1, n_iter_no_change=1, validation_fraction=0.25, random_state=seed
    )
    model.fit({"x": x}, x, on_stage=seen.append)
    for held in test, seen[0].problem.validation.y:
        assert sum(held) / len(held) == approx(0.5, abs=0.1)
    # Folds are dealt in turn, so they would each have had one of every four neighbouring values.
    folds = [set(held) for _, held in studies.k_folds(400, 4, seed)]
    in_order = sorted(range(400), key=x.__getitem__)
    assert set(in_order[::4]) not in folds


def test_the_changelogs_step_gives_the_rows_that_earlier_releases_held_out():
    """The expected rows are those that 0.2.0 gave for the seeds 5 and 1."""
    assert studies.train_test_split(list(range(12)), random_state=5 + 2**66)[1] == [6, 7, 11]
    assert [held for _, held in studies.k_folds(6, 2, 1 + 2**66)] == [[0, 2, 5], [1, 3, 4]]

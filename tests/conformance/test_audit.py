"""The audit passes what is right, catches what is wrong, and refuses what it cannot judge."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn import ensemble

from reference_sgb import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    InputError,
    audit,
    load_diabetes,
    sklearn_replay,
)
from reference_sgb.conformance.ledger.experiments import fold
from reference_sgb.conformance.vectors import vector
from tests.helpers import LOSSES, mixed_data, one_to, smooth_data, stump
from tests.sklearn_replay.test_sklearn_replay import problem

from .faulty_booster import boosting_run

X, Y, W = smooth_data(40)
COARSE = [[round(3 * x) for x in row] for row in X]


def test_scikit_learns_diabetes_model_passes_with_all_its_ties():
    training, _ = fold(0)
    model = ensemble.GradientBoostingRegressor(learning_rate=1, max_depth=2, random_state=0)
    verdict = audit(model.fit(*training), *training)
    assert (verdict.departure, verdict.ties > 0) == (None, True)


def test_ties_and_margins_are_counted():
    def verdict(X):
        return audit(stump().fit(X, [0, 0, 10, 10]), X, [0, 0, 10, 10])

    assert (verdict([[1, 1], [2, 2], [3, 3], [4, 4]]).ties, verdict(one_to(4)).ties) == (1, 0)
    assert verdict(one_to(4)).closest == pytest.approx(2 / 3)  # gains of 100 and 100/3


@pytest.mark.parametrize("seed", range(30, 70))
def test_scikit_learn_passes_on_awkward_problems(seed):
    X, y, settings = problem(seed, ties=True)
    weights = [1 + row % 3 for row in range(len(y))] if seed % 2 else None
    settings["max_leaf_nodes"] = 5 if seed % 5 == 0 else None
    verdict = audit(
        ensemble.GradientBoostingRegressor(**settings).fit(X, y, weights), X, y, weights
    )
    assert verdict.departure is None


@pytest.mark.parametrize(
    "settings", [{}, {"subsample": 0.6}, {"init": "zero", "min_samples_leaf": 0.05}]
)
def test_scikit_learns_classifier_passes(settings):
    X, y = load_diabetes()
    labels, weights = ["ill" if v > 140 else "well" for v in y], [row % 4 for row in range(442)]
    model = ensemble.GradientBoostingClassifier(n_estimators=20, random_state=3, **settings).fit(
        X, labels, weights
    )
    assert audit(model, X, labels, weights).departure is None
    assert not audit(model, X, labels)


def test_scikit_learn_stops_without_cause_on_tiny_targets():
    X, y = [[1], [2], [3], [4]], [0, 0, 1e-8, 1e-8]
    assert audit(ensemble.GradientBoostingRegressor().fit(X, y), X, y).departure[:3] == (
        1,
        "root",
        "a leaf of 4 rows",
    )


@pytest.mark.parametrize("loss", [*LOSSES, 2, 3])
@pytest.mark.parametrize(
    "settings",
    [{}, {"subsample": 0.5, "n_iter_no_change": 3, "max_leaf_nodes": 4, "min_samples_leaf": 4}],
)
def test_our_models_pass(loss, settings):
    X, y = mixed_data()
    model, options = (
        GradientBoostingRegressor(loss=loss),
        {"exposure": [1, 2] * 60} if loss == "poisson" else {},
    )
    if loss in (2, 3):
        model, y = GradientBoostingClassifier(), [int(v / 4) % loss for v in y]
    model.set_params(n_estimators=10, **settings).fit(X, y, [1, 2, 0] * 40, **options)
    verdict = audit(model, X, y, [1, 2, 0] * 40, **options)
    assert (verdict.departure, verdict.splits > 0) == (None, True)
    assert not audit(model, X, y[::-1], [1, 2, 0] * 40, **options).ok


def test_the_replay_passes():
    model = sklearn_replay.GradientBoostingRegressor(subsample=0.5, n_iter_no_change=3).fit(X, Y)
    assert audit(model, X, Y).departure is None


@pytest.mark.parametrize("subsample", [1, 0.5])
def test_an_independent_booster_passes(subsample):
    assert audit(boosting_run(COARSE, Y, subsample=subsample)).departure is None


@pytest.mark.parametrize(
    ("bug", "stage", "found"),
    [
        ("starts from zero", 0, "0"),
        ("drops the start when predicting", 1, "the score"),
        ("scales by 2/N", 1, "the leaf value"),
        ("compounds the rate", 2, "the score"),
        ("splits between equal values", 1, "the "),
        ("freezes the gradients", 2, "the "),
        ("one level too deep", 1, "the split"),
        ("one level too shallow", 1, "a leaf"),
        ("stops too soon", 1, "a leaf"),
        ("takes the second best", 1, "the split"),
        ("leaks out-of-bag rows", 1, "the leaf value"),
    ],
)
def test_each_bug_is_caught_at_the_right_stage(bug, stage, found):
    departure = audit(boosting_run(COARSE, Y, bug, subsample=0.75)).departure
    assert (departure.stage, departure.found[: len(found)]) == (stage, found)


def test_a_leaf_that_is_out_by_a_millionth_is_caught():
    run = boosting_run(X, Y)
    run["stages"][2]["tree"][-1]["value"] *= 1 + 1e-6
    assert audit(run).departure[:2] == (3, "root → right → right")


def test_leaf_limits_are_checked():
    run = vector("best_first")
    assert "at most 4" in str(audit(run | {"settings": run["settings"] | {"max_leaf_nodes": 4}}))
    assert "on each side" in str(
        audit(run | {"settings": run["settings"] | {"min_samples_leaf": 30}})
    )
    run = boosting_run([[x] for x in range(6)], [0, 1, 100, 100, 120, 120], stages=1)
    run["stages"][0]["tree"][4:] = [{"value": 110 - 73.5}]
    run["settings"]["max_leaf_nodes"] = 3
    assert audit(run).departure[1:3] == ("root → right", "a leaf that could gain 400")


@pytest.mark.parametrize(
    "model",
    [
        ensemble.GradientBoostingRegressor(ccp_alpha=0.1),
        ensemble.GradientBoostingRegressor(subsample=0.5),
        ensemble.GradientBoostingRegressor(subsample=0.5, random_state=np.random.RandomState(0)),
        ensemble.RandomForestRegressor(),
    ],
)
def test_what_cannot_be_judged_is_refused(model):
    y = [int(v) % 3 for v in Y]
    with pytest.raises(InputError, match="cannot judge"):
        audit(model.set_params(n_estimators=2).fit(X, y), X, y)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda run: run.update(stages=[]), "nothing to judge"),
        (lambda run: run.update(weights=W), "unknown member 'weights'"),
        (lambda run: run.pop("start"), "no 'start'"),
        (lambda run: run["settings"].pop("max_depth"), "no 'max_depth'"),
        (lambda run: run["settings"].update(reg_lambda=1), "reg_lambda"),
        (lambda run: run["stages"][-1].pop("scores"), "no 'scores'"),
        (lambda run: run["stages"][0]["scores"].pop(), "39 numbers"),
    ],
)
def test_an_incomplete_run_is_refused(damage, message):
    run = boosting_run(X, Y)
    damage(run)
    with pytest.raises(InputError, match=message):
        audit(run)


def test_the_command(cli):
    Path("good.json").write_text(json.dumps(boosting_run(X, Y)))
    Path("bad.json").write_text(json.dumps(boosting_run(X, Y, "compounds the rate")))
    assert cli("audit", "good.json")[0] == 0
    status, out, _ = cli("audit", "bad.json", "--json")
    assert (status, json.loads(out)["departure"]["stage"]) == (1, 2)

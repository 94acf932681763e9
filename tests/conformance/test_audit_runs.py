"""The JSON form: bags, precision, the new settings, and NumPy's numbers."""

import copy
import random

import numpy as np
import pytest

from reference_sgb import GradientBoostingRegressor, InputError, Loss, audit
from reference_sgb.conformance.audit.bags import Bags, bag_departures
from reference_sgb.conformance.vectors import vector
from tests.helpers import smooth_data

from .faulty_booster import boosting_run

X, Y, _ = smooth_data(40)


def declared(run, **settings):
    return run | {"settings": run["settings"] | settings}


def test_honest_bags_pass_and_the_verdict_says_what_was_left_out():
    run = boosting_run(X, Y, subsample=0.5)
    assert "not declared to be a subsample" in str(audit(run))
    verdict = audit(declared(run, subsample=0.5))
    assert verdict.ok
    assert "Not checked:" in str(verdict)
    assert any("beyond their sizes" in what for what in verdict.not_checked)


@pytest.mark.parametrize(
    ("run", "subsample", "departure"),
    [
        (
            boosting_run(X, Y, "keeps its first bag", 0.5),
            0.5,
            (2, "the bag", "the same rows as at stage 1"),
        ),
        (boosting_run(X, Y), 0.5, (1, "the bag", "40 of the 40 rows")),
        (boosting_run(X, Y, subsample=0.3), 0.8, (1, "the bag", "12 of the 40 rows")),
        (boosting_run(X, Y, subsample=0.5), 1, (1, "the bag", "20 of the 40 rows")),
    ],
)
def test_bags_that_are_not_as_declared_are_caught(run, subsample, departure):
    assert audit(declared(run, subsample=subsample)).departure[:3] == departure


def departures(bags, n, fraction=0.5):
    return [d.found for d in bag_departures(Bags.among(range(n), bags, fraction))]


@pytest.mark.parametrize(("n", "stages"), [(2, 50), (6, 3), (6, 200), (40, 4), (300, 40)])
def test_honest_draws_raise_no_alarm(n, stages):
    draw = random.Random(0)
    for _ in range(30):
        assert departures([draw.sample(range(n), n // 2) for _ in range(stages)], n) == []
    if n >= 40:
        coins = [[row for row in range(n) if draw.random() < 0.5] for _ in range(stages)]
        assert departures(coins, n) == []


def test_subtler_faults_in_the_draws_are_caught():
    draw, rows = random.Random(0), range(100)
    assert "row 99 in 0 of the 60 bags" in departures(
        [draw.sample(rows[:99], 50) for _ in range(60)], 100
    )
    stale = [[*range(0, 80, 2), *draw.sample(range(1, 100, 2), 10)] for _ in range(5)]
    assert "in the next bag too" in departures(stale, 100)[0]
    coins = [[row for row in rows if draw.random() < 0.45] for _ in range(100)]
    assert "rows on average" in departures(coins, 100)[0]
    assert departures([[0, 2, 4]] * 20, 6)[0] == "the same rows as at stage 1"


def test_it_says_when_there_are_too_few_bags_to_tell():
    run = boosting_run(X[:6], Y[:6], "keeps its first bag", 0.5, stages=2)
    assert "too few rows and stages" in str(audit(declared(run, subsample=0.5)))


def in_float32(run):
    run = copy.deepcopy(run)
    for stage in run["stages"]:
        stage["scores"] = np.float32(stage["scores"])
        for leaf in (node for node in stage["tree"] if "value" in node):
            leaf["value"] = np.float32(leaf["value"])
    return run | {"start": np.float32(run["start"])}


@pytest.mark.parametrize("name", ["squared_error", "log_loss", "l1_regularization", "tweedie"])
def test_a_near_miss_at_float32s_level_says_so_and_passes_once_stated(name):
    run = in_float32(vector(name))
    verdict = audit(run)
    assert (verdict.ok, '"precision": "float32"' in str(verdict)) == (False, True)
    assert audit(run | {"precision": "float64"}).hint is None
    assert audit(run | {"precision": "float32"}).departure is None
    run["stages"][2]["tree"][-1]["value"] *= 1.001
    assert audit(run | {"precision": "float32"}).departure.stage == 3


def test_the_precision_may_be_a_relative_error():
    run = boosting_run(X, Y)
    for leaf in (node for stage in run["stages"] for node in stage["tree"] if "value" in node):
        leaf["value"] = float(f"{leaf['value']:.5g}")
    assert [audit(run | {"precision": share}).ok for share in (1e-7, 1e-4)] == [False, True]


def test_a_real_fault_is_not_put_down_to_float32():
    assert audit(boosting_run(X, Y, "scales by 2/N")).hint is None
    with pytest.raises(InputError, match=r"run\.precision"):
        audit(boosting_run(X, Y) | {"precision": "half"})


def test_a_newton_stage_worked_by_hand():
    # G = ∓10 and H = 2 on each side, so with λ = 1 the leaves are ∓10/3 and the gain is 200/3.
    run = {
        "format": "reference_sgb run",
        "version": 1,
        "settings": {"loss": "squared_error", "learning_rate": 0.3, "max_depth": 1},
        "X": [[1], [2], [3], [4]],
        "y": [0, 0, 10, 10],
        "start": 5,
        "stages": [
            {
                "tree": [{"feature": 0, "threshold": 2.5}, {"value": -10 / 3}, {"value": 10 / 3}],
                "scores": [4, 4, 6, 6],
            }
        ],
    }
    assert audit(run).departure.expected == "-5"
    run = declared(run, boosting="newton", l2_regularization=1)
    assert audit(declared(run, min_split_gain=66.6, min_child_weight=2)).ok
    assert "must gain at least 66.7" in str(audit(declared(run, min_split_gain=66.7)))
    assert "at least 2.1 on each side" in str(audit(declared(run, min_child_weight=2.1)))


@pytest.mark.parametrize(
    ("name", "setting"), [("balance", "balance"), ("level_charge", "level_charge")]
)
def test_our_own_additions_are_assumed_only_where_declared(name, setting):
    run = vector(name)
    del run["settings"][setting]
    assert not audit(run)
    assert audit(vector("gamma"))
    assert not audit(declared(vector("gamma"), balance=True))


def test_column_draws_are_judged_exactly_if_listed_and_loosely_if_not():
    run = vector("colsample_bytree")
    assert "which columns were drawn" not in str(audit(run))
    used = run["stages"][0]["tree"][0]["feature"]
    run["stages"][0]["columns"] = [j for j in range(3) if j != used]
    assert audit(run).departure[:2] == (1, "root")
    for stage in run["stages"]:
        del stage["columns"]
    assert (audit(run).ok, "which columns were drawn" in str(audit(run))) == (True, True)
    assert not audit(declared(run, colsample_bytree=1))


def test_declared_column_sampling_that_never_happens_is_caught():
    run = declared(boosting_run(X, Y, stages=20, depth=1), max_features=1)
    assert "every root splits on the best of all the columns" in str(audit(run))


def test_numpy_numbers_and_arrays_are_taken_anywhere_in_a_run():
    run = declared(
        boosting_run(X, Y, subsample=0.5), subsample=np.float64(0.5), max_depth=np.int64(2)
    )
    run |= {"X": np.array(X), "y": np.array(Y), "start": np.float64(run["start"])}
    for stage in run["stages"]:
        stage |= {"bag": np.array(stage["bag"]), "scores": [*np.array(stage["scores"])]}
        stage["tree"] = [{key: np.array([v])[0] for key, v in n.items()} for n in stage["tree"]]
    assert audit(run).departure is None


def test_a_users_own_loss_is_judged_by_its_own_gradients():
    class LogCosh(Loss):
        def losses(self, y, scores):
            return np.log(np.cosh(np.subtract(y, scores))).tolist()

        def negative_gradients(self, y, scores):
            return np.tanh(np.subtract(y, scores)).tolist()

    model = GradientBoostingRegressor(loss=LogCosh(), n_estimators=3).fit(X, Y)
    verdict = audit(model, X, Y)
    assert (verdict.ok, "Loss object" in str(verdict)) == (True, True)
    assert not audit(model, X, Y[::-1])

"""What the playground is sent, and the claims that its lessons make."""

from itertools import pairwise
from math import log
from urllib.parse import parse_qsl

import pytest

from docs.tooling.forms import PRESETS
from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor

from .jobs import Debugging, column, play


def stages(messages, seed=0):
    return [m for m in messages if m["kind"] == "stage" and m["seed"] == seed]


def lesson(name):
    """A preset's messages, and those of its pinned run."""
    address = dict(PRESETS[name].address)
    pinned = dict(parse_qsl(address.pop("pin"), keep_blank_values=True))
    return play(**address), play(data=address["data"], **pinned)


def losses(messages, which="validation"):
    return [stage[which] for stage in stages(messages)]


def test_the_lesson_on_overfitting():
    full, slow = lesson("overfit")
    assert losses(full, "training")[-1] < 0.001
    assert stages(full)[-1]["best"] < 10
    assert max(losses(slow)[40:]) < min(losses(full))


def test_the_lesson_on_bags():
    bagged, whole = lesson("bag")
    assert len({tuple(stages(bagged, seed)[19]["fit"]) for seed in range(5)}) == 5
    assert len({tuple(stage["bag"]) for stage in stages(bagged)}) == 100
    assert all(stages(whole)[0]["bag"])


def test_the_lesson_on_interactions():
    stumps, deeper = map(losses, lesson("interaction"))
    assert min(stumps) > 0.99 * stumps[0]
    assert deeper[-1] < stumps[-1] / 5


def test_the_lesson_on_monotone_constraints():
    held, free = lesson("monotone")
    assert all(a <= b for a, b in pairwise(stages(held)[-1]["fit"]))
    assert any(a > b for a, b in pairwise(stages(free)[-1]["fit"]))
    assert losses(held, "training")[-1] > losses(free, "training")[-1]
    assert losses(held)[-1] < losses(free)[-1]


def test_the_line_is_the_models_prediction_even_when_balanced():
    data, *rest = play(data="eight-points", loss="gamma", n_estimators=3)
    model = GradientBoostingRegressor(loss="gamma", n_estimators=3, max_depth=1, learning_rate=0.5)
    model.fit([[x] for x in range(1, 9)], [1, 2, 2, 4, 6, 7, 7, 9])
    expected = model.predict([[x] for x in data["axes"][0]["grid"]])
    assert stages(rest)[-1]["fit"] == pytest.approx(expected)


def test_one_class_of_three_is_drawn():
    data, *rest = play(csv="x,y\n1,a\n2,b\n3,c\n4,a", label="b", n_estimators=2)
    model = GradientBoostingClassifier(n_estimators=2, max_depth=2)
    model.fit([[1], [2], [3], [4]], list("abca"))
    expected = [p for _, p, _ in model.predict_proba([[x] for x in data["axes"][0]["grid"]])]
    assert (data["target"], data["y"]) == ("probability of b", [0, 1, 0, 0])
    assert stages(rest)[-1]["fit"] == pytest.approx(expected)


def test_log_loss_is_not_doubled():
    """No split is allowed, so p stays at 1/2."""
    [stage] = stages(play(csv="x,y\n1,a\n2,b", min_samples_leaf=2, n_estimators=1))
    assert stage["training"] == pytest.approx(log(2))


def test_the_debugger_draws_the_same_bag():
    settings = {"data": "sine", "subsample": "0,1", "random_state": 3, "max_depth": 1}
    bag = stages(play(**settings, n_estimators=4))[-1]["bag"]
    rows = Debugging(**settings, stage=4).at("bag")["rows"]
    assert [cell == "in" for cell in column(rows, "bag")] == bag
    assert sum(bag) == 12


def test_the_target_is_the_last_column_with_no_other_part():
    assert play(csv="x,y,w\n1,2,1\n2,5,3", weight="w", n_estimators=1)[0]["target"] == "y"

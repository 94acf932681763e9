"""Every topic, over many seeds, against exact fractions."""

import hashlib
import math
import re
from fractions import Fraction
from functools import cache

import pytest
import xgboost

from reference_sgb import GradientBoostingRegressor, InputError
from reference_sgb.practice import TOPICS, set_problem

from .by_hand import Sheet, mean, side, solve, sse

every_topic = pytest.mark.parametrize("topic", TOPICS)
WITH_A_CALCULATOR = {("log-loss-leaf", "c"), ("poisson-leaf", "b"), ("poisson-leaf", "c")}


@cache
def problems(topic):
    return [set_problem(topic, seed) for seed in range(300)]


@every_topic
def test_answers_are_exact_and_kind_and_are_accepted(topic):
    for problem in problems(topic):
        answers, _ = solve(problem)
        assert answers.keys() == problem.questions.keys()
        for part, exact in answers.items():
            question = problem.questions[part]
            assert question.answer == pytest.approx(float(exact), abs=1e-12), (problem, part)
            assert question.check(f"{float(exact):.3g}").correct, (problem, part)
            assert not question.check(f"{float(exact + abs(exact) / 50) + 1e-4:.7f}").correct
            if (topic, part) not in WITH_A_CALCULATOR:
                assert question.check(str(exact)).correct
                assert Fraction(exact).denominator < 200 or (exact * 10**8) % 1 == 0, problem


@every_topic
def test_a_known_mistake_is_never_right_and_is_named(topic):
    named = {}
    for problem in problems(topic):
        for (part, name), value in solve(problem)[1].items():
            verdict = problem.check(part, f"{float(value):.6f}")
            assert not verdict.correct and verdict.trap in verdict.text, (problem, part, name)
            named.setdefault((part, name), []).append(verdict.trap == name)
    # Now and then two mistakes give one number, and the other is named.
    assert {key: sum(hits) for key, hits in named.items() if sum(hits) < 0.7 * len(hits)} == {}


@every_topic
def test_every_trap_can_be_fallen_into(topic):
    listed, told = set(), set()
    for problem in problems(topic):
        for part, question in problem.questions.items():
            for trap in question.traps:
                verdict = question.check(f"{trap.value:.9f}")
                assert question.exact or not verdict.correct
                listed.add((part, trap.name))
                told.add((part, verdict.trap))
    assert listed - told == set()


def evaluated(arithmetic):
    signs = {"−": "-", "×": "*", "²": "**2", "³": "**3", "⁴": "**4"}
    return eval(arithmetic.translate(str.maketrans(signs)), {"log": math.log, "exp": math.exp})


@every_topic
def test_the_sums_in_the_steps_are_true_and_reach_the_answer(topic):
    number = r"−?\d+(?:\.\d+)?(?:/\d+)?"
    piece = rf"(?:log|exp|[(−])*{number}[)²³⁴]*"
    equation = re.compile(rf"({piece}(?: [−+×/] {piece})*) [=≈] ({number})(?![\d.]* [−+×/])")
    checked = 0
    for problem in problems(topic)[:100]:
        for question in problem.questions.values():
            text = " ".join(block for block in question.steps if isinstance(block, str))
            for left, right in equation.findall(text):
                assert evaluated(left) == pytest.approx(evaluated(right), rel=2e-4, abs=1e-4), text
                checked += 1
            shown = [evaluated(found) for found in re.findall(number, text)]
            assert pytest.approx(question.answer, rel=1e-4, abs=1e-9) in shown, text
    assert checked >= 100 or topic == "early-stopping"  # which has no sums


def test_the_table_of_candidates_is_true():
    for problem in problems("best-split"):
        pairs = list(zip(Sheet(problem)["x"], Sheet(problem)["y"]))
        rows = problem.questions["a"].steps[1].rows
        assert len(rows) == len(pairs) - 1
        for rule, sizes, *shown in rows:
            left, right = (side(pairs, Fraction(rule[4:]), which) for which in (True, False))
            assert sizes == f"{len(left)} | {len(right)}"
            assert list(map(Fraction, shown[:2])) == [mean(left), mean(right)]
            gain = sse(left + right) - sse(left) - sse(right)
            assert abs(Fraction(shown[2]) - gain) <= Fraction(1, 200)


@every_topic
def test_seeds_give_different_problems(topic):
    assert len({str(problem.statement().blocks[1:]) for problem in problems(topic)}) > 200


def test_the_problem_for_a_seed_does_not_change():
    """The same digest comes from Python 3.11, 3.12 and 3.13. Record a new one if words change."""
    text = "".join(f"{p}{p.steps()}" for topic in TOPICS for p in problems(topic)[:50])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "3396c8c2c0c12673"


@pytest.mark.parametrize("topic", ["best-split", "stage", "bag"])
def test_the_estimator_gives_the_answers_from_a_problems_example(topic):
    for problem in problems(topic)[:20]:
        (X, y, settings, bags), (answers, _) = problem.example, solve(problem)
        model = GradientBoostingRegressor(**settings).fit(X, y, bags=bags)
        x = float(Sheet(problem).number("at x = "))
        assert model.predict({"x": [x]})[0] == pytest.approx(answers["c"])
        if bags:
            assert model.oob_improvement_[0] == pytest.approx(answers["d"])


def test_xgboost_prints_the_same_gain_and_leaf():
    for problem in problems("xgboost-gain")[:20]:
        sheet, classifying = Sheet(problem), "log loss" in str(problem.given)
        settings = {
            "objective": "binary:logistic" if classifying else "reg:squarederror",
            "base_score": 0.5 if classifying else float(sheet.number("predicted as ")),
            "lambda": float(sheet.number("λ = ")),
            **{"eta": 1, "max_depth": 1, "min_child_weight": 0, "nthread": 1},
        }
        sides = [[float(x > sheet.number("x ≤ "))] for x in sheet["x"]]
        rows = xgboost.DMatrix(sides, list(map(float, sheet["y"])))
        gain, _, right = xgboost.train(settings, rows, 1).trees_to_dataframe()["Gain"]
        ours = [problem.questions[part].answer for part in "bc"]
        assert [gain, right] == pytest.approx(ours, rel=1e-5)


@pytest.mark.parametrize(
    ("topic", "seed", "message"),
    [("shrinking", 1, "did you mean 'shrinkage'"), ("bag", -1, "seed"), ("bag", "7", "seed")],
)
def test_a_bad_topic_or_seed_is_refused(topic, seed, message):
    with pytest.raises(InputError, match=message):
        set_problem(topic, seed)

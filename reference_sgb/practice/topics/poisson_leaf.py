"""Actual over expected claims, in a leaf of a frequency model."""

from math import exp, fsum, log, log10

from ...method.sample import Sample
from ...method.tweedie import Tweedie
from ..dice import Dice
from ..paper import added, is_kind, number, table, term
from ..problem import Draft
from ..question import Question, Trap


def draft(dice: Dice) -> Draft | None:
    n_rows, rate = dice.pick([3, 4]), dice.pick([0.1, 0.2, 0.5])
    exposure = dice.picks([10, 20, 30, 40, 50], n_rows)
    frequency = dice.picks([0.05, 0.1, 0.2, 0.3], n_rows)
    claims, row = dice.picks(range(10), n_rows), dice.pick(range(n_rows))
    means = [years * each_year for years, each_year in zip(exposure, frequency)]
    actual, expected = sum(claims), fsum(means)
    if not (0.29 < actual / expected < 3.01 and is_kind(actual / expected, 20)):
        return None
    value = Tweedie(power=1).leaf_value(Sample(claims, list(map(log, means))), rate)
    given = (
        f"Claim counts are boosted under Poisson loss, with learning rate ν = {rate}. These groups "
        "of policies share a leaf of the next tree. Exposure is in years, and frequency is the "
        "claims a year that the model now predicts. The model adds up scores, and a score is the "
        "natural log of a frequency. You will need a calculator for (b) and (c)."
    )
    names = range(1, n_rows + 1)
    rows = table({"group": names, "exposure": exposure, "frequency": frequency, "claims": claims})
    questions = [
        _expected(exposure, frequency, expected),
        _value(claims, expected, value),
        _frequency(row, frequency[row], value, rate),
    ]
    return Draft([given, rows], questions)


def _expected(exposure: list[int], frequency: list[float], expected: float) -> Question:
    products = " + ".join(f"{years} × {each_year}" for years, each_year in zip(exposure, frequency))
    steps = [f"Multiply each exposure by its frequency, and add: {products} = {number(expected)}."]
    traps = [
        Trap(fsum(frequency), "leaving out the exposure", "A frequency is for one year of cover."),
        Trap(
            sum(exposure) * fsum(frequency) / len(frequency),
            "a plain mean of the frequencies",
            "The groups differ in size. Multiply each frequency by its own exposure.",
        ),
    ]
    return Question("How many claims does the model expect in the leaf?", expected, steps, traps)


def _value(claims: list[int], expected: float, value: float) -> Question:
    actual = sum(claims)
    steps = [
        "Adding a number to the scores multiplies every prediction in the leaf by one factor. "
        "The best factor makes the expected claims equal the actual claims.",
        f"There were {added(claims)} = {actual} claims, so the factor is {actual} / "
        f"{number(expected)} = {number(actual / expected)}. The leaf's value is its log: "
        f"log({number(actual / expected)}) = {number(value)}.",
    ]
    traps = [
        Trap(
            actual / expected, "the factor itself", "A leaf is added to a score, so take the log."
        ),
        Trap(-value, "expected over actual", "The ratio is actual over expected."),
        Trap(
            (actual - expected) / expected,
            "one Newton step",
            "Newton boosting stops there, but the exact minimum is log(actual / expected).",
        ),
        Trap(
            (actual - expected) / len(claims),
            "the mean residual",
            "That is right for squared error. On a log scale, compare the totals by their ratio.",
        ),
        Trap(log10(actual / expected), "logs to base 10", "Use the natural log, the ln key."),
    ]
    text = "Which leaf value, before shrinkage, minimises the leaf's loss exactly?"
    return Question(text, value, steps, traps)


def _frequency(row: int, old: float, value: float, rate: float) -> Question:
    factor = exp(rate * value)
    steps = [
        "The score moves by ν times the leaf's value, which multiplies the frequency by "
        f"exp({rate} × {term(value)}) = {number(factor)}.",
        f"The new frequency is {old} × {number(factor)} = {number(old * factor)}.",
    ]
    traps = [
        Trap(old * exp(value), "a full step", "Multiply the leaf's value by ν, and then take exp."),
        Trap(
            old + rate * value,
            "adding the step to the frequency",
            "The step is added to the log of the frequency, so it multiplies the frequency.",
        ),
        Trap(
            old * (1 + rate * (exp(value) - 1)),
            "shrinking the factor",
            "ν shrinks the log of the factor. So the factor is raised to the power ν.",
        ),
        Trap(factor, "the factor alone", "Multiply it by the old frequency."),
    ]
    text = f"After this stage, what frequency does the model predict for group {row + 1}?"
    return Question(text, old * factor, steps, traps)

"""What a shrunken step does to the squared error, and what several do to a residual."""

from ...method.boosting import boost
from ...method.growth import TreeSettings
from ...method.loss import SquaredError
from ...method.sample import Sample
from ...method.tree import Column
from ...theory import kept_share, rate_for_sse, shrunken_sse
from ..dice import Dice
from ..paper import number
from ..problem import Draft
from ..question import Question, Trap

RATES = [0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.75, 0.8]


def draft(dice: Dice) -> Draft | None:
    left, removed = dice.pick(range(5, 65, 5)), dice.pick([20, 40, 50, 80, 100, 200])
    rate, other_rate = dice.picks(RATES, 2)
    if rate == other_rate:
        return None
    given = (
        f"A model's sum of squared errors (SSE) on its training rows is {left + removed}. The next "
        "tree is fitted to the residuals of all those rows, and each leaf is their mean. Added "
        f"in full, with learning rate ν = 1, it would bring the SSE down to {left}."
    )
    questions = [
        _share(rate),
        _error(left, removed, rate),
        _rate(left, removed, shrunken_sse(left, removed, other_rate)),
        _remaining(dice.pick([4, 5, 8, 10, 20]), dice.pick([0.1, 0.2, 0.5]), dice.pick([2, 3])),
    ]
    return Draft([given], questions)


def _share(rate: float) -> Question:
    steps = [
        "A full step takes each leaf's mean residual to 0. A step of ν leaves (1 − ν) of it. "
        "Errors are squared, so (1 − ν)² of the possible fall is still to come.",
        f"The share achieved is 1 − (1 − {rate})² = {number(kept_share(rate))}. That is the same "
        "as ν(2 − ν).",
    ]
    traps = [
        Trap(
            rate,
            "a fall in proportion to ν",
            "The error is a parabola in ν, and falls fastest at the start of the step.",
        ),
        Trap((1 - rate) ** 2, "the share that is missed", "Take it from 1."),
        Trap(rate**2, "squaring ν", "What is squared is the part of the step not taken, 1 − ν."),
    ]
    text = f"What share of that fall does the tree achieve with ν = {rate}?"
    return Question(text, kept_share(rate), steps, traps)


def _error(left: float, removed: float, rate: float) -> Question:
    error = shrunken_sse(left, removed, rate)
    steps = [
        f"The full step removes {left + removed} − {left} = {removed}. The shrunken step misses "
        f"(1 − ν)² of that, so it leaves {left} + (1 − {rate})² × {removed} = {number(error)}."
    ]
    traps = [
        Trap(
            left + (1 - rate) * removed,
            "a fall in proportion to ν",
            "The part of the fall that is missed is (1 − ν)², not 1 − ν.",
        ),
        Trap(left + removed - error, "the fall itself", "Take it from the SSE before the tree."),
        Trap(
            (1 - rate) ** 2 * (left + removed),
            "shrinking the whole error",
            f"Even a full step leaves {left}. Only the rest depends on ν.",
        ),
    ]
    return Question(
        f"What is the SSE after the tree is added with ν = {rate}?", error, steps, traps
    )


def _rate(left: float, removed: float, error: float) -> Question:
    rate, missed = rate_for_sse(error, left, removed), (error - left) / removed
    steps = [
        f"Run (b) backwards. The share of the fall that is missed is ({number(error)} − {left}) / "
        f"{removed} = {number(missed)}, and that is (1 − ν)².",
        f"Its square root is {number(1 - rate)}, so ν = 1 − {number(1 - rate)} = {number(rate)}.",
    ]
    traps = [
        Trap(
            1 - missed, "a fall in proportion to ν", "The share missed is (1 − ν)². Take its root."
        ),
        Trap(1 - rate, "1 − ν in place of ν", "That is the part of the step not taken."),
        Trap(2 - rate, "the other root", "That overshoots the leaves, and is above 1."),
    ]
    return Question(f"Which ν, below 1, would leave an SSE of {number(error)}?", rate, steps, traps)


def _remaining(residual: float, rate: float, stages: int) -> Question:
    alone = Sample(y=[residual], scores=[0])
    fit = boost([Column([0])], [alone], SquaredError(), [[0]] * stages, TreeSettings(), rate)
    path = [stage.after.residuals()[0] for [stage] in fit]
    steps = [
        "Each tree's leaf is the residual as it then stands, and ν of that is removed. So each "
        f"stage multiplies the residual by 1 − ν: {' → '.join(map(number, [residual, *path]))}.",
        f"In one go, {residual} × (1 − {rate}){'²' if stages == 2 else '³'} = {number(path[-1])}.",
    ]
    traps = [
        Trap(
            residual * (1 - stages * rate),
            "a stale residual",
            "Each tree is fitted to the new, smaller residual, so the steps shrink.",
        ),
        Trap(residual - path[-1], "the distance moved", "The residual is what is still to go."),
        Trap(path[-2], "one stage too few", f"Multiply by 1 − ν at each of the {stages} stages."),
    ]
    text = (
        f"In another fit, with ν = {rate}, a row has a residual of {residual} and a leaf to itself "
        f"in each of the next {stages} trees. What is its residual after them?"
    )
    return Question(text, path[-1], steps, traps)

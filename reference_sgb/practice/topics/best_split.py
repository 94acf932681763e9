"""Find the best stump for five or six rows."""

from statistics import fmean

from ...method.sample import take
from ..dice import Dice
from ..paper import is_kind, number, result, table, term
from ..problem import Draft
from ..question import Question, Trap
from ..stumps import Stump, fit_stump, mean, mean_worked


def draft(dice: Dice) -> Draft | None:
    n_rows = dice.pick([5, 6])
    x, y = dice.subset(range(1, 13), n_rows), dice.picks(range(13), n_rows)
    new_x = dice.pick([value for value in range(16) if value not in x])
    stump = fit_stump(x, y, start=0) if sum(y) % n_rows == 0 else None
    if not stump or not stump.is_clear_winner() or new_x == stump.threshold:
        return None
    if not (is_kind(stump.value("left"), 2) and is_kind(stump.value("right"), 2)):
        return None
    given = (
        "A stump is a tree with one split: rows with x at or below a threshold go left, and the "
        "rest go right. Fit a stump to y, under squared error. Put the threshold midway between "
        "two neighbouring values of x."
    )
    questions = [_threshold(stump), _gain(stump), _prediction(stump, new_x)]
    return Draft([given, table({"x": x, "y": y})], questions, stump.example)


def _threshold(stump: Stump) -> Question:
    x, y = stump.x, stump.stage.before.y
    thresholds = [rule.threshold for rule, _, _ in stump.candidates]
    gaps = [round(abs(mean(left) - mean(right)), 9) for _, left, right in stump.candidates]
    jumps = [abs(b - a) for a, b in zip(y, y[1:])]
    place = thresholds.index(stump.threshold)
    traps = [
        Trap(
            thresholds[gaps.index(max(gaps))],
            "the widest gap between the means",
            "The gain also counts the rows on each side, and marks down a lopsided split.",
        ),
        Trap(
            thresholds[jumps.index(max(jumps))],
            "the biggest jump between neighbours",
            "A split is judged by the means of all the rows on each side, not by two rows.",
        ),
        *(
            Trap(
                value,
                "a value of x as the threshold",
                "You are at the right gap. The threshold goes in the middle of it.",
            )
            for value in x[place : place + 2]
        ),
    ]
    steps = stump.search_steps("y")
    return Question("What is the threshold?", stump.threshold, steps, traps, exact=True)


def _gain(stump: Stump) -> Question:
    y, gain = stump.stage.before.y, stump.tree.gain
    before = sum((value - fmean(y)) ** 2 for value in y)
    sides = {side: take(y, stump.rows(side, stump.stage.bag)) for side in ("left", "right")}
    steps = [
        f"The table in (a) gave the short way. Here is the long way, which agrees. Before the "
        f"split, every row is predicted by the mean, {number(fmean(y))}, and the squared error is "
        f"{_squares([value - fmean(y) for value in y])} = {number(before)}.",
        f"After it, the left rows are predicted by {number(stump.value('left'))} and the right by "
        f"{number(stump.value('right'))}. The squared error is "
        f"{_squares([v - stump.value(side) for side in sides for v in sides[side]])} = "
        f"{number(before - gain)}.",
        f"The gain is {number(before)} − {term(before - gain)} = {result(gain)}.",
    ]
    traps = [
        Trap(
            before - gain,
            "the error that is left",
            "The gain is the squared error before the split, less the squared error after it.",
        ),
        Trap(
            (stump.value("left") - stump.value("right")) ** 2,
            "leaving out the sizes",
            "Multiply the squared difference by (left rows × right rows / all rows).",
        ),
        Trap(
            gain / len(y),
            "the mean in place of the sum",
            "The gain is the fall in the sum of the squared errors. Do not divide by the rows.",
        ),
    ]
    text = "What is its gain: the fall in the sum of the squared errors?"
    return Question(text, gain, steps, traps)


def _squares(errors: list[float]) -> str:
    return " + ".join(f"{term(error)}²" for error in errors)


def _prediction(stump: Stump, new_x: float) -> Question:
    y, side = stump.stage.before.y, stump.side(new_x)
    values = take(y, stump.rows(side, stump.stage.bag))
    other = "right" if side == "left" else "left"
    worked = mean_worked(values) if len(values) > 1 else number(values[0])
    steps = [
        f"{new_x} is {'below' if side == 'left' else 'above'} the threshold, so the row goes "
        f"{side}. A leaf predicts the mean of its rows' y, which is {worked}."
    ]
    traps = [
        Trap(stump.value(other), "the other leaf", "A row goes left if x ≤ the threshold."),
        Trap(
            stump.value(side) - fmean(y),
            "a residual in place of a prediction",
            "This stump is fitted to y itself, so nothing is taken off its leaves.",
        ),
    ]
    return Question(f"What does the stump predict at x = {new_x}?", stump.value(side), steps, traps)

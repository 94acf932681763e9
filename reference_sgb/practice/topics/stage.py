"""Follow one row through the first stage of boosting."""

from statistics import fmean, median

from ...explain.document import Block
from ...method.loss import SquaredError
from ...method.sample import Sample, take
from ..dice import Dice
from ..paper import added, is_kind, number, table, term
from ..problem import Draft
from ..question import Question, Trap
from ..stumps import Stump, fit_stump, mean_worked


def draft(dice: Dice) -> Draft | None:
    n_rows, rate = dice.pick([5, 6]), dice.pick([0.1, 0.2, 0.5])
    x, y, row = range(1, n_rows + 1), dice.picks(range(1, 17), n_rows), dice.pick(range(n_rows))
    start = SquaredError().start(Sample(y, [0] * n_rows))
    stump = fit_stump(x, y, start, rate) if is_kind(start, 1) else None
    if not stump or not stump.is_clear_winner() or not is_kind(stump.value(stump.side(x[row])), 2):
        return None
    given = (
        f"Boost these rows under squared error, with learning rate ν = {rate}. The model starts "
        f"from the best constant. Its first tree has one split, at x ≤ {stump.threshold}."
    )
    questions = [
        _start(y, start),
        _leaf(stump, row, rate),
        prediction(stump, row, rate),
        _next_target(stump, row),
    ]
    return Draft([given, table({"x": x, "y": y})], questions, stump.example)


def _start(y: list[int], start: float) -> Question:
    steps = [f"Under squared error the best constant is the mean of y: {mean_worked(y)}."]
    traps = [
        Trap(
            median(y),
            "the median",
            "That is best for absolute error. Squared error wants the mean.",
        ),
        Trap(0, "starting from zero", "Some books do. This model starts from the best constant."),
    ]
    return Question("What is the start value?", start, steps, traps)


def _leaf(stump: Stump, row: int, rate: float) -> Question:
    stage, side = stump.stage, stump.side(stump.x[row])
    rows, value = stump.rows(side, stage.bag), stump.value(side)
    residuals = take(stage.gradients, rows)
    steps: list[Block] = [
        "The tree is fitted to the residuals: each row's y, less the current prediction.",
        table({"x": stump.x, "y": stage.before.y, "residual": stage.gradients}),
        f"A leaf's value is the mean of its residuals. On the {side}, {mean_worked(residuals)}.",
    ]
    traps = [
        Trap(
            fmean(take(stage.before.y, rows)),
            "fitting y",
            "The tree is fitted to the residuals, y less the current prediction.",
        ),
        *leaf_traps(value, len(rows), rate),
    ]
    return Question(f"What is the value of the {side} leaf, before shrinkage?", value, steps, traps)


def leaf_traps(value: float, n_rows: int, rate: float) -> list[Trap]:
    """The slips that any mean of residuals invites."""
    return [
        Trap(-value, "the wrong sign", "A residual is y less the prediction, in that order."),
        Trap(value * n_rows, "the sum in place of the mean", "Divide by the rows in the leaf."),
        Trap(rate * value, "shrinking too soon", "ν comes in when the tree is added to the model."),
    ]


def prediction(stump: Stump, row: int, rate: float) -> Question:
    """Ask for a row's prediction after the stage."""
    x, stage = stump.x[row], stump.stage
    before, after, value = (
        stage.before.scores[row],
        stage.after.scores[row],
        stump.value(stump.side(x)),
    )
    left_out = "" if row in stage.bag else " The tree moves every row, in the bag or not."
    steps = [
        f"The row with x = {x} goes {stump.side(x)}.{left_out} Add ν times its leaf's value to "
        f"its old prediction: {number(before)} + {rate} × {term(value)} = {number(after)}."
    ]
    traps = [
        Trap(before + value, "a full step", "Multiply the leaf's value by the learning rate ν."),
        Trap(
            before + rate * stage.gradients[row],
            "the row's own residual",
            "Every row in a leaf moves by the same amount: ν times the leaf's value.",
        ),
        Trap(rate * value, "the step alone", "Add the step to the old prediction."),
        Trap(
            rate * (before + value),
            "shrinking the whole model",
            "ν multiplies only the new tree. The old prediction stays as it is.",
        ),
        Trap(before - rate * value, "stepping the wrong way", "The tree is added, not taken off."),
    ]
    if left_out:
        advice = "The bag decides who chooses the tree. The tree then moves every row."
        traps.append(Trap(before, "leaving an out-of-bag row where it was", advice))
    return Question(f"After this stage, what is the prediction at x = {x}?", after, steps, traps)


def _next_target(stump: Stump, row: int) -> Question:
    stage, x = stump.stage, stump.x[row]
    y, residual = stage.after.y[row], stage.after.residuals()[row]
    steps = [
        "The predictions have moved, so the residuals are taken again: "
        f"{added([y, -stage.after.scores[row]])} = {number(residual)}."
    ]
    traps = [
        Trap(y, "fitting y", "Each tree is fitted to what the model still gets wrong."),
        Trap(stage.gradients[row], "a stale residual", "Take it from the new prediction."),
        Trap(
            stage.gradients[row] - stump.value(stump.side(x)),
            "a full step",
            "The prediction moved by only ν times the leaf's value.",
        ),
        Trap(-residual, "the wrong sign", "A residual is y less the prediction, in that order."),
    ]
    text = f"What number is the second tree fitted to, for the row with x = {x}?"
    return Question(text, residual, steps, traps)

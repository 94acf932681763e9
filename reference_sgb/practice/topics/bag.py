"""A stage that learns from four rows of six, and is judged on the other two."""

from statistics import fmean

from ...explain.document import Block
from ...method.sample import take
from ..dice import Dice
from ..paper import added, is_kind, number, result, table, term
from ..problem import Draft
from ..question import Question, Trap
from ..stumps import Stump, fit_stump, mean_worked
from .stage import leaf_traps, prediction

N_ROWS, BAG_SIZE, RATE = 6, 4, 0.5


def draft(dice: Dice) -> Draft | None:
    start, x = dice.pick([5, 10, 20]), range(1, N_ROWS + 1)
    y = [start + residual for residual in dice.picks(range(-5, 8), N_ROWS)]
    bag = dice.subset(range(N_ROWS), BAG_SIZE)
    stump, on_all_rows = fit_stump(x, y, start, RATE, bag), fit_stump(x, y, start, RATE)
    if not stump or not on_all_rows or not stump.is_clear_winner():
        return None
    if not (is_kind(stump.value("left"), 1) and is_kind(stump.value("right"), 1)):
        return None
    row = dice.pick(stump.stage.out_of_bag)
    given = (
        f"A model now predicts {start} for every row. Its next stage uses squared error, a tree "
        f"with one split and learning rate ν = {RATE}. The stage learns from a random bag of "
        "four rows; the other two are out of the bag. A threshold lies midway between two "
        "neighbouring values, and x ≤ threshold goes left."
    )
    marks = ["yes" if row in bag else "no" for row in range(N_ROWS)]
    questions = [
        _threshold(stump, on_all_rows),
        _leaf(stump, stump.side(x[row])),
        prediction(stump, row, RATE),
        _improvement(stump),
    ]
    return Draft([given, table({"x": x, "y": y, "in the bag": marks})], questions, stump.example)


def _threshold(stump: Stump, on_all_rows: Stump) -> Question:
    x, stage = stump.x, stump.stage
    columns = {"x": x, "y": stage.before.y, "residual": stage.gradients}
    steps: list[Block] = [
        "Only the rows in the bag choose the tree. Each residual is y less the prediction.",
        table({name: take(values, stage.bag) for name, values in columns.items()}),
        *stump.search_steps("the residuals"),
    ]
    low, high = x[stump.rows("left", stage.bag)[-1]], x[stump.rows("right", stage.bag)[0]]
    traps = [
        Trap(
            value + 0.5,
            "a neighbour from outside the bag",
            "You are at the right gap. Go midway between the nearest two rows in the bag.",
        )
        for value in range(int(low), int(high))
    ]
    advice = "Rows outside the bag have no say in the split."
    traps.append(Trap(on_all_rows.threshold, "splitting all the rows", advice))
    return Question("What is the threshold?", stump.threshold, steps, traps, exact=True)


def _leaf(stump: Stump, side: str) -> Question:
    stage, value = stump.stage, stump.value(side)
    residuals = take(stage.gradients, stump.rows(side, stage.bag))
    steps = [
        f"It is the mean residual of the rows that go {side} and are in the bag: "
        f"{mean_worked(residuals)}."
    ]
    traps = [
        Trap(
            fmean(take(stage.gradients, stump.rows(side, range(N_ROWS)))),
            "counting rows from outside the bag",
            "They have no say in the leaf values.",
        ),
        Trap(
            value * BAG_SIZE / N_ROWS,
            "scaling by the bag fraction",
            "A mean of fewer rows is no smaller. The bag fraction does not shrink the leaves.",
        ),
        Trap(value + stage.before.scores[0], "fitting y", "The tree is fitted to the residuals."),
        *leaf_traps(value, len(residuals), RATE),
    ]
    return Question(f"What is the value of the {side} leaf, before shrinkage?", value, steps, traps)


def _improvement(stump: Stump) -> Question:
    stage = stump.stage
    before, after = (sample.only(stage.out_of_bag) for sample in (stage.before, stage.after))
    old, new = stage.loss.score(before), stage.loss.score(after)
    was, now = (" + ".join(f"{term(r)}²" for r in s.residuals()) for s in (before, after))
    x = take(stump.x, stage.out_of_bag)
    steps: list[Block] = [
        "Move each out-of-bag row by ν times the value of its leaf, as in (c).",
        table(
            {
                "x": x,
                "y": before.y,
                "leaf": [stump.value(stump.side(value)) for value in x],
                "old prediction": before.scores,
                "new prediction": after.scores,
            }
        ),
        f"Their mean squared error was ({was}) / 2 = {number(old)}, and is now ({now}) / 2 = "
        f"{number(new)}. The improvement is {added([old, -new])} = {result(old - new)}.",
    ]
    if new > old:
        steps.append("It is negative: the stage made the rows that it did not see worse.")
    in_bag = [stage.loss.score(s.only(stage.bag)) for s in (stage.before, stage.after)]
    traps = [
        Trap(new - old, "the wrong sign", "The improvement is the error before, less that after."),
        Trap(2 * (old - new), "the sum in place of the mean", "Divide by the two rows."),
        Trap(new, "the error itself", "The improvement is the error before, less that after."),
        Trap(
            in_bag[0] - in_bag[1],
            "the rows in the bag",
            "The tree was made to suit those. Only the other rows can say whether it helps.",
        ),
    ]
    text = (
        "What is the out-of-bag improvement: the mean squared error of the out-of-bag rows "
        "before the stage, less that after it?"
    )
    return Question(text, old - new, steps, traps)

"""One Newton step for a leaf of a classifier."""

from math import fsum, log

from ...explain.document import Block
from ...method.log_loss import LogLoss, sigmoid
from ...method.sample import Sample
from ..dice import Dice
from ..paper import added, is_simple, number, result, table, term
from ..problem import Draft
from ..question import Question, Trap

LOSS = LogLoss()


def log_odds(probability: float) -> float:
    """The score that stands for a probability."""
    return log(probability / (1 - probability))


def draft(dice: Dice) -> Draft | None:
    n_rows, rate = dice.pick([3, 4, 5]), dice.pick([0.1, 0.2, 0.5])
    y, p = dice.picks([0, 1], n_rows), dice.picks([0.1, 0.2, 0.4, 0.5, 0.6, 0.8, 0.9], n_rows)
    leaf = Sample(y, list(map(log_odds, p)))
    value = LOSS.leaf_value(leaf, rate)
    # The step is short, so the guard against overshooting plays no part.
    if len(set(y)) == 1 or not is_simple(value, 10) or abs(rate * LOSS.newton_step(leaf)) > 0.99:
        return None
    given = (
        f"A classifier is boosted under log loss, with learning rate ν = {rate}. These rows share "
        "a leaf of the next tree. Each has a class y, and p is the model's present probability "
        "that y is 1. The model adds up scores, and a row's score is its log-odds, log(p/(1 − p)),"
        " with the natural log. You will need a calculator for (c)."
    )
    rows = table({"row": range(1, n_rows + 1), "y": y, "p": p})
    row = dice.pick(range(n_rows))
    questions = [_pull(leaf, p), _value(leaf, p, rate), _probability(row, p[row], value, rate)]
    return Draft([given, rows], questions)


def _pull(leaf: Sample, p: list[float]) -> Question:
    gradients = LOSS.negative_gradients(leaf.y, leaf.scores)
    total = fsum(gradients)
    steps: list[Block] = [
        "Under log loss a row's pseudo-residual is y − p.",
        table({"y": leaf.y, "p": p, "y − p": gradients}),
        f"Their sum is G = {added(gradients)} = {number(total)}.",
    ]
    traps = [
        Trap(-total, "the wrong sign", "p − y is the gradient. The pseudo-residual is y − p."),
        Trap(
            fsum(leaf.residuals()),
            "y less the score",
            "Take the probability from y, not the log-odds.",
        ),
        Trap(total / len(p), "the mean in place of the sum", "G is the sum. Do not divide yet."),
    ]
    text = "What is G, the sum of the leaf's pseudo-residuals (negative gradients)?"
    return Question(text, total, steps, traps)


def _value(leaf: Sample, p: list[float], rate: float) -> Question:
    total, value = fsum(LOSS.negative_gradients(leaf.y, leaf.scores)), LOSS.leaf_value(leaf, rate)
    curvatures = LOSS.curvatures(leaf.y, leaf.scores)
    steps: list[Block] = [
        "A Newton step divides G by H, the sum of the rows' curvatures. Each is p(1 − p).",
        table({"p": p, "p(1 − p)": curvatures}),
        f"So H = {added(curvatures)} = {number(fsum(curvatures))}, and the leaf's value is G/H = "
        f"{number(total)} / {number(fsum(curvatures))} = {result(value)}.",
    ]
    traps = [
        Trap(
            total / len(p),
            "the mean pseudo-residual",
            "That is right for squared error. Here, divide by the sum of p(1 − p).",
        ),
        Trap(-value, "the wrong sign", "With G as the sum of y − p, the step is G/H."),
        Trap(total / fsum(p), "the wrong curvature", "A row's curvature is p(1 − p), not p."),
        Trap(
            log_odds(sum(leaf.y) / len(p)),
            "the leaf's own log-odds",
            "That ignores what the model already predicts. A leaf is a correction to the scores.",
        ),
        Trap(rate * value, "shrinking too soon", "ν comes in when the tree is added to the model."),
    ]
    text = "What is the leaf's value, by one Newton step, before shrinkage?"
    return Question(text, value, steps, traps)


def _probability(row: int, p: float, value: float, rate: float) -> Question:
    old = log_odds(p)
    new = old + rate * value
    steps = [
        f"The step is added to the score, not to p. The old score is log({p} / {number(1 - p)}) = "
        f"{number(old)}. The new one is {number(old)} + {rate} × {term(value)} = {number(new)}.",
        f"Turn that back into a probability: 1 / (1 + exp({number(-new)})) = "
        f"{number(sigmoid(new))}.",
    ]
    traps = [
        Trap(
            p + rate * value,
            "adding the step to the probability",
            "Add it to the log-odds, and turn the sum back into a probability.",
        ),
        Trap(sigmoid(old + value), "a full step", "Multiply the leaf's value by ν."),
        Trap(p, "the old probability", "Every row in the leaf moves, by ν times its value."),
        Trap(new, "stopping at the score", "Turn the score F into a probability, 1/(1 + exp(−F))."),
        Trap(
            sigmoid(p + rate * value),
            "taking p for the score",
            "First turn p into its log-odds, log(p/(1 − p)).",
        ),
    ]
    text = f"After this stage, what is the probability p of row {row + 1}?"
    return Question(text, sigmoid(new), steps, traps)

"""Similarity scores, a gain and a leaf, with an L2 penalty."""

from math import fsum

from ...explain.document import Block
from ...method.candidates import all_candidates
from ...method.growth import root_node
from ...method.log_loss import LogLoss
from ...method.loss import Loss, SquaredError
from ...method.newton import Penalties
from ...method.node import Totals
from ...method.splits import Candidate, gains_of
from ...method.tree import Column
from ..dice import Dice
from ..paper import added, is_simple, number, result, table, term
from ..problem import Draft
from ..question import Question, Trap
from ..stumps import one_stump


def draft(dice: Dice) -> Draft | None:
    classifying = dice.pick([False, True, True, True])  # its numbers are less often kind
    penalties = Penalties(l2=dice.pick([1, 2, 3]))
    n_rows = dice.pick([6, 7, 8] if classifying else [4, 5, 6])
    x = range(1, n_rows + 1)
    loss: Loss
    if classifying:
        loss, score, y = LogLoss(), 0, dice.picks([0, 1], n_rows)
        model = "log loss. Every row now has probability p = 0.5 that y is 1"
        each_row = (
            "Under log loss, each row's negative gradient is y − p, and its curvature p(1 − p)."
        )
    else:
        loss, score = SquaredError(), dice.pick([5, 10, 20])
        y = [score + residual for residual in dice.picks(range(-5, 8), n_rows)]
        model = f"squared error. Every row is now predicted as {score}"
        each_row = (
            "Under squared error, each row's negative gradient is y less the prediction, and its "
            "curvature is 1."
        )
    gradients = loss.negative_gradients(y, [score] * n_rows)
    curvatures = loss.curvatures(y, [score] * n_rows)
    node = root_node(range(n_rows), [Column(x)], gradients, None, curvatures)
    if node.is_pure():
        return None
    penalties.prepare([node], parent=None)
    split = dice.pick(all_candidates(node)[1:-1])
    gain = gains_of([split], node, (penalties,)).get(split)
    scores = [penalties.similarity(totals) for totals in (split.left, split.right, node.totals)]
    if not gain or not is_simple(gain, 70) or not all(is_simple(s, 14) for s in scores):
        return None
    given = (
        f"XGBoost is growing a tree under {model}. The L2 penalty is λ = {penalties.l2}, and "
        f"there is no other penalty or limit. It tries the split x ≤ {split.rule.threshold} on "
        "these rows. Use the scale on which XGBoost prints its gains, with no factor of ½."
    )
    size = split.left.n_rows
    totals: list[Block] = [
        each_row,
        table({"x": x, "y": y, "negative gradient": gradients, "curvature": curvatures}),
        f"Add them up on the left: G = {added(gradients[:size])} = {number(split.left.gradient)}, "
        f"and H = {added(curvatures[:size])} = {number(split.left.curvature)}.",
    ]
    squares = fsum(gradient**2 for gradient in gradients[:size])
    similarity = _similarity(split.left, penalties, squares)
    questions = [
        similarity._replace(steps=[*totals, *similarity.steps]),
        _gain(split, penalties, gain),
        _leaf(split.right, penalties),
    ]
    kind = {"loss": "log_loss"} if classifying else {}
    example = one_stump(x, y, boosting="newton", l2_regularization=penalties.l2, init=score, **kind)
    return Draft([given, table({"x": x, "y": y})], questions, example)


def _worked(totals: Totals, penalties: Penalties) -> str:
    return (
        f"{term(totals.gradient)}² / ({number(totals.curvature)} + {penalties.l2}) = "
        f"{number(penalties.similarity(totals))}"
    )


def _counted(totals: Totals) -> Totals:
    return totals._replace(curvature=totals.n_rows)


def _if_counting_rows(totals: Totals, value: float) -> list[Trap]:
    """A mistake only under log loss. Under squared error, H is the number of rows."""
    advice = "Under log loss, H is the sum of p(1 − p), not the number of rows."
    return [] if totals == _counted(totals) else [Trap(value, "counting rows", advice)]


def _similarity(left: Totals, penalties: Penalties, squares: float) -> Question:
    score = penalties.similarity(left)
    steps = [f"The similarity score is G²/(H + λ) = {_worked(left, penalties)}."]
    traps = [
        Trap(Penalties().similarity(left), "leaving out λ", "Divide by H + λ."),
        Trap(
            squares / (left.curvature + penalties.l2),
            "squaring before adding",
            "Add the gradients first, so that opposite signs cancel. Then square the sum.",
        ),
        Trap(penalties.leaf_value(left), "the leaf's value", "The similarity score squares G."),
        *_if_counting_rows(left, penalties.similarity(_counted(left))),
    ]
    return Question("What is the similarity score of the left side?", score, steps, traps)


def _gain(split: Candidate, penalties: Penalties, gain: float) -> Question:
    _, left, right = split
    sides = left, right, left.plus(right)
    a, b, whole = map(penalties.similarity, sides)
    steps: list[Block] = [
        "Sum up the right side, and the whole node, in the same way.",
        table(
            {
                "rows": ["left", "right", "all"],
                "G": [side.gradient for side in sides],
                "H": [side.curvature for side in sides],
            }
        ),
        f"The right side's similarity is {_worked(right, penalties)}, and the whole node's is "
        f"{_worked(sides[2], penalties)}.",
        f"The gain is the two sides, less the node that they replace: {added([a, b, -whole])} = "
        f"{result(gain)}. XGBoost makes the split only if that is at least its setting gamma.",
    ]
    unpenalised = [Penalties().similarity(side) for side in sides]
    counted = [penalties.similarity(_counted(side)) for side in sides]
    traps = [
        Trap(a + b, "leaving out the parent", "Take off the similarity of the whole node."),
        Trap(unpenalised[0] + unpenalised[1] - unpenalised[2], "leaving out λ", "Divide by H + λ."),
        Trap(
            gain / 2,
            "the paper's factor of ½",
            "XGBoost's paper halves the gain. Its code, which compares it with gamma, does not.",
        ),
        Trap(
            a + b - sides[2].gradient ** 2 / (sides[2].curvature + 2 * penalties.l2),
            "giving the parent two penalties",
            "The whole node is one leaf, so λ is added to its H just once.",
        ),
        *_if_counting_rows(left, counted[0] + counted[1] - counted[2]),
    ]
    return Question("What is the gain of the split?", gain, steps, traps)


def _leaf(right: Totals, penalties: Penalties) -> Question:
    value, unpenalised = penalties.leaf_value(right), Penalties().leaf_value(right)
    steps = [
        f"A leaf's value is G/(H + λ) = {number(right.gradient)} / ({number(right.curvature)} + "
        f"{penalties.l2}) = {result(value)}. Without the penalty it would be "
        f"{number(unpenalised)}, so λ has pulled it towards 0."
    ]
    traps = [
        Trap(unpenalised, "leaving out λ", "Divide by H + λ."),
        Trap(
            -value,
            "the wrong sign",
            "XGBoost's paper writes −G/(H + λ) because its G adds up gradients. With negative "
            "gradients, such as residuals, there is no minus.",
        ),
        Trap(penalties.similarity(right), "the similarity score", "A leaf's value has G, not G²."),
        *_if_counting_rows(right, penalties.leaf_value(_counted(right))),
    ]
    return Question("What is the value of the right leaf, before shrinkage?", value, steps, traps)

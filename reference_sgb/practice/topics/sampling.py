"""The chances that rows are drawn into bags."""

from fractions import Fraction
from math import ceil

from ... import theory
from ...method.subsampling import bag_size
from ..dice import Dice
from ..paper import is_kind, is_simple, number, result
from ..problem import Draft
from ..question import Question, Trap

POWERS = {1: "", 2: "²", 3: "³", 4: "⁴"}


def draft(dice: Dice) -> Draft | None:
    n_rows = dice.pick([5, 6, 8, 10, 12, 15, 16, 20, 24, 25, 28, 30, 36, 40])
    fraction = dice.pick([0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8])
    size, stages = bag_size(n_rows, fraction), dice.pick([2, 3, 4])
    if size < 2 or not (is_kind(size / n_rows, 10) or is_kind(size / n_rows, 4)):
        return None
    if not is_simple(float(theory.joint_inclusion(n_rows, size)), 150):
        return None
    given = (
        f"There are N = {n_rows} training rows, and the bag fraction is q = {fraction}. Each stage "
        "draws a fresh bag from all the rows, without replacement. A bag holds qN rows, rounded "
        "down."
    )
    over_stages = dice.pick([_never, _at_least_once, _exactly_once])
    questions = [_size(n_rows, fraction), _pair(n_rows, size), over_stages(n_rows, size, stages)]
    return Draft([given], questions)


def _size(n_rows: int, fraction: float) -> Question:
    size, product = bag_size(n_rows, fraction), round(fraction * n_rows, 9)
    rounded = "" if size == product else f", which rounds down to {size}"
    steps = [f"qN is {fraction} × {n_rows} = {number(product)}{rounded}."]
    traps = [
        Trap(product, "part of a row", "Round down to a whole number."),
        Trap(ceil(product), "rounding up", "The size is rounded down."),
        Trap(n_rows - size, "the rows left out", "q is the share of the rows that is in the bag."),
        Trap(n_rows, "a bootstrap sample", "A forest draws N rows. Boosting draws only qN."),
    ]
    return Question("How many rows are in a bag?", size, steps, traps, exact=True)


def _pair(n_rows: int, size: int) -> Question:
    one, both = theory.inclusion(n_rows, size), theory.joint_inclusion(n_rows, size)
    steps = [
        f"The first row has a chance of {size}/{n_rows}. Once it is in, the second is one of "
        f"{n_rows - 1} rows that compete for the {size - 1} left of the {size} places.",
        f"Multiply: ({size}/{n_rows}) × ({size - 1}/{n_rows - 1}) = {result(float(both))}.",
    ]
    traps = [
        Trap(
            float(one**2),
            "treating the rows as independent",
            "The bag's size is fixed, so the first row takes a place that the second cannot have.",
        ),
        Trap(
            size * (size - 1) / n_rows**2,
            "putting the first row back",
            f"Once the first row is in, only {n_rows - 1} rows remain to be drawn.",
        ),
        Trap(float(one), "one row only", "Multiply by the chance that the second joins it."),
        Trap(float(2 * one), "adding the chances", "For both to happen, chances multiply."),
    ]
    text = "What is the chance that two given rows are both in the first bag?"
    return Question(text, float(both), steps, traps)


def _one_stage(n_rows: int, size: int) -> str:
    return (
        f"At any one stage the row is in the bag with chance {size}/{n_rows} = "
        f"{number(size / n_rows)}, and out with chance {number(1 - size / n_rows)}. Every bag is "
        "drawn afresh, so the stages are independent, and their chances multiply."
    )


def _never(n_rows: int, size: int, stages: int) -> Question:
    never, out = float(theory.always_omitted(n_rows, size, stages)), 1 - size / n_rows
    steps = [
        _one_stage(n_rows, size),
        f"Out every time: {number(out)}{POWERS[stages]} = {number(never)}.",
    ]
    traps = [
        *_ways_to_miss(n_rows, size, stages),
        Trap(1 - never, "the opposite event", "That is the chance of being drawn at least once."),
    ]
    text = f"What is the chance that a given row is in none of the first {stages} bags?"
    return Question(text, never, steps, traps)


def _at_least_once(n_rows: int, size: int, stages: int) -> Question:
    seen, out = float(theory.seen_at_least_once(n_rows, size, stages)), 1 - size / n_rows
    steps = [
        _one_stage(n_rows, size),
        "At least once is the opposite of never: "
        f"1 − {number(out)}{POWERS[stages]} = {number(seen)}.",
    ]
    traps = [
        *(trap._replace(value=1 - trap.value) for trap in _ways_to_miss(n_rows, size, stages)),
        Trap(1 - seen, "the opposite event", "That is the chance of never being drawn."),
    ]
    text = f"What is the chance that a given row is in at least one of the first {stages} bags?"
    return Question(text, seen, steps, traps)


def _ways_to_miss(n_rows: int, size: int, stages: int) -> list[Trap]:
    """Wrong values for the chance of never being drawn."""
    chance = size / n_rows
    return [
        Trap(
            1 - chance,
            "one bag for the whole fit",
            "A fresh bag is drawn at every stage, so the row gets a new chance each time.",
        ),
        Trap(
            1 - stages * chance,
            "adding the chances",
            "A row can be in several bags, so its chances overlap. Multiply those of being out.",
        ),
        Trap(
            1 - chance**stages,
            "being in every bag",
            "Raise the chance of being out to the power, not the chance of being in.",
        ),
        Trap(
            float(Fraction(n_rows - 1, n_rows) ** (size * stages)),
            "drawing with replacement",
            "That is how a forest draws. Here no row can be in one bag twice.",
        ),
    ]


def _exactly_once(n_rows: int, size: int, stages: int) -> Question:
    once = float(theory.omitted_exactly(n_rows, size, stages, times=stages - 1))
    chance = size / n_rows
    steps = [
        _one_stage(n_rows, size),
        f"The row must be in one bag and out of the rest, and that one may be any of {stages}: "
        f"{stages} × {number(chance)} × {number(1 - chance)}{POWERS[stages - 1]} = {number(once)}.",
    ]
    traps = [
        Trap(once / stages, "one order only", f"The bag that holds it may be any of the {stages}."),
        Trap(
            float(theory.seen_at_least_once(n_rows, size, stages)),
            "at least once",
            "That includes being drawn twice or more.",
        ),
        Trap(stages * chance, "adding the chances", "The row must also be out of the other bags."),
    ]
    text = f"What is the chance that a given row is in exactly one of the first {stages} bags?"
    return Question(text, once, steps, traps)

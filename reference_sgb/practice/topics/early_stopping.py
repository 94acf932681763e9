"""Read a bumpy validation curve with the patience rule."""

from dataclasses import replace
from itertools import accumulate

from ...explain.document import Block
from ...method.stopping import Patience, best_stage
from ..dice import Dice
from ..paper import table
from ..problem import Draft
from ..question import Question, Trap

STAGES = range(1, 13)


def draft(dice: Dice) -> Draft | None:
    patience, first = dice.pick([2, 3]), dice.pick(range(70, 100))
    changes = dice.picks(range(-9, -3), 2) + dice.picks(range(-5, 5), len(STAGES) - 3)
    validation = list(accumulate(changes, initial=first))
    falls = sorted(dice.picks(range(1, 4), len(STAGES) - 3), reverse=True)
    training = list(accumulate([-10, -9, *(-2 - fall for fall in falls)], initial=first - 2))
    history = _watched(validation, patience)
    last = history[-1]
    # Patience must run out, and only after it has once been rewarded.
    rewarded = any(seen.best_stage < seen.stage < last.best_stage for seen in history)
    if not rewarded or last.stage == STAGES[-1] or best_stage(validation) == STAGES[-1]:
        return None
    given = (
        "The table gives a model's error after each stage, on its training rows and on validation "
        f"rows that no tree learns from. Early stopping has a patience of {patience}: it stops "
        f"once {patience} stages in a row bring no new best. To equal the best is not to beat it."
    )
    errors = table({"stage": STAGES, "training": training, "validation": validation})
    questions = [_stop(validation, history), _kept(validation, last), _lowest(validation, last)]
    return Draft([given, errors], questions)


def _watched(validation: list[int], stages: int) -> list[Patience]:
    """What the rule knows after each stage that is fitted."""
    patience, history = Patience(stages), []
    for error in validation:
        over = patience.runs_out(error)
        history.append(replace(patience))
        if over:
            break
    return history


def _on_training_rows() -> Trap:
    advice = "It falls at every stage, so it cannot say when to stop. Use the validation error."
    return Trap(STAGES[-1], "watching the training error", advice)


def _stop(validation: list[int], history: list[Patience]) -> Question:
    last, patience = history[-1], int(history[-1].stages)
    misses = [seen.stage for seen in history if seen.best_stage < seen.stage]
    steps: list[Block] = [
        "Watch the validation error. Keep the best so far, and count the stages since it was "
        "set. A new best puts the count back to 0.",
        table(
            {
                "stage": [seen.stage for seen in history],
                "validation": validation,
                "best so far": [seen.best_loss for seen in history],
                "count": [seen.stage - seen.best_stage for seen in history],
            }
        ),
        f"The count reaches {patience} at stage {last.stage}.",
    ]
    rose = [False] + [new > old for old, new in zip(validation, validation[1:])]
    runs = [stage for stage in STAGES[patience:] if all(rose[stage - patience : stage])]
    traps = [
        Trap(misses[0], "stopping at the first setback", f"Wait for {patience} in a row."),
        Trap(
            misses[patience - 1],
            "not starting the count again",
            "Each new best puts the count back to 0.",
        ),
        Trap(last.best_stage, "the best stage", "The fit runs on past it before it gives up."),
        Trap(last.stage + 1, "waiting one stage too long", f"Stop when the count is {patience}."),
        *(
            Trap(stage, "counting rises", "Compare each error with the best, not with the last.")
            for stage in runs[:1]
        ),
        _on_training_rows(),
    ]
    return Question("After which stage does the fit stop?", last.stage, steps, traps, exact=True)


def _kept(validation: list[int], last: Patience) -> Question:
    steps = [
        f"The best error seen was {last.best_loss}, first reached at stage {last.best_stage}. The "
        f"trees after it did not help, and are thrown away. That leaves {last.best_stage}."
    ]
    traps = [
        Trap(
            last.stage,
            "keeping every tree that was fitted",
            "scikit-learn does keep them, but the best model is the one at the best stage.",
        ),
        Trap(
            best_stage(validation),
            "looking past the stop",
            "The fit never reached that stage, so it cannot know of that error.",
        ),
        _on_training_rows(),
    ]
    text = "The model is then cut back to the best stage that it saw. How many trees does it keep?"
    return Question(text, last.best_stage, steps, traps, exact=True)


def _lowest(validation: list[int], last: Patience) -> Question:
    best = best_stage(validation)
    moral = (
        "Early stopping found the same stage, with less work."
        if best == last.best_stage
        else "Early stopping missed this later dip. That is the risk of a short patience."
    )
    steps = [f"The lowest validation error is {min(validation)}, first at stage {best}. {moral}"]
    traps = [
        Trap(last.best_stage, "the first dip", "Read the whole column: it goes lower further on."),
        _on_training_rows(),
        *(
            Trap(stage, "the later of a tie", "The same error with fewer trees is better.")
            for stage in STAGES[best:]
            if validation[stage - 1] == min(validation)
        ),
    ]
    text = f"If all {len(STAGES)} stages were fitted, which would be best? Take the first of a tie."
    return Question(text, best, steps, traps, exact=True)

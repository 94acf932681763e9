"""Endless practice: fresh problems for paper, marked and worked by the library's own code."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ..errors import InputError, suggestion, unexpected
from .dice import Dice
from .problem import Draft, Problem
from .question import Question, Trap, Verdict
from .topics import (
    bag,
    best_split,
    early_stopping,
    log_loss_leaf,
    poisson_leaf,
    sampling,
    shrinkage,
    stage,
    xgboost_gain,
)

__all__ = ["TOPICS", "Problem", "Question", "Trap", "Verdict", "set_problem"]

HIGHEST_SEED = 999_999_999


class Topic(NamedTuple):
    """A kind of problem. `draft` gives None if it drew numbers that would not serve."""

    title: str
    draft: Callable[[Dice], Draft | None]


TOPICS = {
    "best-split": Topic("The best split", best_split.draft),
    "stage": Topic("A stage of boosting", stage.draft),
    "shrinkage": Topic("Shrinkage", shrinkage.draft),
    "bag": Topic("A stage on a bag", bag.draft),
    "sampling": Topic("Sampling chances", sampling.draft),
    "early-stopping": Topic("Early stopping", early_stopping.draft),
    "log-loss-leaf": Topic("A log-loss leaf", log_loss_leaf.draft),
    "poisson-leaf": Topic("A Poisson leaf", poisson_leaf.draft),
    "xgboost-gain": Topic("An XGBoost gain", xgboost_gain.draft),
}


def set_problem(topic: str, seed: int | None = None) -> Problem:
    """The problem for a topic and a seed, the same in every version of Python.

    With no seed, one is picked at random. Numbers are drawn again and again, until they are kind
    enough for paper, and no known slip in the arithmetic happens to give a right answer.

    Examples:
        >>> problem = set_problem("sampling", seed=1)
        >>> list(problem.questions)
        ['a', 'b', 'c']
        >>> problem.check("b", "99/100").correct
        False
    """
    if topic not in TOPICS:
        raise InputError(f"there is no topic {topic!r}; {suggestion(str(topic), TOPICS)}", "topic")
    if seed is None:
        seed = Random().randrange(1, 100_000)
    if not isinstance(seed, int) or not 0 <= seed <= HIGHEST_SEED:
        raise unexpected(seed, f"a whole number from 0 to {HIGHEST_SEED:,}", "seed")
    dice = Dice(seed)
    while True:
        draft = TOPICS[topic].draft(dice)
        if draft and all(question.is_fair() for question in draft.questions):
            questions = dict(zip("abcd", draft.questions))
            return Problem(topic, seed, TOPICS[topic].title, draft.given, questions, draft.example)

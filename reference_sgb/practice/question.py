"""One part of a problem: its answer, the steps to it, and the known ways of missing it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..explain.document import Block
from .typed import DIGITS, read_number

APART = 0.015  # a trap is this share from the answer, so that no rounding can confuse the two


class Trap(NamedTuple):
    """A known mistake: the number that it gives, a name for it, and what to do instead."""

    value: float
    name: str
    advice: str


class Verdict(NamedTuple):
    """Whether an answer is right, what to tell the learner, and the name of any trap."""

    correct: bool
    text: str
    trap: str | None = None


class Question(NamedTuple):
    """What is asked, with its answer and worked steps. An `exact` answer may not be rounded."""

    text: str
    answer: float
    steps: Sequence[Block]
    traps: Sequence[Trap]
    exact: bool = False

    def check(self, answer: str) -> Verdict:
        """Mark an answer, written as a decimal, a fraction or a percentage."""
        typed = read_number(answer)
        matches = typed.equals if self.exact else typed.matches
        if matches(self.answer):
            return Verdict(True, "Right.")
        traps = [trap for trap in self.traps if matches(trap.value)]
        if not traps and not self.exact:
            if typed.is_near(self.answer):
                advice = f"Keep more digits as you work, and give at least {DIGITS}, or a fraction."
                return Verdict(False, f"Close, but not close enough. {advice}")
            traps = [trap for trap in self.traps if typed.is_near(trap.value)]
        if traps:
            _, name, advice = traps[0]
            return Verdict(False, f"Not right. That is a known trap: {name}. {advice}", name)
        return Verdict(False, "Not right. Check your arithmetic, or look at the steps.")

    def is_fair(self) -> bool:
        """Whether every trap is clear of the answer. One that picks a split or a stage may not be.

        A poor rule often picks the best split by luck, and a learner should see that too.
        """
        gap = APART * abs(self.answer) + 1e-6
        return self.exact or all(abs(trap.value - self.answer) > gap for trap in self.traps)

"""What an audit reports."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import InputError


class Departure(NamedTuple):
    """The first place where a model leaves the definition. Stage 0 is the start value."""

    stage: int
    node: str
    found: str
    expected: str

    def __str__(self) -> str:
        return f"stage {self.stage}, {self.node}: found {self.found}; expected {self.expected}"


@dataclass(frozen=True)
class Audit:
    """The verdict. Print it, or assert it: it is true if there is no departure.

    Attributes:
        departure: The first departure, or None.
        splits: The number of splits checked.
        ties: How many of them had a rival with the same gain.
        leaves: The number of leaves checked.
        closest: The narrowest margin by which a choice won, as a share of its gain.
        not_checked: What the verdict says nothing about.
        hint: A likely innocent cause of the departure, if there is one.
    """

    departure: Departure | None
    splits: int
    ties: int
    leaves: int
    closest: float = field(repr=False)
    not_checked: tuple[str, ...] = field(default=(), repr=False)
    hint: str | None = None

    @property
    def ok(self) -> bool:
        """Whether everything that was checked is as the definition says."""
        return self.departure is None

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        checked = f"splits checked: {self.splits:,} ({self.ties:,} tied); leaves: {self.leaves:,}"
        lines = [f"ok; {checked}" if self.ok else f"FAILED at {self.departure}"]
        if self.hint:
            lines.append(self.hint)
        return "\n".join([*lines, "Not checked:", *(f"- {what}" for what in self.not_checked)])


def cannot_judge(what: str) -> InputError:
    """The error for a model that the audit can neither pass nor fail."""
    return InputError(f"the audit cannot judge {what}")

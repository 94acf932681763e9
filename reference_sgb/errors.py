"""The one kind of error that bad input raises."""

import reprlib
from collections.abc import Iterable
from typing import Any


class InputError(ValueError):
    """Something that the caller passed cannot be used. The message says what, where and why.

    Attributes:
        problem: What was found, and what is allowed.
        argument: The argument at fault, if it is one.
        row: The row at fault, counting from 0, if it is one.
    """

    def __init__(self, problem: str, argument: str | None = None, row: int | None = None) -> None:
        place = argument if row is None else f"{argument}, row {row}"
        super().__init__(f"{place}: {problem}" if place else problem)
        self.problem, self.argument, self.row = problem, argument, row


class NotFittedError(InputError, AttributeError):
    """The model has not been fitted. It is an `AttributeError` too, so that `hasattr` works."""


def unexpected(found: Any, allowed: str, argument: str, row: int | None = None) -> InputError:
    """The usual form: "found this; expected that"."""
    return InputError(f"found {reprlib.repr(found)}; expected {allowed}", argument, row)


def suggestion(name: str, names: Iterable[str]) -> str:
    """A hint for a misspelt name: the nearest one, or else the first few."""
    from difflib import get_close_matches

    by_folded = {known.casefold(): known for known in names}
    for nearest in get_close_matches(name.casefold(), by_folded, n=1):
        return f"did you mean {by_folded[nearest]!r}?"
    shown = [repr(known) for known in by_folded.values()]
    return "the names are " + ", ".join(shown[:12]) + (", …" if len(shown) > 12 else "")

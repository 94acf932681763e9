"""A published figure beside ours, and what it means for the two to agree."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple


class Figure(NamedTuple):
    """One comparison, ready to print."""

    what: str
    published: str
    ours: str
    agrees: bool


class Entry(NamedTuple):
    """One result of the ledger.

    Attributes:
        code: The part of the library that it vouches for.
        given: What the figures are computed from, in a sentence or two.
        ordinary: If the figures come from a replay of another library, the same figures from the
            ordinary estimator. Those are for comparison, and need not agree.
    """

    id: str
    title: str
    code: Any
    figures: Callable[[], Iterable[Figure]]
    given: str = ""
    ordinary: Callable[[], Iterable[Figure]] | None = None


def _compare(what: str, published: str, ours: Any, agree: Callable[[str, Any], bool]) -> Figure:
    values = list(ours) if isinstance(ours, Sequence) else [ours]
    texts = published.split(", ")
    shown = ", ".join(
        str(v) if isinstance(v, Fraction) and "/" in published else f"{float(v):.8g}"
        for v in values
    )
    return Figure(
        what, published, shown, len(texts) == len(values) and all(map(agree, texts, values))
    )


def rounds_to(what: str, published: str, ours: Any) -> Figure:
    """Ours is within half a unit of the last digit printed."""

    def agree(text: str, value: Any) -> bool:
        unit = Fraction(10) ** int(Decimal(text).as_tuple().exponent)
        return abs(Fraction(value) - Fraction(text)) <= unit / 2

    return _compare(what, published, ours, agree)


def equals(what: str, published: str, ours: Any) -> Figure:
    """Ours is the same: exactly if it is a `Fraction`, and otherwise to 1e-12."""

    def agree(text: str, value: Any) -> bool:
        return abs(Fraction(value) - Fraction(text)) <= (
            0 if isinstance(value, Fraction) else 1e-12
        )

    return _compare(what, published, ours, agree)


def measured(what: str, reference: float, ours: float) -> Figure:
    """Ours is within 1e-9 of what scikit-learn 1.9.1 and NumPy 2.4.6 give."""
    return Figure(
        f"{what} (scikit-learn)", f"{reference:.11f}", f"{ours:.11f}", abs(ours - reference) <= 1e-9
    )


def claim(what: str, published: str, ours: str, holds: bool) -> Figure:
    """A statement in words, with the evidence for it."""
    return Figure(what, published, ours, holds)


class Ledger(list[Entry]):
    """Entries, added by decorating the function that computes their figures."""

    def entry(
        self, title: str, code: Any, replayed: bool = False
    ) -> Callable[[Callable[..., Iterable[Figure]]], None]:
        """Add an entry. Its id is the function's name in capitals; its docstring, what is given.

        The function of a `replayed` entry takes `replay=False`, to use the ordinary estimator.
        """

        def add(figures: Callable[..., Iterable[Figure]]) -> None:
            given = " ".join((figures.__doc__ or "").split())
            ordinary = partial(figures, replay=False) if replayed else None
            self.append(Entry(figures.__name__.upper(), title, code, figures, given, ordinary))

        return add

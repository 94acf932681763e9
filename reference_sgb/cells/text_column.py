"""A column of text: which cells are missing, what kind of thing the others are, and its levels."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from ..errors import InputError
from ..reading import Reading
from .dates import read_date
from .numbers import PLAIN, Number, is_word, read_number

MISSING_WORDS = "", "na", "n/a", "#n/a", "nan", "null", "<na>"


def level_key(text: str) -> str:
    """Text without differences that people do not mean: case, spacing, encoding, a full stop."""
    visible = "".join(c for c in normalize("NFKC", text) if c.isprintable() or c.isspace())
    return " ".join(visible.casefold().split()).removesuffix(".")


class Evidence(NamedTuple):
    """The decimal marks and date orders that a file's columns prove.

    Those that a model did not expect are news: the file was saved in another way than its own.
    """

    shown: Collection[str] = ()
    news: Collection[str] = ()


NO_EVIDENCE = Evidence()


class TextColumn:
    """Trimmed cells, how to read them, and a function from a problem and a row to an error."""

    def __init__(
        self, cells: Sequence[str], reading: Reading, locate: Callable[[str, int], InputError]
    ) -> None:
        self.cells, self.reading, self.locate = cells, reading, locate
        self.ways_out: Sequence[str] = ()  # options to offer if it cannot be read as its kind
        self.spellings = self._counts(but=())

    def _counts(self, but: Iterable[str]) -> dict[str, int]:
        """How often each spelling occurs, in order of first appearance, leaving out the missing."""
        missing = {*MISSING_WORDS, *(word.strip().casefold() for word in self.reading.missing)}
        missing -= {word.strip().casefold() for word in but} - {""}
        return {
            cell: n for cell, n in Counter(self.cells).items() if cell.casefold() not in missing
        }

    @cached_property
    def level_spellings(self) -> dict[str, int]:
        """The same in a category, where "NA" may have been declared a level."""
        return self._counts(but=self.reading.not_missing)

    @cached_property
    def is_plain(self) -> bool:
        """Whether every cell is a number as a program writes it: the usual case, and quick."""
        return all(map(PLAIN.fullmatch, self.spellings))

    @cached_property
    def numbers(self) -> dict[str, Number]:
        """The spellings that could be numbers."""
        return {cell: number for cell in self.spellings if (number := read_number(cell))}

    def kind(self) -> str:
        """One of number, date and category. Words among numbers are strays, not a new kind."""
        if self.is_plain:
            return "number"
        unit = self._unit_of_measure()
        if self._mostly(
            [c for c, n in self.numbers.items() if n.unit == unit or not is_word(n.unit)]
        ):
            return "number"
        return "date" if self._mostly([*filter(read_date, self.spellings)]) else "category"

    def _mostly(self, cells: Collection[str]) -> bool:
        """Whether these are half of the spellings, or fill half of the cells."""
        counts = self.spellings
        filled = sum(counts[cell] for cell in cells)
        return 2 * len(cells) >= len(counts) or 2 * filled >= sum(counts.values())

    def _unit_of_measure(self) -> str | None:
        """The "kg" of "56 kg". A few values that repeat, such as "2WD" and "4WD", are levels."""
        units = Counter(n.unit for n in self.numbers.values() if is_word(n.unit))
        for unit, count in units.most_common(1):
            throughout = count == sum(bool(re.search("[1-9]", cell)) for cell in self.spellings)
            varied = count > 5 or 2 * count > sum(self.spellings.values())
            if count > 10 or (throughout and varied):
                return unit
        return None

    def levels(self, known: Iterable[str] = ()) -> list[str | None]:
        """A category. Spellings that differ only in case become the `known` or commonest one."""
        counts, known = self.level_spellings, list(known)
        key = str if self.reading.keep_case else level_key
        usual: dict[str, str] = {}
        for cell in (*known, *sorted(counts, key=lambda cell: (-counts[cell], cell))):
            usual.setdefault(key(cell), cell)
        level_of = {cell: usual[key(cell)] for cell in counts}
        level_of |= {level: level for level in known if level}
        return [level_of.get(cell) for cell in self.cells]

    def error(self, problem: str, cell: str, *options: str) -> InputError:
        """An error at the first cell that is spelt so, with any options that would get past it."""
        offer = f", or pass {' or '.join(options)}" if options else ""
        return self.locate(problem + offer, self.cells.index(cell))

    def stray(self, cell: str, kind: str) -> InputError:
        """The error for a word among numbers or dates."""
        shown = f"{cell!r:.60}"
        option = f"--missing{'=' if cell.startswith('-') and len(cell) > 1 else ' '}{shown}"
        return self.error(f"{shown} is not a {kind}; mend it", cell, option, *self.ways_out)

    def narrowed(
        self,
        fitting: Mapping[str, Collection[str]],
        conventions: Sequence[str],
        option: str,
        told: str | None,
    ) -> list[str]:
        """The decimal marks or date orders that fit every cell, given those that fit each."""
        possible, reason = ([told], f"{option} {told}") if told else (list(conventions), "")
        for cell, fits in fitting.items():
            still_possible = [convention for convention in possible if convention in fits]
            if not still_possible:
                problem = f"{cell!r} does not fit with {reason}; mend it"
                raise self.error(problem, cell, *self.ways_out)
            if len(still_possible) < len(possible):
                possible, reason = still_possible, f"{cell!r} above it"
        return possible

    def ambiguous(self, cell: str, possible: Sequence[str], option: str) -> InputError:
        """The error for a cell that nothing settles."""
        ways = "two" if len(possible) == 2 else "three"
        choices = " or ".join(f"{option} {convention}" for convention in possible)
        return self.error(f"{cell!r} can be read in {ways} ways; pass {choices}", cell)

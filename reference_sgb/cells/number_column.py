"""A column of numbers: its one unit, and its one decimal mark."""

import re

from ..reading import DECIMAL_MARKS, Reading
from .numbers import Number, is_currency
from .text_column import NO_EVIDENCE, Evidence, TextColumn

MARK = {"point": ".", "comma": ","}
GROUPED = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")


class NumberColumn:
    """Text read as numbers. "1,234" is two numbers until `settled` chooses between them.

    Attributes:
        values: Each spelling's value, under each decimal mark that fits the whole column.
        shown: The decimal mark that the cells prove, if they prove one.
        news: The same, unless the model expected it.
    """

    def __init__(self, text: TextColumn, told: str | None = None) -> None:
        self.text, self.told, self.unit = text, told, ""
        dotted = [cell for cell in text.spellings if "." in cell]
        no_unit = not text.reading.unit or is_currency(text.reading.unit)
        if text.is_plain and no_unit and not dotted:
            whole = {cell: float(cell) for cell in text.spellings}
            self.values = {"point": whole, "comma": whole}
        elif (
            text.is_plain
            and no_unit
            and told != "comma"
            and not all(map(GROUPED.fullmatch, dotted))
        ):
            self.values = {"point": {cell: float(cell) for cell in text.spellings}}
        else:
            numbers = text.numbers
            for cell in text.spellings:
                if cell not in numbers:
                    raise text.stray(cell, "number")
            self.unit = self._one_unit(numbers)
            fitting = {cell: number.readings for cell, number in numbers.items()}
            self.values = {
                mark: {cell: readings[mark] for cell, readings in fitting.items()}
                for mark in text.narrowed(fitting, DECIMAL_MARKS, "--decimal", told)
            }
        self.shown = set(self.values) if len(self.values) == 1 else set()
        self.news = self.shown - {text.reading.decimal}

    def _one_unit(self, numbers: dict[str, Number]) -> str:
        """Refuse dollars among euros, and 5 among 5%. Only a currency may be left off."""
        first = next((cell for cell, number in numbers.items() if number.unit), None)
        unit, known = numbers[first].unit if first else "", self.text.reading.unit
        for cell, number in numbers.items():
            if not any(number.readings.values()):
                continue  # nothing is nothing in any unit
            if known is not None and not _agree(number.unit, known):
                was = f"in {known!r}" if known else "with no unit"
                problem = f"found {cell!r}, but the model learned this column {was}; write it so"
                raise self.text.error(problem, cell)
            if not _agree(number.unit, unit):
                problem = f"{cell!r} is not in the same unit as {first!r}; use one unit"
                raise self.text.error(problem, cell, *self.text.ways_out)
        return unit

    def settled(
        self, elsewhere: Evidence = NO_EVIDENCE, comma_separated: bool = False
    ) -> tuple[list[float | None], Reading]:
        """The numbers, and how they were read. `elsewhere` is what the other columns show."""
        first, *other = self.values.values()
        unclear = next((c for rival in other for c in first if first[c] != rival[c]), None)
        if unclear is None:
            mark = self.told or (None if other else next(iter(self.values)))
            value_of = first
        else:
            mark = self._mark_of(unclear, elsewhere, comma_separated)
            value_of = self.values[mark]
        separator = "," if mark == "point" else "."
        thousands = mark is not None and any(separator in cell for cell in value_of)
        reading = self.text.reading._replace(
            unit=self.unit, decimal=mark, thousands=thousands or self.told is not None
        )
        return [value_of.get(cell) for cell in self.text.cells], reading

    def _mark_of(self, cell: str, elsewhere: Evidence, comma_separated: bool) -> str:
        """What the signs point to, if they all agree."""
        signs, known = set(elsewhere.shown).intersection(DECIMAL_MARKS), self.text.reading
        if known.decimal and (known.thousands or MARK[known.decimal] in cell):
            signs = {known.decimal, *signs.intersection(elsewhere.news)}
        elif comma_separated and ("," in cell) == is_currency(self.unit):
            signs.add("point")  # 1.234 is how programs write, and $1,234 is how people write money
        if len(signs) != 1:
            raise self.text.ambiguous(cell, DECIMAL_MARKS, "--decimal")
        return signs.pop()


def _agree(unit: str, other: str) -> bool:
    return unit == other or ("" in (unit, other) and is_currency(unit + other))

"""A column of dates: its one order of day, month and year, and the century of two-digit years."""

import re
from collections.abc import Collection, Iterable

from ..reading import DATE_ORDERS, Reading
from .dates import Date, read_date
from .text_column import NO_EVIDENCE, Evidence, TextColumn

FIRST_YEAR_HINT = "pass --first-year with the earliest year that two digits can mean"


class DateColumn:
    """Text read as dates. "01/02/2024" is two dates until `settled` chooses between them.

    Attributes:
        dates: Each spelling's date, under each order that fits the whole column.
        shown: The order that the cells prove, if they prove one.
        news: The same, unless the model expected it.
    """

    def __init__(
        self, text: TextColumn, told: str | None = None, first_year: int | None = None
    ) -> None:
        self.text, self.first_year = text, first_year
        fitting = {cell: read_date(cell) for cell in text.spellings}
        for cell, readings in fitting.items():
            if not readings:
                raise text.stray(cell, "date")
        self.dates = {
            order: {cell: readings[order] for cell, readings in fitting.items()}
            for order in text.narrowed(fitting, DATE_ORDERS, "--date-order", told)
        }
        for order in list(self._not_written_so()):
            if len(self.dates) > 1:
                del self.dates[order]
        self.shown = set(self.dates) if len(self.dates) == 1 else set()
        self.news = set() if self.shown == set(text.reading.date_orders) else self.shown

    def _not_written_so(self) -> Iterable[str]:
        """Orders that fit the digits, but that nobody who wrote such a column would have meant."""
        if (cell := self._unclear(self.dates)) is None or self.text.reading.date_orders == ("ymd",):
            return
        written = cell.partition(":")[0]
        if "." in written and "mdy" in self.dates:
            if self.text.reading.date_orders == ("mdy",):
                raise self.text.ambiguous(cell, list(self.dates), "--date-order")
            yield "mdy"  # no country writes month.day.year
        if "ymd" in self.dates:
            # Days taken for years are strewn over three decades.
            spans = {order: _span(dates.values()) for order, dates in self.dates.items()}
            strewn = "-" not in written and spans["ymd"] > max(20, min(spans.values()))
            if strewn or re.search("[A-Za-z]{3}", written):  # 01-Feb-24 is Excel's way
                yield "ymd"

    def _unclear(self, orders: Collection[str]) -> str | None:
        """The first cell on which these orders disagree."""
        first, *others = (self.dates[order] for order in orders)
        return next((cell for cell in first if any(o[cell] != first[cell] for o in others)), None)

    def settled(self, elsewhere: Evidence = NO_EVIDENCE) -> tuple[list[float | None], Reading]:
        """Days since 1970, and how they were read. `elsewhere` is what the other columns show."""
        orders = list(self.dates)
        if cell := self._unclear(orders):
            remembered = [o for o in orders if o in self.text.reading.date_orders] or orders
            evidence = elsewhere.shown if self._unclear(remembered) else elsewhere.news
            chosen = [order for order in orders if order in evidence] or remembered
            if not set(chosen) <= set(remembered) or self._unclear(chosen):
                raise self.text.ambiguous(cell, orders, "--date-order")
            orders = chosen
        dates = self.dates[orders[0]]
        first_year = self._first_year(dates)
        reading = self.text.reading._replace(
            date=True,
            date_orders=tuple(orders),
            first_year=first_year,
            century_assumed=not self.first_year and all(d.year < 100 for d in dates.values()),
        )
        days = {cell: date.days(first_year or 0) for cell, date in dates.items()}
        return [days.get(cell) for cell in self.text.cells], reading

    def _first_year(self, dates: dict[str, Date]) -> int | None:
        """As told, or as remembered, or else the start of a century centred on the column."""
        known = self.text.reading
        if known.century_assumed and known.first_year:
            hundred = range(known.first_year, known.first_year + 100)
            for cell, date in dates.items():
                if date.year >= 100 and date.year not in hundred:
                    problem = (
                        f"found {cell!r}, but the model took its two-digit years to be from "
                        f"{hundred[0]} to {hundred[-1]}; fit it again, and {FIRST_YEAR_HINT}"
                    )
                    raise self.text.error(problem, cell)
        first_year = self.first_year or known.first_year
        if not first_year and not known.date and dates:
            first_year = century_around({date.year for date in dates.values()})
        for cell, date in dates.items():
            if date.year < 100 and not first_year:
                problem = f"the century of {cell!r} is not clear; {FIRST_YEAR_HINT}, such as 1930"
                raise self.text.error(problem, cell)
        return first_year


def _span(dates: Iterable[Date]) -> int:
    """The fewest years in a row that could hold these dates, whatever their centuries."""
    return 100 - _gaps({date.year for date in dates})[0][0]


def _gaps(years: Collection[int]) -> list[tuple[int, int]]:
    """Set the years round a dial of 100. Give each gap's length and its end, the longest first."""
    dial = sorted({year % 100 for year in years})
    ends = [*dial[1:], dial[0] + 100]
    return sorted(((end - start, end % 100) for start, end in zip(dial, ends)), reverse=True)


def century_around(years: Collection[int]) -> int | None:
    """The first of the hundred years that are centred on these, or None if that is not clear.

    Two-digit years are one span, which starts after the longest gap between them. Years in full
    give its century; without any, its middle is taken to be between 1940 and 2039.

    Examples:
        >>> century_around({40, 55, 68, 69, 84, 99}), century_around({98, 99, 0, 1})
        (1920, 1950)
        >>> century_around({5, 30, 55, 80}) is None
        True
    """
    in_full = [year for year in years if year >= 100]
    if len(in_full) == len(years):
        middle = (min(years) + max(years)) // 2
    else:
        (longest, start), (runner_up, _) = [*_gaps(years), (0, 0)][:2]
        holds_1969 = (start - 69) % 100 < longest  # where most programs change century
        if longest < max(5, 2 * runner_up) and not (holds_1969 and longest >= 30):
            return None
        earliest = in_full[0] - 50 if in_full else 1940
        middle = earliest + (start + (100 - longest) // 2 - earliest) % 100
    first_year = middle - 49
    fits = all(first_year <= year < first_year + 100 for year in in_full)
    return first_year if fits and 100 <= first_year <= 9900 else None

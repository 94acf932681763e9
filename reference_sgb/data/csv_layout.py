"""Finding the table in a CSV file: its separator, its header and its rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..errors import InputError, suggestion
from ..files import PathLike, read_bytes
from .csv_options import CsvOptions, name_key

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 2_000_000, 10_000, 50_000_000
DELIMITERS = "\t", ";", "|", ","  # the comma is last: of these, only it occurs inside numbers
TOTAL = re.compile(r"(grand |sub ?)?totals?:?|sum:?", re.IGNORECASE)
Record = tuple[int, list[str]]  # the line on which a row starts, and its cells


class Sheet(NamedTuple):
    """A table of trimmed text, by column."""

    source: str
    delimiter: str
    names: list[str]
    columns: list[list[str]]
    lines: list[int]
    has_row_names: bool  # if so they are the first column

    def find(self, name: str) -> int:
        """The position of a column. An exact match wins; otherwise case and spacing are ignored."""
        if name in self.names:
            return self.names.index(name)
        matches = [j for j, known in enumerate(self.names) if name_key(known) == name_key(name)]
        if len(matches) > 1:
            raise InputError(
                f"{name!r} could mean any of {[self.names[j] for j in matches]}", self.source
            )
        if not matches:
            raise InputError(f"has no column {name!r}; {suggestion(name, self.names)}", self.source)
        return matches[0]

    def error(self, problem: str, column: int, row: int | None = None) -> InputError:
        """An error that names the line and the column."""
        line = "" if row is None else f", line {self.lines[row]}"
        return InputError(problem, f"{self.source}{line}, column {self.names[column]!r}")


def read_sheet(path: PathLike, options: CsvOptions, expected: Sequence[str] = ()) -> Sheet:
    """Read a file. Names that are `expected` help to tell the header from a title above it."""
    content = read_bytes(path)
    try:
        text = content.decode(options.encoding)
    except LookupError:
        raise InputError(
            f"{options.encoding!r} is not a known text encoding", "--encoding"
        ) from None
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        problem = (
            f"is not {options.encoding} text; name its encoding, as in --encoding cp1252 or utf-16"
        )
        raise InputError(problem, f"{path}, line {line}") from None
    return parse_sheet(text, str(path), options, expected)


def parse_sheet(text: str, source: str, options: CsvOptions, expected: Sequence[str] = ()) -> Sheet:
    """The same, for text."""
    text = text.removeprefix("\ufeff")
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS + 1:
        raise InputError(f"has more than the limit of {MAX_ROWS:,} rows", source)
    keys = {name_key(name) for name in expected}
    opening = text[:1_000_000]
    delimiter = options.delimiter or max(DELIMITERS, key=lambda d: _plausibility(opening, d, keys))
    if text.count(delimiter) > MAX_CELLS:
        raise InputError(f"has more than the limit of {MAX_CELLS:,} cells", source)
    header_line = options.header_line or _header_line(_sample(opening, delimiter), keys)[0]
    records = _records(text, delimiter, source, skip=header_line - 1)
    _, header = next(records, (0, []))
    first = list(islice(records, 100))
    if not first:
        raise InputError("has no rows of data under a header", source)
    if len(header) > MAX_COLUMNS:
        raise InputError(f"has more than the limit of {MAX_COLUMNS:,} columns", source)
    if all(len(cells) == len(header) + 1 for _, cells in first) and any(
        cells[-1] for _, cells in first
    ):
        _check_row_names(first, len(header), source)
        header = ["", *header]  # R's write.table gives its row names no heading at all
    return _sheet(source, delimiter, header, chain(first, records))


def _records(
    text: str, delimiter: str, source: str, skip: int = 0, strict: bool = True
) -> Iterator[Record]:
    """The rows that are not empty."""
    lines = islice(io.StringIO(text, newline=""), skip, None)
    reader = csv.reader(
        lines, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=strict
    )
    line = skip + 1
    try:
        for raw in reader:
            if any(cells := [cell.strip() for cell in raw]):
                yield line, cells
            line = skip + reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(
                f"has a stray or unclosed quote, or a huge cell ({error})", f"{source}, line {line}"
            ) from None


def _sample(text: str, delimiter: str) -> list[Record]:
    return list(islice(_records(text, delimiter, "", strict=False), 200))


def _usual_width(sample: list[Record]) -> tuple[int, int]:
    """The commonest number of cells (the largest, on a tie), and how many rows have it."""
    widths = Counter(len(cells) for _, cells in sample)
    return max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))


def _plausibility(text: str, delimiter: str, keys: set[str]) -> tuple[bool, bool, int]:
    sample = _sample(text, delimiter)
    line, recognised = _header_line(sample, keys)
    width, agreeing = _usual_width([record for record in sample if record[0] >= line])
    return recognised, width > 1 or any(len(c) > 1 for n, c in sample if n == line), agreeing


def _header_line(sample: list[Record], keys: set[str]) -> tuple[int, bool]:
    """The first wide row that holds an expected name; or else the first that is full."""
    filled = [sum(map(bool, cells)) for _, cells in sample]
    usual = sorted(filled)[len(filled) // 2] if filled else 0
    for (line, cells), count in zip(sample, filled):
        unheaded_first = count == 1 and not cells[0]
        if (count > usual / 2 or unheaded_first) and keys.intersection(map(name_key, cells)):
            return line, True
    full = (
        line for (line, _), count in zip(sample, filled) if count >= max(usual - 1, min(usual, 2))
    )
    return next(full, 1), False


def _check_row_names(rows: list[Record], width: int, source: str) -> None:
    """One cell too many in every row is R's row names only if the first cells look like them."""
    names = [cells[0] for _, cells in rows]
    numbered = all(name.isdigit() for name in names)
    if len(set(names)) < len(names) or (
        numbered and names != [str(k + 1) for k in range(len(names))]
    ):
        raise _ragged(source, rows[0][0], width + 1, width)


def _ragged(source: str, line: int, found: int, width: int) -> InputError:
    return InputError(
        f"has {found} cells, but the header has {width}; "
        "mend the line, or set --delimiter or --header-line",
        f"{source}, line {line}",
    )


def _sheet(source: str, delimiter: str, header: list[str], records: Iterator[Record]) -> Sheet:
    width = len(header)
    named_width = max(j for j, name in enumerate(header) if name) + 1
    columns: list[list[str]] = [[] for _ in header]
    lines: list[int] = []
    shared: dict[str, str] = {}  # one copy of each spelling, to spare memory
    for line, cells in records:
        if len(cells) < named_width or any(cells[width:]):
            raise _ragged(source, line, len(cells), named_width)
        lines.append(line)
        for column, cell in zip(columns, cells + [""] * (width - len(cells))):
            column.append(shared.setdefault(cell, cell))
    label = next(column for column in columns if column[-1])
    if TOTAL.fullmatch(label[-1]) and label.count(label[-1]) == 1:
        raise InputError("looks like a row of totals; delete it", f"{source}, line {lines[-1]}")
    kept = [j for j in range(width) if header[j] or any(columns[j])]
    names = [" ".join(header[j].split()) or f"column {j + 1}" for j in kept]
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"has {count} columns named {name!r}; rename all but one", source)
    return Sheet(source, delimiter, names, [columns[j] for j in kept], lines, not header[kept[0]])

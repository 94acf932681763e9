"""Finding the table in a CSV file: its separator, its header and its rows."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from ..errors import InputError
from ..files import PathLike, read_bytes
from .csv_options import CsvOptions, name_key
from .headers import is_second_header, looks_like_data
from .sheet import Sheet, skipped, some_lines

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 2_000_000, 10_000, 50_000_000
DELIMITERS = "\t", ";", "|", ","  # the comma is last: of these, only it occurs inside numbers
Record = tuple[int, list[str]]  # the line on which a row starts, and its cells


def read_sheet(path: PathLike, options: CsvOptions, expected: Sequence[str] = ()) -> Sheet:
    """Read a file. Names that are `expected` help to tell the header from a title above it."""
    return parse_sheet(read_text(path, options), str(path), options, expected)


def read_text(path: PathLike, options: CsvOptions) -> str:
    """The file, decoded."""
    content = read_bytes(path)
    try:
        return content.decode(options.encoding)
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


def parse_sheet(text: str, source: str, options: CsvOptions, expected: Sequence[str] = ()) -> Sheet:
    """Find the table in a file's text."""
    text = text.removeprefix("\ufeff").rstrip("\r\n").replace("\r\r\n", "\n")
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise InputError(f"has more than the limit of {MAX_ROWS:,} rows", source)
    keys = set() if options.no_header else {name_key(name) for name in expected}
    opening = text[:1_000_000]
    delimiter = options.delimiter or max(DELIMITERS, key=lambda d: _plausibility(opening, d, keys))
    if text.count(delimiter) > MAX_CELLS:
        raise InputError(f"has more than the limit of {MAX_CELLS:,} cells", source)
    sample = _sample(opening, delimiter)
    likely = _first_data_line(sample) if options.no_header else _header_line(sample, keys)[0]
    start = options.header_line or likely
    records = _records(text, delimiter, source, skip=start - 1)
    start, header = next((record for record in records if any(record[1])), (0, []))
    if len(header) > MAX_COLUMNS:
        raise InputError(f"has more than the limit of {MAX_COLUMNS:,} columns", source)
    if options.no_header:
        records, header = chain([(start, header)], records), [""] * len(header)
    else:
        ahead = list(islice(records, 200))
        first, records = [record for record in ahead if any(record[1])], chain(ahead, records)
        if _has_row_names(first, len(header), source):
            header = ["", *header]  # R's write.table gives its row names no heading at all
        as_expected = len(keys) > 1 and keys <= set(map(name_key, header))
        _check_header((start, header), first, source, bool(options.header_line or as_expected))
    sheet = _sheet(source, delimiter, header, records, has_header=not options.no_header)
    if titles := [line for line, _ in sample if line < start]:
        sheet.notes.insert(0, skipped(titles, "above the table"))
    if len(header) == 1 and not options.delimiter:
        return replace(sheet, delimiter=",")  # with no separator to show, it is a plain CSV file
    return sheet


def _records(
    text: str, delimiter: str, source: str, skip: int = 0, strict: bool = True
) -> Iterator[Record]:
    lines = islice(io.StringIO(text, newline=""), skip, None)
    reader = csv.reader(
        lines, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=strict
    )
    line = skip + 1
    try:
        for raw in reader:
            yield line, [cell.strip() for cell in raw]
            line = skip + reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(
                f"has a stray or unclosed quote, or a huge cell ({error})", f"{source}, line {line}"
            ) from None


def _sample(text: str, delimiter: str) -> list[Record]:
    """The first rows that are not empty."""
    records = _records(text, delimiter, "", strict=False)
    return list(islice((record for record in records if any(record[1])), 200))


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
    full = (
        line for (line, _), count in zip(sample, filled) if count >= max(usual - 1, min(usual, 2))
    )
    first_full = next(full, 1)
    for (line, cells), count in zip(sample, filled):
        unheaded_first = count == 1 and not cells[0]
        if (count > usual / 2 or unheaded_first) and keys.intersection(map(name_key, cells)):
            others = [row for at, row in sample if at != line and len(row) == len(cells)]
            if line <= first_full or not looks_like_data(cells, others):
                return line, True
            break  # the name is only a value in a row of data
    return first_full, False


def _first_data_line(sample: list[Record]) -> int:
    """With no header, the first row of the usual width: a row with gaps is not a title."""
    width, _ = _usual_width(sample)
    return next((line for line, cells in sample if len(cells) == width), 1)


def _check_header(header: Record, below: list[Record], source: str, trusted: bool) -> None:
    (line, names), rows = header, [cells for _, cells in below]
    if not trusted and looks_like_data(names, rows):
        problem = (
            "looks like data, not column names; pass --no-header to name the columns "
            f"1, 2, …, or --header-line {line} if these are the names"
        )
        raise InputError(problem, f"{source}, line {line}")
    if rows and is_second_header(rows[0], rows[1:]):
        problem = (
            "looks like units or a second header, as it has words above every column of numbers; "
            f"delete it, or pass --header-line {below[0][0]} if these are the names"
        )
        raise InputError(problem, f"{source}, line {below[0][0]}")


def _has_row_names(rows: list[Record], width: int, source: str) -> bool:
    """One cell too many in every row is R's row names only if the first cells look like them."""
    if any(len(cells) != width + 1 for _, cells in rows) or not any(c[-1] for _, c in rows):
        return False
    names = [cells[0] for _, cells in rows]
    numbered = all(name.isdigit() for name in names)
    if len(set(names)) < len(names) or (
        numbered and names != [str(k + 1) for k in range(len(names))]
    ):
        raise _ragged(source, rows[0][0], width + 1, width)
    return True


def _ragged(source: str, line: int, found: int, width: int) -> InputError:
    return InputError(
        f"has {found} cells, but the table has {width}; "
        "mend the line, or set --delimiter or --header-line",
        f"{source}, line {line}",
    )


def _sheet(
    source: str, delimiter: str, header: list[str], records: Iterator[Record], has_header: bool
) -> Sheet:
    width = len(header)
    named_width = max((j + 1 for j, name in enumerate(header) if name), default=width)
    columns: list[list[str]] = [[] for _ in header]
    lines: list[int] = []
    empty: list[int] = []
    shared: dict[str, str] = {}  # one copy of each spelling, to spare memory
    for line, cells in records:
        if not any(cells):
            empty.append(line)
            if width > 1:  # in a table of one column, this is how a missing value is saved
                continue
        elif len(cells) < named_width or any(cells[width:]):
            raise _ragged(source, line, len(cells), named_width)
        elif cells == header and width > 1:
            raise InputError("repeats the header; delete it", f"{source}, line {line}")
        lines.append(line)
        for column, cell in zip(columns, cells + [""] * (width - len(cells))):
            column.append(shared.setdefault(cell, cell))
    if not lines or not header:
        raise InputError("has no rows of data" + " under a header" * has_header, source)
    kept = [j for j in range(width) if header[j] or any(columns[j]) or not has_header]
    names = [" ".join(header[j].split()) or f"column {j + 1}" for j in kept]
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"has {count} columns named {name!r}; rename all but one", source)
    notes = []
    if empty:
        as_missing = f"Read an empty line as a missing value: {some_lines(empty)}."
        notes.append(as_missing if width == 1 else skipped(empty, "with no values"))
    has_row_names = has_header and not header[kept[0]]
    columns = [columns[j] for j in kept]
    return Sheet(source, delimiter, names, columns, lines, has_header, has_row_names, notes)

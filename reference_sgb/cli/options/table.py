"""The options for reading a CSV file, and for giving its columns their parts."""

from argparse import ArgumentParser, ArgumentTypeError
from typing import Any


def names(description: str, metavar: str = "COLUMN") -> dict[str, Any]:
    """The arguments of an option that takes several names, and may be repeated."""
    return {
        "nargs": "+",
        "action": "extend",
        "default": [],
        "metavar": metavar,
        "help": description,
    }


def column_options(command: ArgumentParser, target_required: bool = True) -> None:
    """One for each field of `Roles`."""
    add = command.add_argument_group("columns").add_argument
    meaning = "what to predict; text means classification"
    add("--target", required=target_required, metavar="COLUMN", help=meaning)
    add("--weight", metavar="COLUMN", help="each row's weight")
    add("--exposure", metavar="COLUMN", help="for a poisson, gamma or tweedie loss")
    add("--offset", metavar="COLUMN", help="a known part of each row's score, on the link scale")
    add("--groups", metavar="COLUMN", help="rows with one value are held out together")
    add("--drop", **names("columns to leave out"))
    add("--keep", **names("columns to use although they look like identifiers"))
    add("--categorical", **names("columns to read as categories, whatever they hold"))
    add("--skip-unlabelled", action="store_true", help="leave out rows whose target is missing")
    add("--keep-totals", action="store_true", help="use rows although they look like totals")


def file_options(command: ArgumentParser) -> None:
    """One for each field of `CsvOptions`."""
    group = command.add_argument_group("reading the file (needed only where it is ambiguous)")
    add = group.add_argument
    add("--encoding", default="utf-8", help="(default: utf-8)")
    add("--delimiter", type=_delimiter, metavar="CHAR", help="one character, or 'tab'")
    add("--header-line", type=_line, metavar="N", help="the line that holds the column names")
    add("--no-header", action="store_true", help="there are no names: call the columns 1, 2, …")
    add("--decimal", choices=["point", "comma"], help="the decimal mark")
    add("--date-order", choices=["dmy", "mdy", "ymd"], help="day, month or year first")
    add("--first-year", type=_year, metavar="YEAR", help="the earliest that two digits can mean")
    add("--missing", **names("more spellings of a missing value", "WORD"))
    add("--not-missing", **names("words such as NA that are levels of a category", "WORD"))
    add("--keep-case", action="store_true", help="treat 'a' and 'A' as different levels")


def _delimiter(text: str) -> str:
    if text in ("tab", "\\t"):
        return "\t"
    if len(text) != 1 or text in '"\r\n':
        raise ArgumentTypeError("expected one character that is not a quote, or 'tab'")
    return text


def _year(text: str) -> int:
    if not text.isdecimal() or not 1000 <= int(text) <= 9900:
        raise ArgumentTypeError("expected a year of four digits, such as 1930")
    return int(text)


def _line(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10**9:
        raise ArgumentTypeError("expected a line number, from 1")
    return int(text)

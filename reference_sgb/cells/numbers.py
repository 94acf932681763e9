"""Numbers as people write them: "1.234,50 €", "$1,234.50", "(5)", "12%", "56 kg"."""

import re
from math import isfinite
from typing import NamedTuple

CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽]|USD|EUR|GBP|CHF|AUD|CAD|JPY|INR|kr\.?|zł)"
SIGNS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£"}
USUAL_CHARACTERS = str.maketrans("−－０１２３４５６７８９．，％", "--0123456789.,%")
LETTER = r"[^\W\d_]"
NOT_A_UNIT = r"(?!(?:st|nd|rd|th|[aApP][mM])$)"  # 1st, 2pm
WORD = rf"{NOT_A_UNIT}(?:°?{LETTER}{{1,12}}(?:[/ ]{LETTER}{{1,6}})?\.?|[ck]?m[23]|°)"
PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,30})?")
SHAPE = re.compile(
    rf"(?P<before>[-+]?)\s*(?P<prefix>{CURRENCY})?\s*(?P<after>[-+]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’\s]*[0-9])?\.?)(?:[eE](?P<exponent>[-+]?[0-9]{1,4}))?"
    rf"\s*(?P<suffix>%|{CURRENCY}|{WORD})?(?P<trailing>-?)"
)
# Accountants write a dash for no money, and put a debt in brackets.
NO_MONEY = re.compile(rf"({CURRENCY})\s*[-–—]|[-–—]\s*({CURRENCY})")
DEBT = re.compile(rf"({CURRENCY})?\s*\((.*)\)\s*({CURRENCY}|%)?")


def _digits(mark: str, other: str) -> re.Pattern[str]:
    """Digits in groups of three (or India's twos and then three), and then any decimals."""
    threes = rf"[1-9][0-9]{{0,2}}(?:[{other}'’\s][0-9]{{3}})+"
    twos = rf"[1-9][0-9]?(?:[{other}][0-9]{{2}})+[{other}][0-9]{{3}}"
    return re.compile(rf"({threes}|{twos}|[0-9]*)(?:[{mark}]([0-9]*))?")


DIGITS = {"point": _digits(".", ","), "comma": _digits(",", ".")}


class Number(NamedTuple):
    """A cell's value under each decimal mark that it could be using, and its unit."""

    readings: dict[str, float]
    unit: str = ""


def read_number(cell: str) -> Number | None:
    """What the cell could mean as a number, or None if it is not one.

    Examples:
        >>> read_number("1,234").readings
        {'point': 1234.0, 'comma': 1.234}
        >>> read_number("-1.234,50 €")
        Number(readings={'comma': -1234.5}, unit='€')
    """
    if len(cell) > 100:
        return None
    cell = cell.translate(USUAL_CHARACTERS)
    if nothing := NO_MONEY.fullmatch(cell):
        cell = f"{nothing[1] or nothing[2]}0"
    if debt := DEBT.fullmatch(cell):
        cell = "-" + "".join(debt.groups(""))
    shape = SHAPE.fullmatch(cell)
    if not shape or len(sign := shape["before"] + shape["after"] + shape["trailing"]) > 1:
        return None
    # Moving the exponent, unlike dividing by 100, gives the same bits as the plain number would.
    exponent = int(shape["exponent"] or 0) - 2 * (shape["suffix"] == "%")
    readings = {}
    for style, pattern in DIGITS.items():
        parts = pattern.fullmatch(shape["digits"])
        if parts and (parts[1].isdigit() or not parts[1] or not shape["exponent"]):
            value = float(f"{sign}0{re.sub('[^0-9]', '', parts[1])}.{parts[2] or 0}e{exponent}")
            if isfinite(value):
                readings[style] = value
    unit = _usual(shape["prefix"] or "") + _usual(shape["suffix"] or "")
    return Number(readings, unit) if readings else None


def _usual(unit: str) -> str:
    """One spelling for each unit: "EUR" is "€", and "Years" is "year"."""
    if is_currency(unit):
        return SIGNS.get(unit, unit)
    word = unit.lower().removesuffix(".")
    return word.removesuffix("s") if len(word) > 2 else word


def is_currency(unit: str) -> bool:
    """Whether the unit is money, which people mark on some cells and not on others."""
    return bool(unit and re.fullmatch(CURRENCY, unit))


def is_word(unit: str) -> bool:
    """Whether the unit is one such as "kg", which could also be the end of a level's name."""
    return unit not in ("", "%") and not is_currency(unit)

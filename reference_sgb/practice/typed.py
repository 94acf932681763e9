"""A number as a learner typed it, and how near it must be to count."""

import re
from fractions import Fraction
from typing import NamedTuple

from ..errors import unexpected

DIGITS = 3  # the fewest significant digits to which an answer may be rounded
SLACK = 1e-3  # the share by which rounding along the way may have moved it
LONGEST = 50
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)"
FORM = re.compile(
    r"(?:x ?(?:≤|<=) ?)?"  # a threshold may be given as its rule
    rf"(?P<sign>[-+]?) ?(?:(?P<whole>\d+) (?=\d+ ?/))?(?P<top>{_DECIMAL})"
    rf"(?: ?/ ?(?P<bottom>{_DECIMAL}))? ?(?P<percent>%?)",
    re.ASCII,
)


class Typed(NamedTuple):
    """Its value and, if it is a decimal, its significant digits and the worth of the last."""

    value: Fraction
    digits: int = 0
    unit: Fraction = Fraction(0)

    def equals(self, target: float) -> bool:
        """Whether it is the target, but for the target's own rounding as a float."""
        return abs(self.value - target) < 1e-9

    def matches(self, target: float) -> bool:
        """Whether it is within a thousandth of the target, or is the target fairly rounded."""
        rounding = self.unit / 2 / 10 ** max(DIGITS - self.digits, 0)  # 0.13 stands for 0.130
        return abs(self.value - target) < max(SLACK * abs(target), rounding) + 1e-9

    def is_near(self, target: float) -> bool:
        """Whether rounding too far, or the wrong way, would account for the difference."""
        rounding = self.unit if self.digits >= DIGITS - 1 else 0
        return abs(self.value - target) < max(5 * SLACK * abs(target), rounding) - 1e-9


def read_number(text: str) -> Typed:
    """Read a decimal (with a point or a comma), a fraction, a mixed number or a percentage.

    Examples:
        >>> [str(read_number(text).value) for text in ("0,75", "−11/6", "1 1/2", "19%")]
        ['3/4', '-11/6', '3/2', '19/100']
    """
    tidy = " ".join(text.split()).translate(str.maketrans("−–,", "--."))
    parts = FORM.fullmatch(tidy) if len(tidy) <= LONGEST else None
    if not parts or not Fraction(parts["bottom"] or 1):
        raise unexpected(text, "a number such as 0.75, 3/4 or 75%", "answer")
    scale = Fraction(-1 if parts["sign"] == "-" else 1, 100 if parts["percent"] else 1)
    if parts["bottom"]:
        fraction = Fraction(parts["top"]) / Fraction(parts["bottom"])
        return Typed(scale * (int(parts["whole"] or 0) + fraction))
    units, _, decimals = parts["top"].partition(".")
    digits = len((units + decimals).lstrip("0"))
    return Typed(scale * Fraction(parts["top"]), digits, abs(scale) / 10 ** len(decimals))

"""Numbers as a person would write them."""

from fractions import Fraction
from math import isclose, log10


def decimal(value: float, scale: float = 0.0) -> str:
    """The value in full if it is a short decimal, and else to about five digits.

    `scale` is the size of the numbers that it came from: far below that is only rounding.

    Examples:
        >>> decimal(0.1 + 0.2), decimal(2**0.5), decimal(1e-16, scale=1)
        ('0.3', '1.4142', '0')
    """
    if abs(value) <= 1e-14 * scale:
        return "0"
    if isclose(value, rounded := float(f"{value:.8g}"), rel_tol=1e-12):
        return f"{rounded:.12g}"
    return f"{value:.{min(16, max(5, int(log10(abs(value))) + 2))}g}"


def short(value: float, scale: float = 0.0) -> str:
    """The same, but a short fraction where that is exact and the decimal is not.

    Examples:
        >>> short(-11 / 6), short(1.1)
        ('-11/6', '1.1')
    """
    text, fraction = decimal(value, scale), Fraction(value).limit_denominator(150)
    exact = 0 < abs(fraction.numerator) < 1000 and isclose(value, fraction, rel_tol=1e-11)
    return str(fraction) if exact and Fraction(text) != fraction else text


def as_given(value: float) -> str:
    """A number from the data, or a threshold, to every digit that means something."""
    return f"{value:.15g}"

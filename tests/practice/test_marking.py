"""What counts as the answer."""

import pytest

from reference_sgb import InputError
from reference_sgb.practice import Question, Trap


def mark(typed, answer, exact=False):
    verdict = Question("", answer, [], [Trap(1 / 7, "sevenths", "")], exact).check(typed)
    return "right" if verdict.correct else verdict.trap or verdict.text.split()[0].strip(",")


@pytest.mark.parametrize(
    "typed", ["-1.5", "−1.5", " - 1,50 ", "-3/2", "–6 / 4", "-1 1/2", "-150%", "-.75/.5"]
)
def test_ways_to_write_a_number(typed):
    assert mark(typed, -1.5, exact=True) == "right"


@pytest.mark.parametrize(
    ("typed", "answer", "expected"),
    [
        ("0.167", 1 / 6, "right"),
        ("16.7%", 1 / 6, "right"),
        ("0.1666", 1 / 6, "right"),
        ("0.166", 1 / 6, "Close"),
        ("0.17", 1 / 6, "Close"),
        ("0.2", 1 / 6, "Not"),
        ("-0.167", 1 / 6, "Not"),
        ("0.13", 0.1296, "right"),
        ("10.24", 10.2, "Close"),
        ("10.3", 10.2, "Not"),
        ("10.3", 10.25, "right"),
        ("23.99", 24, "right"),
        ("0", 1e-16, "right"),
        ("0", 0.004, "Not"),
        ("1/7", 1 / 6, "sevenths"),
        ("0.14", 1 / 6, "sevenths"),
    ],
)
def test_rounding(typed, answer, expected):
    assert mark(typed, answer) == expected


def test_a_threshold_is_not_rounded():
    assert mark("x <= 3.5", 3.5, exact=True) == "right"
    assert mark("3.501", 3.5, exact=True) == "Not"


@pytest.mark.parametrize("typed", ["", "abc", "1/0", "1e999999999", "nan", "1 2", "9" * 400, "²"])
def test_what_is_not_a_number_is_refused(typed):
    with pytest.raises(InputError, match="expected a number such as"):
        mark(typed, 1)

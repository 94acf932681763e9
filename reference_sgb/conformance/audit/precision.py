"""How far apart two correct programs may be, because of rounding."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple


class Precision(NamedTuple):
    """Each allowance is relative, so that the units of y never matter.

    Attributes:
        values: On a leaf value or a gain, as a share of it.
        steps: On a leaf value, as a share of its largest residual (of 1, under a log or logit).
        terms: On a gradient or a gain, as a share of the terms that were subtracted to get it.
        scores: On a row's score, as a share of it.
        single_scores: Whether the program keeps its running scores in float32.
        single_gradients: Whether it rounds each gradient and curvature to float32.
    """

    values: float
    steps: float
    terms: float
    scores: float
    single_scores: bool = False
    single_gradients: bool = False


FLOAT32_EPSILON = 2**-23  # the gap between 1 and the next float32
FLOAT64 = Precision(values=1e-9, steps=1e-9, terms=1e-13, scores=1e-13)
# For a program of which nothing else is known. It may add up a few hundred terms in float32.
FLOAT32 = Precision(values=1e-5, steps=0, terms=2e-6, scores=5e-7, single_scores=True)


def within_share(share: float) -> Precision:
    """For a program that says only that its sums and values are right to this relative error."""
    return Precision(values=share, steps=0, terms=share, scores=min(share, FLOAT32.scores))


def in_float32(numbers: Iterable[float]) -> list[float]:
    """Each number, rounded to single precision."""
    return array("f", numbers).tolist()

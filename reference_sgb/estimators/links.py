"""From scores to predictions: undoing the link."""

from collections.abc import Callable
from math import exp, fsum

from ..errors import InputError
from ..method.log_loss import sigmoid
from ..method.multiclass import relative_odds
from ..method.sample import Vector

INVERSES: dict[str, Callable[[float], float]] = {
    "identity": float,
    "log": exp,
    "logit": sigmoid,
    "half_logit": lambda score: sigmoid(2 * score),
}


def responses(scores: list[Vector], link: str) -> list[Vector]:
    """The scores on the scale of `y`: means, rates or probabilities."""
    if len(scores) > 1:
        return list(zip(*map(softmax, zip(*scores))))
    if link == "identity":
        return scores
    try:
        return [list(map(INVERSES[link], scores[0]))]
    except OverflowError:
        raise too_large(scores[0].index(max(scores[0]))) from None


def softmax(scores: Vector) -> Vector:
    """One row's probabilities, from its score for each class."""
    odds = relative_odds(scores)
    total = fsum(odds)
    return [value / total for value in odds]


def too_large(row: int) -> InputError:
    """The error for a row whose score or prediction overflows."""
    return InputError("its prediction is too large for float64", "X", row)

"""Which targets each loss can learn from."""

from collections.abc import Sequence
from typing import Any

from ..errors import InputError
from ..method.loss import Loss
from ..method.sample import Rows, Vector
from ..method.tweedie import Tweedie
from .vectors import require

MAX_CLASSES = 100


def check_range(y: Vector, loss: Loss, argument: str, rows: Rows) -> None:
    """Each target on its own."""
    require(
        lambda target: abs(target) <= 1e100,
        "at most 1e100 in size, or its square would overflow",
        y,
        argument,
        rows,
    )
    if isinstance(loss, Tweedie) and loss.power == 2:
        require(lambda target: target > 0, "a number above 0 for the gamma loss", y, argument, rows)
    elif isinstance(loss, Tweedie):
        require(
            lambda target: target >= 0, "0 or more for a Poisson or Tweedie loss", y, argument, rows
        )


def check_learnable(y: Vector, loss: Loss, classes: Sequence[Any] | None) -> None:
    """The training targets together."""
    if classes is not None:
        for code in set(range(len(classes))).difference(y):
            problem = f"every row of class {classes[code]!r} was held out; it needs more groups"
            raise InputError(problem, "y")
    elif isinstance(loss, Tweedie) and not any(y):
        raise InputError("is all zeros; a Poisson or Tweedie loss needs a value above 0", "y")
    elif 0 < max(y) - min(y) < 1e-100:
        raise InputError("varies by under 1e-100, so its squares would vanish; rescale it", "y")


def classes_in(y: Sequence[Any]) -> list[Any]:
    """The distinct labels, sorted."""
    try:
        classes = sorted(set(y))
    except TypeError:
        raise InputError(
            "mixes labels that cannot be sorted, such as text and numbers", "y"
        ) from None
    if len(classes) == 1:
        raise InputError(f"has only one class, {classes[0]!r}; expected two or more", "y")
    fractional = any(isinstance(label, float) and not label.is_integer() for label in classes)
    if len(classes) > (10 if fractional else MAX_CLASSES):
        raise InputError(
            f"has {len(classes)} different values; expected at most {MAX_CLASSES} classes. "
            "A continuous target needs GradientBoostingRegressor",
            "y",
        )
    return classes


def class_codes(y: Sequence[Any], classes: Sequence[Any], argument: str, rows: Rows) -> list[int]:
    """Each label's position among the classes."""
    code_of = {label: code for code, label in enumerate(classes)}
    require(code_of.__contains__, "one of the training classes", y, argument, rows)
    return [code_of[label] for label in y]

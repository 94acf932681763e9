"""Measures of numeric predictions. With exposure, `predicted` already includes it."""

from math import log, sqrt
from typing import Any

from ..errors import InputError
from ..estimators.losses import target_range
from ..estimators.scoring import mse, paired, paired_numbers, r2
from ..estimators.settings import RANGES
from ..inputs.targets import check_range
from ..inputs.vectors import amounts, numbers
from ..method.sample import Sample, weighted_mean, weighted_sum
from ..method.tweedie import Tweedie

__all__ = [
    "actual_over_expected",
    "deviance",
    "deviance_explained",
    "mae",
    "mse",
    "r2",
    "rmse",
]
NOT_GIVEN: Any = ...


def stated_exposure(exposure: Any) -> Any:
    """Insist on an answer where forgetting the exposure would flatter a model, unnoticed."""
    if exposure is NOT_GIVEN:
        raise InputError(
            "is needed: pass the exposure that the predictions include, or exposure=1 if they "
            "include none. Otherwise a model gets credit for knowing each row's exposure",
            "exposure",
        )
    return 1 if exposure is None else exposure


def rmse(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The root of the mean squared error."""
    return sqrt(mse(y, predicted, sample_weight))


def mae(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The mean absolute error."""
    actual, fitted, weights = paired_numbers(y, predicted, sample_weight)
    return weighted_mean([abs(a - f) for a, f in zip(actual, fitted)], weights)


def deviance(y: Any, predicted: Any, sample_weight: Any = None, *, power: float = 1) -> float:
    """The mean deviance, which is 0 for perfect predictions. Power 1 is Poisson and 2 is gamma."""
    loss = Tweedie(RANGES["power"].check("power", power))
    all_y, all_predicted, weights, rows = paired(y, predicted, sample_weight)
    actual, means = numbers(all_y, "y", rows), numbers(all_predicted, "predicted", rows)
    check_range(actual, target_range(loss), "y", rows)
    for row, target, mean in zip(rows, actual, means):
        if mean < 0 or (target and not mean):
            raise InputError(f"is {mean:g}; expected a number above 0", "predicted", row)
    # No exposure and no claim: the prediction of 0 is perfect, like that of 1 for a target of 1.
    pairs = [(target, log(mean)) if mean else (1.0, 0.0) for target, mean in zip(actual, means)]
    return loss.score(Sample([a for a, _ in pairs], [score for _, score in pairs], weights))


def deviance_explained(
    y: Any,
    predicted: Any,
    sample_weight: Any = None,
    *,
    power: float = 1,
    exposure: Any = NOT_GIVEN,
) -> float:
    """The share of the null model's deviance that is removed. The null has one rate for all.

    `exposure` must be stated: the one that `predicted` includes, or 1 if it includes none. Longer
    policies have more claims, and a null model that was not told so would be too easy to beat.
    """
    error = deviance(y, predicted, sample_weight, power=power)
    all_y, _, weights, rows = paired(y, predicted, sample_weight)
    actual = numbers(all_y, "y", rows)
    sizes = amounts(stated_exposure(exposure), "exposure", len(all_y), rows)
    if not any(actual) or not any(sizes):
        raise InputError(
            "is all zeros, so there is nothing to explain", "exposure" if any(actual) else "y"
        )
    claims = [a * e ** (1 - power) if e else 0 for a, e in zip(actual, sizes)]
    rate = weighted_sum(claims, weights) / weighted_sum([e ** (2 - power) for e in sizes], weights)
    null = deviance(actual, [rate * size for size in sizes], weights, power=power)
    return 1 - error / null if null else float(error == 0)


def actual_over_expected(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The total of `y` over the total predicted: 1 if the overall level is right."""
    actual, fitted, weights = paired_numbers(y, predicted, sample_weight)
    expected = weighted_sum(fitted, weights)
    if not expected:
        raise InputError("sums to zero, so it cannot be divided by", "predicted")
    return weighted_sum(actual, weights) / expected

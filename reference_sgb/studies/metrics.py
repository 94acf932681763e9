"""Measures of numeric predictions. With exposure, `predicted` already includes it."""

from collections import defaultdict
from math import fsum, log, sqrt
from typing import Any, NamedTuple

from ..errors import InputError
from ..estimators.losses import target_range
from ..estimators.scoring import mse, paired, paired_numbers, r2
from ..estimators.settings import RANGES
from ..inputs.ranges import whole_number
from ..inputs.targets import check_range
from ..inputs.vectors import amounts, numbers, require
from ..method.sample import Sample, weighted_mean, weighted_sum
from ..method.tweedie import Tweedie

__all__ = [
    "actual_over_expected",
    "deviance",
    "deviance_explained",
    "lift",
    "mae",
    "mse",
    "r2",
    "rmse",
]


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
    y: Any, predicted: Any, sample_weight: Any = None, *, power: float = 1, exposure: Any = None
) -> float:
    """The share of the null model's deviance that is removed. The null has one rate for all."""
    error = deviance(y, predicted, sample_weight, power=power)
    all_y, _, weights, rows = paired(y, predicted, sample_weight)
    actual = numbers(all_y, "y", rows)
    sizes = amounts(1 if exposure is None else exposure, "exposure", len(all_y), rows)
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


class LiftBand(NamedTuple):
    """One band of a lift table: its exposure, and its predicted and actual rates."""

    exposure: float
    predicted: float
    actual: float


def lift(
    y: Any, predicted: Any, sample_weight: Any = None, *, exposure: Any = None, bands: int = 10
) -> list[LiftBand]:
    """Sort by predicted rate, cut into bands of equal exposure, and compare each with the truth.

    Rows with the same rate are pooled, and a pool that straddles a cut is shared pro rata, so
    the order of the rows plays no part. Given 0s and 1s and their probabilities, this is a
    calibration table.
    """
    all_y, all_predicted, weights, rows = paired(y, predicted, sample_weight)
    actual, fitted = numbers(all_y, "y", rows), numbers(all_predicted, "predicted", rows)
    sizes = amounts(1 if exposure is None else exposure, "exposure", len(all_y), rows)
    claims_without = [0 if size else claim for claim, size in zip(actual, sizes)]
    require(lambda claim: not claim, "no claim where exposure is 0", claims_without, "y", rows)
    pools: defaultdict[float, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for claim, mean, size, weight in zip(actual, fitted, sizes, weights or [1.0] * len(rows)):
        if size:
            pool = pools[float(f"{mean / size:.12g}")]  # dividing the exposure out leaves noise
            pool[0] += weight * size
            pool[1] += weight * claim
    if not pools:
        raise InputError("is all zeros; expected some exposure above 0", "exposure")
    width = fsum(size for size, _ in pools.values()) / whole_number("bands", bands, 1)
    expected, observed, start = [0.0] * bands, [0.0] * bands, 0.0
    for rate, (size, claims) in sorted(pools.items()):
        for band in range(int(start / width), min(bands, int((start + size) / width) + 1)):
            overlap = min(start + size, (band + 1) * width) - max(start, band * width)
            expected[band] += overlap * rate
            observed[band] += overlap * claims / size
        start += size
    return [LiftBand(width, e / width, o / width) for e, o in zip(expected, observed)]

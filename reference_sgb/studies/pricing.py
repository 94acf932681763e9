"""Is a price right, and is it better than another? Lift, Lorenz curves and actual over expected.

Throughout, `y` is a total, such as a policy's claims, and `predicted` is the total expected, so
it already includes the exposure. A rate is a total divided by its exposure. If `y` is itself a
rate, pass the exposure as `sample_weight` instead.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, pairwise
from math import fsum, nan
from typing import Any, NamedTuple, TypeVar

from ..errors import InputError
from ..estimators.scoring import paired
from ..inputs.ranges import whole_number
from ..inputs.vectors import (
    all_numbers,
    amounts,
    as_list,
    is_missing,
    numbers,
    plain,
    require,
)
from .metrics import NOT_GIVEN, stated_exposure

MOST_BANDS = 10_000
Key = TypeVar("Key", bound=Hashable)


class _Totals(NamedTuple):
    """A row, or a set of rows, with any weights multiplied in."""

    exposure: float
    actual: float
    predicted: float
    other: float  # what a second model predicts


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
    pools = _by_rate(_checked_rows(y, predicted, sample_weight, exposure).values())
    return [
        LiftBand(band.exposure, band.predicted / band.exposure, band.actual / band.exposure)
        for band in _equal_bands(pools, bands)
    ]


class DoubleLiftBand(NamedTuple):
    """One band of a double lift table: its exposure, each model's rate, and the actual rate."""

    exposure: float
    predicted: float
    other: float
    actual: float


def double_lift(
    y: Any,
    predicted: Any,
    other: Any,
    sample_weight: Any = None,
    *,
    exposure: Any = None,
    bands: int = 10,
) -> list[DoubleLiftBand]:
    """Where two models disagree, which is right?

    Sort the rows by `predicted / other`, and cut them into bands of equal exposure. The first
    band holds the rows that this model prices furthest below the other, and the last those that
    it prices furthest above. The better model is the one that stays nearer to the actual rate in
    those bands. Ties are pooled, as in `lift`.

    Examples:
        >>> double_lift([1, 3], predicted=[1, 4], other=[2, 2], bands=2)[-1]
        DoubleLiftBand(exposure=1.0, predicted=4.0, other=2.0, actual=3.0)
    """
    rows = _checked_rows(y, predicted, sample_weight, exposure, other)
    for number, row in rows.items():
        if row.other <= 0:
            raise InputError("must be above 0, as rows are sorted by a ratio", "other", number)
    pools = _pooled((_rounded(row.predicted / row.other), row) for row in rows.values())
    return [
        DoubleLiftBand(size, ours / size, theirs / size, actual / size)
        for size, actual, ours, theirs in _equal_bands([pools[k] for k in sorted(pools)], bands)
    ]


def lorenz_curve(
    y: Any, predicted: Any, sample_weight: Any = None, *, exposure: Any = NOT_GIVEN
) -> list[tuple[float, float]]:
    """Points (share of the exposure, share of `y`), taking the lowest predicted rates first.

    A point (0.5, 0.3) says that the half of the exposure which the model thinks safest had 30%
    of the claims. Rows with the same rate enter together, so one price for all gives the
    diagonal. `exposure` must be stated, as in `deviance_explained`.

    Pass another model's predictions as the `exposure` to get the ordered Lorenz curve, which
    sorts by the ratio of the two prices and measures what the other model has missed.
    """
    rows = _checked_rows(y, predicted, sample_weight, stated_exposure(exposure))
    for number, row in rows.items():
        if row.actual < 0:
            raise InputError("is negative; a share of the total needs 0 or more", "y", number)
    pools = _by_rate(rows.values())
    sizes = list(accumulate((pool.exposure for pool in pools), initial=0.0))
    claims = list(accumulate((pool.actual for pool in pools), initial=0.0))
    if not claims[-1]:
        raise InputError("is all zeros, so there is no total to share out", "y")
    return [(size / sizes[-1], claim / claims[-1]) for size, claim in zip(sizes, claims)]


def gini_index(
    y: Any, predicted: Any, sample_weight: Any = None, *, exposure: Any = NOT_GIVEN
) -> float:
    r"""How well the predictions rank the risks: twice the area between Lorenz curve and diagonal.

    The area under the diagonal is ½. Between neighbouring points $(a_0, b_0)$ and $(a_1, b_1)$
    the area under the curve is a trapezium, so

    $$ 1 − \sum (a_1 − a_0)(b_0 + b_1) $$

    is the index. It is 0 for one price for all, higher for a better ranking, and negative for
    one that is backwards. Doubling every price leaves it unchanged, so it says nothing of their
    level. It is not divided by the index of a perfect ranking, and is not the Gini impurity.

    Examples:
        >>> gini_index([0, 0, 1, 3], predicted=[1, 2, 3, 4], exposure=1)
        0.625
    """
    curve = lorenz_curve(y, predicted, sample_weight, exposure=exposure)
    return 1 - fsum((a1 - a0) * (b0 + b1) for (a0, b0), (a1, b1) in pairwise(curve))


class Experience(NamedTuple):
    """What happened to the rows at one level of a factor, and what was expected.

    Attributes:
        level: The factor's value; a pair (lowest, highest) for a band; None for missing values.
        exposure: Their total exposure.
        actual: Their total of `y`.
        expected: Their total prediction.
    """

    level: Any
    exposure: float
    actual: float
    expected: float

    @property
    def ratio(self) -> float:
        """Actual over expected: above 1 where the price is too low. NaN if nothing is expected."""
        return self.actual / self.expected if self.expected else nan


def actual_over_expected_by(
    y: Any,
    predicted: Any,
    factor: Any,
    sample_weight: Any = None,
    *,
    exposure: Any = None,
    bands: int = 10,
) -> list[Experience]:
    """The actual and expected totals at each level of a factor, which the model need not use.

    `factor` has a value for each row. Numbers with more than `bands` distinct values are put in
    at most that many bands, of roughly equal exposure. Equal values always stay together.

    Examples:
        >>> levels = actual_over_expected_by([1, 2, 3], [2, 2, 2], ["town", "town", "farm"])
        >>> [(level.level, level.ratio) for level in levels]
        [('farm', 1.5), ('town', 0.75)]
    """
    rows = _checked_rows(y, predicted, sample_weight, exposure)
    given = as_list(factor, "factor", len(as_list(predicted, "predicted")))
    values = [None if is_missing(given[row]) else plain(given[row]) for row in rows]
    require(lambda value: isinstance(value, Hashable), "a level", values, "factor", list(rows))
    pools = _pooled(zip(values, rows.values()))
    present = [level for level in pools if level is not None]
    numeric = all_numbers(present) is not None
    present.sort(key=None if numeric else str)
    if len(present) > _band_count(bands) and numeric:
        band_of = _band_edges({level: pools[level].exposure for level in present}, bands)
        pools = _pooled((band_of.get(level), pool) for level, pool in pools.items())
        present = sorted(set(band_of.values()))
    return [Experience(level, *pools[level][:3]) for level in present + [None] * (None in pools)]


def _checked_rows(
    y: Any, predicted: Any, sample_weight: Any, exposure: Any, other: Any = NOT_GIVEN
) -> dict[int, _Totals]:
    """The rows that have weight and exposure, by their numbers."""
    all_y, all_predicted, weights, rows = paired(y, predicted, sample_weight)
    actual, fitted = numbers(all_y, "y", rows), numbers(all_predicted, "predicted", rows)
    second = fitted
    if other is not NOT_GIVEN:
        second = numbers(as_list(other, "other", len(all_y)), "other", rows)
    sizes = amounts(1 if exposure is None else exposure, "exposure", len(all_y), rows)
    claims_without = [0 if size else claim for claim, size in zip(actual, sizes)]
    require(lambda claim: not claim, "no claim where exposure is 0", claims_without, "y", rows)
    if not any(sizes):
        raise InputError("is all zeros; expected some exposure above 0", "exposure")
    lines = zip(rows, weights or [1.0] * len(rows), sizes, actual, fitted, second)
    return {row: _Totals(w * size, w * a, w * b, w * c) for row, w, size, a, b, c in lines if size}


def _rounded(ratio: float) -> float:
    """Dividing the exposure out of equal rates leaves rounding noise, which must not rank them."""
    return float(f"{ratio:.12g}")


def _pooled(rows: Iterable[tuple[Key, _Totals]]) -> dict[Key, _Totals]:
    """The totals of the rows that share each key."""
    pools: defaultdict[Key, list[_Totals]] = defaultdict(list)
    for key, row in rows:
        pools[key].append(row)
    return {key: _Totals(*map(fsum, zip(*pool))) for key, pool in pools.items()}


def _by_rate(rows: Iterable[_Totals]) -> list[_Totals]:
    """One pool for each predicted rate, from the lowest up."""
    pools = _pooled((_rounded(row.predicted / row.exposure), row) for row in rows)
    return [pools[rate] for rate in sorted(pools)]


def _band_count(bands: Any) -> int:
    if whole_number("bands", bands, 1) > MOST_BANDS:
        raise InputError(f"is over the limit of {MOST_BANDS:,}", "bands")
    return int(bands)


def _equal_bands(pools: Sequence[_Totals], bands: int) -> list[_Totals]:
    """Cut sorted pools into bands of equal exposure, sharing a pool that straddles a cut."""
    width = fsum(pool.exposure for pool in pools) / _band_count(bands)
    totals, start = [[0.0, 0.0, 0.0] for _ in range(bands)], 0.0
    for size, *amounts_in_pool in pools:
        for band in range(int(start / width), min(bands, int((start + size) / width) + 1)):
            overlap = min(start + size, (band + 1) * width) - max(start, band * width)
            totals[band] = [t + a * overlap / size for t, a in zip(totals[band], amounts_in_pool)]
        start += size
    return [_Totals(width, *band) for band in totals]


def _band_edges(sizes: dict[Any, float], bands: int) -> dict[Any, tuple[float, float]]:
    """For each sorted value, the lowest and highest in the band that holds its middle."""
    width = fsum(sizes.values()) / bands
    members = defaultdict(list)
    for (value, size), end in zip(sizes.items(), accumulate(sizes.values())):
        members[min(bands - 1, int((end - size / 2) / width))].append(value)
    return {value: (band[0], band[-1]) for band in members.values() for value in band}

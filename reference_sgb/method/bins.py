"""Bins: fewer places to split a numeric feature, chosen once, before the first tree."""

from bisect import bisect_left

from .candidates import midpoint
from .sample import Vector, Weights, take, weighted_quantiles
from .tree import ANY_NUMBER, MISSING, Column


def bin_edges(values: Vector, weights: Weights, max_bins: int) -> list[float]:
    """The thresholds that part a feature's values into at most `max_bins` bins.

    The numbers 1 to 8 offer seven splits. Put them into four *bins* of two, and only the three
    *edges* between the bins are left: 2.5, 4.5 and 6.5. With a million rows and 255 bins, a
    million candidates become 254. Little is lost, because neighbouring thresholds gain almost
    the same.

    The edges are quantiles, so that the bins hold equal weight. A feature with few enough
    values keeps every gap. But for rounding, these are `HistGradientBoosting`'s edges.

    Examples:
        >>> bin_edges([1, 2, 3, 4, 5, 6, 7, 8], weights=None, max_bins=4)
        [2.5, 4.5, 6.5]
    """
    rows = [row for row, value in enumerate(values) if value != MISSING]
    values, weights = take(values, rows), weights and take(weights, rows)
    if len(distinct := sorted(set(values))) <= max_bins:
        return [midpoint(low, high) for low, high in zip(distinct, distinct[1:])]
    shares = [k / max_bins for k in range(1, max_bins)]
    return sorted(set(weighted_quantiles(values, weights, shares)))


def binned(column: Column, weights: Weights, max_bins: int) -> Column:
    """The column with each number raised to the top edge of its bin. Categories stay as they are.

    The rows of a bin then share a value, so a histogram sums them up together and the search
    needs no change. A number is at most an edge just when the top of its bin is, so a tree
    grown on these values sends the original numbers the same way.

    Examples:
        >>> binned(Column([1, 2, 3, 4, 5, 6]), weights=None, max_bins=3).values[:4]
        [2.5, 2.5, 4.5, 4.5]
    """
    if column.categorical:
        return column
    tops = [*bin_edges(column.values, weights, max_bins), ANY_NUMBER, MISSING]
    return Column([tops[bisect_left(tops, value)] for value in column.values], binned=True)

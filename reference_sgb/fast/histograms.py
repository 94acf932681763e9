"""A node's histogram of many features at once, from one pass over as few rows as possible.

Totals add up, so the histogram of a node's larger child is the node's less the smaller child's.
Below the root, then, at most half of the rows are visited at each depth. And a root that has every
row has the counts of the root before it, and in gradient boosting its curvatures too.
"""

from itertools import compress
from operator import sub
from typing import NamedTuple

from ..method.node import Node
from ..method.sample import Rows, Vector, take
from .bands import Bands


class Histogram(NamedTuple):
    """For each band, the sums over a node's rows. The first four are a table for a scan.

    Attributes:
        values: The band's lowest value.
        gradients: The sum of its rows' gradients.
        curvatures: The sum of their curvatures.
        counts: How many there are, exactly.
        sizes: The sum of their gradients without the signs, if any band has more than one value.
        bands: The bands.
    """

    values: Vector
    gradients: Vector
    curvatures: Vector
    counts: Vector
    sizes: Vector
    bands: Bands

    def occupied(self, feature: int) -> list[int]:
        """Those of a feature's bands that hold any of the node's rows."""
        span = self.bands.spans[feature]
        return list(compress(span, self.counts[span.start : span.stop]))

    def without(self, part: "Histogram") -> "Histogram":
        """The histogram of the rows that are not in `part`."""
        curvatures = counts = less(self.counts, part.counts)
        if self.curvatures is not self.counts:
            curvatures = less(self.curvatures, part.curvatures)
        gradients = less(self.gradients, part.gradients)
        sizes = less(self.sizes, part.sizes)
        return Histogram(self.values, gradients, curvatures, counts, sizes, self.bands)

    def __repr__(self) -> str:
        return f"<Histogram of {len(self.counts)} bands>"


def less(wholes: Vector, parts: Vector) -> list[float]:
    """The difference in each band."""
    return list(map(sub, wholes, parts))


def histogram_of(
    node: Node, bands: Bands, unweighted: bool, counts: Vector = (), curvatures: Vector = ()
) -> Histogram:
    """Add each of a node's rows to its bins.

    Args:
        node: The node.
        bands: The bands.
        unweighted: Whether every row's curvature is 1.
        counts: For a root with every row, the bins' counts, if they are known.
        curvatures: Likewise.
    """

    def completed(sums: list[float], whole: float) -> list[float]:
        for band, span in bands.commonest.items():
            sums[band] = whole - sum(sums[span.start : span.stop])
        return sums

    bins = bands.bins
    for bin in bins:
        bin.positive = bin.negative = bin.curvature = bin.n_rows = 0.0
    if counts:
        _add_gradients(bands, node.gradients)
    else:
        _add_gradients_and_counts(bands, node.rows, node.gradients)
        counts = completed([bin.n_rows for bin in bins], len(node.rows))
    if unweighted:
        curvatures = counts
    elif not curvatures:
        _add_curvatures(bands, node.rows, node.curvatures)
        curvatures = completed([bin.curvature for bin in bins], node.totals.curvature)
    gradients = completed([bin.positive + bin.negative for bin in bins], node.totals.gradient)
    sizes = [bin.positive - bin.negative for bin in bins] if bands.wide else []
    return Histogram(bands.values, gradients, curvatures, counts, sizes, bands)


def _add_gradients(bands: Bands, gradients: Vector) -> None:
    for gradient, bins in zip(gradients, bands.bins_of()):
        if gradient > 0.0:
            for bin in bins:
                bin.positive += gradient
        else:
            for bin in bins:
                bin.negative += gradient


def _add_gradients_and_counts(bands: Bands, rows: Rows, gradients: Vector) -> None:
    for row, bins in zip(rows, bands.bins_of(rows)):
        gradient = gradients[row]
        if gradient > 0.0:
            for bin in bins:
                bin.positive += gradient
                bin.n_rows += 1.0
        else:
            for bin in bins:
                bin.negative += gradient
                bin.n_rows += 1.0


def _add_curvatures(bands: Bands, rows: Rows, curvatures: Vector) -> None:
    for curvature, bins in zip(take(curvatures, rows), bands.bins_of(rows)):
        for bin in bins:
            bin.curvature += curvature

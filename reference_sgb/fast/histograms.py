"""A node's histogram of every feature at once, from one pass over as few rows as possible.

Totals add up, so the histogram of a node's larger child is the node's less the smaller child's.
Below the root, then, at most half of the rows are visited at each depth. And a root that has every
row, with the curvatures of the root before it, needs only its gradients added up afresh.
"""

from operator import sub
from typing import NamedTuple

from ..method.node import Node
from ..method.sample import Rows, Vector, take
from .bands import Bands
from .rounding import Errors, errors_in


class Histogram(NamedTuple):
    """For each band, the sums over a node's rows.

    Attributes:
        gradients: The sum of their gradients.
        sizes: The sum of their gradients without the signs. Only bands with members need it.
        curvatures: The sum of their curvatures.
        counts: How many there are, exactly.
        label: What the node's rows, and no others, have in `Histograms.labels`.
        errors: How far rounding can have moved the sums. It is the same in a whole tree.
    """

    gradients: list[float]
    sizes: list[float]
    curvatures: list[float]
    counts: list[float]
    label: int
    errors: Errors

    def __repr__(self) -> str:
        return f"<Histogram of {len(self.counts)} bands>"


class Histograms:
    """Makes the histograms of the nodes of one tree after another.

    Attributes:
        unweighted: Whether every row of this tree has a curvature of 1.
        labels: For each row, the label of the last histogram that it was added to.
    """

    def __init__(self, bands: Bands, max_depth: float) -> None:
        self.bands, self.max_depth = bands, max_depth
        self.unweighted = False
        self.labels: list[int] = []
        self.last_label = 0
        self.ready: dict[Node, Histogram] = {}  # for a node that is yet to be searched
        self.parents: dict[Node, tuple[Node, Histogram]] = {}  # likewise
        self.latest: tuple[Node, Histogram] | None = None
        self.full_root: tuple[Vector, Histogram] | None = None  # with the curvatures that it had

    def of(self, node: Node) -> Histogram | None:
        """The node's histogram, unless it has so few rows that sorting them is quicker."""
        if self.latest:  # it has been split by now, if it ever will be
            children = filter(self._needs_one, self.latest[0].children)
            self.parents |= dict.fromkeys(children, self.latest)
        if node.depth == 0:
            self.unweighted = node.curvatures.count(1.0) == len(node.curvatures)
            self.ready = {node: self._of_root(node)} if self._needs_one(node) else {}
            self.parents = {}
        elif node in self.parents:
            parent, whole = self.parents[node]
            smaller, larger = sorted(parent.children, key=lambda child: len(child.rows))
            part = self._add_up(smaller, whole.errors)
            for child, histogram in (smaller, part), (larger, without(whole, part)):
                if self.parents.pop(child, None):
                    self.ready[child] = histogram
        self.latest = (node, self.ready.pop(node)) if node in self.ready else None
        return self.latest[1] if self.latest else None

    def _needs_one(self, node: Node) -> bool:
        large = len(node.rows) * len(self.bands.spans) >= len(self.bands.bins)
        return large and node.depth < self.max_depth

    def _of_root(self, root: Node) -> Histogram:
        self.labels = [0] * len(root.gradients)
        if len(root.rows) < len(root.gradients):
            return self._add_up(root, errors_in(take(root.gradients, root.rows), root.totals))
        errors = errors_in(root.gradients, root.totals)
        if self.full_root and self.full_root[0] == root.curvatures:
            return self._add_up(root, errors, like=self.full_root[1])
        self.full_root = root.curvatures, self._add_up(root, errors)
        return self.full_root[1]

    def _add_up(self, node: Node, errors: Errors, like: Histogram | None = None) -> Histogram:
        """Add each row to its bins. If `like` is given, it has the counts and curvatures."""
        bins, bins_of = self.bands.bins, self.bands.bins_of
        for bin in bins:
            bin.positive = bin.negative = bin.curvature = bin.n_rows = 0.0
        if like:
            for gradient, row_bins in zip(node.gradients, bins_of):
                if gradient > 0.0:
                    for bin in row_bins:
                        bin.positive += gradient
                else:
                    for bin in row_bins:
                        bin.negative += gradient
            label, curvatures, counts = 0, like.curvatures, like.counts
        else:
            label = self._add_and_count(node.rows, node.gradients)
            curvatures = counts = self._completed([bin.n_rows for bin in bins], len(node.rows))
            if not self.unweighted:
                for row, curvature in zip(node.rows, take(node.curvatures, node.rows)):
                    for bin in bins_of[row]:
                        bin.curvature += curvature
                curvatures = self._completed([bin.curvature for bin in bins], node.totals.curvature)
        gradients = [bin.positive + bin.negative for bin in bins]
        sizes = [bin.positive - bin.negative for bin in bins] if self.bands.members else []
        gradients = self._completed(gradients, node.totals.gradient)
        return Histogram(gradients, sizes, curvatures, counts, label, errors)

    def _add_and_count(self, rows: Rows, gradients: Vector) -> int:
        """Add up the rows' gradients and counts, and return the new label that they are given."""
        bins_of, labels = self.bands.bins_of, self.labels
        label = self.last_label = self.last_label + 1
        for row in rows:
            labels[row] = label
            gradient = gradients[row]
            if gradient > 0.0:
                for bin in bins_of[row]:
                    bin.positive += gradient
                    bin.n_rows += 1.0
            else:
                for bin in bins_of[row]:
                    bin.negative += gradient
                    bin.n_rows += 1.0
        return label

    def _completed(self, sums: list[float], whole: float) -> list[float]:
        for band, span in self.bands.commonest.items():
            sums[band] = whole - sum(sums[span.start : span.stop])
        return sums


def without(whole: Histogram, part: Histogram) -> Histogram:
    """The histogram of the rows that are in `whole` and not in `part`."""
    curvatures = counts = list(map(sub, whole.counts, part.counts))
    if whole.curvatures is not whole.counts:
        curvatures = list(map(sub, whole.curvatures, part.curvatures))
    gradients = list(map(sub, whole.gradients, part.gradients))
    sizes = list(map(sub, whole.sizes, part.sizes))
    return Histogram(gradients, sizes, curvatures, counts, whole.label, whole.errors)

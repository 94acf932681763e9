"""What is known of each node before it is scanned, and how its children inherit that.

A feature is summed up in one of three ways:

- With few values, or levels: in a histogram that has a bin for each.
- With many values: in a histogram of wide bands.
- In a node that has too few rows to repay a pass over the bins: as the node's rows, in `orders`.
"""

from dataclasses import dataclass
from math import isqrt, log2

from ..method.growth import TreeSettings
from ..method.node import Node
from ..method.sample import Rows, Vector
from ..method.tree import Columns
from .bands import Bands, NarrowBands, WideBands
from .histograms import Histogram, histogram_of
from .ideal import MOST_ROWS
from .orders import Orders
from .rounding import Errors, errors_in

ROWS_PER_BIN = 2  # a histogram with a bin for each value pays if it has this many rows to a bin
ROWS_PER_BAND = 2.5  # and one of wide bands, with this many for each depth to come
OVERHEAD = 200  # what any histogram costs, counted in rows added to a bin
FEWEST_FOR_BANDS = 1000  # a table with fewer rows is not cut into bands
OWN_ERRORS = 64  # a node this small has many ties, so it needs closer bounds than its root's


@dataclass(slots=True)
class Summary:
    """One node, ready to be scanned.

    Attributes:
        histograms: Those that it has. One of wide bands comes last.
        orders: Its sorted rows, for the features in no histogram. A scan adds any that it needs.
        errors: The limits of rounding, in these sums and in the plain search's.
        label: What its rows, and no others, have in `Summaries.labels`.
    """

    histograms: list[Histogram]
    orders: Orders
    errors: Errors
    label: int


class Summaries:
    """Sums up the nodes of one tree after another, in the order in which they are searched."""

    def __init__(self, columns: Columns, settings: TreeSettings) -> None:
        self.settings, n_rows = settings, len(columns[0].values)
        self.depth = min(settings.max_depth, log2(settings.max_leaves) + 1)  # of a typical leaf
        self.bands: list[Bands] = []
        self.orders = Orders({}, [])  # of every row
        self.labels, self.last_label = [0] * n_rows, 0
        self.side_of: list[list[int]] = []  # working space, for `Orders.parted`
        self.full_root: tuple[Vector, list[Histogram]] = [], []  # its curvatures and histograms
        self.latest: tuple[Node, Summary] | None = None
        self.parents: dict[Node, tuple[Node, Summary]] = {}  # of nodes that are yet to be searched
        self.ready: dict[Node, Summary] = {}  # likewise

    def of(self, node: Node) -> Summary:
        """The node's summary."""
        if self.latest and self.latest[0].depth + 1 < self.settings.max_depth:
            for child in self.latest[0].children:  # it has been split by now, if it ever will be
                if len(child.rows) > MOST_ROWS:  # a smaller one is seldom scanned
                    self.parents[child] = self.latest
        if node.depth == 0:
            self.parents, self.ready = {}, {node: self._of_root(node)}
        elif node in self.parents:
            self._hand_down(*self.parents[node])
        summary = self.ready.pop(node, None)
        if not summary or node.totals.curvature < 1000 * summary.errors.curvature:
            summary = Summary([], Orders({}, []), errors_in(node), 0)
        elif len(node.rows) <= OWN_ERRORS and not summary.histograms:
            summary.errors = errors_in(node, summary.errors.unweighted)
        self.latest = node, summary
        return summary

    def _set_up(self, root: Node, unweighted: bool) -> None:
        """Choose how to sum up each feature. It is done once, at the first root."""
        n_rows = len(self.labels)
        most_values = max(min(3 * isqrt(n_rows), n_rows // 8), n_rows // 50)  # to have a bin each
        few: dict[int, Vector] = {}
        many: dict[int, Vector] = {}
        for feature, (values, categorical, _) in enumerate(root.columns):
            samples = values[: 2 * most_values], values  # the first often settles it
            repeats = categorical or all(len(set(part)) <= most_values for part in samples)
            (few if repeats else many)[feature] = values
        if few:
            self.bands.append(NarrowBands(few))
        # Sorted rows hold their own for longer in deep trees, and if `row_scan` can take them.
        fewest = FEWEST_FOR_BANDS * (1 if self.depth <= 3 else 3)
        if many and n_rows >= fewest * (5 if unweighted and not root.penalised else 1):
            self.bands.append(WideBands(many))
        else:
            rows = list(range(n_rows))
            for feature, values in many.items():
                self.orders.add(feature, rows, values)

    def _of_root(self, root: Node) -> Summary:
        errors = errors_in(root)
        if not (self.bands or self.orders.places):
            self._set_up(root, errors.unweighted)
        wanted = [bands for bands in self.bands if self._pays(bands, root)]
        self.labels = [0] * len(self.labels)
        places, rows = dict(self.orders.places), self.orders.rows
        if len(root.rows) < len(self.labels):
            label, labels = self._label(root.rows), self.labels
            orders = Orders(places, [row for row in rows if labels[row]])
            histograms = [histogram_of(root, bands, errors.unweighted) for bands in wanted]
            return Summary(histograms, orders, errors, label)
        curvatures, earlier = self.full_root
        same = bool(earlier) and curvatures == root.curvatures
        known = {h.bands: (h.counts, h.curvatures if same else ()) for h in earlier}
        histograms = [histogram_of(root, b, errors.unweighted, *known.get(b, ())) for b in wanted]
        self.full_root = root.curvatures, histograms
        return Summary(histograms, Orders(places, list(rows)), errors, 0)

    def _hand_down(self, parent: Node, summary: Summary) -> None:
        """Sum up both children. Only the smaller one's rows are added up, and given a new label."""
        smaller, larger = parent.children
        if len(smaller.rows) > len(larger.rows):
            smaller, larger = larger, smaller
        orders = Orders({}, []), Orders({}, [])
        if summary.orders.places:
            self.side_of = self.side_of or [[]] * len(self.labels)
            orders = summary.orders.parted(smaller, larger, self.side_of)
        label = self._label(smaller.rows) if summary.histograms else 0
        of_smaller = Summary([], orders[0], summary.errors, label)
        of_larger = Summary([], orders[1], summary.errors, summary.label)
        for whole in summary.histograms:
            if self._pays(whole.bands, larger):
                part = histogram_of(smaller, whole.bands, summary.errors.unweighted)
                of_larger.histograms.append(whole.without(part))
                if self._pays(whole.bands, smaller):
                    of_smaller.histograms.append(part)
        for child, of_child in (smaller, of_smaller), (larger, of_larger):
            if self.parents.pop(child, None):
                self.ready[child] = of_child

    def _label(self, rows: Rows) -> int:
        labels, label = self.labels, self.last_label + 1
        for row in rows:
            labels[row] = label
        self.last_label = label
        return label

    def _pays(self, bands: Bands, node: Node) -> bool:
        """Whether a histogram is quicker than sorted rows, which serve all the depths to come."""
        depths = min(max(self.depth - node.depth, 1), 6)
        rows_per_bin = (len(node.rows) * len(bands.spans) - OVERHEAD) / len(bands.bins)
        return rows_per_bin >= (ROWS_PER_BAND * depths if bands.wide else ROWS_PER_BIN)

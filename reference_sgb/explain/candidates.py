"""All the cuts that a node could have taken, where the search reports only the winner."""

from collections.abc import Sequence

from ..method.splits import (
    FORBIDDEN,
    Cut,
    NodeData,
    Scan,
    cuts_reaching,
    scan_feature,
    tie_bar,
    tie_order,
)
from ..method.tree import Column


def every_scan(node: NodeData, columns: Sequence[Column], min_leaf: int) -> list[Scan]:
    """The gains along every feature."""
    return [s for j, column in enumerate(columns) for s in scan_feature(node, j, column, min_leaf)]


def leading_cuts(
    node: NodeData, columns: Sequence[Column], min_leaf: int, most: int
) -> tuple[list[Cut], int]:
    """Every cut in order if there are few, or else the `most` best; and how many there are."""
    scans = every_scan(node, columns, min_leaf)
    gains = sorted(gain for scan in scans for gain in scan.gains if gain != FORBIDDEN)
    bar = min(gains[-most:][0], tie_bar(gains[-1], node))
    cuts = sorted(cuts_reaching(bar, scans, columns), key=tie_order)
    if len(gains) > most:
        tied = tie_bar(gains[-1], node)
        cuts.sort(key=lambda cut: -min(cut.gain, tied))
    return cuts[:most], len(gains)

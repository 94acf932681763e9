"""A node's rows in the order of each feature, and how its children inherit them.

A partition of sorted rows leaves both sides sorted, so no node need sort by a feature that its
parent has sorted by. The orders lie end to end in one list, and one pass partitions them all.
"""

from dataclasses import dataclass

from ..method.node import Node
from ..method.sample import Rows, Vector


@dataclass(slots=True, repr=False)
class Orders:
    """One node's rows, sorted by one feature after another.

    Attributes:
        places: For each of the features, how many orders come before its own.
        rows: The orders, each from the lowest value up.
    """

    places: dict[int, int]
    rows: list[int]

    def __repr__(self) -> str:
        return f"<Orders of the features {list(self.places)}>"

    def add(self, feature: int, rows: Rows, values: Vector) -> None:
        """Sort the node's rows by one more feature."""
        self.places[feature] = len(self.places)
        self.rows += sorted(rows, key=values.__getitem__)

    def parted(self, one: Node, other: Node, side_of: list[list[int]]) -> tuple["Orders", "Orders"]:
        """Move the rows into the orders of two children. `side_of` is working space, by row."""
        ones, others = Orders(dict(self.places), []), Orders(dict(self.places), [])
        for side, rows in (ones.rows, one.rows), (others.rows, other.rows):
            for row in rows:
                side_of[row] = side
        for row in self.rows:
            side_of[row].append(row)
        self.rows.clear()
        return ones, others

"""A node of a growing tree, and the three numbers that sum up a set of rows."""

import reprlib
from dataclasses import dataclass, field
from math import fsum, inf, isclose
from operator import add
from typing import NamedTuple

from .sample import Rows, Vector
from .tree import Columns, Rule

UNSQUARABLE = 1e-150  # the square of anything much smaller is 0 in float64


class Totals(NamedTuple):
    """All that a tree needs to know about a set of rows.

    Three rows with gradients 2, 0 and 4 are summed up as $G = 6$, $H = 3$ and a count of 3.
    Their mean gradient is $G/H = 2$.

    Attributes:
        gradient: $G$, the sum of their gradients, each times its row's weight.
        curvature: $H$, the sum of their weights. In Newton boosting each weight is multiplied
            by the curvature of the row's loss, which is where the name comes from.
        n_rows: How many rows there are.
    """

    gradient: float
    curvature: float
    n_rows: int

    def plus(self, other: "Totals") -> "Totals":
        """The totals of the two sets together."""
        return Totals._make(map(add, self, other))

    def __repr__(self) -> str:
        return f"Totals(G={self.gradient:.6g}, H={self.curvature:.6g}, n={self.n_rows})"


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """The rows that reach one place in a growing tree, and what has been decided about them.

    A node is a *leaf* until it is given a rule and two children.

    Attributes:
        rows: Its rows, by number. The next three hold every row, and the whole tree shares them.
        columns: The features.
        gradients: Each row's part of $G$.
        curvatures: Each row's part of $H$.
        features: The numbers of the columns that it may split on.
        depth: The number of splits above it.
        value: What it would output as a leaf. It begins as the mean gradient, $G/H$.
        bounds: The lowest and highest value that a monotone constraint allows it.
        penalised: Whether its gains depend on the level of the gradients, and not only on
            their differences.
    """

    rows: Rows
    columns: Columns
    gradients: Vector
    curvatures: Vector
    features: Rows
    depth: int = 0
    totals: Totals = field(init=False)
    value: float = field(init=False)
    rule: Rule | None = None
    gain: float = 0.0
    children: list["Node"] = field(default_factory=list)
    bounds: tuple[float, float] = (-inf, inf)
    penalised: bool = False

    def __post_init__(self) -> None:
        self.totals = self.totals_of(self.rows)
        self.value = self.totals.gradient / self.totals.curvature

    def totals_of(self, rows: Rows) -> Totals:
        """Sum up some rows."""
        gradient = fsum([self.gradients[row] for row in rows])
        return Totals(gradient, fsum([self.curvatures[row] for row in rows]), len(rows))

    def is_pure(self) -> bool:
        """Whether every row asks for the same step, but for rounding. Then no split can help."""
        first = self.gradients[self.rows[0]] / self.curvatures[self.rows[0]]
        steps = (self.gradients[row] / self.curvatures[row] for row in self.rows)
        return all(isclose(step, first, rel_tol=5e-16, abs_tol=UNSQUARABLE) for step in steps)

    def variance(self) -> float:
        """$σ²$: the sum of the squares of each row's distance from its share of $G$, over $H$.

        Without weights this is the ordinary variance of the node's gradients.
        """
        mean = self.totals.gradient / self.totals.curvature
        distances = [self.gradients[row] - mean * self.curvatures[row] for row in self.rows]
        return fsum([distance * distance for distance in distances]) / self.totals.curvature

    def __repr__(self) -> str:
        kind, rule = ("Node", f"rule={self.rule}, ") if self.rule else ("Leaf", "")
        return f"{kind}(rows={reprlib.repr(list(self.rows))}, {rule}value={self.value})"

"""From the sums over a set of rows to its leaf value, and to what that value is worth."""

from math import copysign, inf
from typing import NamedTuple


class Sums(NamedTuple):
    """A set of rows, summed up. In gradient boosting every row's h is 1.

    Attributes:
        G: Σwg, where g is the negative gradient.
        H: Σwh.
        n: The number of rows.
        doubt: How far rounding in the audited program could have moved G.
    """

    G: float
    H: float
    n: int
    doubt: float


def together(a: Sums, b: Sums) -> Sums:
    """The sums over both sets of rows."""
    return Sums(a.G + b.G, a.H + b.H, a.n + b.n, a.doubt + b.doubt)


class Bounds(NamedTuple):
    """The values that monotone constraints leave a node, and how far rounding could move them."""

    low: float = -inf
    high: float = inf
    doubt: float = 0.0

    def clip(self, value: float) -> float:
        """The nearest value within the bounds."""
        return self.low if value < self.low else self.high if value > self.high else value

    def of_children(
        self, direction: int, left: float, right: float, doubt: float
    ) -> tuple["Bounds", "Bounds"]:
        """After a split on a constrained column, the two sides meet at their values' midpoint."""
        if not direction:
            return self, self
        middle, doubt = (left + right) / 2, max(doubt, self.doubt)
        lower, upper = Bounds(self.low, middle, doubt), Bounds(middle, self.high, doubt)
        return (lower, upper) if direction > 0 else (upper, lower)


class Penalties(NamedTuple):
    """λ, α and the cap on a leaf's value."""

    l2: float = 0.0
    l1: float = 0.0
    max_step: float = inf


def best_value(sums: Sums, penalties: Penalties, bounds: Bounds) -> float:
    """The γ of greatest worth, within the cap and the bounds."""
    l2, l1, max_step = penalties
    size = (abs(sums.G) - l1) / (sums.H + l2) if abs(sums.G) > l1 and sums.H + l2 else 0.0
    return bounds.clip(copysign(size if size < max_step else max_step, sums.G))


def worth(sums: Sums, value: float, penalties: Penalties) -> float:
    """V = 2Gγ − (H + λ)γ² − 2α|γ|: twice what a leaf of value γ takes off the penalised loss.

    A split gains V(left) + V(right) − V(parent). With no penalty V is G²/H, and the gain is the
    drop in squared error.
    """
    return (2 * sums.G - (sums.H + penalties.l2) * value) * value - 2 * penalties.l1 * abs(value)

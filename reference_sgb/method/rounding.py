r"""How far the shortcuts' arithmetic can stray, and so when their verdict can be trusted.

Adding $k$ floats errs by at most $kε$ times the sum of their sizes. For weights, that sum is at
most the total weight $W$; for weighted gradients, $W$ times the largest gradient. An error $δ$
in a cut's excess moves $\sqrt{\text{gain}}$ by about $δ/\sqrt{w}$, where $w$ is the lighter
side's weight, and no side is lighter than the lightest row.
"""

import sys
from math import sqrt

from .sample import Vector, Weights, total_weight
from .splits import TIE

MARGIN = 8  # a gain is made of several such sums, and a child's are differences of them


class Rounding:
    r"""Bounds on the error in a sum of weights. Times `scale`, they bound that in a gain's root.

    Attributes:
        in_a_walk: A walk along presorted rows adds up all $N$, but so does the definition, and
            the errors of both mostly cancel. It is allowed $k = \sqrt{N}$.
        in_a_tally: A tally is allowed the length of its longest sum, if that is more.
    """

    def __init__(self, n_rows: int, weights: Weights, longest_tally: float) -> None:
        per_term = MARGIN * sys.float_info.epsilon * total_weight(weights, range(n_rows))
        self.in_a_walk = per_term * sqrt(n_rows)
        self.in_a_tally = max(per_term * longest_tally, self.in_a_walk)
        self.lightest = min(weights or [1.0])

    def __repr__(self) -> str:
        return f"<Rounding: {self.in_a_walk:.0e} in a walk, {self.in_a_tally:.0e} in a tally>"

    def scale(self, gradients: Vector) -> float:
        """The largest gradient, over the root of the lightest weight."""
        return max(max(gradients), -min(gradients)) / sqrt(self.lightest)


def lowest_rival(gain: float, error: float) -> float:
    """The lowest gain that might tie with this one, if the root of each may be out by `error`."""
    root = max(sqrt(max(gain, 0.0)) - 2 * error, 0.0)
    return root * root * (1 - 2 * TIE)

r"""A closer bound on the score, for a node whose leaves can be clipped or have an L1 penalty.

The scan's score ignores both, so it can be far above the gain, and let too many candidates through.
Those that pass are tested again here, on the similarities themselves.

A similarity is the highest of $2Gγ − (H + λ)γ² − 2α|γ|$ over the allowed $γ$. Each $γ$ gives a
plane in $G$ and $H$, and the highest of many planes is *convex*: over a box of values of $G$ and
$H$, it peaks at a corner. So four corners bound every split inside a band. The planes' slopes are
$2γ$ and $−γ²$, which bounds what rounding in $G$ and $H$ can do.

If a node and both sides of a split are held at the same value, the split gains nothing. What
rounding adds to that is under `newton.ROUNDING`, so it is dropped.
"""

from collections.abc import Iterable
from math import inf

from ..method.newton import ROUNDING, clipped
from ..method.sample import take
from .rounding import EPSILON, GainBounds


class Clipping:
    """Scores one node's candidates by their similarities.

    Attributes:
        low: The lowest value that a side can have.
        high: The highest.
        value: The node's own value.
        held: A side surely has that value too, if `G − value·(H + λ)` is between these.
        offset: What turns the sum of two similarities into a bound on $H$ times the score.
    """

    def __init__(self, bounds: GainBounds) -> None:
        node, penalties = bounds.node, bounds.penalties
        self.totals, self.weight = node.totals, bounds.weight
        self.l1, self.l2 = l1, l2 = penalties.l1, penalties.l2
        longest = min(penalties.max_step, bounds.longest_step)
        self.low, self.high = clipped(-longest, node.bounds), clipped(longest, node.bounds)
        largest = max(self.high, -self.low)
        error = 6 * largest * (2 * bounds.gradient_error + largest * bounds.curvature_error)
        self.offset = error + bounds.before_error - bounds.before - bounds.head_start

        self.value = value = penalties.leaf_value(node.totals, node.bounds)
        margin = 2 * (bounds.gradient_error + abs(value) * bounds.curvature_error)
        at_low = value == clipped(-penalties.max_step, node.bounds)
        at_high = value == clipped(penalties.max_step, node.bounds)
        below = -inf if at_low else l1 + margin if at_high else margin - l1
        above = inf if at_high else -l1 - margin if at_low else l1 - margin
        self.held = 0.0, 0.0
        if below < node.totals.gradient - value * (node.totals.curvature + l2) < above:
            size = sum(map(abs, take(node.gradients, node.rows)))
            terms = abs(value) * (2 * size + abs(value) * bounds.weight + 4 * l1)
            allowance = ROUNDING * (abs(bounds.before) - bounds.before_error)
            if not value or ((at_low or at_high) and allowance > 16 * EPSILON * terms):
                self.held = below, above

    def score(self, corners: Iterable[tuple[float, float]]) -> float:
        """The highest score of a split whose left $G$ and $H$ lie among these; −inf if dropped."""
        (whole_gradient, whole_curvature, _), l1, l2 = self.totals, self.l1, self.l2
        low, high, (below, above) = self.low, self.high, self.held
        highest, all_held = -inf, True
        for left in corners:
            total = 0.0
            for gradient, curvature in left, (whole_gradient - left[0], whole_curvature - left[1]):
                weight = curvature + l2
                shrunken = (
                    gradient - l1 if gradient > l1 else gradient + l1 if gradient < -l1 else 0
                )
                value = shrunken / weight if weight > 0 else shrunken * 1e300
                value = low if value < low else high if value > high else value
                total += value * (2 * gradient - weight * value) - 2 * l1 * abs(value)
                all_held = all_held and below < gradient - self.value * weight < above
            if total > highest:
                highest = total
        return -inf if all_held else (highest + self.offset) / self.weight


def clipping_for(bounds: GainBounds) -> Clipping | None:
    """None if nothing can be clipped or shrunk, so that the scan's own score is close."""
    penalties = bounds.penalties
    if not bounds.penalised:
        return None
    free = not penalties.l1 and penalties.max_step == inf and bounds.node.bounds == (-inf, inf)
    return None if free else Clipping(bounds)

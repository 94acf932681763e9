r"""How far rounding can move a sum, and so the lowest and highest gain that a candidate can have.

The shortcuts add rows in another order than the plain search does, so the two get slightly
different totals. Each addition errs by at most $ε/2$ of the sum of the sizes of its terms, where
$ε = 2^{−52}$. With $n$ rows, a side's total here takes fewer than $14n$ such errors: $3n$ for a
bin and the subtractions that lead to it, twice that if it is what the other bins leave, and $8n$
for the scan. The plain total takes at most $2n$. So the two differ by less than

$$ δ_G = 8nε Σ|g| \quad \text{and} \quad δ_H = 8nεH. $$

Subtraction hands the errors of a root's histogram down to its children, so they use its bounds.
"""

import sys
from dataclasses import dataclass
from functools import cached_property
from math import inf, sqrt

from ..method.newton import ROUNDING, Penalties, clipped
from ..method.node import Node, Totals
from ..method.sample import take
from ..method.splits import gain, lowest_tied_gain

EPSILON = sys.float_info.epsilon
NO_PENALTIES = Penalties()


@dataclass(slots=True)
class Errors:
    """What limits the errors in sums over a node's rows.

    Attributes:
        relative: $8nε$.
        gradient: $δ_G$.
        curvature: $δ_H$.
        lightest: The smallest curvature of any row.
        unweighted: Whether every row's curvature is 1, so that $H$ is a count and is exact.
    """

    relative: float
    gradient: float
    curvature: float
    lightest: float
    unweighted: bool

    def are_safe(self) -> bool:
        """Whether the loss is convex and the sums are far from overflow, as the bounds assume."""
        return self.lightest > 0 and 1e-60 < self.gradient < 1e40 and 1e-60 < self.curvature < 1e40


def errors_in(node: Node, unweighted: bool = False) -> Errors:
    """The bounds for sums over any of a node's rows. They may be known to be unweighted."""
    gradients, curvatures, n_rows = node.gradients, node.curvatures, len(node.rows)
    relative, every_row, lightest = 8 * n_rows * EPSILON, n_rows == len(gradients), 1.0
    size = sum(map(abs, gradients if every_row else take(gradients, node.rows)))
    if not unweighted:
        curvatures = curvatures if every_row else take(curvatures, node.rows)
        unweighted = curvatures.count(1.0) == n_rows
        lightest = 1.0 if unweighted else min(curvatures)
    return Errors(relative, relative * size, relative * node.totals.curvature, lightest, unweighted)


class GainBounds:
    r"""Bounds on the gains that `best_split` would give the plain candidates of one node.

    A scan knows nothing of penalties but $λ$. Its score, times `weight`, is the ordinary gain
    with $λ$ added to each side's $H$. By the algebra in `method.newton`, that is

    $$ \frac{G_L²}{H_L + λ} + \frac{G_R²}{H_R + λ} − \frac{G²}{H + 2λ}. $$

    An L1 penalty or a clipped value can only lower a side's similarity below those first two
    terms. So a gain is at most this, plus a `head_start` that is the same for the whole node.

    Attributes:
        weight: $H + 2λ$.
        mean: $G/(H + 2λ)$.
        head_start: The last term above, less the node's own similarity.
        blur: The most that rounding can add to that gain's square root. A scan takes $2δ_H$ off
            each side's $H$, which can only raise the score, and keeps every candidate that has a
            side lighter than that. So no other has a side lighter than $δ_H$, or than the lightest
            row. Call that weight $w$: an error $δ$ in the excess moves the root by at most
            $δ\sqrt{2/w}$, and by half as much again in the test of a whole band.
    """

    def __init__(self, node: Node, errors: Errors, penalties: Penalties | None) -> None:
        self.node, self.penalised, self.penalties = node, bool(penalties), penalties or NO_PENALTIES
        l1, l2 = self.penalties.l1, self.penalties.l2
        self.relative, self.lightest = errors.relative, errors.lightest
        self.gradient_error = errors.gradient + errors.relative * l1
        self.curvature_error = errors.curvature + errors.relative * 2 * l2
        self.weight_error = 0.0 if errors.unweighted else self.curvature_error  # a count has none
        self.weight = node.totals.curvature + 2 * l2
        self.mean = node.totals.gradient / self.weight
        self.excess_error = self.gradient_error + abs(self.mean) * self.curvature_error
        self.blur = 3 * self.excess_error / sqrt(max(errors.curvature, errors.lightest))
        self.head_start = self.least_gain = self.least_curvature = 0.0
        if penalties:
            self.least_gain = lowest_tied_gain(penalties.min_gain)
            self.least_curvature = lowest_tied_gain(penalties.min_child_weight)
            self.before = penalties.similarity(node.totals, node.bounds)
            self.before_error = self._similarity_error(node.totals)
            error = self.before_error + 2 * abs(self.mean) * self.excess_error
            self.head_start = node.totals.gradient * self.mean - self.before + error

    def lowest_score(self, gain: float) -> float:
        """The lowest score of a candidate that could have this gain."""
        return self.blurred(gain - self.head_start)

    def blurred(self, gain: float) -> float:
        r"""A score that is at most $(\sqrt{\text{gain}} − \text{blur})²$ over the weight."""
        return (gain - 2 * self.blur * sqrt(gain) if gain > 0 else gain) / self.weight

    def lowest_tie(self, gain: float) -> float:
        """The lowest gain that could tie with this. A squared error is at most $4n(Σ|g|)²/H$."""
        size, (_, curvature, n_rows) = self.gradient_error / self.relative, self.node.totals
        return lowest_tied_gain(gain, 5 * n_rows * size * size / curvature)

    def of(self, left: Totals, right: Totals, direction: int, charge: float) -> tuple[float, float]:
        """The lowest and the highest gain: −inf if it may be dropped, and both if it must be.

        Args:
            left: The left side's totals, as a scan found them.
            right: The right side's.
            direction: The monotone constraint on the candidate: 1, −1 or 0.
            charge: What it pays for having many levels.
        """
        lighter = min(left.curvature, right.curvature)
        least = self.least_curvature
        if lighter + self.weight_error < least:
            return -inf, -inf
        if lighter + self.penalties.l2 < 4 * self.curvature_error:  # even its weight is uncertain
            # A gain is at most the square of the difference in means, times either side's H.
            reach = inf if self.penalised else 2 * self.longest_step
            return -inf, 5 * self.curvature_error * reach * reach

        low, high = self._penalised(left, right) if self.penalised else self._plain(left, right)
        if least and lighter - self.weight_error < least:
            low = -inf
        if direction:
            value_of, bounds = self.penalties.leaf_value, self.node.bounds
            rise = direction * (value_of(right, bounds) - value_of(left, bounds))
            error = self._value_error(left) + self._value_error(right)
            low, high = low if rise > error else -inf, high if rise >= -error else -inf
        if charge:
            low, high = low - charge * (1 + self.relative), high - charge * (1 - self.relative)
            low, high = low if low > 0 else -inf, high if high > 0 else -inf
        return low, high

    def _plain(self, left: Totals, right: Totals) -> tuple[float, float]:
        r"""A side's mean $\bar g$ errs by about $(δ_G + |\bar g|δ_H)/H$.

        The root of the gain is the difference of the means, times less than the root of either
        side's $H$. With the error in that factor, it errs by under 4 times what is below.
        """
        means = abs(left.gradient / left.curvature) + abs(right.gradient / right.curvature)
        lighter = min(left.curvature, right.curvature)
        error = 4 * (self.gradient_error + means * self.curvature_error) / sqrt(lighter)
        root = sqrt(gain(left, right))
        return max(root - error, 0.0) ** 2, (root + error) * (root + error)

    def _penalised(self, left: Totals, right: Totals) -> tuple[float, float]:
        similarity, bounds = self.penalties.similarity, self.node.bounds
        middle = similarity(left, bounds) + similarity(right, bounds) - self.before
        error = self._similarity_error(left) + self._similarity_error(right) + self.before_error
        low, high, least = middle - error, middle + error, self.least_gain
        worthwhile = low > ROUNDING * (abs(self.before) + error) and low >= least
        return low if worthwhile else -inf, high if high > 0 and high >= least else -inf

    def _largest_value(self, side: Totals) -> float:
        """The most that $|γ|$ can be."""
        gradient = max(abs(side.gradient) + self.gradient_error - self.penalties.l1, 0.0)
        curvature = side.curvature + self.penalties.l2
        curvature = max(curvature - self.curvature_error, curvature * self.relative)
        return gradient / curvature + abs(clipped(0.0, self.node.bounds))

    def _value_error(self, side: Totals) -> float:
        error = self.gradient_error + self._largest_value(side) * self.curvature_error
        return 2 * error / (side.curvature + self.penalties.l2)

    def _similarity_error(self, side: Totals) -> float:
        """A similarity is the peak of $2Gγ − Hγ² − …$, so its slopes are $2γ$ and $−γ²$."""
        value = self._largest_value(side)
        return 2 * value * (2 * self.gradient_error + value * self.curvature_error)

    @cached_property
    def variance(self) -> float:
        """The node's variance, which takes a pass over its rows."""
        return self.node.variance()

    @cached_property
    def longest_step(self) -> float:
        """More than the size of any side's mean gradient. It takes a pass over the rows too."""
        gradients, curvatures = self.node.gradients, self.node.curvatures
        return 1.01 * max([abs(gradients[row] / curvatures[row]) for row in self.node.rows])

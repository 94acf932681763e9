"""Losses that a wild target cannot dominate: absolute error, quantile and Huber."""

from dataclasses import dataclass
from math import inf

from .loss import Loss
from .sample import Rows, Sample, Vector, weighted_mean, weighted_quantile


@dataclass(frozen=True)
class Quantile(Loss):
    """$L = τr$ for a residual $r = y − F$ above zero, and $(τ − 1)r$ below.

    The level $τ$ is the setting `alpha`. The negative gradient is the slope: $τ$ above and
    $τ − 1$ below. At $r = 0$ the loss has a corner and the row is already right, so its
    gradient is taken as 0.

    Raise a leaf's step a little. Rows still above it gain $τ$ per unit of weight and rows
    below it lose $1 − τ$. These balance when a share $τ$ of the weight lies below. So the
    best step is the $τ$-quantile of the residuals, and $F_0$ is that of $y$.

    Examples:
        >>> Quantile(0.75).best_step(Sample(y=[1, 2, 3, 4, 100], scores=[0] * 5))
        4
    """

    alpha: float

    def losses(self, y: Vector, scores: Vector) -> Vector:
        slopes = self.negative_gradients(y, scores)
        return [slope * (target - score) for slope, target, score in zip(slopes, y, scores)]

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        above, below = self.alpha, self.alpha - 1
        return [above if t > F else below if t < F else 0.0 for t, F in zip(y, scores)]

    def best_step(self, sample: Sample) -> float:
        return weighted_quantile(sample.residuals(), sample.weights, self.alpha)


@dataclass(frozen=True)
class AbsoluteError(Quantile):
    """$L = |y − F|$: twice the quantile loss at $τ = 1/2$.

    The negative gradient is the residual's sign, and 0 at a zero residual. Doubling a loss
    does not move its minimum, so the start value and each leaf are medians.

    Examples:
        >>> AbsoluteError().negative_gradients([0, 5, 900], [5, 5, 5])
        [-1.0, 0.0, 1.0]
    """

    alpha: float = 0.5

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        return [2 * slope for slope in super().negative_gradients(y, scores)]


@dataclass(frozen=True)
class Huber(Loss):
    """$L = r²/2$ while $|r| ≤ δ$, and $δ(|r| − δ/2)$ beyond, where $r = y − F$.

    The negative gradient is the residual clipped to $[−δ, δ]$. At each stage $δ$ is the
    $τ$-quantile of $|r|$ in the bag, so a share $1 − τ$ of the rows count as outliers. If
    that is 0, which would clip everything, the quantile is taken over the non-zero $|r|$.

    The best step has no closed form. Following Friedman (2001), begin at the median residual
    and take one gradient step from there: measure each residual from that median, clip it, and
    add the mean of the results. The start value is the median of $y$, since no $δ$ exists yet.

    Examples:
        >>> leaf = Sample(y=[1, 2, 3, 4, 100], scores=[0] * 5)
        >>> Huber(alpha=0.9, delta=5).leaf_value(leaf, learning_rate=0.1)  # 3 + (-2-1+0+1+5)/5
        3.6
    """

    alpha: float
    delta: float = inf

    def adapted_to(self, sample: Sample, bag: Rows) -> "Huber":
        in_bag = sample.only(bag)
        sizes = [abs(residual) for residual in in_bag.residuals()]
        delta = weighted_quantile(sizes, in_bag.weights, self.alpha)
        if delta == 0 and any(sizes):
            return self.adapted_to(sample, [row for row, size in zip(bag, sizes) if size])
        return Huber(self.alpha, delta)

    def losses(self, y: Vector, scores: Vector) -> Vector:
        clipped = self.negative_gradients(y, scores)
        return [g * (target - score - g / 2) for g, target, score in zip(clipped, y, scores)]

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        return [max(-self.delta, min(t - F, self.delta)) for t, F in zip(y, scores)]

    def start(self, sample: Sample) -> float:
        return AbsoluteError().best_step(sample)

    def leaf_value(self, leaf: Sample, learning_rate: float) -> float:
        median = AbsoluteError().best_step(leaf)
        clipped = self.negative_gradients(leaf.residuals(), [median] * len(leaf.y))
        return median + weighted_mean(clipped, leaf.weights)

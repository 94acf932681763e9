"""The insurance losses: Poisson, gamma, and the Tweedie family that joins them."""

from dataclasses import dataclass
from math import exp, log

from .loss import Loss
from .sample import Sample, Vector, weighted_sum


@dataclass(frozen=True)
class Tweedie(Loss):
    r"""Half the deviance of a target with mean $μ = e^F$ and variance proportional to $μ^p$.

    The power $p$ is 1 for counts (Poisson), 2 for claim sizes (gamma), and in between for
    totals that are often exactly zero. The likelihood of such a family has slope
    $(y − μ)/μ^p$ in $μ$, and $∂μ/∂F = μ$, so the negative gradient is

    $$ g = (y − μ) μ^{1−p}. $$

    A step $γ$ multiplies every $μ$ in the leaf by $e^γ$. Setting the total gradient to zero
    gives $e^{(1−p)γ} Σ w y μ^{1−p} = e^{(2−p)γ} Σ w μ^{2−p}$, so

    $$ γ = \log \frac{Σ w y μ^{1−p}}{Σ w μ^{2−p}}. $$

    For Poisson that is the log of actual over expected. The start value is the same formula
    over all rows. Exposure $E$ needs nothing new: the row's score begins at $\log E$.

    A leaf with no claims would get $γ = −∞$, and predict zero for ever. It takes one Newton
    step instead: its loss is a multiple of $e^{(2−p)γ}$, whose slope over its curvature is
    $1/(2 − p)$ everywhere, so $γ = −1/(2 − p)$.

    Examples:
        >>> poisson = Tweedie(power=1)
        >>> round(exp(poisson.best_step(Sample(y=[1, 5], scores=[0, 0]))), 9)  # 6 against 2
        3.0
        >>> poisson.best_step(Sample(y=[0, 0], scores=[0, 0]))
        -1.0
    """

    power: float

    link = "log"
    reporting_factor = 2

    def losses(self, y: Vector, scores: Vector) -> Vector:
        r"""$∫_μ^y (y − t)/t^p \, dt$, which is 0 for a perfect prediction."""
        p = self.power
        if p == 1:
            return [exp(F) + (t * (log(t) - F - 1) if t else 0) for t, F in zip(y, scores)]
        if p == 2:
            return [F - log(t) + t * exp(-F) - 1 for t, F in zip(y, scores)]
        a, b = 1 - p, 2 - p
        return [t**b / (a * b) - t * exp(a * F) / a + exp(b * F) / b for t, F in zip(y, scores)]

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        a, b = 1 - self.power, 2 - self.power
        return [(t * exp(a * F) if t else 0.0) - exp(b * F) for t, F in zip(y, scores)]

    def best_step(self, sample: Sample) -> float:
        if not any(sample.y):
            return -1 / (2 - self.power)
        actual, expected = self.actual_and_expected(sample)
        return log(actual / expected)

    def actual_and_expected(self, sample: Sample) -> tuple[float, float]:
        """$Σ w y μ^{1−p}$ and $Σ w μ^{2−p}$."""
        y, scores, weights = sample
        a, b = 1 - self.power, 2 - self.power
        actual = weighted_sum([t * exp(a * F) if t else 0.0 for t, F in zip(y, scores)], weights)
        return actual, weighted_sum([exp(b * F) for F in scores], weights)

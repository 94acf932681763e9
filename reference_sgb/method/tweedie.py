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
    $1/(2 − p)$ everywhere, so $γ = −1/(2 − p)$. That grows without limit as $p$ nears 2, so it
    is held at $−10$, its value at $p = 1.9$.

    Differentiating $g$ once more gives the curvature, for Newton boosting:
    $h = (2 − p)μ^{2−p} + (p − 1) y μ^{1−p}$, which for Poisson is just $μ$.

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
        terms = zip(y, *self.actual_and_expected(y, scores))
        return [t**b / (a * b) - actual / a + expected / b for t, actual, expected in terms]

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        return [actual - expected for actual, expected in zip(*self.actual_and_expected(y, scores))]

    def curvatures(self, y: Vector, scores: Vector) -> Vector:
        p, terms = self.power, zip(*self.actual_and_expected(y, scores))
        return [(p - 1) * actual + (2 - p) * expected for actual, expected in terms]

    def best_step(self, sample: Sample) -> float:
        """The log of actual over expected; or one Newton step, if there are no claims."""
        if not any(sample.y):
            return max(-1 / (2 - self.power), -10.0)
        actual, expected = self.actual_and_expected(sample.y, sample.scores)
        return log(weighted_sum(actual, sample.weights) / weighted_sum(expected, sample.weights))

    def actual_and_expected(self, y: Vector, scores: Vector) -> tuple[Vector, Vector]:
        """$y μ^{1−p}$ and $μ^{2−p}$ for each row. For Poisson they are just $y$ and $μ$."""
        a, b = 1 - self.power, 2 - self.power
        actual = [t * exp(a * F) if t else 0.0 for t, F in zip(y, scores)]
        return actual, [exp(b * F) for F in scores]


def balancing_shift(sample: Sample) -> float:
    r"""The number to add to every score so that the predictions add up to the targets.

    A model is *balanced* if $Σ w μ = Σ w y$: it predicts its own training total. An insurer
    whose prices add up to 85% of its claims has a problem, however well they rank the risks.

    Boosting drives the total gradient towards zero, since every leaf steps to reduce its own
    part of it. For Poisson that total is $Σ w (y − μ)$, so the fit nearly balances by itself.
    With any higher power it is $Σ w (y − μ)/μ^{p−1}$, in which an error counts for more where
    $μ$ is small. Take two rows with $y = 1$ and $100$, and the gamma loss. The predictions $2$
    and $66.7$ have gradients $y/μ − 1 = −0.5$ and $+0.5$, which cancel, although they add up
    to only 68% of the targets. Shrinkage makes this the usual case. It moves each score only
    part of the way on the log scale, and a geometric mean is below the ordinary one: so a
    large claim raises its own prediction by far less than the claim-free rows lower theirs.

    Multiplying every prediction by actual over expected mends the total, and keeps the ratio
    of any two predictions. On the scale of the scores, that adds

    $$ \log \frac{Σ w y}{Σ w μ}, $$

    which is the Poisson loss's best step.

    Examples:
        >>> round(exp(balancing_shift(Sample(y=[1, 100], scores=[log(2), log(200 / 3)]))), 3)
        1.471
    """
    return Tweedie(power=1).best_step(sample)

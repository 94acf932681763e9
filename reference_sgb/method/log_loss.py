"""Log loss, for two classes."""

from dataclasses import dataclass
from math import exp, log, log1p

from .loss import Loss
from .sample import Sample, Vector, weighted_sum


def sigmoid(score: float) -> float:
    """The probability $1/(1 + e^{−F})$ whose log-odds is $F$, written so as not to overflow."""
    if score >= 0:
        return 1 / (1 + exp(-score))
    odds = exp(score)
    return odds / (1 + odds)


def softplus(score: float) -> float:
    r"""$\log(1 + e^F)$, written so as not to overflow."""
    return score + log1p(exp(-score)) if score > 0 else log1p(exp(score))


@dataclass(frozen=True)
class LogLoss(Loss):
    r"""The negative log-likelihood of $y$ (0 or 1), when $F$ is the log-odds of a 1.

    With $p = 1/(1 + e^{−F})$,

    $$ L = −y \log p − (1 − y) \log(1 − p) = \log(1 + e^F) − yF. $$

    The derivative of $\log(1 + e^F)$ is $p$, and that of $p$ is $p(1 − p)$. So the negative
    gradient, or pseudo-residual, is $y − p$, and the curvature is $p(1 − p)$. The best
    constant makes the gradients sum to zero: $p = \bar y$, so $F_0$ is the log-odds of
    $\bar y$.

    In a leaf the rows have different $p$, and there is no closed form. Replace the leaf's
    loss by its parabola at $γ = 0$ and jump to the bottom, which is one Newton step:

    $$
    \begin{aligned}
    Σ w L(F + γ) &≈ Σ w L(F) + Gγ + Hγ²/2, \\
    G &= Σ w (p − y), \quad H = Σ w p (1 − p), \\
    γ &= −G/H.
    \end{aligned}
    $$

    Examples:
        >>> leaf = Sample(y=[1, 1, 1, 0], scores=[0.0] * 4)
        >>> LogLoss().negative_gradients(leaf.y, leaf.scores)
        [0.5, 0.5, 0.5, -0.5]
        >>> LogLoss().leaf_value(leaf, learning_rate=0.1)  # G = -1 and H = 1
        1.0
    """

    link = "logit"
    reporting_factor = 2

    def losses(self, y: Vector, scores: Vector) -> Vector:
        return [softplus(-score if target else score) for target, score in zip(y, scores)]

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        # 1 − p is taken as sigmoid(−F): subtracting would round it to 0 once F passes 37.
        return [sigmoid(-score) if target else -sigmoid(score) for target, score in zip(y, scores)]

    def start(self, sample: Sample) -> float:
        ones = weighted_sum(sample.y, sample.weights)
        zeros = weighted_sum([1 - target for target in sample.y], sample.weights)
        return log(ones / zeros)

    def leaf_value(self, leaf: Sample, learning_rate: float) -> float:
        return self.guarded(self.newton_step(leaf), leaf, learning_rate)

    def newton_step(self, leaf: Sample) -> float:
        """$−G/H$, kept finite even if $H$ underflows to zero."""
        slope, curvature = self.slope_and_curvature(leaf)
        return -slope / max(curvature, 1e-300 * max(abs(slope), 1))

    def slope_and_curvature(self, leaf: Sample) -> tuple[float, float]:
        """$G$ and $H$."""
        slope = -weighted_sum(self.negative_gradients(leaf.y, leaf.scores), leaf.weights)
        odds = [exp(-abs(score)) for score in leaf.scores]  # of the less likely class
        return slope, weighted_sum([o / ((1 + o) * (1 + o)) for o in odds], leaf.weights)

    def guarded(self, step: float, leaf: Sample, learning_rate: float) -> float:
        """Halve a Newton step until, once shrunken, it does not raise its leaf's loss.

        Where $p$ is near 0 or 1 the parabola is almost flat, and its bottom can lie far
        beyond the true minimum. Short moves need no check. Over a move $t = νγ$ the curvature
        grows at most $e^{|t|}$ times, so the loss changes by at most
        $H(e^{|t|} − 1 − |t| − t²/ν)$, which is negative when $|t| ≤ 1$ and $ν ≤ 1$.
        """
        if learning_rate <= 1 and abs(learning_rate * step) <= 1:
            return step
        loss_before = self.score(leaf)
        while True:
            moved = [score + learning_rate * step for score in leaf.scores]
            if self.score(leaf._replace(scores=moved)) <= loss_before:
                return step
            step /= 2

"""Two classes: log loss, and the exponential loss that makes boosting into AdaBoost."""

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

    In a leaf the rows have different $p$, and the best step has no formula. Replace the leaf's
    loss by the parabola with the same slope and curvature at $γ = 0$, and jump to the bottom
    of that. This is one *Newton step*:

    $$
    \begin{aligned}
    Σ w L(F + γ) &≈ Σ w L(F) − Gγ + Hγ²/2, \\
    G &= Σ w (y − p), \quad H = Σ w p (1 − p), \\
    γ &= G/H.
    \end{aligned}
    $$

    Examples:
        >>> leaf = Sample(y=[1, 1, 1, 0], scores=[0.0] * 4)
        >>> LogLoss().negative_gradients(leaf.y, leaf.scores)
        [0.5, 0.5, 0.5, -0.5]
        >>> LogLoss().leaf_value(leaf, learning_rate=0.1)  # G = 1 and H = 1
        1.0
    """

    link = "logit"
    reporting_factor = 2

    def losses(self, y: Vector, scores: Vector) -> Vector:
        return [softplus(-score if target else score) for target, score in zip(y, scores)]

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        # 1 − p is taken as sigmoid(−F): subtracting would round it to 0 once F passes 37.
        return [sigmoid(-score) if target else -sigmoid(score) for target, score in zip(y, scores)]

    def curvatures(self, y: Vector, scores: Vector) -> Vector:
        smaller_odds = [exp(-abs(score)) for score in scores]  # those of the less likely class
        return [odds / ((1 + odds) * (1 + odds)) for odds in smaller_odds]

    def start(self, sample: Sample) -> float:
        if any(sample.scores):  # the rows begin at different offsets, so there is no formula
            return self.best_step(sample)
        ones = weighted_sum(sample.y, sample.weights)
        zeros = weighted_sum([1 - target for target in sample.y], sample.weights)
        return log(ones / zeros)

    def leaf_value(self, leaf: Sample, learning_rate: float) -> float:
        return self.guarded(self.newton_step(leaf), leaf, learning_rate)

    def guarded(self, step: float, leaf: Sample, learning_rate: float) -> float:
        r"""Halve a Newton step until, once shrunken, it does not raise its leaf's loss.

        Where $p$ is near 0 or 1 the parabola is almost flat, and its bottom can lie far
        beyond the true minimum. This check, the *guard*, stops the fit from jumping there.

        A short move is always safe. A row's curvature is $h = p(1 − p)$, and its derivative is
        $h(1 − 2p)$, which is never larger in size than $h$. Whatever grows no faster than
        itself grows at most like $e^u$, so a distance $u$ along the move the leaf's curvature
        is at most $He^u$. Integrate that twice, starting from the slope $−|G|$. Over a move of
        length $t$ the loss changes by at most

        $$ −|G|t + H(e^t − 1 − t). $$

        The shrunken Newton step has $t = ν|G|/H$, so $|G|t = Ht²/ν$. For $t ≤ 1$,
        $e^t − 1 − t$ is less than $t²$. So if $ν ≤ 1$ as well, the change is negative.
        """
        if learning_rate <= 1 and abs(learning_rate * step) <= 1:
            return step
        loss_before = self.score(leaf)
        while self.score(leaf.moved(learning_rate * step)) > loss_before:
            step /= 2
        return step


@dataclass(frozen=True)
class Exponential(Loss):
    r"""AdaBoost's loss: $L = e^{−\tilde y F}$, where $\tilde y$ is $+1$ if $y = 1$ and $−1$ if not.

    A row on the right side of zero costs less than 1, and one on the wrong side costs more,
    without limit. The negative gradient is $g = \tilde y L$ and the curvature is $h = L$. So
    each row pulls towards its own class with a strength equal to its loss, which grows as the
    model gets it more wrong. Those strengths are AdaBoost's row weights.

    A step $γ$ multiplies the loss $L_1$ of the 1s by $e^{−γ}$, and the loss $L_0$ of the 0s by
    $e^γ$. Their sum is least when the two are equal, at

    $$ γ = \tfrac{1}{2} \log \frac{L_1}{L_0}. $$

    From scores of zero that is half the log-odds, which gives the start value and the link:
    $p = 1/(1 + e^{−2F})$. It is infinite in a leaf of one class, so a leaf takes one Newton
    step instead, $G/H = (L_1 − L_0)/(L_1 + L_0)$, which lies between $−1$ and $1$.

    Examples:
        >>> Exponential().leaf_value(Sample(y=[1, 1, 1, 0], scores=[0] * 4), learning_rate=0.1)
        0.5
    """

    link = "half_logit"

    def losses(self, y: Vector, scores: Vector) -> Vector:
        return [exp(-score if target else score) for target, score in zip(y, scores)]

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        return [loss if target else -loss for target, loss in zip(y, self.losses(y, scores))]

    def curvatures(self, y: Vector, scores: Vector) -> Vector:
        return self.losses(y, scores)

    def leaf_value(self, leaf: Sample, learning_rate: float) -> float:
        return self.newton_step(leaf)

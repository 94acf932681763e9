"""What the loop asks of a loss, and the first example: squared error."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import copysign

from .sample import Rows, Sample, Vector, weighted_mean, weighted_sum

NUDGE = 1e-5


class Loss(ABC):
    """A convex loss $L(y, F)$: how bad the score $F$ is for a row whose target is $y$.

    A subclass needs only `losses` and `negative_gradients`. Newton boosting also needs its
    `curvatures`.

    Attributes:
        link: How a prediction $μ$ relates to its score: `"identity"` for $F = μ$, `"log"`
            for $F = \\log μ$, `"logit"` for log-odds, or `"half_logit"` for half of them.
        reporting_factor: Turns the mean loss into the figure that people quote: 2 where the
            loss is half of a squared error or of a deviance.
    """

    link = "identity"
    reporting_factor = 1

    @abstractmethod
    def losses(self, y: Vector, scores: Vector) -> Vector:
        """$L(y, F)$ for each row."""

    @abstractmethod
    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        """$g = −∂L/∂F$ for each row: the target that the tree is fitted to.

        Moving the scores by small amounts $δ_i$ changes the total loss by about
        $−Σ g_i δ_i$. Among moves of a given length, that falls most when $δ$ points along
        $g$. So the tree should imitate $g$, whatever the loss.
        """

    def curvatures(self, y: Vector, scores: Vector) -> Vector:
        """$h = ∂²L/∂F²$ for each row: how fast $g$ falls as the score rises.

        This default only measures it, by nudging each score down and up. A loss that is to be
        used in Newton boosting gives the formula.
        """
        below = self.negative_gradients(y, [score - NUDGE for score in scores])
        above = self.negative_gradients(y, [score + NUDGE for score in scores])
        return [(before - after) / (2 * NUDGE) for before, after in zip(below, above)]

    def best_step(self, sample: Sample) -> float:
        """The number $γ$ that minimises $Σ w_i L(y_i, F_i + γ)$.

        The loss is convex, so the total negative gradient falls as $γ$ grows and changes
        sign at the minimum. Double the step until the sign has changed, and then halve the
        interval that holds the change until nothing is left of it. A loss whose minimum has a
        formula uses that instead.

        A rate or a probability can approach 0, but no finite score reaches it. So if the
        targets are all 0 (or, for a probability, all 1), there is no minimum. Take one Newton
        step towards it.
        """
        unreachable = {"identity": [], "log": [{0}]}.get(self.link, [{0}, {1}])
        if set(sample.y) in unreachable:
            return self.newton_step(sample)
        direction = copysign(1, self.total_gradient(sample))
        near, far = 0.0, direction
        while direction * self.total_gradient(sample.moved(far)) > 0:
            near, far = far, 2 * far
            if abs(far) > 1e300:
                raise OverflowError("the loss has no minimum")
        while (middle := near / 2 + far / 2) not in (near, far):
            still_falling = direction * self.total_gradient(sample.moved(middle)) > 0
            near, far = (middle, far) if still_falling else (near, middle)
        return far if self.total_gradient(sample) else 0.0

    def total_gradient(self, sample: Sample) -> float:
        """$G = Σ w_i g_i$."""
        return weighted_sum(self.negative_gradients(sample.y, sample.scores), sample.weights)

    def newton_step(self, sample: Sample) -> float:
        """$G/H$, where $H = Σ w_i h_i$: the step that would be best if the loss were a parabola.

        A step $γ$ lowers the total gradient from $G$ to about $G − Hγ$, which is zero at
        $γ = G/H$. The step is kept finite even if $H$ is too small for a float.
        """
        gradient = self.total_gradient(sample)
        curvature = weighted_sum(self.curvatures(sample.y, sample.scores), sample.weights)
        return gradient / max(curvature, 1e-300 * max(abs(gradient), 1))

    def start(self, sample: Sample) -> float:
        """$F_0$: the best step for all the rows together, before any tree."""
        return self.best_step(sample)

    def leaf_value(self, leaf: Sample, learning_rate: float) -> float:
        """The best step for one leaf, before shrinking. Only a Newton step needs the rate."""
        return self.best_step(leaf)

    def adapted_to(self, sample: Sample, bag: Rows) -> "Loss":
        """The loss to use at this stage. Only Huber's changes from stage to stage."""
        return self

    def for_output(self, samples: list[Sample], k: int) -> Sample:
        """The rows as output $k$'s tree sees them. Only many classes need several outputs."""
        return samples[k]

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def score(self, sample: Sample) -> float:
        """The mean loss, as it is quoted."""
        losses = self.losses(sample.y, sample.scores)
        return self.reporting_factor * weighted_mean(losses, sample.weights)


@dataclass(frozen=True)
class SquaredError(Loss):
    r"""$L = (y − F)²/2$: the gradient is the residual, and the best step is its mean.

    Differentiate, and the half cancels the 2:

    $$ g = −∂L/∂F = y − F. $$

    So "fit the negative gradient" here means "fit the residuals $r = y − F$". To find the
    best step $γ$ for a leaf, write $r_i − γ = (r_i − \bar r) + (\bar r − γ)$, where
    $\bar r$ is the weighted mean. Deviations from the mean sum to zero, so

    $$ Σ w_i (r_i − γ)² = Σ w_i (r_i − \bar r)² + (\bar r − γ)² Σ w_i. $$

    Only the last term depends on $γ$, and it vanishes at $γ = \bar r$. From scores of
    zero, the same argument gives the start value $F_0 = \bar y$.

    Examples:
        >>> leaf = Sample(y=[14, 11], scores=[10, 10])
        >>> SquaredError().negative_gradients(leaf.y, leaf.scores)
        [4, 1]
        >>> SquaredError().best_step(leaf)
        2.5
    """

    reporting_factor = 2

    def losses(self, y: Vector, scores: Vector) -> Vector:
        return [0.5 * (target - score) * (target - score) for target, score in zip(y, scores)]

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        return [target - score for target, score in zip(y, scores)]

    def curvatures(self, y: Vector, scores: Vector) -> Vector:
        return [1.0] * len(y)

    def best_step(self, sample: Sample) -> float:
        return weighted_mean(sample.residuals(), sample.weights)

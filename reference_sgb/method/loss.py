"""What the loop asks of a loss, and the first example: squared error."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from operator import sub

from .sample import Rows, Sample, Vector, weighted_mean, weighted_sum


class Loss(ABC):
    """A convex loss $L(y, F)$. A subclass needs only `losses` and `negative_gradients`.

    Attributes:
        link: How a prediction $μ$ relates to its score: `"identity"` for $F = μ$, `"log"`
            for $F = \\log μ$, or `"logit"` for log-odds.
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

    def best_step(self, sample: Sample) -> float:
        """The number $γ$ that minimises $Σ w_i L(y_i, F_i + γ)$.

        The loss is convex, so the total negative gradient falls as $γ$ grows and changes
        sign at the minimum. Double an interval until it holds the change, then halve it
        until nothing is left. The built-in losses have closed forms instead.
        """
        low, high = -1.0, 1.0
        while self._pull(sample, low) < 0:
            low *= 2
        while self._pull(sample, high) > 0:
            high *= 2
        while low < (middle := low / 2 + high / 2) < high:
            pull = self._pull(sample, middle)
            if pull == 0:
                break
            low, high = (middle, high) if pull > 0 else (low, middle)
        return middle

    def _pull(self, sample: Sample, step: float) -> float:
        if abs(step) > 1e300:
            raise OverflowError("the loss has no minimum")
        moved = [score + step for score in sample.scores]
        return weighted_sum(self.negative_gradients(sample.y, moved), sample.weights)

    def start(self, sample: Sample) -> float:
        """$F_0$: the best step for all the rows together, from scores of zero."""
        return self.best_step(sample)

    def leaf_value(self, leaf: Sample, learning_rate: float) -> float:
        """The best step for one leaf, before shrinking. Only a Newton step needs the rate."""
        return self.best_step(leaf)

    def adapted_to(self, sample: Sample, bag: Rows) -> "Loss":
        """The loss to use at this stage. Only Huber's changes from stage to stage."""
        return self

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
        return [0.5 * residual * residual for residual in map(sub, y, scores)]

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        return [target - score for target, score in zip(y, scores)]

    def best_step(self, sample: Sample) -> float:
        return weighted_mean(sample.residuals(), sample.weights)

"""More than two classes: one score, and one tree at each stage, for each class."""

from dataclasses import dataclass
from math import exp, fsum, log

from .log_loss import LogLoss
from .sample import Sample, Vector, weighted_mean


@dataclass(frozen=True)
class Multinomial(LogLoss):
    r"""Log loss for $K$ classes, taken one class at a time.

    Each class has a score, and its probability is $p_k = e^{F_k} / Σ_j e^{F_j}$: the *softmax*.
    Hold the other scores still, and $p_k$ is the sigmoid of class $k$'s log-odds against the
    rest, which moves one for one with $F_k$. So class $k$'s gradient $y_k − p_k$, its curvature
    $p_k(1 − p_k)$ and its Newton step are those of the two-class log loss.

    But all $K$ scores then move at once, each having assumed that the others stay, and together
    they overshoot. To see by how much, let the classes be equally likely. Moving the scores by
    $γ_1, …, γ_K$ changes $p_k$ by $p_k(γ_k − Σ_j p_j γ_j) = (γ_k − \bar γ)/K$. The gradients
    of the classes sum to zero, so their steps do too, and $\bar γ = 0$. The true curvature of
    the joint move is therefore $1/K$, where each class assumed $p(1 − p) = (K − 1)/K²$. The
    right step is the one-class step times the ratio of the two,

    $$ \frac{(K − 1)/K²}{1/K} = \frac{K − 1}{K}. $$

    With two classes that is a half, as it must be: both would make the same move. Following
    Friedman (2001), the factor is used whatever the probabilities. Gradient boosting multiplies
    the learning rate by it. Newton boosting divides the curvatures by it, as LightGBM does, so
    that the penalties are weighed against the true curvature.

    Attributes:
        factor: What is left for the curvatures to carry: $(K − 1)/K$ in Newton boosting.
    """

    factor: float = 1.0

    reporting_factor = 1

    def for_output(self, samples: list[Sample], k: int) -> Sample:
        r"""Class $k$ against the rest, whose log-odds are $F_k − \log Σ_{j≠k} e^{F_j}$."""
        others = zip(*[sample.scores for j, sample in enumerate(samples) if j != k])
        log_odds = [own - log_sum_exp(rest) for own, rest in zip(samples[k].scores, others)]
        return samples[k]._replace(scores=log_odds)

    def curvatures(self, y: Vector, scores: Vector) -> Vector:
        return [curvature / self.factor for curvature in super().curvatures(y, scores)]


def relative_odds(scores: Vector) -> Vector:
    """$e^F$ for each score, over that of the largest, so that none can overflow."""
    largest = max(scores)
    return [exp(score - largest) for score in scores]


def log_sum_exp(scores: Vector) -> float:
    r"""$\log Σ e^F$."""
    return max(scores) + log(fsum(relative_odds(scores)))


def class_starts(samples: list[Sample]) -> list[float]:
    """The log of each class's share, centred. Adding one number to all of them changes nothing."""
    logs = [log(weighted_mean(sample.y, sample.weights)) for sample in samples]
    return [value - fsum(logs) / len(logs) for value in logs]

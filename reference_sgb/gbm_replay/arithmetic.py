"""gbm's three commonest distributions, rounded as gbm rounds them.

In a small node, two columns often part the bag's rows in the same way. The last bit of a sum
then picks the column, and the rows out of the bag feel the difference. So these classes write
each formula of gbm's vignette in the order that gives gbm's bits.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from math import exp, fsum, log
from operator import add, mul, sub

from ..method.log_loss import LogLoss
from ..method.loss import Loss, SquaredError
from ..method.node import Totals
from ..method.sample import Rows, Sample, Vector, take
from ..method.tweedie import Tweedie

LOG_LIMIT = 19.0


def in_order(values: Iterable[float]) -> float:
    """The sum, rounded after each term, in every version of Python."""
    return reduce(add, values, 0.0)


class Distribution(Loss):
    """A loss that serves one fit, and keeps each row's offset apart from the model's own part.

    Attributes:
        ours: The same loss as we define it. It gives the losses that are reported.
        weights: The rows' weights, scaled to a mean of 1.
        fitted: For each row, the start plus the trees so far.
    """

    ours: Loss
    reporting_factor = 2

    def start(self, sample: Sample) -> float:
        n_rows, given = len(sample.y), sample.weights or [1.0] * len(sample.y)
        total = fsum(given)
        self.y, self.offsets, self.has_offset = sample.y, sample.scores, any(sample.scores)
        self.weights = [weight * n_rows / total for weight in given]
        start = self.initial_value(Sample(self.y, self.offsets, self.weights))
        self.fitted = [start] * n_rows
        return start

    def for_output(self, samples: Sequence[Sample], k: int) -> Sample:
        return Sample(self.y, list(map(add, self.offsets, self.fitted)), self.weights)

    def losses(self, y: Vector, scores: Vector) -> Vector:
        return self.ours.losses(y, scores)

    def total(self, values: Iterable[float], sample: Sample) -> float:
        """$Σ w v$."""
        return in_order(map(mul, sample.weights or (), values))

    def initial_value(self, sample: Sample) -> float:
        """The start, when the scores are the offsets."""
        return self.leaf_value(sample, learning_rate=1)

    def final_value(self, value: float, totals: Totals, reached: Rows) -> float:
        """A leaf's value, given the totals that its split found and every row that reaches it."""
        return value

    def move(self, rows: Rows, step: float) -> None:
        """Add a leaf's shrunken value to its rows."""
        for row in rows:
            self.fitted[row] += step


class Gaussian(Distribution):
    """Squared error. The offset comes off the target, and a leaf reuses its split's totals."""

    ours = SquaredError()

    def for_output(self, samples: Sequence[Sample], k: int) -> Sample:
        return Sample(list(map(sub, self.y, self.offsets)), list(self.fitted), self.weights)

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        return self.ours.negative_gradients(y, scores)

    def leaf_value(self, leaf: Sample, learning_rate: float) -> float:
        return self.total(leaf.residuals(), leaf) / in_order(leaf.weights) if leaf.weights else 0.0

    def final_value(self, value: float, totals: Totals, reached: Rows) -> float:
        return totals.gradient / totals.curvature


class Bernoulli(Distribution):
    """Log loss, with one Newton step in each leaf and no guard."""

    ours = LogLoss()
    link = "logit"

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        return [target - 1 / (1 + exp(min(-score, 709))) for target, score in zip(y, scores)]

    def initial_value(self, sample: Sample) -> float:
        ones = self.total(sample.y, sample)
        return log(ones / (in_order(self.weights) - ones))

    def leaf_value(self, leaf: Sample, learning_rate: float) -> float:
        gradients = self.negative_gradients(leaf.y, leaf.scores)
        rows = zip(leaf.weights or (), leaf.y, gradients)
        curvature = in_order(w * (y - g) * (1 - y + g) for w, y, g in rows)  # p is y − g
        return self.total(gradients, leaf) / curvature if curvature else 0.0


class Poisson(Distribution):
    """The log of actual over expected, which is −19 for a leaf with no claims."""

    ours = Tweedie(power=1)
    link = "log"

    def negative_gradients(self, y: Vector, scores: Vector) -> Vector:
        return [target - exp(score) for target, score in zip(y, scores)]

    def leaf_value(self, leaf: Sample, learning_rate: float) -> float:
        actual, expected = self.total(leaf.y, leaf), self.total(map(exp, leaf.scores), leaf)
        return log(actual / expected) if actual else -LOG_LIMIT

    def final_value(self, value: float, totals: Totals, reached: Rows) -> float:
        """Without an offset, a full step may take no row's score beyond ±19."""
        if self.has_offset:
            return value
        scores = take(self.fitted, reached)
        return max(min(value, LOG_LIMIT - max(scores)), -LOG_LIMIT - min(scores))

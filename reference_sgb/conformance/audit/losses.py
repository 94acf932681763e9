"""The losses once more, row by row, written apart from `method/` so as to catch it out.

A row is its target y, its score F and its weight w. Here g is the negative gradient and h the
curvature, both with respect to F.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from math import exp, fsum, inf, log, log1p
from typing import NamedTuple


class Row(NamedTuple):
    """One training row, as a loss sees it."""

    y: float
    F: float
    w: float


class Step(NamedTuple):
    """A right answer for a start or a leaf: any number from `low` to `high`."""

    low: float
    high: float

    @property
    def middle(self) -> float:
        return self.low / 2 + self.high / 2


def exactly(value: float) -> Step:
    """The step that has one right value."""
    return Step(value, value)


class Loss:
    """What the audit needs of a loss."""

    link = "identity"

    def derivatives(self, y: float, F: float) -> tuple[float, float, float]:
        """g, h, and the size of the terms that g is the difference of."""
        raise NotImplementedError

    def leaf(self, rows: Sequence[Row], rate: float) -> list[Step]:
        """The right values of a leaf in gradient boosting. Ours is the middle of the first."""
        raise NotImplementedError

    def start(self, rows: Sequence[Row]) -> Step:
        """The constant of least loss: where the gradients add up to zero, found by bisection."""

        def total_gradient(step: float) -> float:
            return fsum(w * self.derivatives(y, F + step)[0] for y, F, w in rows)

        low, high = -1.0, 1.0
        while total_gradient(low) <= 0 or total_gradient(high) >= 0:
            low, high = 2 * low, 2 * high
            if high > 1000:
                raise OverflowError("no constant minimises the loss")
        for _ in range(64):
            middle = (low + high) / 2
            low, high = (middle, high) if total_gradient(middle) > 0 else (low, middle)
        return exactly(low)

    def at_stage(self, rows: Sequence[Row], bag: Sequence[int]) -> "Loss":
        """The loss for one stage. Only Huber's changes."""
        return self

    def newton_step(self, rows: Sequence[Row]) -> float:
        """Σwg / Σwh, or 0 if there is no curvature left."""
        derivatives = [(w, *self.derivatives(y, F)) for y, F, w in rows]
        curvature = fsum(w * h for w, _, h, _ in derivatives)
        return fsum(w * g for w, g, _, _ in derivatives) / curvature if curvature else 0.0


class SquaredError(Loss):
    """(y − F)²/2."""

    def derivatives(self, y: float, F: float) -> tuple[float, float, float]:
        return y - F, 1.0, abs(y - F)

    def leaf(self, rows: Sequence[Row], rate: float) -> list[Step]:
        return [self.start(rows)]

    def start(self, rows: Sequence[Row]) -> Step:
        return exactly(self.newton_step(rows))


def quantiles(values: Sequence[float], weights: Sequence[float], share: float) -> Step:
    """The numbers with at most `share` of the weight below them, and at most the rest above."""
    ordered = sorted(zip(values, weights))
    running = list(accumulate(weight for _, weight in ordered))
    low, high = (
        next((v for (v, _), below in zip(ordered, running) if below >= wanted), ordered[-1][0])
        for wanted in (share * running[-1] * (1 - 1e-12), share * running[-1] * (1 + 1e-12))
    )
    return Step(low, high)


def middle_quantile(values: Sequence[float], weights: Sequence[float], share: float) -> float:
    """The middle of those numbers."""
    return quantiles(values, weights, share).middle


def residuals_and_weights(rows: Sequence[Row]) -> tuple[list[float], list[float]]:
    """y − F and w, for each row."""
    return [y - F for y, F, _ in rows], [w for _, _, w in rows]


@dataclass(frozen=True)
class Quantile(Loss):
    """The pinball loss. At a share of one half and a `scale` of 2 it is the absolute error."""

    share: float
    scale: float = 1.0
    zero_is_above: bool = False  # whether a zero residual has a positive one's gradient, or 0

    def derivatives(self, y: float, F: float) -> tuple[float, float, float]:
        if y == F and not self.zero_is_above:
            return 0.0, 1.0, 0.0
        g = self.scale * (self.share if y >= F else self.share - 1)
        return g, 1.0, abs(g)

    def leaf(self, rows: Sequence[Row], rate: float) -> list[Step]:
        return [self.start(rows)]

    def start(self, rows: Sequence[Row]) -> Step:
        return quantiles(*residuals_and_weights(rows), self.share)


@dataclass(frozen=True)
class Huber(Loss):
    """Squared error up to δ, and absolute error beyond. δ is a quantile of the residuals' sizes."""

    share: float
    quantile: Callable[[Sequence[float], Sequence[float], float], float] = middle_quantile
    delta: float = inf

    def at_stage(self, rows: Sequence[Row], bag: Sequence[int]) -> Loss:
        in_bag = [rows[row] for row in bag]
        not_yet_right = [row for row in in_bag if row.y != row.F]
        return replace(self, delta=self.delta_of(in_bag) or self.delta_of(not_yet_right or in_bag))

    def delta_of(self, rows: Sequence[Row]) -> float:
        """The quantile of these rows' absolute residuals."""
        residuals, weights = residuals_and_weights(rows)
        return self.quantile([abs(r) for r in residuals], weights, self.share)

    def derivatives(self, y: float, F: float) -> tuple[float, float, float]:
        g = min(max(y - F, -self.delta), self.delta)
        return g, 1.0, abs(g)

    def leaf(self, rows: Sequence[Row], rate: float) -> list[Step]:
        median = self.quantile(*residuals_and_weights(rows), 0.5)
        return [exactly(median + self.newton_step([Row(y - F, median, w) for y, F, w in rows]))]

    def start(self, rows: Sequence[Row]) -> Step:
        return quantiles(*residuals_and_weights(rows), 0.5)


@dataclass(frozen=True)
class LogLoss(Loss):
    """−log p for a 1 and −log(1 − p) for a 0, where p = 1/(1 + exp(−F))."""

    guard: str = "optional"  # the halving of a step that raises the loss; or "always" or "never"
    link = "logit"

    def derivatives(self, y: float, F: float) -> tuple[float, float, float]:
        odds = exp(-abs(F))
        larger, smaller = 1 / (1 + odds), odds / (1 + odds)
        p, not_p = (larger, smaller) if F > 0 else (smaller, larger)
        return y * not_p - (1 - y) * p, p * not_p, max(y, p)

    def leaf(self, rows: Sequence[Row], rate: float) -> list[Step]:
        step = self.newton_step(rows)
        if self.guard == "never" or max(rate, abs(rate * step)) <= 1:  # too short to overshoot
            return [exactly(step)]
        unguarded = [exactly(step)] if self.guard == "optional" else []
        before, allowed = self._total(rows, 0), []
        while step:
            after = self._total(rows, rate * step)
            if after <= before * (1 + 1e-12):
                allowed.append(exactly(step))
            if after <= before * (1 - 1e-12) or len(allowed) > 60:
                break
            step /= 2
        return (allowed or [exactly(0.0)]) + unguarded

    def _total(self, rows: Sequence[Row], move: float) -> float:
        against = [(w, -(F + move) if y else F + move) for y, F, w in rows]
        return fsum(w * (max(z, 0) + log1p(exp(-abs(z)))) for w, z in against)


class Exponential(Loss):
    """exp(−F) for a 1 and exp(F) for a 0. A leaf takes one Newton step."""

    link = "half_logit"

    def derivatives(self, y: float, F: float) -> tuple[float, float, float]:
        loss = exp(-F if y else F)
        return loss if y else -loss, loss, loss

    def leaf(self, rows: Sequence[Row], rate: float) -> list[Step]:
        return [exactly(self.newton_step(rows))]


@dataclass(frozen=True)
class Tweedie(Loss):
    """The deviance of a mean μ = exp(F) whose variance goes as μ to the `power`."""

    power: float
    link = "log"

    def derivatives(self, y: float, F: float) -> tuple[float, float, float]:
        actual, expected = self._terms(y, F)
        h = (self.power - 1) * actual + (2 - self.power) * expected
        return actual - expected, h, actual + expected

    def leaf(self, rows: Sequence[Row], rate: float) -> list[Step]:
        if any(row.y for row in rows):
            return [self.start(rows)]
        step = -1 / (2 - self.power)  # one Newton step, as the minimum is at −∞
        return [exactly(max(step, -10.0)), exactly(step)]

    def start(self, rows: Sequence[Row]) -> Step:
        terms = [(w, *self._terms(y, F)) for y, F, w in rows]
        actual, expected = fsum(w * a for w, a, _ in terms), fsum(w * e for w, _, e in terms)
        if not actual or not expected:
            raise OverflowError("the means are too far from the targets")
        return exactly(log(actual) - log(expected))

    def _terms(self, y: float, F: float) -> tuple[float, float]:
        return y and y * exp((1 - self.power) * F), exp((2 - self.power) * F)


def named_loss(name: str, alpha: float, power: float) -> Loss:
    """The loss that this library means by the name."""
    return {
        "squared_error": SquaredError(),
        "absolute_error": Quantile(0.5, scale=2),
        "quantile": Quantile(alpha),
        "huber": Huber(alpha),
        "poisson": Tweedie(1),
        "gamma": Tweedie(2),
        "tweedie": Tweedie(power),
        "log_loss": LogLoss(),
        "exponential": Exponential(),
    }[name]


def log_odds_of_class(k: int, scores: Sequence[float]) -> float:
    """With a score for each class, class k against the rest is a two-class problem at this F."""
    others = [score for j, score in enumerate(scores) if j != k]
    top = max(others)
    return scores[k] - top - log(fsum(exp(score - top) for score in others))

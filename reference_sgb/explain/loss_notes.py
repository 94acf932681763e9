"""What a worked solution says about each loss. A loss that is not here gets general words."""

from collections.abc import Callable
from typing import NamedTuple

from ..method.log_loss import Exponential, LogLoss
from ..method.loss import Loss, SquaredError
from ..method.multiclass import Multinomial
from ..method.robust import AbsoluteError, Huber, Quantile
from ..method.sample import Sample, weighted_sum
from ..method.tweedie import Tweedie
from .numbers import short

Show = Callable[[float], str]


class Notes(NamedTuple):
    """The start value, the negative gradient, the leaf value and the curvature, in words."""

    start: str = "the constant with the least loss"
    gradient: str = "g = −∂L/∂F"
    leaf: str = "the step that its loss gives"
    curvature: str = "h = ∂²L/∂F²"


def notes_on(loss: Loss) -> Notes:
    """The formulas that apply at one stage."""
    match loss:
        case SquaredError():
            leaf = "the mean of its residuals"
            return Notes("the mean of y", "the residual, g = y − F", leaf, "h = 1")
        case AbsoluteError():
            return Notes("the median of y", "g = the sign of y − F", "the median of its residuals")
        case Quantile(alpha):
            gradient = f"g = {short(alpha)} where y > F, {short(alpha - 1)} where y < F, and else 0"
            quantile = f"the {short(alpha)} quantile of"
            return Notes(f"{quantile} y", gradient, f"{quantile} its residuals")
        case Huber(_, delta):
            leaf = "its median residual, plus the mean of the clipped distances from that median"
            return Notes("the median of y", f"g = y − F, clipped at δ = {short(delta)}", leaf)
        case LogLoss():
            gradient = "g = y − p, with p = 1/(1 + exp(−F))"
            leaf = "one Newton step, G/H, with G = Σ(y − p) and H = Σp(1 − p)"
            curvature = "h = p(1 − p)" + "·K/(K − 1)" * isinstance(loss, Multinomial)
            return Notes("the log-odds of y = 1", gradient, leaf, curvature)
        case Exponential():
            gradient = "g = exp(−F) where y = 1, and −exp(F) where y = 0"
            leaf = "one Newton step, G/H, with G = Σg and H = Σ|g|"
            return Notes("half the log-odds of y = 1", gradient, leaf, "h = |g|")
        case Tweedie(1):
            leaf = "log(actual/expected) = log(Σy / Σμ)"
            return Notes("the log of the overall rate", "g = y − μ, with μ = exp(F)", leaf, "h = μ")
        case Tweedie(2):
            gradient, leaf = "g = y/μ − 1, with μ = exp(F)", "the log of the mean of y/μ"
            return Notes("the log of the overall rate", gradient, leaf, "h = y/μ")
        case Tweedie(power):
            a, b = short(1 - power), short(2 - power)
            return Notes(
                "the log of the overall rate",
                f"g = (y − μ)·μ^({a}), with μ = exp(F)",
                f"log(Σy·μ^({a}) / Σμ^({b}))",
                f"h = {short(power - 1)}·y·μ^({a}) + {b}·μ^({b})",
            )
    return Notes()


def leaf_working(loss: Loss, leaf: Sample, learning_rate: float, show: Show) -> str:
    """The numbers that go into one leaf's formula, in gradient boosting."""
    y, scores, weights = leaf
    if isinstance(loss, LogLoss | Exponential):
        curvature = weighted_sum(loss.curvatures(y, scores), weights)
        guarded = loss.leaf_value(leaf, learning_rate) != loss.newton_step(leaf)
        halved = ", halved to avoid overshooting" * guarded
        return f"G = {show(loss.total_gradient(leaf))}, H = {short(curvature)}{halved}"
    if isinstance(loss, Tweedie):
        actual, expected = (weighted_sum(v, weights) for v in loss.actual_and_expected(y, scores))
        return (
            f"log({short(actual)} ÷ {short(expected)})" if actual else "no claims: one Newton step"
        )
    if len(y) > 8:
        return f"{len(y)} residuals"
    return "residuals " + ", ".join(map(show, leaf.residuals()))

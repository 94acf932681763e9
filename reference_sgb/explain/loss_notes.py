"""What a worked solution says about each loss."""

from collections.abc import Callable
from typing import NamedTuple

from ..method.log_loss import LogLoss
from ..method.loss import Loss, SquaredError
from ..method.robust import AbsoluteError, Huber, Quantile
from ..method.sample import Sample
from ..method.tweedie import Tweedie
from .numbers import short

Show = Callable[[float], str]


class Notes(NamedTuple):
    """The start value, the negative gradient and the leaf value, in words."""

    start: str
    gradient: str
    leaf: str


def notes_on(loss: Loss) -> Notes:
    """The formulas that apply at one stage."""
    match loss:
        case SquaredError():
            return Notes("the mean of y", "the residual, g = y − F", "the mean of its residuals")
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
            leaf = "one Newton step, −G/H, with G = Σ(p − y) and H = Σp(1 − p)"
            return Notes("the log-odds of y = 1", "g = y − p, with p = 1/(1 + exp(−F))", leaf)
        case Tweedie(1):
            leaf = "log(actual/expected) = log(Σy / Σμ)"
            return Notes("the log of the overall rate", "g = y − μ, with μ = exp(F)", leaf)
        case Tweedie(power):
            a, b = short(1 - power), short(2 - power)
            gradient = f"g = (y − μ)·μ^({a}), with μ = exp(F)"
            return Notes("the log of the overall rate", gradient, f"log(Σy·μ^({a}) / Σμ^({b}))")
    return Notes("the constant with the least loss", "g = −∂L/∂F", "the step that its loss gives")


def leaf_working(loss: Loss, leaf: Sample, value: float, show: Show) -> str:
    """The numbers that go into one leaf's formula."""
    if isinstance(loss, LogLoss):
        slope, curvature = loss.slope_and_curvature(leaf)
        halved = ", halved to avoid overshooting" * (value != loss.newton_step(leaf))
        return f"G = {show(slope)}, H = {short(curvature)}{halved}"
    if isinstance(loss, Tweedie):
        actual, expected = loss.actual_and_expected(leaf)
        return (
            f"log({short(actual)} ÷ {short(expected)})" if actual else "no claims: one Newton step"
        )
    if len(leaf.y) > 8:
        return f"{len(leaf.y)} residuals"
    return "residuals " + ", ".join(map(show, leaf.residuals()))

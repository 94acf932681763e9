"""The built-in losses. This is the one place that names them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import InputError, unexpected
from ..inputs.ranges import Range
from ..method.log_loss import Exponential, LogLoss
from ..method.loss import Loss, SquaredError
from ..method.multiclass import Multinomial
from ..method.robust import AbsoluteError, Huber, Quantile
from ..method.tweedie import Tweedie

if TYPE_CHECKING:
    from .settings import Settings


class NamedLoss(NamedTuple):
    """What a loss's name stands for.

    Attributes:
        make: Makes the loss, given the values of its settings.
        error_name: What its mean is called in a summary.
        settings: The estimator's settings that it takes.
        classifying: Whether it is the classifier's, and not the regressor's.
    """

    make: Callable[..., Loss]
    error_name: str
    settings: tuple[str, ...] = ()
    classifying: bool = False


LOSSES = {
    "squared_error": NamedLoss(SquaredError, "RMSE"),
    "absolute_error": NamedLoss(AbsoluteError, "MAE"),
    "quantile": NamedLoss(Quantile, "quantile loss", ("alpha",)),
    "huber": NamedLoss(Huber, "Huber loss", ("alpha",)),
    "poisson": NamedLoss(lambda: Tweedie(1), "Poisson deviance"),
    "gamma": NamedLoss(lambda: Tweedie(2), "gamma deviance"),
    "tweedie": NamedLoss(Tweedie, "Tweedie deviance", ("power",)),
    "log_loss": NamedLoss(LogLoss, "log loss", classifying=True),
    "exponential": NamedLoss(Exponential, "exponential loss", classifying=True),
}
LINKS = "identity", "log", "logit", "half_logit"


def named(loss: Any) -> NamedLoss | None:
    """The built-in loss of that name, if there is one."""
    return LOSSES.get(loss) if isinstance(loss, str) else None


def loss_for(settings: "Settings", classifying: bool, n_outputs: int = 1) -> Loss:
    """The loss that the settings name."""
    loss, entry = settings.loss, named(settings.loss)
    if isinstance(loss, Loss) and loss.link in LINKS and not classifying:
        return loss
    if entry is None or entry.classifying != classifying:
        names = [repr(name) for name, other in LOSSES.items() if other.classifying == classifying]
        own = ", or a Loss object with a known link" * (not classifying)
        raise unexpected(loss, (" or " if classifying else ", ").join(names) + own, "loss")
    if n_outputs == 1:
        return entry.make(*(getattr(settings, name) for name in entry.settings))
    if entry.make is not LogLoss:
        raise InputError(
            f"{loss!r} is for two classes, and y has {n_outputs}; use 'log_loss'", "loss"
        )
    return Multinomial((n_outputs - 1) / n_outputs if settings.newton else 1.0)


def target_range(loss: Loss) -> Range:
    """The targets that a regressor's loss can take."""
    if isinstance(loss, Tweedie) and loss.power == 2:
        return Range(lambda target: target > 0, "a number above 0 for the gamma loss")
    if isinstance(loss, Tweedie):
        return Range(lambda target: target >= 0, "0 or more for a Poisson or Tweedie loss")
    return Range(lambda target: True, "any number")


def has_curvature(loss: Loss) -> bool:
    """Whether the loss gives a formula for its curvature, which Newton boosting needs."""
    return type(loss).curvatures is not Loss.curvatures

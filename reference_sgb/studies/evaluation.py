"""A fitted model's own loss on any rows."""

from math import log, sqrt
from typing import Any

from ..estimators.base import GradientBoosting
from ..estimators.problem import Arguments, clean_part
from ..estimators.settings import Settings, loss_for
from ..estimators.training import mean_loss
from ..method.sample import Vector

ERROR_NAMES = {
    "squared_error": "RMSE",
    "absolute_error": "MAE",
    "quantile": "quantile loss",
    "huber": "Huber loss",
    "poisson": "Poisson deviance",
    "gamma": "gamma deviance",
    "tweedie": "Tweedie deviance",
    "log_loss": "log loss",
}


def error_name(settings: Settings) -> str:
    """What to call `quoted_error`."""
    return ERROR_NAMES.get(str(settings["loss"]), "mean loss")


def quoted_error(loss: float, settings: Settings, n_classes: int) -> float:
    """A mean loss in its most familiar form: RMSE for MSE, log loss for two-class deviance."""
    return (
        sqrt(loss) if settings["loss"] == "squared_error" else loss / 2 if n_classes == 2 else loss
    )


class Evaluation:
    """Rows that are checked and encoded once, and then scored as often as needed."""

    def __init__(
        self, model: GradientBoosting, X: Any, y: Any, sample_weight: Any, exposure: Any
    ) -> None:
        self.fitted = fitted = model.fitted_
        fitted.check_exposure(exposure)
        loss = loss_for(fitted.settings, model.classifying)
        given = Arguments(X, y, sample_weight, exposure)
        self.part = clean_part(given, loss, fitted.features, fitted.classes)
        self.start = self.part.samples(fitted.starts)
        self.loss = loss.adapted_to(self.start[0], range(len(self.part.y)))
        self.offsets = [log(amount) for amount in self.part.exposure or []]

    def start_loss(self) -> float:
        """The mean loss of the constant model."""
        return mean_loss(self.loss, self.start)

    def loss_of(self, scores: list[Vector]) -> float:
        """The mean loss of these scores, which leave out the exposure."""
        if self.offsets:
            scores = [[score + offset for score, offset in zip(scores[0], self.offsets)]]
        return mean_loss(self.loss, [s._replace(scores=F) for s, F in zip(self.start, scores)])

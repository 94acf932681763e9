"""A fitted model's own loss on any rows."""

from math import sqrt
from typing import Any

from ..estimators.fitted import Fitted
from ..estimators.losses import loss_for, named, target_range
from ..estimators.settings import Settings
from ..estimators.training import mean_loss
from ..inputs.dataset import Dataset, read_dataset
from ..method.sample import Vector


def error_name(settings: Settings) -> str:
    """What to call `quoted_error`."""
    entry = named(settings.loss)
    return entry.error_name if entry else "mean loss"


def quoted_error(loss: float, settings: Settings, n_classes: int) -> float:
    """A mean loss in its most familiar form: RMSE for MSE, log loss for two-class deviance."""
    if settings.loss == "squared_error":
        return sqrt(loss)
    return loss / 2 if settings.loss == "log_loss" and n_classes == 2 else loss


def rows_to_judge(
    fitted: Fitted, X: Any, y: Any, sample_weight: Any, exposure: Any, offset: Any
) -> Dataset:
    """New rows, checked and encoded as the model's own were."""
    fitted.check_known_parts(exposure, offset)
    return read_dataset(
        X,
        y,
        sample_weight,
        exposure,
        offset,
        features=lambda *_: fitted.features,
        target_range=None if fitted.classes else target_range(loss_for(fitted.settings, False)),
        classes=fitted.classes,
    )


class Evaluation:
    """A model's loss on one set of rows, to be worked out as often as needed."""

    def __init__(self, fitted: Fitted, data: Dataset) -> None:
        self.fitted, self.data, self.start = fitted, data, data.samples(fitted.starts)
        loss = loss_for(fitted.settings, fitted.classes is not None, data.n_outputs)
        self.loss = loss.adapted_to(self.start[0], range(len(data.y)))

    def start_loss(self) -> float:
        """The mean loss of the constant model."""
        return mean_loss(self.loss, self.start)

    def loss_of(self, scores: list[Vector]) -> float:
        """The mean loss of these scores, which leave out the exposure and the offset."""
        return mean_loss(self.loss, self.data.with_scores(scores))

    def by_stage(self) -> list[float]:
        """The model's mean loss after each stage."""
        return [self.loss_of(scores) for scores in self.fitted.staged_scores(self.data.columns)]

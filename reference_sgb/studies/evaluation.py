"""A fitted model's own loss on any rows."""

from math import sqrt
from typing import Any

from ..estimators.base import GradientBoosting
from ..estimators.failures import failures_explained
from ..estimators.fitted import Fitted
from ..estimators.losses import loss_for, named, target_range
from ..estimators.problem import Problem, pose
from ..estimators.settings import Settings, checked
from ..estimators.training import mean_loss
from ..inputs.dataset import Dataset, read_dataset
from ..method.sample import Sample, Vector


def error_name(settings: Settings) -> str:
    """What to call `quoted_error`."""
    entry = named(settings.loss)
    return entry.error_name if entry else "mean loss"


def quoted_error(loss: float, settings: Settings, n_classes: int) -> float:
    """A mean loss in its most familiar form: RMSE for MSE, log loss for two-class deviance."""
    if settings.loss == "squared_error":
        return sqrt(loss)
    return loss / 2 if settings.loss == "log_loss" and n_classes == 2 else loss


def problem_of(model: GradientBoosting, training: Dataset) -> Problem:
    """The fit of every stage of the model to these rows, checked but not yet run."""
    settings = checked(model.get_params() | {"n_iter_no_change": None})
    return pose(model.choices(settings), training)


def constant_scores(model: GradientBoosting, training: Dataset, held: Dataset) -> list[Sample]:
    """The held-out rows, scored by the constant that is best for the training rows."""
    return held.samples(problem_of(model.unfitted(init=None), training).starts)


def constant_loss(model: GradientBoosting, training: Dataset, held: Dataset) -> float:
    """That constant's mean loss on the held-out rows, as `Evaluation` measures the model's."""
    problem = problem_of(model, training)
    with failures_explained(problem):
        loss = problem.loss.adapted_to(held.samples(problem.starts)[0], range(len(held.y)))
        return mean_loss(loss, constant_scores(model, training, held))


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
        link=fitted.link,
        classes=fitted.classes,
    )


class Evaluation:
    """A model's loss on one set of rows, to be worked out as often as needed."""

    def __init__(self, fitted: Fitted, data: Dataset) -> None:
        self.fitted, self.data = fitted, data
        loss = loss_for(fitted.settings, fitted.classes is not None, data.n_outputs)
        self.loss = loss.adapted_to(data.samples(fitted.starts)[0], range(len(data.y)))

    def loss_of(self, scores: list[Vector]) -> float:
        """The mean loss of these scores, which leave out the exposure and the offset."""
        return mean_loss(self.loss, self.data.with_scores(scores))

    def by_stage(self) -> list[float]:
        """The model's mean loss after each stage."""
        return [self.loss_of(scores) for scores in self.fitted.staged_scores(self.data.columns)]

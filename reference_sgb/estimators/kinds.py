"""Making the right kind of estimator for some settings."""

from typing import Any

from .classifier import GradientBoostingClassifier
from .losses import named
from .regressor import GradientBoostingRegressor

Model = GradientBoostingRegressor | GradientBoostingClassifier


def estimator_for(settings: dict[str, Any]) -> Model:
    """A classifier if the loss is one of a classifier's, and otherwise a regressor."""
    entry = named(settings["loss"])
    kind = GradientBoostingClassifier if entry and entry.classifying else GradientBoostingRegressor
    return kind().set_params(**settings)

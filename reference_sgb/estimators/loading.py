"""Making the right estimator: from settings, or from a saved model."""

from typing import Any

from ..errors import InputError
from ..files import PathLike, read_json
from .classifier import GradientBoostingClassifier
from .model_file import fitted_from_json
from .regressor import GradientBoostingRegressor

Model = GradientBoostingRegressor | GradientBoostingClassifier


def estimator_for(settings: dict[str, Any]) -> Model:
    """A classifier if the loss is log loss, and otherwise a regressor."""
    kind = (
        GradientBoostingClassifier if settings["loss"] == "log_loss" else GradientBoostingRegressor
    )
    return kind().set_params(**settings)


def load_model(path: PathLike) -> Model:
    """The model that `save` wrote. It predicts the same bits, and loading it runs no code."""
    fitted = fitted_from_json(read_json(path), str(path))
    kind = GradientBoostingClassifier if fitted.classes else GradientBoostingRegressor
    for name in sorted(fitted.settings.keys() ^ kind().get_params().keys()):
        raise InputError(f"the setting {name!r} is absent or unknown", str(path))
    return kind.from_fitted(fitted)

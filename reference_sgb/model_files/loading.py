"""Opening a saved model."""

from ..estimators.classifier import GradientBoostingClassifier
from ..estimators.kinds import Model
from ..estimators.regressor import GradientBoostingRegressor
from ..files import PathLike, read_json
from .own_format import fitted_from_json


def load_model(path: PathLike) -> Model:
    """The model that `save` wrote. It predicts the same bits, and loading it runs no code."""
    fitted = fitted_from_json(read_json(path), str(path))
    kind = GradientBoostingClassifier if fitted.classes else GradientBoostingRegressor
    return kind.from_fitted(fitted)

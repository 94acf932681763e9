"""Opening a saved model: one of ours, or one of XGBoost's or LightGBM's."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import InputError
from ..estimators.classifier import GradientBoostingClassifier
from ..estimators.kinds import Model
from ..estimators.regressor import GradientBoostingRegressor
from ..files import PathLike, parse_json, read_bytes
from .conversion import fitted_from_foreign
from .foreign import ForeignModel
from .lightgbm_text import is_lightgbm, read_lightgbm
from .own_format import fitted_from_json
from .xgboost_json import is_xgboost, read_xgboost

OTHER_FORMATS = {
    rb"\{[LlIUi][\x00-\x1f]|binf": "is in XGBoost's binary format",
    rb"\x80[\x02-\x05]": "is a pickle, which could run code if it were opened",
    rb'booster\[|0:\[|\[\s*"?\s*\{\s*\\?"nodeid': "is a dump of XGBoost's trees, not a whole model",
    rb'\{\s*"name":\s*"tree"': "is a dump of LightGBM's trees, not its model file",
}
HOW_TO_SAVE = "use XGBoost's save_model('model.json') or LightGBM's save_model('model.txt')"


def load_model(
    path: PathLike,
    *,
    classes: Sequence[Any] | None = None,
    levels: Mapping[Any, Sequence[Any]] | None = None,
    fitted_with: str | None = None,
    rounds: int | None = None,
) -> Model:
    """The model that `save` wrote, or one in XGBoost's JSON or LightGBM's text format.

    Ours predicts the same bits as before it was saved. Loading runs no code. The keywords are
    for the other libraries, and supply what their files leave out.

    Args:
        path: The file. Its contents say which kind it is.
        classes: The labels that the classes 0, 1, … stand for.
        levels: For a categorical column, by name or position, what its codes 0, 1, … stand for.
        fitted_with: `"offset"` if it was fitted with a `base_margin` or an `init_score`, or
            `"exposure"` if that was the log of an exposure. `predict` then takes that argument.
        rounds: How many rounds to keep. By default, as many as the library predicts with.
    """
    found = _read(read_bytes(path), str(path), levels)
    if isinstance(found, ForeignModel):
        fitted = fitted_from_foreign(found, classes, fitted_with, rounds)
    else:
        fitted = fitted_from_json(found, str(path))
        given = {"classes": classes, "levels": levels, "fitted_with": fitted_with, "rounds": rounds}
        for name, value in given.items():
            if value is not None:
                raise InputError("is only for XGBoost's and LightGBM's own files", name)
    kind = GradientBoostingClassifier if fitted.classes else GradientBoostingRegressor
    return kind.from_fitted(fitted)


def _read(content: bytes, place: str, levels: Any) -> Any:
    """Another library's model, or else the file's JSON."""
    if is_lightgbm(content):
        try:
            return read_lightgbm(content.decode("utf-8-sig"), place, levels)
        except UnicodeDecodeError:
            raise InputError("is damaged: it is not UTF-8 text", place) from None
    for beginning, problem in OTHER_FORMATS.items():
        if re.match(beginning, content):
            raise InputError(f"{problem}; {HOW_TO_SAVE}", place)
    document = parse_json(content, place)
    return read_xgboost(document, place, levels) if is_xgboost(document) else document

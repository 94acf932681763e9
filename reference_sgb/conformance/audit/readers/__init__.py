"""From each kind of model to a `Claim`, with the conventions of the library that fitted it."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from ....errors import InputError
from ....estimators.base import GradientBoosting
from ....files import parse_json, read_bytes
from ....model_files.lightgbm_text import is_lightgbm
from ....model_files.loading import load_model
from ....model_files.xgboost_json import is_xgboost
from ..claim import Claim
from ..verdict import cannot_judge
from .hist_gradient_boosting import from_hist_gradient_boosting
from .lightgbm import from_lightgbm, from_lightgbm_text
from .ours import from_ours
from .run_json import from_json
from .sklearn_gradient_boosting import from_gradient_boosting
from .training_data import Given
from .xgboost import from_xgboost, from_xgboost_json


def read_claim(model: Any, given: Given, settings: Mapping[str, Any]) -> Claim:
    """Other libraries' classes are known by name, so that none of them need be installed."""
    kinds = {(kind.__module__.partition(".")[0], kind.__name__) for kind in type(model).__mro__}
    place, text = "the model", None
    if isinstance(model, str | PathLike):
        place, model = str(model), _contents(model)
        text = model if isinstance(model, str) else None
    fitted_xgboost = kinds & {("xgboost", "Booster"), ("xgboost", "XGBModel")}
    if settings and not (fitted_xgboost or is_xgboost(model)):
        raise InputError("is only for XGBoost; every other model holds its own", "settings")
    if isinstance(model, dict) and not is_xgboost(model):
        for name in given:
            raise InputError("a run carries its own data; pass nothing else", name)
        return from_json(model)
    for name in sorted({"X", "y"} - given.keys()):
        raise InputError("is needed: the audit works from the data that were fitted", name)
    if text:
        return from_lightgbm_text(text, place, given)
    if is_xgboost(model):
        return from_xgboost_json(model, place, given, settings)
    if fitted_xgboost:
        return from_xgboost(model, given, settings)
    if kinds & {("lightgbm", "Booster"), ("lightgbm", "LGBMModel")}:
        return from_lightgbm(model, given)
    if ("sklearn", "BaseHistGradientBoosting") in kinds:
        return from_hist_gradient_boosting(model, given)
    if ("sklearn", "BaseGradientBoosting") in kinds:
        return from_gradient_boosting(model, given)
    if isinstance(model, GradientBoosting):
        return from_ours(model, given)
    raise cannot_judge(f"a {type(model).__name__}; write it in the JSON form")


def _contents(path: str | PathLike[str]) -> str | dict[str, Any]:
    """LightGBM's text, or else the file's JSON."""
    content = read_bytes(path)
    if is_lightgbm(content):
        return content.decode("utf-8-sig", errors="replace")
    try:
        document = parse_json(content, str(path))
    except InputError:
        load_model(path)  # which knows the formats that are taken for these, and says which it is
        raise
    if not isinstance(document, dict):
        raise InputError("is not a run, nor a model of XGBoost's or LightGBM's", str(path))
    return document

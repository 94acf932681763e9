"""Noticing a feature that gives the target away."""

from typing import NamedTuple

from ..estimators.kinds import Model
from ..inputs.dataset import Dataset
from .folds import held_out
from .importance import relative_influence

NEARLY_ALL = 0.9
PROBE_ROWS = 3000
PROBE = {"n_estimators": 15, "learning_rate": 0.3, "max_features": None, "colsample_bytree": 1.0}


class Leak(NamedTuple):
    """A feature, and its share of the influence when every split may use it."""

    feature: str
    share: float


def likely_leak(model: Model, data: Dataset) -> Leak | None:
    """The one feature, among several, that has nearly all the influence; or None.

    Column sampling hides even a perfect feature from some splits, and so spreads its influence
    about. A model that samples columns is therefore fitted again, briefly, with all on offer.
    """
    settings, top = model.fitted_.settings, _leader(model)
    sampled = settings.max_features is not None or settings.colsample_bytree < 1
    if sampled and NEARLY_ALL / 3 < top.share < NEARLY_ALL:
        if len(data.y) > 2 * PROBE_ROWS and not data.groups:
            data, _ = held_out(model, data, 1 - PROBE_ROWS / len(data.y), settings.seed)
        top = _leader(model.unfitted(**PROBE).fit_dataset(data))
    varying = sum(len(set(column.values)) > 1 for column in data.columns)
    return top if top.share >= NEARLY_ALL and varying > 1 else None


def _leader(model: Model) -> Leak:
    return Leak(*next(iter(relative_influence(model).items())))

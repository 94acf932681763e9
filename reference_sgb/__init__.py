"""Stochastic gradient boosting in pure Python, written to be read.

Start reading at `reference_sgb.method.boosting`.
"""

from . import sklearn_replay
from .conformance.audit import audit
from .data import load_diabetes
from .errors import InputError
from .estimators.classifier import GradientBoostingClassifier
from .estimators.loading import load_model
from .estimators.regressor import GradientBoostingRegressor
from .explain.solution import worked_solution
from .method.loss import Loss
from .studies import partial_dependence, permutation_importance, study

__version__ = "0.1.0"
__all__ = [
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "InputError",
    "Loss",
    "audit",
    "load_diabetes",
    "load_model",
    "partial_dependence",
    "permutation_importance",
    "sklearn_replay",
    "study",
    "worked_solution",
]

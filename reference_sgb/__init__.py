"""Stochastic gradient boosting in pure Python, written to be read.

Start reading at `reference_sgb.method.boosting`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.3.0"

# Each public name is imported on first use, so that `--help` need not wait for them all.
_HOMES = {
    "GradientBoostingClassifier": ".estimators.classifier",
    "GradientBoostingRegressor": ".estimators.regressor",
    "InputError": ".errors",
    "Loss": ".method.loss",
    "audit": ".conformance.audit",
    "check_booster": ".conformance.check_booster",
    "draw_tree": ".explain.tree_diagram",
    "interaction_strength": ".studies",
    "load_diabetes": ".data",
    "load_model": ".model_files.loading",
    "partial_dependence": ".studies",
    "permutation_importance": ".studies",
    "shapley_values": ".studies",
    "study": ".studies",
    "worked_solution": ".explain.solution",
}

if TYPE_CHECKING:
    from . import gbm_replay as gbm_replay
    from . import sklearn_replay as sklearn_replay
    from .conformance.audit import audit as audit
    from .conformance.check_booster import check_booster as check_booster
    from .data import load_diabetes as load_diabetes
    from .errors import InputError as InputError
    from .estimators.classifier import GradientBoostingClassifier as GradientBoostingClassifier
    from .estimators.regressor import GradientBoostingRegressor as GradientBoostingRegressor
    from .explain.solution import worked_solution as worked_solution
    from .explain.tree_diagram import draw_tree as draw_tree
    from .method.loss import Loss as Loss
    from .model_files.loading import load_model as load_model
    from .studies import interaction_strength as interaction_strength
    from .studies import partial_dependence as partial_dependence
    from .studies import permutation_importance as permutation_importance
    from .studies import shapley_values as shapley_values
    from .studies import study as study
else:
    __all__ = [*_HOMES, "gbm_replay", "sklearn_replay"]

    def __getattr__(name: str) -> object:
        if name in ("gbm_replay", "sklearn_replay"):
            return import_module(f".{name}", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

"""From another library's model to a fitted model like one of ours."""

from typing import Any

from ..errors import InputError, unexpected
from ..estimators.fitted import Fitted, Source
from ..estimators.settings import RANGES, Settings
from ..inputs.features import Feature
from ..inputs.vectors import as_list, is_whole, plain
from ..method.tree import Leaf, Tree
from ..traversal import assemble, flatten
from .foreign import ForeignModel
from .json_fields import distinct_labels

LOSS_SETTINGS = {
    "quantile": ("alpha", "quantile_alpha", "alpha"),  # our name, XGBoost's and LightGBM's
    "tweedie": ("power", "tweedie_variance_power", "tweedie_variance_power"),
}


def fitted_from_foreign(
    model: ForeignModel, classes: Any = None, fitted_with: Any = None, rounds: Any = None
) -> Fitted:
    """The arguments are those of `load_model`: what the caller knows, and the file does not."""
    starts, trees = _starts(model, fitted_with), _trees(model, rounds)
    if len(starts) == 2:  # we give two classes one score: the second's, less the first's
        starts = [starts[1] - starts[0]]
        trees = [(tree,) for first, second in trees for tree in (_negated(first), second)]
    rate = model.settings["sigmoid"] if model.objective == "binary" else 1.0
    return Fitted(
        settings=_settings(model, len(trees)),
        features=_features(model),
        classes=_classes(model, classes),
        link=model.link,
        starts=starts,
        rate=rate,
        trees=trees,
        uses_exposure=fitted_with == "exposure",
        uses_offset=fitted_with == "offset",
        source=Source(model.library, model.version, model.objective),
    )


def _starts(model: ForeignModel, fitted_with: Any) -> list[float]:
    """`base_margin` and `init_score` take the place of the start."""
    if fitted_with is None:
        return model.starts
    if not isinstance(fitted_with, str) or fitted_with not in ("exposure", "offset"):
        raise unexpected(fitted_with, "'exposure', 'offset' or None", "fitted_with")
    if len(model.starts) > 1 or (fitted_with == "exposure" and model.link != "log"):
        problem = f"an {fitted_with} does not go with the objective {model.objective}"
        raise InputError(problem, "fitted_with")
    return [0.0]


def _trees(model: ForeignModel, rounds: Any) -> list[tuple[Tree, ...]]:
    in_file = len(model.stages) // model.stages_per_round
    if rounds is not None and not (is_whole(rounds) and 1 <= rounds <= in_file):
        raise unexpected(rounds, f"a whole number from 1 to {in_file}", "rounds")
    kept = model.stages[: int(rounds or model.n_rounds) * model.stages_per_round]
    return [tuple(entry.tree for entry in stage) for stage in kept]


def _negated(tree: Tree) -> Tree:
    return assemble(
        [n._replace(value=-n.value) if isinstance(n, Leaf) else n for n in flatten(tree)]
    )


def _settings(model: ForeignModel, n_stages: int) -> Settings:
    """The loss, so that the model can be scored. The leaves include the learning rate."""
    loss = model.loss or f"{model.library}: {model.objective}"
    settings = Settings(loss=loss, n_estimators=n_stages, learning_rate=1.0)
    if loss in LOSS_SETTINGS:
        ours, xgboost, lightgbm = LOSS_SETTINGS[loss]
        value = model.settings.get(xgboost if model.library == "XGBoost" else lightgbm)
        setattr(settings, ours, RANGES[ours].check(f"the model's {ours}", value))
    return settings


def _features(model: ForeignModel) -> list[Feature]:
    xgboost = model.library == "XGBoost"
    return [
        Feature(
            name=model.names[j] if model.names else None,
            levels=levels,
            strict_in="float32" if xgboost and levels is None else None,
            open_ended=xgboost and j in model.coded,
        )
        for j, levels in enumerate(model.levels)
    ]


def _classes(model: ForeignModel, given: Any) -> list[Any] | None:
    """Neither library saves the labels, so they are 0, 1, … unless the caller gives them."""
    if model.loss != "log_loss":
        if given is not None:
            raise InputError(f"cannot be used with the objective {model.objective}", "classes")
        return None
    n_classes = max(2, len(model.starts))
    labels = [*map(plain, as_list(range(n_classes) if given is None else given, "classes"))]
    if len(labels) != n_classes:
        raise InputError(f"has {len(labels)} labels, but the model has {n_classes}", "classes")
    return distinct_labels(labels, "classes")

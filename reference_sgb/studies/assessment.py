"""One fit with an honest error: some rows choose the stage, and others measure the result."""

from collections.abc import Callable
from typing import NamedTuple

from ..estimators.holdout import hold_out
from ..estimators.loading import Model
from ..estimators.problem import Arguments
from ..estimators.settings import RANGES, check
from ..estimators.training import Progress
from ..method.sample import Rows, take
from .dataset import Checked, Dataset, checked_dataset
from .evaluation import Evaluation, error_name, quoted_error


class Assessment(NamedTuple):
    """A fitted model, and how it does on the `judged` rows beside the best constant."""

    model: Model
    rows: dict[str, int]  # how many were for training, validation and test, and were dropped
    judged: Dataset
    judged_on: str  # "test"; or, if there are no test rows, "validation" or "training"
    error_name: str
    error: float
    constant_error: float


def assess(
    model: Model,
    given: Arguments,
    test_fraction: float,
    on_stage: Callable[[Progress], object] | None = None,
) -> Assessment:
    """Set test rows aside, then validation rows if the model stops early, and fit on the rest."""
    checked = checked_dataset(model, given)
    places: Rows = range(len(checked.kept))
    sides: dict[str, Rows] = {}
    if test_fraction:
        share = check("test_fraction", test_fraction, RANGES["validation_fraction"])
        places, sides["test"] = _split(checked, places, share, model.random_state or 0)
    if model.n_iter_no_change is not None:
        places, sides["validation"] = _split(
            checked, places, model.validation_fraction, (model.random_state or 0) + 1
        )
    sides["training"] = places
    parts = {name: checked.data.only(take(checked.kept, side)) for name, side in sides.items()}

    training, options = parts["training"], {}
    if held := parts.get("validation"):
        options = {
            "X_val": held.X,
            "y_val": held.y,
            "sample_weight_val": held.weights,
            "exposure_val": held.exposure,
        }
    model.fit(
        training.X,
        training.y,
        training.weights,
        exposure=training.exposure,
        on_stage=on_stage,
        **options,
    )

    judged_on, judged = next(iter(parts.items()))
    rows, settings = (
        Evaluation(model, judged.X, judged.y, judged.weights, judged.exposure),
        model.fitted_.settings,
    )
    losses = rows.loss_of(model.fitted_.scores(rows.part.columns)), rows.start_loss()
    error, constant_error = (quoted_error(loss, settings, len(checked.classes)) for loss in losses)
    counts = {name: len(sides.get(name, ())) for name in ("training", "validation", "test")}
    counts["dropped"] = len(checked.data.y) - len(checked.kept)
    return Assessment(model, counts, judged, judged_on, error_name(settings), error, constant_error)


def _split(checked: Checked, places: Rows, share: float, seed: int) -> tuple[Rows, Rows]:
    strata, groups = (
        labels and take(labels, places) for labels in (checked.strata, checked.groups)
    )
    rest, held = hold_out(len(places), share, seed, strata, groups)
    return take(places, rest), take(places, held)

"""One fit with an honest error: some rows choose the stage, and others measure the result."""

from collections.abc import Callable
from typing import NamedTuple

from ..estimators.kinds import Model
from ..estimators.training import Progress
from ..inputs.dataset import Dataset
from ..inputs.ranges import SHARE
from .evaluation import Evaluation, error_name, quoted_error
from .folds import held_out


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
    data: Dataset,
    test_fraction: float,
    on_stage: Callable[[Progress], object] | None = None,
) -> Assessment:
    """Set test rows aside, then validation rows if the model stops early, and fit on the rest."""
    parts: dict[str, Dataset] = {}
    rest, seed = data, model.random_state or 0
    if test_fraction:
        share = SHARE.check("test_fraction", test_fraction)
        rest, parts["test"] = held_out(model, rest, share, seed)
    if model.n_iter_no_change is not None:
        rest, parts["validation"] = held_out(model, rest, model.validation_fraction, seed + 1)
    parts["training"] = rest
    fitted = model.fit_dataset(rest, parts.get("validation"), on_stage).fitted_

    judged_on, judged = next(iter(parts.items()))
    rows, settings = Evaluation(fitted, judged), fitted.settings
    losses = rows.loss_of(fitted.scores(judged.columns)), rows.start_loss()
    error, constant_error = (quoted_error(v, settings, len(data.classes or [])) for v in losses)
    uses = "training", "validation", "test"
    counts = {use: len(parts[use].y) if use in parts else 0 for use in uses}
    counts["dropped"] = data.n_given - len(data.y)
    return Assessment(model, counts, judged, judged_on, error_name(settings), error, constant_error)

"""One fit with an honest error: some rows choose the stage, and others measure the result."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..estimators.kinds import Model
from ..estimators.links import responses
from ..estimators.training import Progress
from ..inputs.dataset import Dataset
from ..inputs.ranges import SHARE
from ..method.sample import Sample
from .evaluation import Evaluation, error_name, quoted_error
from .folds import held_out


class Assessment(NamedTuple):
    """A model fitted to every row, and how one like it did on rows that it had not seen."""

    model: Model
    data: Dataset
    rows: dict[str, int]  # how many were for training, validation and test, and were dropped
    judged: Dataset
    judged_on: str  # "test"; or, if there are no test rows, "validation" or "training"
    predicted: list[Any]
    baseline: list[Any]
    error_name: str
    error: float
    constant_error: float
    curves: dict[str, list[float]]
    best_stage: int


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
    fitted = model.unfitted().fit_dataset(rest, parts.get("validation"), on_stage).fitted_

    judged_on, judged = next(iter(parts.items()))
    rows, settings = Evaluation(fitted, judged), fitted.settings
    scores, n_classes = fitted.scores(judged.columns), len(data.classes or [])
    losses = rows.loss_of(scores), rows.start_loss()
    error, constant_error = (quoted_error(v, settings, n_classes) for v in losses)
    uses = "training", "validation", "test"
    counts = {use: len(parts[use].y) if use in parts else 0 for use in uses}
    counts["dropped"] = data.n_given - len(data.y)
    curves = {
        use: [quoted_error(v, settings, n_classes) for v in curve]
        for use, curve in zip(uses, (fitted.train_score, fitted.validation_score))
        if curve
    }

    def predictions(samples: list[Sample]) -> list[Any]:
        values = responses([sample.scores for sample in samples], fitted.link)
        if n_classes > 2:
            return [list(row) for row in zip(*values)]
        return [[1 - p, p] if n_classes else p for p in values[0]]

    stages = len(fitted.trees)
    return Assessment(
        model.unfitted(n_estimators=stages, n_iter_no_change=None).fit_dataset(data),
        data,
        counts,
        judged,
        judged_on,
        predictions(judged.with_scores(scores)),
        predictions(rows.start),
        error_name(settings),
        error,
        constant_error,
        curves,
        stages,
    )

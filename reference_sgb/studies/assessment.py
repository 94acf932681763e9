"""A model to keep, with an honest error: choose on some rows, measure on others, refit on all."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..errors import unexpected
from ..estimators.kinds import Model
from ..inputs.dataset import Dataset
from ..inputs.holdout import hold_out
from ..inputs.ranges import SHARE
from .curves import mean_curve
from .evaluation import error_name, problem_of, quoted_error
from .folds import Fold, folds_of, held_out, strata_of
from .judging import Judgement, judge
from .leaks import Leak, likely_leak
from .tuning import Tried, Watch, enough_folds, fit_to_each, try_in_turn, unwatched

MOST_FOLDS = 20


class Assessment(NamedTuple):
    """A model fitted to every row, and how one like it did on rows that it had not seen.

    Attributes:
        model: The model to keep.
        data: The rows that it was fitted to: all of them.
        rows: How many were for training, validation and test, and were dropped. With several
            folds, the first two are those of the first.
        tried: Each candidate that was cross-validated, in turn.
        chosen: The best of those, or None if there were no validation rows.
        judged: The rows that measured it.
        judged_on: "test"; or, if there are no test rows, "validation" or "training".
        judgement: What was predicted for them, and how good that was.
        leak: The feature that has nearly all the influence, if one does.
    """

    model: Model
    data: Dataset
    rows: dict[str, int]
    tried: list[Tried]
    chosen: Tried | None
    judged: Dataset
    judged_on: str
    judgement: Judgement
    leak: Leak | None

    @property
    def predicted(self) -> list[Any]:
        """For each judged row, a number or each class's probability."""
        return self.judgement.predicted

    @property
    def baseline(self) -> list[Any]:
        """The same from the best constant."""
        return self.judgement.baseline

    @property
    def error_name(self) -> str:
        """What the errors measure."""
        return error_name(self.model.fitted_.settings)

    @property
    def error(self) -> float:
        """The error on the judged rows."""
        return self.quoted(self.judgement.loss)

    @property
    def constant_error(self) -> float:
        """The best constant's error on the same rows."""
        return self.quoted(self.judgement.constant_loss)

    @property
    def best_stage(self) -> int:
        """The number of stages kept."""
        return self.model.n_estimators_

    @property
    def curves(self) -> dict[str, list[float]]:
        """The training error after each stage, and the validation error if there is one."""
        fits = self.chosen.fits if self.chosen else [self.model.fitted_]
        losses = {"training": mean_curve([fit.train_score for fit in fits])}
        if self.chosen:
            losses["validation"] = self.chosen.curve
        return {use: [*map(self.quoted, curve)] for use, curve in losses.items()}

    def quoted(self, loss: float) -> float:
        """A mean loss, in the units of `error_name`."""
        return quoted_error(loss, self.model.fitted_.settings, len(self.data.classes or []))


def assess(
    model: Model,
    data: Dataset,
    test_fraction: float,
    *,
    bolder: Sequence[Model] = (),
    validation_fraction: float | None = None,
    folds: int | None = None,
    watch: Watch = unwatched,
) -> Assessment:
    """Set test rows aside, choose the settings and the stage on the rest, measure, and refit.

    Args:
        model: The settings to use unless bolder ones do better. Its seed divides the rows.
        data: Every row.
        test_fraction: The share to measure the error on, or 0.
        bolder: Models with the same loss and larger steps, to be tried first.
        validation_fraction: The share of the other rows to choose on, or 0 to choose nothing.
        folds: The number of folds to choose on instead. With neither, the table's size decides.
        watch: Is told of the progress.
    """
    seed = model.random_state or 0
    problem_of(model, data)  # to refuse what does not suit the data, before it is divided
    rest, test = data, None
    if test_fraction:
        rest, test = held_out(model, data, SHARE.check("test_fraction", test_fraction), seed)
    pairs = _validation_folds(model, rest, validation_fraction, folds, seed + 1)
    tried = try_in_turn([*bolder, model], rest, pairs, watch) if pairs else []
    chosen = min(tried, key=lambda candidate: candidate.loss, default=None)
    n_training = len(pairs[0][0]) if pairs else len(rest.y)

    if chosen:
        model = chosen.model.unfitted(n_estimators=chosen.stage)
    model = model.unfitted(n_iter_no_change=None)

    # A large table has one fold, whose model the test rows can measure. A small one misses the
    # validation rows more, so there they measure a model that has learned from those too.
    to_fit = [data, rest] if test and len(pairs) != 1 else [data]
    final, *others = fit_to_each(model, to_fit, watch)
    if test:
        fitted = chosen.fits[0] if chosen and not others else others[0]
        judged, judged_on, exams = test, "test", [(fitted, rest, test)]
    elif chosen:
        judged, judged_on = rest.only([row for _, held in pairs for row in held]), "validation"
        exams = [(fit, rest.only(a), rest.only(b)) for fit, (a, b) in zip(chosen.fits, pairs)]
    else:
        judged, judged_on, exams = data, "training", [(final, data, data)]

    counts = {
        "training": n_training,
        "validation": len(rest.y) - n_training,
        "test": len(data.y) - len(rest.y),
        "dropped": data.n_given - len(data.y),
    }
    kept, judgement = model.from_fitted(final), judge(model, exams)
    leak = likely_leak(kept, data) if judgement.clearly_better else None
    return Assessment(kept, data, counts, tried, chosen, judged, judged_on, judgement, leak)


def _validation_folds(
    model: Model, data: Dataset, share: float | None, folds: int | None, seed: int
) -> list[Fold]:
    if folds is not None:
        if folds > MOST_FOLDS:
            raise unexpected(folds, f"at most {MOST_FOLDS}, as each fold takes a process", "folds")
        return folds_of(model, data, folds, seed)
    if share:
        share = SHARE.check("validation_fraction", share)
        return [hold_out(len(data.y), share, seed, strata_of(model, data), data.groups)]
    return enough_folds(model, data, seed) if model.n_iter_no_change and share is None else []

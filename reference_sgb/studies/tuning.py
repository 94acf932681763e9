"""Choosing the number of stages, and between settings, on rows that the trees never see."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from math import ceil, inf
from statistics import fmean
from typing import NamedTuple

from ..estimators.choices import Choices
from ..estimators.fitted import Fitted
from ..estimators.kinds import Model
from ..estimators.problem import pose
from ..estimators.settings import Settings, checked
from ..estimators.training import train
from ..inputs.dataset import Dataset
from ..inputs.holdout import hold_out
from ..method.sample import take
from ..method.stopping import Patience
from .curves import mean_curve, still_falling
from .evaluation import constant_loss
from .folds import Fold, informative_rows, k_folds, strata_of
from .parallel import Average, OnProgress, run_in_step

# Given a name for the work, and whether it may stop early, this makes something to report to.
Watch = Callable[[str, bool], AbstractContextManager[OnProgress]]

FOLDS = 5
ENOUGH_ROWS = 4000  # a fifth of this many is enough to choose a stage by
MOST_ROWS_FITTED = 50_000  # no more folds are added once their rows come to this


class Tried(NamedTuple):
    """One candidate, fitted to the training rows of each fold."""

    model: Model
    fits: list[Fitted]  # one for each fold, all with the same number of stages
    curve: list[float]  # the mean validation loss after each stage tried
    cut_short: bool  # whether it was still improving when the stages ran out

    @property
    def stage(self) -> int:
        """The stage that was kept."""
        return len(self.fits[0].trees)

    @property
    def loss(self) -> float:
        """The mean validation loss at that stage."""
        return self.curve[self.stage - 1]


def unwatched(work: str, may_stop_early: bool) -> AbstractContextManager[OnProgress]:
    """The `Watch` that reports nothing."""
    return nullcontext(lambda done, total: None)


def enough_folds(model: Model, data: Dataset, seed: int) -> list[Fold]:
    """As many of five folds as the table needs: all on a small one, and one on a large one.

    One split of a small table holds a few dozen rows, and its best stage is largely luck. A rare
    outcome makes a table smaller than it looks: each row that has it is counted as four rows.
    """
    n_rows, strata = len(data.y), strata_of(model, data)
    size = min(n_rows, 4 * informative_rows(model, data)) or 1
    wanted = min(ceil(ENOUGH_ROWS / size), ceil(MOST_ROWS_FITTED / n_rows))
    k = min(FOLDS, len(set(data.groups)) if data.groups else n_rows)
    folds = k_folds(n_rows, k, seed, strata, data.groups) if k > 1 else []
    if strata:  # a fold cannot be fitted if it holds out all of a class, or every claim
        folds = [fold for fold in folds if set(take(strata, fold[0])) == set(strata)]
    return folds[:wanted] or [hold_out(n_rows, 1 / FOLDS, seed, strata, data.groups)]


def try_in_turn(
    candidates: Sequence[Model], data: Dataset, folds: Sequence[Fold], watch: Watch
) -> list[Tried]:
    """Cross-validate the candidates, which run from the boldest to the most cautious.

    A more cautious one is tried only if the last began to overfit early. If that one was still
    learning after many stages, smaller steps would only take longer to get less far. On a
    large table they seldom pay and are slow to try, so "early" is earlier there.
    """
    parts = [(data.only(training), data.only(held)) for training, held in folds]
    constant = fmean(constant_loss(candidates[0], *part) for part in parts)
    early = 250 if len(data.y) < ENOUGH_ROWS else 50
    tried: list[Tried] = []
    for number, model in enumerate(candidates, start=1):
        settings = checked(model.get_params())
        jobs = [partial(_fit_fold, settings, *part) for part in parts]
        with watch(f"stages in trial {number}", bool(settings.n_iter_no_change)) as report:
            fits = run_in_step(jobs, _counter(report, settings.n_estimators))
        curve = mean_curve([fit.validation_score for fit in fits])
        cut_short = len(curve) == settings.n_estimators and still_falling(curve, constant)
        tried.append(Tried(model, fits, curve, cut_short))
        if cut_short or tried[-1].stage > early:
            break
    return tried


def fit_to_each(model: Model, tables: Sequence[Dataset], watch: Watch) -> list[Fitted]:
    """Fit the model to each set of rows, side by side."""
    jobs = [partial(_fit_all, model.unfitted(), data) for data in tables]
    with watch("stages in the final fit", False) as report:
        return run_in_step(jobs, _counter(report, model.n_estimators))


def _counter(report: OnProgress, total: int) -> Callable[[], object]:
    stages = count(1)
    return lambda: report(next(stages), total)


@dataclass
class _SharedPatience(Patience):
    """Watches the mean loss of all the folds, so that they stop together and keep one stage."""

    average: Average = field(kw_only=True)

    def runs_out(self, validation_loss: float) -> bool:
        return super().runs_out(self.average(validation_loss))


@dataclass
class _InStep(Choices):
    settings: Settings
    average: Average

    def patience(self) -> Patience:
        settings = self.settings
        return _SharedPatience(settings.n_iter_no_change or inf, settings.tol, average=self.average)


def _fit_fold(settings: Settings, training: Dataset, held: Dataset, average: Average) -> Fitted:
    return train(pose(_InStep(settings, average), training, held))


def _fit_all(model: Model, data: Dataset, average: Average) -> Fitted:
    return model.fit_dataset(data, on_stage=lambda stage: average(stage.train_score)).fitted_

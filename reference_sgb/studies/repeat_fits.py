"""Comparing settings on fixed folds, over repeated seeds."""

import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, product
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from ..errors import InputError
from ..estimators.base import GradientBoosting
from ..estimators.settings import checked
from ..inputs.dataset import Dataset
from ..inputs.ranges import whole_number
from ..inputs.vectors import as_list
from ..method.stopping import best_stage
from ..text import text_table
from .curves import fold_curve, mean_curve
from .evaluation import error_name, quoted_error
from .folds import Fold, folds_of
from .parallel import OnProgress, run_jobs

# Errors under different losses are in different units, and the others are the study's to set.
NOT_COMPARABLE = (
    "loss",
    "alpha",
    "power",
    "random_state",
    "n_iter_no_change",
    "categorical_features",
)


@dataclass(frozen=True)
class Trial:
    """One combination of settings.

    Attributes:
        settings: The values that set it apart.
        curve: The cross-validated error after each stage, averaged over the seeds.
        best_stage: Where that curve is lowest.
        errors: Each seed's cross-validated error at that stage.
        seconds: The mean time to fit and score one fold.
    """

    settings: dict[str, Any]
    curve: list[float] = field(repr=False)
    best_stage: int
    errors: list[float]
    seconds: float = field(compare=False)

    @property
    def mean(self) -> float:
        """The mean error over the seeds."""
        return fmean(self.errors)

    @property
    def spread(self) -> float:
        """The standard deviation of the error over the seeds."""
        return stdev(self.errors)


@dataclass(frozen=True)
class Study:
    """Every trial, in the order of the grid. Print it for a table."""

    error_name: str
    trials: list[Trial]

    @property
    def best(self) -> Trial:
        """The trial with the lowest mean error."""
        return min(self.trials, key=lambda trial: trial.mean)

    def within_noise(self, trial: Trial) -> bool:
        """Whether the trial is within two standard errors of the best, as the seeds vary."""
        noise = sqrt((trial.spread**2 + self.best.spread**2) / len(trial.errors))
        return trial.mean - self.best.mean <= 2 * noise

    def verdict(self, trial: Trial) -> str:
        """How the trial compares with the best, in words."""
        text = "within seed noise of the best" if self.within_noise(trial) else "worse"
        text = "best" if trial is self.best else text
        return text + "; still falling at the last stage" * (trial.best_stage == len(trial.curve))

    def __str__(self) -> str:
        header = [*self.best.settings, "best stage", self.error_name, "spread", "s per fit", ""]
        rows = [
            [
                *map(str, t.settings.values()),
                str(t.best_stage),
                f"{t.mean:.6g}",
                f"{t.spread:.2g}",
                f"{t.seconds:.2f}",
                self.verdict(t),
            ]
            for t in self.trials
        ]
        return text_table(header, rows)


def study(
    model: GradientBoosting,
    X: Any,
    y: Any,
    grid: Mapping[str, Sequence[Any]],
    *,
    repeats: int = 5,
    folds: int | Sequence[Fold] = 5,
    sample_weight: Any = None,
    exposure: Any = None,
    offset: Any = None,
    groups: Any = None,
    executor: Executor | None = None,
    on_progress: OnProgress | None = None,
) -> Study:
    """Cross-validate every combination of settings, on the same folds, with several seeds.

    Args:
        model: Gives the settings that stay fixed, the folds' seed and the first bag seed.
        X: The features.
        y: The targets.
        grid: The values to try, such as `{"subsample": [1, 0.5]}`.
        repeats: The number of seeds. If nothing is random they all agree, and one is fitted.
        folds: A number of folds, or pairs of training rows and validation rows.
        sample_weight: As in `fit`.
        exposure: As in `fit`.
        offset: As in `fit`.
        groups: Labels of rows that must stay in one fold.
        executor: Any `concurrent.futures.Executor`. By default, a process on every core.
        on_progress: Called with the number of fits done, and their total.
    """
    whole_number("repeats", repeats, 2)
    for name in NOT_COMPARABLE:
        if name in grid:
            raise InputError(f"cannot vary {name}; set it on the model", "grid")
    combinations = [
        dict(zip(grid, v)) for v in product(*(as_list(grid[n], f"grid[{n!r}]") for n in grid))
    ]
    if not combinations:
        raise InputError("has a setting with no values to try", "grid")
    fixed = checked(model.get_params())
    first_seed, data = fixed.seed, model.dataset(X, y, sample_weight, exposure, offset, groups)
    pairs, n_classes = folds_of(model, data, folds, first_seed), len(data.classes or [])

    jobs, seeds_fitted = [], []
    for settings in combinations:
        stochastic = checked(model.unfitted(**settings).get_params()).is_stochastic
        seeds_fitted.append(repeats if stochastic else 1)
        for seed, fold in product(range(first_seed, first_seed + seeds_fitted[-1]), pairs):
            jobs.append(
                partial(_timed_curve, model.unfitted(**settings, random_state=seed), data, fold)
            )
    results = iter(run_jobs(jobs, executor, on_progress))

    trials = []
    for settings, seeds in zip(combinations, seeds_fitted):
        runs = [list(islice(results, len(pairs))) for _ in range(seeds)]
        losses = [mean_curve([curve for curve, _ in run]) for run in runs] * (repeats // seeds)
        curves = [[quoted_error(v, fixed, n_classes) for v in curve] for curve in losses]
        stage = best_stage(mean_curve(curves))
        seconds = fmean(seconds for run in runs for _, seconds in run)
        trials.append(
            Trial(settings, mean_curve(curves), stage, [c[stage - 1] for c in curves], seconds)
        )
    return Study(error_name(fixed), trials)


def _timed_curve(model: GradientBoosting, data: Dataset, fold: Fold) -> tuple[list[float], float]:
    started = time.perf_counter()
    return fold_curve(model, data, fold, None), time.perf_counter() - started

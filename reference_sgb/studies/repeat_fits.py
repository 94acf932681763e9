"""Comparing settings on fixed folds, over repeated seeds."""

import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, product
from math import sqrt
from statistics import fmean, stdev, variance
from typing import Any

from ..errors import InputError
from ..estimators.base import GradientBoosting
from ..estimators.settings import checked
from ..inputs.dataset import Dataset
from ..inputs.ranges import whole_number
from ..inputs.vectors import as_list
from ..method.stopping import best_stage
from ..text import text_table
from .curves import fold_curve, mean_curve, still_falling
from .evaluation import constant_loss, error_name, problem_of, quoted_error
from .folds import Fold, folds_of
from .parallel import OnProgress, run_jobs

OTHER_UNITS = "errors under different losses are in different units; set it on the model"
NEVER_STOPS = "a study fits every stage, and reads each setting at its best one"
CANNOT_VARY = {
    **dict.fromkeys(("loss", "alpha", "power"), OTHER_UNITS),
    **dict.fromkeys(("n_iter_no_change", "validation_fraction", "tol"), NEVER_STOPS),
    "random_state": "the study repeats every setting over seeds; set the first on the model",
    "categorical_features": "the columns are read once; set it on the model",
}


@dataclass(frozen=True)
class Trial:
    """One combination of settings.

    Attributes:
        settings: The values that set it apart.
        curve: The cross-validated error after each stage, averaged over the seeds.
        best_stage: Where that curve is lowest.
        errors: Each seed's cross-validated error at that stage.
        seconds: The mean time to fit and score one fold.
        fold_errors: Each fold's error at that stage, averaged over the seeds.
    """

    settings: dict[str, Any]
    curve: list[float] = field(repr=False)
    best_stage: int
    errors: list[float]
    seconds: float = field(compare=False)
    fold_errors: list[float] = field(default_factory=list, repr=False)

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
    """The results of `study`. Print it for a table.

    Attributes:
        error_name: What the errors measure.
        trials: Every combination of settings, in the order of the grid.
        constant: The best constant, judged on the same folds, as a trial with no stages.
        held_out: The share of a fold's rows that are validation rows: $1/k$ for $k$ folds.
    """

    error_name: str
    trials: list[Trial]
    constant: Trial
    held_out: float

    @property
    def best(self) -> Trial:
        """The trial with the lowest mean error."""
        return min(self.trials, key=lambda trial: trial.mean)

    def within_noise(self, trial: Trial) -> bool:
        r"""Whether luck could explain the gap between this trial's error and the best one's.

        Both were judged on the same $k$ folds, so compare them fold by fold. A hard fold is hard
        for both, and drops out of the gap. Gaps of 0.9, 1.0 and 1.1 say that the trial is worse.
        Gaps of −2, 1 and 4 have the same mean, and say very little. So we need the variance of
        the mean gap, which we estimate from the sample variance $s²$ of the $k$ gaps.

        Were the gaps independent, it would be $s²/k$. They are not, as the folds share training
        rows. Let each gap have variance $σ²$, and each pair of them correlation $ρ$. Adding up
        $k$ variances and $k(k − 1)$ covariances, and dividing by $k²$, gives the mean's variance:

        $$ σ²(1 − ρ)/k + σ²ρ. $$

        What the gaps have in common does not show in their spread, so $s²$ estimates only
        $σ²(1 − ρ)$. Put $s²/(1 − ρ)$ for $σ²$, and the variance is

        $$ s² \left( \frac{1}{k} + \frac{ρ}{1 − ρ} \right). $$

        One table cannot reveal $ρ$. Nadeau and Bengio (2003) take it to be the share of the rows
        held out, and so do we. With five folds that makes the variance $0.45s²$, not $0.2s²$.

        The luck of the seeds is in every gap, so it is counted already. But a few gaps may
        happen to agree, and the seeds give a floor. A mean over $R$ seeds with spread $s_1$ has
        variance $s_1²/R$, so a gap between two such means has at least $(s_1² + s_2²)/R$.

        The root of the variance is the gap's standard error. Up to two of those is noise.
        """
        best = self.best
        gaps = [own - other for own, other in zip(trial.fold_errors, best.fold_errors)]
        k, correlation = len(gaps), self.held_out
        from_folds = variance(gaps) * (1 / k + correlation / (1 - correlation)) if k > 1 else 0
        from_seeds = (trial.spread**2 + best.spread**2) / len(trial.errors)
        standard_error = sqrt(max(from_folds, from_seeds))
        return abs(trial.mean - best.mean) <= 2 * standard_error

    def verdict(self, trial: Trial) -> str:
        """How the trial, or the constant, compares with the best trial, in words."""
        if trial is self.best:
            text = "best"
        elif self.within_noise(trial):
            text = "within noise of the best"
        else:
            text = "worse" if trial.mean > self.best.mean else "better than every setting"
        cut_short = still_falling(trial.curve, self.constant.mean)
        return text + "; still falling at the last stage" * cut_short

    def __str__(self) -> str:
        names = list(self.best.settings) or ["model"]
        header = [*names, "best stage", self.error_name, "spread", "s per fit", ""]

        def row(trial: Trial, labels: list[str]) -> list[str]:
            figures = f"{trial.mean:.6g}", f"{trial.spread:.2g}", f"{trial.seconds:.2f}"
            return [*labels, str(trial.best_stage), *figures, self.verdict(trial)]

        rows = [row(t, [*map(str, t.settings.values())] or ["boosted"]) for t in self.trials]
        constant = row(self.constant, ["constant", *[""] * (len(names) - 1)])
        return text_table(header, [*rows, constant])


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
            Every one of its stages is fitted, even if it would stop early.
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
    for name in grid:
        if name in CANNOT_VARY:
            raise InputError(f"cannot vary {name}: {CANNOT_VARY[name]}", "grid")
    combinations = [
        dict(zip(grid, v)) for v in product(*(as_list(grid[n], f"grid[{n!r}]") for n in grid))
    ]
    if not combinations:
        raise InputError("has a setting with no values to try", "grid")
    candidates = [model.unfitted(**settings) for settings in combinations]
    first = checked(candidates[0].get_params())  # the model alone may lack a setting that it needs
    data = candidates[0].dataset(X, y, sample_weight, exposure, offset, groups)
    pairs = folds_of(candidates[0], data, folds, first.seed)

    jobs, seeds_fitted = [], []
    for candidate in candidates:
        problem_of(
            candidate, data
        )  # to refuse now, and not minutes in, what does not suit the data
        seeds_fitted.append(repeats if checked(candidate.get_params()).is_stochastic else 1)
        for seed, fold in product(range(first.seed, first.seed + seeds_fitted[-1]), pairs):
            jobs.append(partial(_timed_curve, candidate.unfitted(random_state=seed), data, fold))
    results = iter(run_jobs(jobs, executor, on_progress))

    quoted = partial(quoted_error, settings=first, n_classes=len(data.classes or []))
    trials = []
    for settings, seeds in zip(combinations, seeds_fitted):
        runs = [list(islice(results, len(pairs))) for _ in range(seeds)] * (repeats // seeds)
        curves = [[*map(quoted, mean_curve([losses for losses, _ in run]))] for run in runs]
        stage = best_stage(mean_curve(curves))
        errors = [curve[stage - 1] for curve in curves]
        by_fold = mean_curve([[quoted(losses[stage - 1]) for losses, _ in run] for run in runs])
        seconds = fmean(seconds for run in runs for _, seconds in run)
        trials.append(Trial(settings, mean_curve(curves), stage, errors, seconds, by_fold))

    flat = [constant_loss(candidates[0], *map(data.only, fold)) for fold in pairs]
    constant = Trial({}, [], 0, [quoted(fmean(flat))] * repeats, 0.0, [*map(quoted, flat)])
    held_out = fmean(len(held) / (len(training) + len(held)) for training, held in pairs)
    return Study(error_name(first), trials, constant, held_out)


def _timed_curve(model: GradientBoosting, data: Dataset, fold: Fold) -> tuple[list[float], float]:
    started = time.perf_counter()
    return fold_curve(model, data, fold, None), time.perf_counter() - started

"""The simulated data, and the measurements, that the chapters' experiments share."""

import csv
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from math import pi, sin, sqrt
from pathlib import Path
from random import Random
from statistics import NormalDist, fmean, median, stdev, variance
from typing import Any

from reference_sgb import GradientBoostingRegressor
from reference_sgb.data import noisy_sine, simulate_policies
from reference_sgb.data.bundled import Data
from reference_sgb.method.sample import Vector
from reference_sgb.method.subsampling import draw_bag
from reference_sgb.studies import error_by_stage, mse

_scratch = tempfile.TemporaryDirectory()

SINE_X = [[2 * pi * (k + 0.5) / 50] for k in range(50)]
TRUE_SINE = [sin(x) for [x] in SINE_X]


def normal(random: Random) -> float:
    """A standard normal number. Unlike `gauss`, it is the same in every version of Python."""
    return NormalDist().inv_cdf(random.random())


def simulate(
    truth: Callable[[list[float]], float], n_rows: int, width: int, noise: float, seed: int
) -> Data:
    """Features spread evenly from -1 to 1, and their `truth` plus normal noise."""
    random = Random(seed)
    X = [[2 * random.random() - 1 for _ in range(width)] for _ in range(n_rows)]
    return X, [truth(row) + noise * normal(random) for row in X]


def eight_gauges(n_rows: int, noise: float, seed: int) -> Data:
    """Eight rough measurements of one hidden quantity. The target is that quantity plus noise."""
    random = Random(seed)
    hidden = [normal(random) for _ in range(n_rows)]
    X = [[value + 0.7 * normal(random) for _ in range(8)] for value in hidden]
    return X, [value + noise * normal(random) for value in hidden]


def curve_on(new: Data, training: Data, **settings: Any) -> list[float]:
    """Fit a regressor to the training rows, and give its MSE on the new rows after each stage."""
    model = GradientBoostingRegressor(**settings).fit(*training)
    return error_by_stage(model, *new, metric=None if model.loss == "squared_error" else mse)


@cache
def sine_fits(rate: float, subsample: float) -> list[GradientBoostingRegressor]:
    """A model of depth 2 for each of 80 noisy sines, run well past its best stage."""
    settings = {"learning_rate": rate, "subsample": subsample, "n_estimators": round(7 / rate)}
    return [
        GradientBoostingRegressor(max_depth=2, random_state=seed, **settings).fit(
            *noisy_sine(seed=seed)
        )
        for seed in range(80)
    ]


@cache
def sine_predictions(rate: float, subsample: float) -> list[list[Vector]]:
    """Those models' predictions at `SINE_X`: by model, then stage, then point."""
    return [list(model.staged_predict(SINE_X)) for model in sine_fits(rate, subsample)]


@cache
def sine_errors(rate: float, subsample: float) -> list[list[float]]:
    """Each of those models' MSE against the true sine, after each stage."""
    by_model = sine_predictions(rate, subsample)
    return [[mse(TRUE_SINE, predicted) for predicted in stages] for stages in by_model]


def bias_and_variance(predictions: Sequence[Vector], truth: Vector) -> tuple[float, float]:
    """The squared bias and the variance of several models' predictions, averaged over the points.

    The bias is what the variance leaves of the MSE. Squaring the mean prediction's error would
    overstate it, since the mean of a few models still has some variance of its own.
    """
    spread = fmean(variance(at_point) for at_point in zip(*predictions))
    return fmean(mse(truth, predicted) for predicted in predictions) - spread, spread


def clearly_below(lower: Vector, higher: Vector) -> bool:
    """Whether results paired by seed differ that way by more than two standard errors."""
    gaps = [high - low for low, high in zip(lower, higher, strict=True)]
    return fmean(gaps) > 2 * stdev(gaps) / sqrt(len(gaps))


@cache
def tree_times() -> tuple[list[int], list[float]]:
    """Bag sizes, and a stage's median milliseconds on each. They take turns, to share any noise."""
    (X, y), random = noisy_sine(2000), Random(0)
    sizes = [len(y) * tenths // 10 for tenths in range(2, 10)]
    bags = [draw_bag(len(y), size, random) for size in sizes * 15]
    clock = [time.process_time()]
    model = GradientBoostingRegressor(max_depth=1, n_estimators=len(bags))
    model.fit(X, y, bags=bags, on_stage=lambda _: clock.append(time.process_time()))
    times = [1000 * (end - start) for start, end in pairwise(clock)]
    return sizes, [median(times[k :: len(sizes)]) for k in range(len(sizes))]


@cache
def sample_files() -> Path:
    """A folder of simulated CSV files for the commands to work on."""
    folder = Path(_scratch.name)
    for name, book in (
        ("claims.csv", simulate_policies(6000)),
        ("new.csv", simulate_policies(3, seed=1)),
    ):
        with open(folder / name, "w", newline="") as file:
            rows = zip(book.X, book.exposure, book.claims, book.cost)
            lines = [[f"P{k:04}", *x.values(), *rest] for k, (x, *rest) in enumerate(rows)]
            csv.writer(file).writerows(
                [["policy", *book.X[0], "exposure", "claims", "cost"], *lines]
            )
    (folder / "messy.csv").write_text("size;price\n54;120\n61;135\ntbc;150\n")
    return folder

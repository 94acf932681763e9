"""The experiments that more than one block of the site draws on."""

import csv
import tempfile
import time
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from reference_sgb import GradientBoostingRegressor, study
from reference_sgb.conformance.ledger.experiments import training_rows
from reference_sgb.data import load_diabetes, simulate_policies
from reference_sgb.method.subsampling import draw_bag
from reference_sgb.studies import Study

_scratch = tempfile.TemporaryDirectory()


@cache
def subsample_study() -> Study:
    """How the error and its spread over seeds vary with q, on the lesson's diabetes rows."""
    model = GradientBoostingRegressor(max_depth=2, n_estimators=90)
    return study(model, *training_rows(), {"subsample": [0.05, 0.15, 0.3, 0.5, 1]}, repeats=5)


@cache
def tree_times() -> tuple[list[int], list[float]]:
    """Bag sizes, and a stage's median milliseconds on each. They take turns, to share any noise."""
    (X, y), random = load_diabetes(), Random(0)
    sizes = [len(y) * tenths // 10 for tenths in range(2, 10)]
    bags = [draw_bag(len(y), size, random) for size in sizes * 60]
    clock = [time.perf_counter()]
    model = GradientBoostingRegressor(max_depth=2, n_estimators=len(bags))
    model.fit(X, y, bags=bags, on_stage=lambda _: clock.append(time.perf_counter()))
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

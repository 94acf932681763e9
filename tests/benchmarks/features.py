"""Timings of everything but the plain fit: other losses, reading a model, files and commands."""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn import ensemble, inspection

import reference_sgb as ours

from .one_fit import timed
from .tables import simulated

ROWS, STAGES = 10_000, 30


def best_of(count, *works):
    """Each piece of work's shortest time, taking them in turn so that all meet the same noise."""
    return [min(times) for times in zip(*[[timed(work) for work in works] for _ in range(count)])]


def library_calls():
    """Yield a name, our seconds, and scikit-learn's seconds where it has the same thing."""
    X, y = simulated(ROWS)
    array, positive = np.array(X), [abs(value) + 0.1 for value in y]

    def fits(name, target, kind="GradientBoostingRegressor", shared=True, weights=None, **settings):
        models = [
            getattr(module, kind)(n_estimators=STAGES, **settings)
            for module in (ours, ensemble)[: 1 + shared]
        ]
        return name, *best_of(
            2, *[lambda model=model: model.fit(array, target, weights) for model in models]
        )

    for loss in "squared_error", "absolute_error", "quantile", "huber":
        yield fits(f"fit, {loss}", y, loss=loss)
    for loss in "poisson", "gamma", "tweedie":
        yield fits(f"fit, {loss}", positive, shared=False, loss=loss)
    yield fits("fit, weights", y, weights=[0.5 + row[-1] for row in X])
    yield fits("fit, subsample 0.5", y, subsample=0.5)
    yield fits("fit, two classes", np.digitize(y, [14]), "GradientBoostingClassifier")
    yield fits("fit, three classes", np.digitize(y, [12, 16]), "GradientBoostingClassifier")

    a, b = (
        module.GradientBoostingRegressor(n_estimators=STAGES).fit(array, y)
        for module in (ours, ensemble)
    )
    grid = [k / 20 for k in range(20)]
    yield "predict", *best_of(3, lambda: a.predict(array), lambda: b.predict(array))
    yield (
        "staged predict",
        *best_of(3, lambda: list(a.staged_predict(array)), lambda: list(b.staged_predict(array))),
    )
    yield (
        "partial dependence, 20 points",
        *best_of(
            2,
            lambda: ours.partial_dependence(a, array, 0, grid),
            lambda: inspection.partial_dependence(
                b, array, [0], custom_values={0: grid}, method="brute"
            ),
        ),
    )
    yield "audit", *best_of(1, lambda: ours.audit(a, array, y))
    with tempfile.TemporaryDirectory() as folder:
        yield "save", *best_of(3, lambda: a.save(Path(folder, "m.json")))
        yield "load", *best_of(3, lambda: ours.load_model(Path(folder, "m.json")))


def commands(real_tables):
    """Yield each command, and its seconds from start to exit."""
    with tempfile.TemporaryDirectory() as folder:
        X, y = simulated(2000)
        with open(f"{folder}/data.csv", "w", newline="") as file:
            csv.writer(file).writerows([[*"abcdefghij", "y"], *([*row, t] for row, t in zip(X, y))])
        lines = [
            "--help",
            "explain",
            "tutorials",
            "fit @data.csv --target y --save @model.json",
            "fit @data.csv --target y --report @report.html",
            "predict @model.json @data.csv",
            "study @data.csv --target y --stages 50 --repeats 2",
            "vectors @vectors",
            "audit @vectors/weights.json",
        ]
        runs = {
            line.replace("@", ""): [w.replace("@", f"{folder}/") for w in line.split()]
            for line in lines
        }
        for path, target, *dropped in real_tables:
            options = ["--target", target, *(["--drop", *dropped] if dropped else [])]
            runs[" ".join(["fit", Path(path).name, *options])] = ["fit", path, *options]
        for name, arguments in runs.items():
            times = []
            while len(times) < 5 and sum(times) < 2:
                started = time.perf_counter()
                subprocess.run(
                    [sys.executable, "-m", "reference_sgb", *arguments],
                    check=True,
                    capture_output=True,
                )
                times.append(time.perf_counter() - started)
            yield name, min(times)

"""Fits, beside each library that does the same job."""

from functools import partial
from pathlib import Path

import numpy as np

from reference_sgb import load_diabetes

from .models import LIBRARIES, model_of
from .tables import from_csv, mixed, simulated
from .timing import best_of_turns


def fit_times(table, stages, libraries=LIBRARIES, weights=None, **settings):
    """Every library is given the same NumPy arrays."""
    X, y = map(np.array, table)
    models = {name: model_of(name, n_estimators=stages, **settings) for name in libraries}
    works = {name: partial(m.fit, X, y, sample_weight=weights) for name, m in models.items()}
    return {"stages": stages, **best_of_turns(works)}


def by_table(real_tables):
    """Yield each table's name and times, with the default settings."""
    yield "diabetes, 442 × 10", fit_times(load_diabetes(), 100)
    yield "400 × 10", fit_times(simulated(400), 100)
    yield "1,500 × 80, mixed", fit_times(mixed(1500, 80), 100)
    yield "1,000 × 500", fit_times(simulated(1000, 500), 10)
    yield "25,000 × 10", fit_times(simulated(25_000), 100)
    yield "25,000 × 10, max_bins=255", fit_times(simulated(25_000), 100, max_bins=255)
    for path, *columns in real_tables:
        X, y = from_csv(path, *columns)
        yield f"{Path(path).stem}, {len(X):,} × {len(X[0])}", fit_times((X, y), 30)


def by_setting():
    """Yield each setting's name and times, on one table."""
    X, y = table = simulated(10_000)
    positive = X, [abs(value) + 0.1 for value in y]
    penalties = {"l2_regularization": 1, "min_child_weight": 1}
    rising = (1, 1, 0, 1, 1, 0, 0, 0, 0, 0)
    yield "defaults", fit_times(table, 30)
    yield "subsample=0.5", fit_times(table, 30, subsample=0.5)
    yield "weights", fit_times(table, 30, weights=np.array([0.5 + row[-1] for row in X]))
    yield "depth 8", fit_times(table, 10, max_depth=8)
    yield "depth 8, on only 2,000 rows", fit_times(simulated(2000), 20, max_depth=8)
    yield "Newton, L2 penalty", fit_times(table, 30, boosting="newton", **penalties)
    yield "Newton, L1 penalty", fit_times(table, 30, boosting="newton", l1_regularization=5)
    yield "Newton, monotone", fit_times(table, 30, boosting="newton", monotonic_cst=rising)
    yield "monotone", fit_times(table, 30, LIBRARIES[:2], monotonic_cst=rising)
    for loss in "absolute_error", "huber":
        yield f"{loss}", fit_times(table, 20, LIBRARIES[:2], loss=loss)
    for loss in "poisson", "tweedie":
        yield f"{loss}", fit_times(positive, 20, LIBRARIES[:1], loss=loss)
    yield "two classes", fit_times((X, np.digitize(y, [14])), 20, classifying=True)
    yield "three classes", fit_times((X, np.digitize(y, [12, 16])), 10, classifying=True)

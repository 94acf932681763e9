"""Small builders that many tests share."""

import random
import subprocess
import sys
from pathlib import Path

from reference_sgb import GradientBoostingRegressor

ROOT = Path(__file__).parents[1]
LOSSES = ["squared_error", "absolute_error", "quantile", "huber", "poisson", "gamma", "tweedie"]


def column(*values):
    return [[value] for value in values]


def one_to(n):
    return column(*range(1, n + 1))


def stump(kind=GradientBoostingRegressor, **settings):
    return kind(**{"n_estimators": 1, "max_depth": 1, "learning_rate": 1} | settings)


def smooth_data(n=150, seed=0):
    """Three features exact in float32, a positive target, and uneven weights."""
    r = random.Random(seed)
    X = [[r.randrange(2**20) / 2**20 for _ in range(3)] for _ in range(n)]
    y = [1 + 3 * a + 2 * (b > 0.5) * a + r.expovariate(1) for a, b, _ in X]
    return X, y, [r.uniform(0.5, 2) for _ in range(n)]


def mixed_data(n=120, seed=0):
    """Named columns with a category and missing values."""
    r = random.Random(seed)
    X = [
        {
            "age": r.choice([None, *range(18, 30)]),
            "area": r.choice([None, *"abcd"]),
            "size": r.random(),
        }
        for _ in range(n)
    ]
    return X, [
        (row["age"] or 40) + 5 * (row["area"] == "b") + row["size"] + r.random() for row in X
    ]


def python(*arguments, **options):
    """Run Python in a new process, from the project's root."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **{"cwd": ROOT} | options)

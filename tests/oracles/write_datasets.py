"""Write the package's data files: `python tests/oracles/write_datasets.py`."""

import csv
from pathlib import Path

import numpy as np
from sklearn.datasets import load_diabetes

FOLDER = Path(__file__).parents[2] / "reference_sgb" / "data"


def diabetes():
    data = load_diabetes(scaled=False)
    return [*data.feature_names, "progression"], np.column_stack([data.data, data.target])


def interaction():
    random = np.random.default_rng(0)
    X = random.uniform(-1, 1, (400, 2))
    y = X[:, 0] * X[:, 1] + random.normal(0, 0.05, 400)
    X_new = random.uniform(-1, 1, (400, 2))
    return ["x1", "x2", "y", "new_x1", "new_x2"], np.column_stack([X, y, X_new])


if __name__ == "__main__":
    for make in diabetes, interaction:
        header, rows = make()
        with open(FOLDER / f"{make.__name__}.csv", "w", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([header, *rows.tolist()])

"""The data sets of the two tutorials."""

import csv
import pkgutil

Data = tuple[list[list[float]], list[float]]
DIABETES_FEATURES = "age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"


def six_rows() -> Data:
    """The row-subsampling tutorial's worked example."""
    return [[x] for x in range(1, 7)], [12, 10, 8, 14, 11, 9]


def eight_points() -> Data:
    """The shrinkage lesson's worked example."""
    return [[x] for x in range(1, 9)], [1, 2, 2, 4, 6, 7, 7, 9]


def load_diabetes() -> Data:
    """442 patients, ten unscaled measurements each, and the disease's progress a year later.

    From Efron, Hastie, Johnstone and Tibshirani (2004), "Least Angle Regression", Annals of
    Statistics, by way of scikit-learn's copy. `DIABETES_FEATURES` names the columns.
    """
    rows = _read("diabetes.csv")
    return [row[:-1] for row in rows], [row[-1] for row in rows]


def load_interaction(new: bool = False) -> Data:
    """400 points with target $x_1 x_2$ plus noise; or, if `new`, 400 others without noise."""
    rows = _read("interaction.csv")
    if new:
        return [row[3:] for row in rows], [row[3] * row[4] for row in rows]
    return [row[:2] for row in rows], [row[2] for row in rows]


def _read(name: str) -> list[list[float]]:
    content = pkgutil.get_data("reference_sgb.data", name) or b""
    _, *rows = csv.reader(content.decode().splitlines())
    return [[float(cell) for cell in row] for row in rows]

"""The data that the benchmark times."""

import csv
import math
import random


def simulated(rows, width=10, distinct=None):
    """Friedman's first function of five features, with noise and some useless features."""
    r = random.Random(rows + width)
    draw = r.random if distinct is None else lambda: r.randrange(distinct) / distinct
    X = [[draw() for _ in range(width)] for _ in range(rows)]
    y = [
        10 * math.sin(math.pi * x[0] * x[1])
        + 20 * (x[2] - 0.5) ** 2
        + 10 * x[3]
        + 5 * x[4]
        + r.gauss(0, 1)
        for x in X
    ]
    return X, y


def mixed(rows, width):
    """The same function, among continuous features, counts, skewed codes and rare amounts."""
    r = random.Random(rows * width)
    kinds = [
        r.random,
        lambda: float(r.randrange(10)),
        lambda: float(int(r.expovariate(1))),
        lambda: float(r.random() < 0.2 and r.randrange(500)),
        lambda: float(int(r.expovariate(0.3))),
    ]
    X, y = simulated(rows, 5)
    return [row + [kinds[j % 5]() for j in range(width - 5)] for row in X], y


def from_csv(path, target, *dropped):
    """Every library gets the same numbers: text becomes codes, and a missing number -1."""
    with open(path, newline="", encoding="utf-8") as file:
        columns = {name: cells for name, *cells in zip(*csv.reader(file)) if name not in dropped}
    for name, cells in columns.items():
        try:
            columns[name] = [-1.0 if cell == "NA" else float(cell) for cell in cells]
        except ValueError:
            code_of = {level: float(code) for code, level in enumerate(sorted(set(cells)))}
            columns[name] = [code_of[cell] for cell in cells]
    y = columns.pop(target)
    return [list(row) for row in zip(*columns.values())], y

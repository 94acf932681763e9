"""Seeded tables, gradients and settings that are meant to trip a shortcut."""

import math
from math import inf

from reference_sgb.method.bins import binned
from reference_sgb.method.growth import TreeSettings
from reference_sgb.method.many_levels import LevelCharge
from reference_sgb.method.monotone import Monotone
from reference_sgb.method.newton import Penalties
from reference_sgb.method.subsampling import ColumnSampling
from reference_sgb.method.tree import MISSING, Column


def column(r, n, earlier):
    kind = r.choice(
        ["smooth", "smooth", "few", "some", "spike", "levels", "levels", "copy", "close", "huge"]
    )
    if kind == "copy" and earlier:  # it ties with another column, or nearly
        values, categorical, _ = r.choice(earlier)
        sign = 1.0 if categorical else r.choice([1.0, -1.0])
        values = [value if value == MISSING else sign * value for value in values]
        if r.random() < 0.3:
            values[r.randrange(n)] = r.choice(values)
        return Column(values, categorical)
    k = r.choice([1, 2, 3, 5, 9, 12, 30, n])
    draw = {
        "few": lambda: float(r.randrange(min(k, 9))),
        "some": lambda: float(r.randrange(n // 3 + 1)),
        "spike": lambda: r.gauss(0, 1) if r.random() < 0.4 else r.choice([0.0, -0.0]),
        "levels": lambda: float(min(r.randrange(k), r.randrange(k))),
        "close": lambda: 1 + r.randrange(k) * 2.0**-52,
        "huge": lambda: r.uniform(-1, 1) * 1.7e308,
    }.get(kind, r.random)
    gaps = r.choice([0, 0, 0, 0.02, 0.3, 0.9])
    return Column([MISSING if r.random() < gaps else draw() for _ in range(n)], kind == "levels")


def table(r, n):
    columns = []
    for _ in range(r.choice([1, 2, 3, 5])):
        columns.append(column(r, n, columns))
    if r.random() < 0.15:
        columns = [binned(each, None, r.choice([2, 8, 64])) for each in columns]
    return columns


def weights(r, n):
    draw = r.choice(
        [
            *[None] * 6,
            lambda: 0.1,
            lambda: float(r.randint(1, 3)),
            lambda: r.uniform(0.1, 2),
            lambda: 10 ** r.uniform(-6, 6),
            lambda: 10 ** r.uniform(-30, 0),
            lambda: 1.0 if r.random() < 0.95 else 10 ** r.uniform(-18, -8),
            lambda: 1.0 if r.random() < 0.99 else 1e12,
        ]
    )
    return draw and [draw() for _ in range(n)]


def gradients(r, columns):
    n = len(columns[0].values)
    signal = [0.0] * n
    for values, _, _ in columns:
        cut, size = r.choice(values), r.choice([0, 0, 1, -1, 3])
        signal = [s + size * (value > cut) for s, value in zip(signal, values)]
    noise = r.choice(
        [
            lambda row: r.gauss(0, 1),
            lambda row: r.gauss(0, 1),
            lambda row: 0.0,
            lambda row: float(row % 2),
            lambda row: r.choice([-0.1, 0.2]),
            lambda row: float(r.randrange(3)) + r.gauss(0, 1e-10),
            lambda row: float(r.random() < 0.03),
            lambda row: math.tan(r.uniform(-1.57, 1.57)) ** 3,
        ]
    )
    level = r.choice([0, 0, 0, 0, -1, 30, 1e4, -1e9, 1e14])
    scale = r.choice([1] * 9 + [0.1, 1e-8, 1e9, 1e-70, 1e-155, 1e90])
    return [scale * (level + s + noise(row)) for row, s in enumerate(signal)]


def settings(r, columns):
    """A function that makes the same settings at each call, with column draws that start afresh."""
    width, refinements, penalties = len(columns), [], None
    if r.random() < 0.4:
        penalties = Penalties(
            l2=r.choice([0, 0, 1e-9, 1, 1, 30, 1e9]),
            l1=r.choice([0, 0, 0, 0.5, 1, 20]),
            min_gain=r.choice([0, 0, 0, 0.5, 1, 5, 20]),
            min_child_weight=r.choice([0, 0, 1e-3, 0.3, 1, 8]),
            max_step=r.choice([inf, inf, inf, 0.05, 1]),
        )
        refinements.append(penalties)
    if r.random() < 0.35:
        directions = [0 if each.categorical else r.choice([-1, 0, 1]) for each in columns]
        refinements.append(Monotone(directions, penalties))
    if r.random() < 0.5:
        refinements.append(LevelCharge())
    per_tree = r.randint(1, width) if r.random() < 0.2 else None
    per_node, seed = r.randint(1, per_tree or 1), r.random()
    limits = TreeSettings(
        max_depth=r.choice([1, 2, 3, 3, 5, inf]),
        max_leaves=r.choice([inf, inf, 3, 10]),
        min_leaf=r.choice([1, 1, 1, 2, 5, 20]),
    )

    def make():
        sampling = [ColumnSampling(per_tree, per_node, type(r)(seed))] if per_tree else []
        return limits._replace(refinements=(*refinements, *sampling))

    return make

"""Simulated CSV files for the tests of `fit` and `study`."""

import csv
from random import Random


def write_table(make_row, n_rows, seed=0, name="t.csv"):
    """Write `make_row(random)`'s dicts to a file in the current folder, and return them."""
    random = Random(seed)
    rows = [make_row(random) for _ in range(n_rows)]
    with open(name, "w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return rows


def normals(random, *names):
    return {name: round(random.gauss(0, 1), 2) for name in names}


def signal(random):
    """Two features that matter, one that does not, and noise with a standard deviation of 1."""
    x = normals(random, "a", "b", "c")
    return x | {"y": round(x["a"] + abs(x["b"]) * 1.5 + random.gauss(0, 1), 3)}


def noise(random):
    return normals(random, "a", "b", "y")


def towns(random):
    """A weak signal, beside a column of 200 levels that mean nothing."""
    x = normals(random, "a", "b", "c") | {"town": f"t{random.randrange(200)}"}
    return x | {"y": round(0.5 * x["a"] + 0.3 * x["b"] + random.gauss(0, 1), 3)}


def claims(random):
    """A positive target, with a column for each role and a category of many levels."""
    area, years = random.randrange(20), round(random.uniform(0.2, 1), 2)
    x = normals(random, "a", "b", "known") | {"area": f"r{area}"}
    mean = years * 2.7 ** (0.5 * x["a"] - 0.4 * x["b"] + 0.5 * x["known"] + area / 30)
    return x | {"years": years, "y": round(0.01 + mean * random.gammavariate(3, 1), 3)}


# A value for each setting that has an option, and what else that setting needs.
NEWTON = "--boosting", "newton"
SETTINGS = [
    ("learning_rate", 0.3, ()),
    ("max_depth", 1, ()),
    ("max_leaf_nodes", 2, ()),
    ("min_samples_leaf", 20, ()),
    ("max_bins", 3, ()),
    ("subsample", 0.3, ()),
    ("colsample_bytree", 0.5, ()),
    ("max_features", 1, ()),
    ("boosting", "newton", ()),
    ("l2_regularization", 50.0, NEWTON),
    ("l1_regularization", 5.0, NEWTON),
    ("min_split_gain", 10.0, NEWTON),
    ("min_child_weight", 30.0, NEWTON),
    ("max_delta_step", 0.1, NEWTON),
]
SWITCHES = [
    ("--no-balance",),
    ("--no-level-charge",),
    ("--decreasing", "a"),
    ("--increasing", "b"),
    ("--offset", "known"),
    ("--exposure", "years"),
    ("--weight", "years"),
    ("--init", 2),
    ("--seed", 1),
]


def needed_by(switch):
    """Balancing undoes any change of start, so a start can matter only without it."""
    return ["--no-balance"] * ("--init" in switch)

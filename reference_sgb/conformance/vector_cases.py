"""The problems behind the test vectors. Features and weights are exact even in float32."""

from random import Random
from typing import Any, NamedTuple


class Case(NamedTuple):
    """What one vector tests: its settings, its kind of target, and any extras in its data."""

    about: str
    settings: dict[str, Any]
    target: str = "number"
    extras: str = ""


NEWTON = {"boosting": "newton"}
MONOTONE = {"monotonic_cst": [1, 0, -1], "max_depth": 3, "min_samples_leaf": 3}
# Where the gradient is only a sign, uneven weights are what keep the splits from tying, and
# a given start keeps every residual off the corner of the loss.
CASES = {
    "squared_error": Case("The plain method", {}),
    "stumps": Case("Depth 1, with full steps", {"max_depth": 1, "learning_rate": 1.0}),
    "weights": Case("Uneven weights", {}, extras="weights"),
    "min_leaf": Case("At least eight rows in a leaf", {"max_depth": 3, "min_samples_leaf": 8}),
    "best_first": Case("Five leaves, grown best first", {"max_depth": None, "max_leaf_nodes": 5}),
    "subsample": Case("Half the rows at each stage", {"subsample": 0.5}),
    "early_stopping": Case(
        "Patience 3, keeping the best stage",
        {"n_estimators": 40, "n_iter_no_change": 3, "learning_rate": 0.5},
        extras="validation",
    ),
    "categories": Case("A text feature, and an unseen level", {}, extras="categories"),
    "missing": Case("Missing numbers and levels", {}, extras="categories missing"),
    "absolute_error": Case(
        "Median leaves", {"loss": "absolute_error", "init": 3.001}, extras="weights"
    ),
    "quantile": Case(
        "The 0.75 quantile", {"loss": "quantile", "alpha": 0.75, "init": 3.001}, extras="weights"
    ),
    "huber": Case("Huber's loss", {"loss": "huber", "alpha": 0.8}, extras="weights"),
    "log_loss": Case("Two classes", {"loss": "log_loss"}, "two classes", "weights"),
    "three_classes": Case("Three classes", {"loss": "log_loss"}, "three classes", "weights"),
    "poisson": Case("Counts, with exposure", {"loss": "poisson"}, "count", "exposure"),
    "gamma": Case("Positive amounts", {"loss": "gamma"}, "amount", "weights"),
    "tweedie": Case("Amounts with zeros", {"loss": "tweedie", "power": 1.5}, "total", "weights"),
    "exponential": Case("AdaBoost's loss", {"loss": "exponential"}, "two classes", "weights"),
    "offset": Case(
        "Counts, from a known part of each score", {"loss": "poisson"}, "count", "offset"
    ),
    "balance": Case(
        "Gamma, shifted to its training total",
        {"loss": "gamma", "balance": True},
        "amount",
        "weights",
    ),
    "level_charge": Case(
        "Sixteen levels, of which eight are charged for",
        {"level_charge": True},
        extras="categories sixteen_levels",
    ),
    "max_bins": Case("Eight bins", {"max_bins": 8}),
    "monotone": Case("Monotone constraints", MONOTONE),
    "colsample_bytree": Case("Two of the three columns for each tree", {"colsample_bytree": 0.7}),
    "max_features": Case("Two of the three columns for each split", {"max_features": 2}),
    "newton": Case(
        "Newton boosting, for two classes", NEWTON | {"loss": "log_loss"}, "two classes", "weights"
    ),
    "newton_three_classes": Case(
        "Newton boosting, for three classes, with λ",
        NEWTON | {"loss": "log_loss", "l2_regularization": 1.0},
        "three classes",
        "weights",
    ),
    "newton_poisson": Case(
        "Newton boosting, for counts", NEWTON | {"loss": "poisson"}, "count", "weights"
    ),
    "newton_gamma": Case(
        "Newton boosting, for amounts", NEWTON | {"loss": "gamma"}, "amount", "weights"
    ),
    "newton_tweedie": Case(
        "Newton boosting, for amounts with zeros",
        NEWTON | {"loss": "tweedie", "power": 1.5},
        "total",
        "weights",
    ),
    "newton_monotone": Case("Monotone constraints, in Newton boosting", NEWTON | MONOTONE),
    "l2_regularization": Case("λ = 4", NEWTON | {"l2_regularization": 4.0}),
    "l1_regularization": Case("α = 2", NEWTON | {"l1_regularization": 2.0}),
    "min_split_gain": Case("A split must gain 8", NEWTON | {"min_split_gain": 8.0}),
    "min_child_weight": Case(
        "A leaf needs a curvature of 3",
        NEWTON | {"loss": "log_loss", "min_child_weight": 3.0},
        "two classes",
        "weights",
    ),
    "max_delta_step": Case("No leaf beyond ±1.5", NEWTON | {"max_delta_step": 1.5}),
}
BASE_SETTINGS: dict[str, Any] = {
    "loss": "squared_error",
    "learning_rate": 0.25,
    "n_estimators": 5,
    "max_depth": 2,
    "min_samples_leaf": 1,
}
LEVEL_EFFECTS = {"a": 0.0, "b": 1.5, "c": -0.5, "d": 0.75}


def case_data(case: Case, n_rows: int, random: Random) -> dict[str, Any]:
    """Features, targets, and any weights, exposure or offset, by portable arithmetic."""
    data: dict[str, list[Any]] = {"X": [], "y": []}
    for _ in range(n_rows):
        a, b, c = (int(256 * random.random()) / 64 for _ in range(3))
        row: list[Any] = [a, b, c]
        size = 1 + a + b * (a > 2) / 2 + 3 * random.random()
        if "categories" in case.extras:
            row[2] = list(LEVEL_EFFECTS)[int(c)]
            size += LEVEL_EFFECTS[row[2]]
        if "sixteen_levels" in case.extras:
            row[2] += str(int(4 * c) % 4)
        if "missing" in case.extras:
            row = [None if random.random() < 0.15 else value for value in row]
        count = int(size * random.random() / 1.5)
        targets = {
            "two classes": int(size > 5),
            "three classes": (size > 4) + (size > 6),
            "count": count,
        }
        data["X"].append(row)
        data["y"].append(
            (targets | {"total": round(count * size, 2)}).get(case.target, round(size, 2))
        )
    for extra, name in ("weights", "sample_weight"), ("exposure", "exposure"):
        if extra in case.extras:
            data[name] = [0.25 + int(8192 * random.random()) / 4096 for _ in range(n_rows)]
    if "offset" in case.extras:
        data["offset"] = [int(4096 * random.random()) / 4096 - 0.5 for _ in range(n_rows)]
    return data

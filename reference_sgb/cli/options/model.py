"""An option for each setting of the model."""

from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from ...estimators.losses import LOSSES
from .table import names


class Option(NamedTuple):
    """How one setting is given. `study` takes a list of values for one that is `comparable`."""

    type: Callable[[str], Any]
    metavar: str
    help: str
    default: Any  # the estimators' own, as the help shows it
    comparable: bool = True


def _columns(text: str) -> int | float | str:
    """A count, a share or a rule. The model says what is wrong with anything else."""
    for kind in int, float:
        with suppress(ValueError):
            return kind(text)
    return text


GROUPS = {
    "model": {
        "loss": Option(str, "LOSS", ", ".join(LOSSES), "by the target", False),
        "alpha": Option(float, "ALPHA", "for quantile and huber", 0.9, False),
        "power": Option(float, "POWER", "for tweedie", 1.5, False),
        "n_estimators": Option(int, "M", "the most stages", 100, False),
        "learning_rate": Option(float, "NU", "the share of each tree that is added", 0.1),
        "init": Option(float, "F0", "the starting score", "the best constant", False),
    },
    "trees": {
        "max_depth": Option(int, "D", "the most splits from root to leaf; 0 for no limit", 3),
        "max_leaf_nodes": Option(int, "J", "the most leaves; lifts the default depth", "no limit"),
        "min_samples_leaf": Option(int, "N", "the fewest rows in a leaf", 1),
        "max_bins": Option(int, "B", "the most bins for a column of numbers; 0 for no bins", 0),
        "search": Option(
            str, "HOW", "auto or plain, which is slower to the same trees", "auto", False
        ),
    },
    "random draws": {
        "subsample": Option(float, "Q", "the bag fraction: the share of rows for each tree", 1),
        "colsample_bytree": Option(float, "SHARE", "of the columns, for each tree", 1),
        "max_features": Option(
            _columns, "K", "columns for each split: a count, a share, sqrt, log2 or 0 for all", 0
        ),
        "random_state": Option(int, "SEED", "for every random draw", 0, False),
    },
    "Newton boosting and its penalties, on XGBoost's scale": {
        "boosting": Option(str, "KIND", "gradient or newton", "gradient"),
        "l2_regularization": Option(float, "LAMBDA", "added to each leaf's curvature H", 0),
        "l1_regularization": Option(float, "ALPHA", "taken off each leaf's gradient G", 0),
        "min_split_gain": Option(float, "GAMMA", "the least gain for a split", 0),
        "min_child_weight": Option(float, "H", "the least curvature in a leaf", 0),
        "max_delta_step": Option(float, "STEP", "the largest leaf value; 0 for no limit", 0),
    },
}
CHOICES = {"loss": list(LOSSES), "boosting": ["gradient", "newton"], "search": ["auto", "plain"]}
SHORT_NAMES = {
    "n_estimators": "stages",
    "n_iter_no_change": "patience",
    "random_state": "seed",
    "balance": "no-balance",
    "level_charge": "no-level-charge",
    "monotonic_cst": "increasing or --decreasing",
}


def flag(setting: str) -> str:
    """The option that gives a setting."""
    return "--" + SHORT_NAMES.get(setting, setting).replace("_", "-")


def model_options(
    command: ArgumentParser, defaults: Mapping[str, Any], several: bool = False
) -> None:
    """`defaults` are the command's own, for the help. An option not given parses as None."""
    groups = {title: command.add_argument_group(title) for title in GROUPS}
    for title, options in GROUPS.items():
        for name, option in options.items():
            groups[title].add_argument(
                *dict.fromkeys([flag(name), "--" + name.replace("_", "-")]),
                dest=name,
                type=option.type,
                choices=CHOICES.get(name),
                nargs="+" if several and option.comparable else None,
                metavar=option.metavar,
                help=f"{option.help} (default: {defaults.get(name, option.default)})",
            )
    for title, name, meaning in (
        ("model", "balance", "do not shift a gamma or tweedie model to meet its training total"),
        ("trees", "level_charge", "do not charge a split for having many levels, as gbm does not"),
    ):
        groups[title].add_argument(
            flag(name), dest=name, action="store_false", default=None, help=meaning
        )
    add = groups["model"].add_argument
    add("--increasing", **names("columns with which the prediction may only rise"))
    add("--decreasing", **names("columns with which it may only fall"))

"""An option for each setting of the model."""

from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ...estimators.losses import LOSSES


class Option(NamedTuple):
    """How one setting is given. `study` takes a list of values for one that is `comparable`."""

    type: Callable[[str], Any]
    metavar: str
    help: str
    default: Any  # the estimators' own, as the help shows it
    comparable: bool = True


OPTIONS = {
    "loss": Option(str, "LOSS", ", ".join(LOSSES), "by the target", False),
    "alpha": Option(float, "ALPHA", "for quantile and huber", 0.9, False),
    "power": Option(float, "POWER", "for tweedie", 1.5, False),
    "n_estimators": Option(int, "M", "the most stages", 100, False),
    "learning_rate": Option(float, "NU", "the share of each tree that is added", 0.1),
    "subsample": Option(float, "Q", "the bag fraction: the share of rows for each tree", 1),
    "max_depth": Option(int, "D", "the most splits from root to leaf; 0 for no limit", 3),
    "max_leaf_nodes": Option(int, "J", "the most leaves; it lifts the default depth", "no limit"),
    "min_samples_leaf": Option(int, "N", "the fewest rows in a leaf", 1),
    "init": Option(float, "F0", "the starting score", "the best constant", False),
    "random_state": Option(int, "SEED", "for every random draw", 0, False),
}
CHOICES = {"loss": LOSSES}
SHORT_NAMES = {"n_estimators": "stages", "n_iter_no_change": "patience", "random_state": "seed"}


def flag(setting: str) -> str:
    """The option that gives a setting."""
    return "--" + SHORT_NAMES.get(setting, setting).replace("_", "-")


def model_options(
    command: ArgumentParser, defaults: Mapping[str, Any], several: bool = False
) -> None:
    """`defaults` are the command's own, for the help. An option not given parses as None."""
    group = command.add_argument_group("model")
    for name, option in OPTIONS.items():
        group.add_argument(
            *dict.fromkeys([flag(name), "--" + name.replace("_", "-")]),
            dest=name,
            type=option.type,
            choices=CHOICES.get(name),
            nargs="+" if several and option.comparable else None,
            metavar=option.metavar,
            help=f"{option.help} (default: {defaults.get(name, option.default)})",
        )
    command.set_defaults(default_stages=defaults["n_estimators"])

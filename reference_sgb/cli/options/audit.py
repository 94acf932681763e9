"""The options of `reference-sgb audit`."""

from argparse import ArgumentParser
from typing import Any

from .table import file_options, names

SUMMARY = "check another program's model or boosting run against the definition"
EXAMPLES = [
    "audit run.json",
    "audit lightgbm.txt train.csv --target y",
    "audit xgboost.json train.csv --target y --eta 0.1 --max-depth 4",
]
# Each number that XGBoost's file leaves out, with its type and any other name for it.
XGBOOST_NUMBERS: dict[str, tuple[Any, ...]] = {
    "eta": (float, "--learning-rate"),
    "max_depth": (int,),
    "max_leaves": (int,),
    "lambda": (float, "--reg-lambda"),
    "alpha": (float, "--reg-alpha"),
    "gamma": (float, "--min-split-loss"),
    "min_child_weight": (float,),
    "max_delta_step": (float,),
    "max_bin": (int,),
    "max_cat_to_onehot": (int,),
    "max_cat_threshold": (int,),
    "subsample": (float,),
    "colsample_bytree": (float,),
    "colsample_bylevel": (float,),
    "colsample_bynode": (float,),
}
XGBOOST_SETTINGS = *XGBOOST_NUMBERS, "tree_method", "grow_policy", "monotone_constraints"


def add_options(command: ArgumentParser) -> None:
    """What to check, and what its file does not say."""
    command.add_argument("model", help="a run in the JSON form, or an XGBoost or LightGBM model")
    command.add_argument("file", nargs="?", help="for a model: a CSV file of its training rows")
    add = command.add_argument_group("columns").add_argument
    add("--target", metavar="COLUMN", help="what the model predicts")
    add("--weight", metavar="COLUMN", help="each row's weight")
    add("--offset", metavar="COLUMN", help="its base_margin or init_score")
    add("--exposure", metavar="COLUMN", help="the same, if that was the log of this column")
    add("--drop", **names("columns to leave out, if the model has no names for its own"))
    add = command.add_argument_group("XGBoost's settings, where not its defaults").add_argument
    for name, (kind, *aliases) in XGBOOST_NUMBERS.items():
        flags = "--" + name.replace("_", "-"), *aliases
        add(*flags, dest=name, type=kind, metavar="N" if kind is int else "X")
    add("--tree-method", choices=["hist", "exact"])
    add("--grow-policy", choices=["depthwise", "lossguide"])
    add("--monotone-constraints", metavar="LIST", help='one for each column, as in "(1,0,-1)"')
    file_options(command)

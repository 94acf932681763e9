"""The options of `reference-sgb study`."""

from argparse import ArgumentParser

from .model import model_options
from .table import column_options, file_options

SUMMARY = "compare settings on fixed folds over repeated seeds"
EXAMPLES = ["study claims.csv --target charges --subsample 1 0.5 --learning-rate 0.3 0.1"]
DEFAULTS = {"n_estimators": 200}


def add_options(command: ArgumentParser) -> None:
    """The data, the settings to compare and how often to fit each."""
    add = command.add_argument
    add("file", help="a CSV file")
    add("--repeats", type=int, default=5, metavar="N", help="seeds per setting (default: 5)")
    add("--folds", type=int, default=5, metavar="K", help="(default: 5)")
    column_options(command)
    model_options(command, DEFAULTS, several=True)
    file_options(command)

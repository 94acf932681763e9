"""The options of `reference-sgb explain`."""

from argparse import ArgumentParser

from .model import model_options
from .table import column_options, file_options

SUMMARY = "print a worked solution, stage by stage"
EXAMPLES = [
    "explain six-rows",
    "explain eight-points --learning-rate 1",
    "explain small.csv --target y --stages 2",
]
DEFAULTS = {"n_estimators": 2}


def add_options(command: ArgumentParser) -> None:
    """The data, the model and the form of the output."""
    add = command.add_argument
    add("file", nargs="?", help="six-rows, eight-points or a CSV file (default: both examples)")
    add("--format", choices=["text", "markdown", "html"], default="text", help="(default: text)")
    column_options(command, target_required=False)
    model_options(command, DEFAULTS)
    file_options(command)

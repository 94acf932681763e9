"""The options of `reference-sgb fit`."""

from argparse import ArgumentParser

from .model import model_options
from .table import column_options, file_options

SUMMARY = "fit a model to a CSV file, stopping early"
EXAMPLES = [
    "fit claims.csv --target cost",
    "fit claims.csv --target numclaims --loss poisson --exposure exposure \\\n"
    "      --drop clm claimcst0 --save model.json --report report.html",
]
FIT_DEFAULTS = {"n_estimators": 500, "n_iter_no_change": 20, "validation_fraction": 0.15}


def add_options(command: ArgumentParser) -> None:
    """The data, the model, how to judge it and what to write."""
    add = command.add_argument
    add("file", help="a CSV file")
    add("--save", metavar="FILE", help="write the model as JSON")
    add("--report", metavar="FILE", help="write an HTML report (needs the plot extra)")
    add(
        "--patience",
        dest="n_iter_no_change",
        type=int,
        metavar="K",
        help="stop after K stages with no new best (default: 20; 0 never stops)",
    )
    add(
        "--validation-fraction",
        type=float,
        metavar="SHARE",
        help="of the non-test rows, to choose the stage (default: 0.15)",
    )
    add(
        "--test-fraction",
        type=float,
        default=0.15,
        metavar="SHARE",
        help="of the rows, to measure the error (default: 0.15; 0 for none)",
    )
    column_options(command)
    model_options(command, FIT_DEFAULTS)
    file_options(command)

"""The options of `reference-sgb tutorials`."""

from argparse import ArgumentParser

SUMMARY = "recompute every figure in the two tutorials"
EXAMPLES = ["tutorials", "tutorials --lab boston.csv"]


def add_options(command: ArgumentParser) -> None:
    """The textbook's lab is an option, because it is slow and needs the reader's own data."""
    command.add_argument(
        "--lab",
        metavar="FILE",
        help="recompute instead the boosting lab of An Introduction to Statistical Learning, from "
        "its Boston data; in R, write.csv(ISLR2::Boston, 'boston.csv') makes the file",
    )

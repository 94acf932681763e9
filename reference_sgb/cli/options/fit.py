"""The options of `reference-sgb fit`."""

from argparse import ArgumentParser

from .model import model_options
from .table import column_options, file_options

SUMMARY = "choose, measure and fit a model for a CSV file"
EXAMPLES = [
    "fit claims.csv --target cost",
    "fit claims.csv --target numclaims --loss poisson --exposure exposure \\\n"
    "      --drop clm claimcst0 --save model.json --report report.html",
]
# What `fit` tries, in this order, for each setting that is not given. The guide says why.
BOLD = {
    "n_estimators": 500,
    "n_iter_no_change": 50,
    "learning_rate": 0.05,
    "max_leaf_nodes": 16,
    "min_samples_leaf": 5,
    "subsample": 0.7,
    "max_features": 0.6,
}
CAUTIOUS = BOLD | {"max_leaf_nodes": 6, "subsample": 0.6}
# A large table has more to teach, and its stages are slow, so it takes longer steps.
LARGE_ROWS = 5000
LONGER_STEPS = {"learning_rate": 0.1, "n_iter_no_change": 25}
SMALL_PLANS = BOLD, CAUTIOUS
LARGE_PLANS = BOLD | LONGER_STEPS | {"max_leaf_nodes": 24}, CAUTIOUS | LONGER_STEPS

SHOWN = {
    name: " or ".join(map(str, sorted({plan[name] for plan in SMALL_PLANS + LARGE_PLANS})))
    for name in BOLD
} | {"max_depth": "no limit", "min_samples_leaf": "5; up to 50 for a rare outcome"}


def add_options(command: ArgumentParser) -> None:
    """The data, the model, how to judge it and what to write."""
    add = command.add_argument
    add("file", help="a CSV file")
    add("--save", metavar="FILE", help="write the model as JSON")
    add("--report", metavar="FILE", help="write an HTML report (needs the plot extra)")
    add = command.add_argument_group("held-out rows").add_argument
    add(
        "--test-fraction",
        type=float,
        default=0.15,
        metavar="SHARE",
        help="of the rows, to measure the error (default: 0.15; 0 for none)",
    )
    add(
        "--folds",
        type=int,
        metavar="K",
        help="choose the stage on K folds of the other rows (default: up to 5, by their number)",
    )
    add(
        "--validation-fraction",
        type=float,
        metavar="SHARE",
        help="choose it on one split of that share instead; 0 keeps every stage",
    )
    add(
        "--patience",
        dest="n_iter_no_change",
        type=int,
        metavar="K",
        help="stop after K stages with no new best "
        f"(default: {SHOWN['n_iter_no_change']}; 0 keeps every stage)",
    )
    column_options(command)
    model_options(command, SHOWN)
    file_options(command)

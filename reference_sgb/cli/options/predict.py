"""The options of `reference-sgb predict`."""

from argparse import ArgumentParser

from .table import file_options, names

SUMMARY = "write a saved model's predictions as CSV"
EXAMPLES = [
    "predict model.json new.csv",
    "predict model.json new.csv --copy policy_id --rates > rates.csv",
    "predict xgboost_model.json new.csv --explain",
]


def add_options(command: ArgumentParser) -> None:
    """The model, the data and what to write."""
    add = command.add_argument
    add("model", help="a file written by fit --save, or XGBoost's JSON or LightGBM's text file")
    add("file", help="a CSV file with the model's columns")
    add("--copy", **names("columns to repeat in the output, such as an id"))
    add(
        "--explain",
        action="store_true",
        help="add each feature's Shapley contribution to the score",
    )
    as_fitted = "(default: the column that the model was fitted with)"
    amount = command.add_mutually_exclusive_group()
    amount.add_argument("--exposure", metavar="COLUMN", help=as_fitted)
    amount.add_argument("--rates", action="store_true", help="predict per unit of exposure")
    known_part = command.add_mutually_exclusive_group()
    known_part.add_argument("--offset", metavar="COLUMN", help=as_fitted)
    known_part.add_argument("--no-offset", action="store_true", help="take the offset to be 0")
    other = command.add_argument_group("what XGBoost's and LightGBM's files leave out").add_argument
    other("--classes", nargs="+", metavar="LABEL", help="what the classes 0, 1, … stand for")
    other(
        "--levels",
        nargs="+",
        action="append",
        default=[],
        metavar=("COLUMN", "LEVEL"),
        help="what a column's codes 0, 1, … stand for; give it once for each such column",
    )
    other("--rounds", type=int, metavar="N", help="how many to use (default: as the library does)")
    file_options(command)

"""From parsed options to data and a model: shared by `fit`, `study` and `explain`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..data.csv_layout import Sheet, read_sheet
from ..data.csv_options import CsvOptions
from ..data.csv_training import Roles, TrainingData, training_data
from ..errors import InputError
from ..estimators.kinds import Model, estimator_for
from ..estimators.losses import LOSSES
from ..estimators.settings import RANGES
from ..explain.document import Block, Table

OPTION_NAMES = {"n_estimators": "stages", "n_iter_no_change": "patience", "random_state": "seed"}
ZERO_MEANS_NONE = "max_depth", "max_leaf_nodes", "n_iter_no_change"


def csv_options(arguments: Namespace) -> CsvOptions:
    """How to read the file."""
    return CsvOptions(**{name: getattr(arguments, name) for name in CsvOptions._fields})


def read_data(arguments: Namespace) -> TrainingData:
    """The file's columns, in their roles."""
    return data_in(
        read_sheet(arguments.file, csv_options(arguments), [arguments.target]), arguments
    )


def data_in(sheet: Sheet, arguments: Namespace) -> TrainingData:
    """The same, for a sheet that has been read already."""
    roles = Roles(**{name: getattr(arguments, name) for name in Roles._fields})
    return training_data(sheet, roles, csv_options(arguments))


def reading_blocks(data: TrainingData) -> list[Block]:
    """How each column was read."""
    table = Table(["column", "read as"], [list(pair) for pair in data.readings.items()])
    return [f"Read {len(data.sheet.lines):,} rows.", table]


def chosen_settings(arguments: Namespace) -> dict[str, Any]:
    """The model settings that were given. In `study`, some are lists."""

    def value_of(name: str, given: Any) -> Any:
        if isinstance(given, list):
            return [value_of(name, value) for value in given]
        return None if given == 0 and name in ZERO_MEANS_NONE else given

    given = {name: getattr(arguments, name, None) for name in ("loss", *RANGES)}
    return {name: value_of(name, value) for name, value in given.items() if value is not None}


def model_for(data: TrainingData, settings: dict[str, Any]) -> Model:
    """A classifier for a text target or for log loss, and otherwise a regressor."""
    loss = settings.get("loss", "log_loss" if data.text_target else "squared_error")
    if data.text_target and not LOSSES[loss].classifying:
        raise data.sheet.error(f"holds text, and --loss {loss} needs numbers", data.positions["y"])
    for name in "alpha", "power":
        losses = [other for other, entry in LOSSES.items() if name in entry.settings]
        if name in settings and loss not in losses:
            raise InputError(f"only goes with --loss {' or '.join(losses)}", name)
    if LOSSES[loss].classifying and not data.text_target:
        data.arguments["y"] = [
            int(label) if label.is_integer() else label for label in data.arguments["y"]
        ]
    categories = [name for name, kind in data.kinds.items() if kind == "category"]
    return estimator_for(settings | {"loss": loss, "categorical_features": categories})


@contextmanager
def in_the_users_terms(data: TrainingData | None) -> Iterator[None]:
    """Make errors name options, columns and lines, not Python arguments and rows."""
    try:
        yield
    except InputError as error:
        if error.argument in (*RANGES, "test_fraction", "repeats", "folds"):
            option = OPTION_NAMES.get(error.argument, error.argument).replace("_", "-")
            none = "0 for none, or " if error.argument in ZERO_MEANS_NONE else ""
            raise InputError(error.problem.replace("None or ", none), f"--{option}") from None
        raise (data.located(error) if data else error) from None

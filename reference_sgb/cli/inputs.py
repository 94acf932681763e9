"""From parsed options to data and a model: shared by `fit`, `study` and `explain`."""

import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ..data.csv_layout import read_sheet
from ..data.csv_options import CsvOptions
from ..data.csv_training import ROLES, Roles, TrainingData, training_data
from ..data.sheet import Sheet
from ..errors import InputError
from ..estimators.kinds import Model, estimator_for
from ..estimators.losses import LOSSES
from ..estimators.settings import RANGES
from ..explain.document import Block, Table
from .options.model import flag

ZERO_MEANS_NONE = "max_depth", "max_leaf_nodes", "n_iter_no_change", "max_features", "max_bins"
SETTINGS = "loss", *RANGES, "monotonic_cst"


def csv_options(arguments: Namespace) -> CsvOptions:
    """How to read the file."""
    return CsvOptions(**{name: getattr(arguments, name) for name in CsvOptions._fields})


def read_data(arguments: Namespace) -> TrainingData:
    """The file's columns, in their roles."""
    sheet = read_sheet(arguments.file, csv_options(arguments), [arguments.target])
    return data_in(sheet, arguments)


def data_in(sheet: Sheet, arguments: Namespace) -> TrainingData:
    """The same, for a sheet that has been read already."""
    roles = Roles(**{name: getattr(arguments, name) for name in Roles._fields})
    return training_data(sheet, roles, csv_options(arguments))


def reading_blocks(data: TrainingData) -> list[Block]:
    """Which rows were read, and how each column was."""
    table = Table(["column", "read as"], [list(pair) for pair in data.readings.items()])
    return [" ".join([f"Read {len(data.sheet.lines):,} rows.", *data.notes]), table]


def chosen_settings(arguments: Namespace) -> dict[str, Any]:
    """The model settings that were given. In `study`, some are lists."""

    def value_of(name: str, given: Any) -> Any:
        if isinstance(given, list):
            return [value_of(name, value) for value in given]
        return None if given == 0 and name in ZERO_MEANS_NONE else given

    given = {name: getattr(arguments, name, None) for name in SETTINGS}
    settings = {name: value_of(name, value) for name, value in given.items() if value is not None}
    leaves = settings.get("max_leaf_nodes")
    if any(leaves) if isinstance(leaves, list) else leaves:
        settings.setdefault("max_depth", None)  # or the default depth would cap the leaves
    for name in set(arguments.increasing) & set(arguments.decreasing):
        raise InputError(f"{name!r} is named by --increasing too", "--decreasing")
    directions = dict.fromkeys(arguments.increasing, 1) | dict.fromkeys(arguments.decreasing, -1)
    return settings | ({"monotonic_cst": directions} if directions else {})


def check_loss_settings(settings: dict[str, Any]) -> None:
    """Refuse a setting that the loss would ignore."""
    takers = {"balance": ["gamma", "tweedie"]}
    for name in "alpha", "power":
        takers[name] = [loss for loss, entry in LOSSES.items() if name in entry.settings]
    for name, losses in takers.items():
        if name in settings and settings["loss"] not in losses:
            raise InputError(f"only goes with --loss {' or '.join(losses)}", name)


def model_for(data: TrainingData, settings: dict[str, Any]) -> Model:
    """A classifier for a text target or a classifier's loss, and otherwise a regressor."""
    settings = {"loss": "log_loss" if data.text_target else "squared_error"} | settings
    loss = settings["loss"]
    if data.text_target and not LOSSES[loss].classifying:
        raise data.sheet.error(f"holds text, and --loss {loss} needs numbers", data.positions["y"])
    check_loss_settings(settings)
    if LOSSES[loss].classifying and not data.text_target:
        data.arguments["y"] = [label if label % 1 else int(label) for label in data.arguments["y"]]
    if isinstance(directions := settings.get("monotonic_cst"), dict):
        settings["monotonic_cst"] = _by_feature(data, directions)
    categories = [name for name, kind in data.kinds.items() if kind == "category"]
    return estimator_for(settings | {"categorical_features": categories})


def _by_feature(data: TrainingData, directions: dict[str, int]) -> dict[str, int]:
    """Monotone constraints, under the names that the file uses."""
    by_feature: dict[str, int] = {}
    for given, direction in directions.items():
        name = data.sheet.names[data.sheet.find(given)]
        option = "--increasing" if direction > 0 else "--decreasing"
        if data.kinds.get(name) not in ("number", "date"):
            problem = f"needs a feature of numbers or dates; found {name!r} ({data.readings[name]})"
            raise InputError(problem, option)
        if by_feature.setdefault(name, direction) != direction:
            raise InputError(f"{name!r} is named by --increasing too", option)
    return by_feature


def remembering(model: Model, data: TrainingData) -> Model:
    """The fitted model, knowing how its columns were read, so that it reads new ones alike."""
    fitted = model.fitted_
    names = {ROLES[argument]: data.sheet.names[j] for argument, j in data.positions.items()}
    known_parts = {role: name for role, name in names.items() if role in ("exposure", "offset")}
    remembered = replace(
        fitted,
        features=[f._replace(reading=data.remembered[f.name or ""]) for f in fitted.features],
        column_names={"target": names["target"], **known_parts},
        column_readings={role: data.remembered[name] for role, name in known_parts.items()},
    )
    return model.from_fitted(remembered)


@contextmanager
def in_the_users_terms(data: TrainingData | None) -> Iterator[None]:
    """Make errors name options, columns and lines, not Python arguments and rows."""
    try:
        yield
    except InputError as error:
        if error.argument in (*SETTINGS, "test_fraction", "repeats", "folds"):
            none = "0 for none, or " if error.argument in ZERO_MEANS_NONE else ""
            problem = _with_options(error.problem.replace("None or ", none))
            raise InputError(problem, flag(error.argument)) from None
        if error.argument is None:
            raise InputError(_with_options(error.problem)) from None
        problem = error.problem.replace("GradientBoostingRegressor", "numbers, and no --loss")
        error = InputError(problem, error.argument, error.row)
        raise (data.located(error) if data else error) from None


def _with_options(problem: str) -> str:
    """Turn "boosting='newton'" into "--boosting newton", and "max_depth" into "--max-depth"."""
    any_name = "|".join(SETTINGS)
    problem = re.sub(rf"\b({any_name})='?([\w.]+)'?", lambda m: f"{flag(m[1])} {m[2]}", problem)
    long_name = "|".join(name for name in SETTINGS if "_" in name)
    return re.sub(rf"\b({long_name})\b", lambda found: flag(found[0]), problem)

"""What `predict` reads: a model, and the rows of a file as that model needs them."""

from argparse import Namespace
from typing import Any, NamedTuple

from ..data.csv_options import name_key
from ..data.csv_prediction import Wanted, by_position, model_columns, new_sheet
from ..data.sheet import Sheet
from ..errors import InputError
from ..estimators.fitted import Fitted
from ..estimators.kinds import Model
from ..inputs.features import feature_names
from ..model_files.loading import load_model
from .inputs import csv_options

# For each known part of a score: the option that does without its column, and what then stands in.
WITHOUT = {"exposure": ("--rates", 1), "offset": ("--no-offset", 0)}


class NewRows(NamedTuple):
    """The arguments of a model's `predict`, and where they came from."""

    sheet: Sheet
    X: dict[str, list[Any]]
    known_parts: dict[str, Any]  # the exposure and the offset, if the model takes them
    positions: dict[str, int]  # their columns

    def located(self, error: InputError) -> InputError:
        """An error from `predict`, with its argument and row turned into a column and a line."""
        if error.argument in self.positions:
            return self.sheet.error(error.problem, self.positions[error.argument], error.row)
        if error.row is None:
            return error
        return InputError(error.problem, f"{self.sheet.source}, line {self.sheet.lines[error.row]}")


def read_model(arguments: Namespace) -> Model:
    """The model. Another library's file leaves some things out, which the options supply."""
    levels = {column: listed for column, *listed in arguments.levels} or None
    supplied = {"classes": arguments.classes, "levels": levels, "rounds": arguments.rounds}
    roles = [role for role in WITHOUT if _named(arguments, role) or _left_out(arguments, role)]
    try:
        model = load_model(arguments.model, **supplied)
        if model.fitted_.source and roles and not _roles(model.fitted_):
            model = load_model(arguments.model, fitted_with=roles[0], **supplied)
    except InputError as error:
        if error.argument not in (*supplied, "fitted_with"):
            raise
        name = error.argument if error.argument in supplied else roles[0]
        raise InputError(error.problem, f"--{name}") from None
    for role in set(roles) - set(_roles(model.fitted_)):
        option = f"--{role}" if _named(arguments, role) else WITHOUT[role][0]
        raise InputError(f"the model was fitted without {role}", option)
    return model


def _roles(fitted: Fitted) -> list[str]:
    return ["exposure"] * fitted.uses_exposure + ["offset"] * fitted.uses_offset


def _named(arguments: Namespace, role: str) -> Any:
    return getattr(arguments, role)


def _left_out(arguments: Namespace, role: str) -> Any:
    return arguments.rates if role == "exposure" else arguments.no_offset


def read_rows(fitted: Fitted, arguments: Namespace) -> NewRows:
    """The file's columns, each read as the model's own was."""
    options, features = csv_options(arguments), _features(fitted)
    parts = {
        role: Wanted(
            _named(arguments, role) or fitted.column_names.get(role, role),
            reading=fitted.column_readings.get(role),
        )
        for role in _roles(fitted)
        if not _left_out(arguments, role)
    }
    sheet = new_sheet(arguments.file, options, [*features, *parts.values()])
    has_names = fitted.features[0].name or name_key("x0") in map(name_key, sheet.names)
    if not (sheet.has_header and has_names):
        features, parts = _in_order(sheet, fitted, features, parts, arguments)
    positions = {role: _position(sheet, role, column.name) for role, column in parts.items()}
    values = model_columns(sheet, [*features, *parts.values()], options)
    known_parts = dict(zip(parts, values[len(features) :]))
    for role, column in known_parts.items():
        if None in column:
            problem = f"the {role} is missing; fill it in"
            raise sheet.error(problem, positions[role], column.index(None))
    stand_ins = {role: WITHOUT[role][1] for role in _roles(fitted)}
    X = dict(zip(feature_names(fitted.features), values))
    return NewRows(sheet, X, stand_ins | known_parts, positions)


def _features(fitted: Fitted) -> list[Wanted]:
    wanted = []
    for name, feature in zip(feature_names(fitted.features), fitted.features):
        levels = feature.levels
        coded = bool(fitted.source and levels and all(type(level) is int for level in levels))
        wanted.append(Wanted(name, levels, feature.reading, coded))
    return wanted


def _in_order(
    sheet: Sheet,
    fitted: Fitted,
    features: list[Wanted],
    parts: dict[str, Wanted],
    arguments: Namespace,
) -> tuple[list[Wanted], dict[str, Wanted]]:
    """Match columns by position. An exposure or offset goes by its name, if it has one here."""
    placed = [role for role in parts if not sheet.has_header and not _named(arguments, role)]
    spare = [*arguments.copy, *(parts[role].name for role in parts if role not in placed)]
    wanted = [*features, *(parts[role] for role in placed)]
    found = by_position(sheet, wanted, fitted.column_names.get("target"), spare)
    if not (features[0].reading and features[0].reading.headless_width):
        pairs = ", ".join(f"{new.name} as {old.name}" for old, new in zip(wanted[:5], found))
        sheet.notes.append(f"Took the columns in order: {pairs}{', …' * (len(wanted) > 5)}.")
    return found[: len(features)], parts | dict(zip(placed, found[len(features) :]))


def _position(sheet: Sheet, role: str, name: str) -> int:
    try:
        return sheet.find(name)
    except InputError as error:
        advice = f"name the {role} with --{role}, or pass {WITHOUT[role][0]}"
        raise InputError(f"{error.problem} ({advice})", error.argument) from None

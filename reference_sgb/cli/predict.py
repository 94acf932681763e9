"""`reference-sgb predict`."""

import csv
import json
import sys
from argparse import Namespace
from typing import Any

from ..data.csv_prediction import Wanted, model_columns, new_sheet
from ..data.sheet import Sheet
from ..errors import InputError
from ..estimators.classifier import GradientBoostingClassifier
from ..estimators.fitted import Fitted
from ..estimators.kinds import Model
from ..inputs.features import feature_names
from ..model_files.loading import load_model
from ..text import printable, spreadsheet_cell
from .inputs import csv_options

Columns = dict[str, list[Any]]
# For each known part of a score: the option that does without its column, and what then stands in.
WITHOUT = {"exposure": ("--rates", 1), "offset": ("--no-offset", 0)}


def run(arguments: Namespace) -> int:
    """Write one row of predictions for each row of the file."""
    model = load_model(arguments.model)
    sheet, X, known_parts, places = _read(model.fitted_, arguments)
    output: Columns = {sheet.names[j]: sheet.columns[j] for j in map(sheet.find, arguments.copy)}
    try:
        results = _predictions(model, X, known_parts)
    except InputError as error:
        if error.argument in places:
            raise sheet.error(error.problem, places[error.argument], error.row) from None
        line = "" if error.row is None else f", line {sheet.lines[error.row]}"
        raise InputError(error.problem, sheet.source + line) from None
    for name in output.keys() & results.keys():
        raise InputError(f"{name!r} is also the name of an output column", "--copy")
    for note in sheet.notes:
        print(f"note: {printable(note)}", file=sys.stderr)
    _write(output | results, arguments.json)
    return 0


def _read(
    fitted: Fitted, arguments: Namespace
) -> tuple[Sheet, Columns, dict[str, Any], dict[str, int]]:
    """The file; its features; the exposure and offset to predict with; and where those are."""
    names, options = feature_names(fitted.features), csv_options(arguments)
    features = [Wanted(name, f.levels, f.reading) for name, f in zip(names, fitted.features)]
    known_parts, columns = _known_parts(fitted, arguments)
    wanted = [*features, *columns.values()]
    named = fitted.features[0].name is not None
    sheet = new_sheet(arguments.file, options, wanted, fitted.column_names.get("target"), named)
    places = {}
    for role, column in columns.items():
        try:
            places[role] = sheet.find(column.name)
        except InputError as error:
            advice = f"name the {role} with --{role}, or pass {WITHOUT[role][0]}"
            raise InputError(f"{error.problem} ({advice})", error.argument) from None
    values = model_columns(sheet, wanted, options)
    known_parts |= dict(zip(columns, values[len(features) :]))
    for role, j in places.items():
        if None in known_parts[role]:
            row = known_parts[role].index(None)
            raise sheet.error(f"the {role} is missing; fill it in", j, row)
    return sheet, dict(zip(names, values)), known_parts, places


def _known_parts(fitted: Fitted, arguments: Namespace) -> tuple[dict[str, Any], dict[str, Wanted]]:
    """Of the exposure and the offset: those that are to be left out, and those to be read."""
    constants, columns = {}, {}
    for role, used, left_out in (
        ("exposure", fitted.uses_exposure, arguments.rates),
        ("offset", fitted.uses_offset, arguments.no_offset),
    ):
        name, (option, neutral) = getattr(arguments, role), WITHOUT[role]
        if (name or left_out) and not used:
            raise InputError(
                f"the model was fitted without {role}", f"--{role}" if name else option
            )
        if left_out:
            constants[role] = neutral
        elif used:
            name = name or fitted.column_names.get(role, role)
            columns[role] = Wanted(name, None, fitted.column_readings.get(role))
    return constants, columns


def _predictions(model: Model, X: Columns, known_parts: dict[str, Any]) -> Columns:
    results = {"prediction": model.predict(X, **known_parts)}
    if isinstance(model, GradientBoostingClassifier):
        chances = zip(*model.predict_proba(X, **known_parts))
        results |= {f"probability of {c}": list(p) for c, p in zip(model.classes_, chances)}
    return results


def _write(columns: Columns, as_json: bool) -> None:
    if as_json:
        print(json.dumps([dict(zip(columns, row)) for row in zip(*columns.values())]))
        return
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in [columns], zip(*columns.values()):
        writer.writerows(
            [spreadsheet_cell(c) if isinstance(c, str) else c for c in cells] for cells in row
        )

"""`reference-sgb audit`."""

import json
import sys
from argparse import Namespace
from typing import Any

from ..conformance.audit import Audit, audit
from ..data.csv_columns import text_column
from ..data.csv_layout import read_sheet
from ..data.csv_prediction import Wanted, model_columns
from ..data.sheet import Sheet
from ..errors import InputError
from ..estimators.fitted import Fitted
from ..inputs.features import Feature
from ..model_files.loading import load_model
from ..text import printable
from .inputs import csv_options
from .options.audit import XGBOOST_SETTINGS

ROLES = {"y": "target", "sample_weight": "weight", "offset": "offset", "exposure": "exposure"}


def run(arguments: Namespace) -> int:
    """Audit a run in the JSON form, or a model file with its training rows."""
    given = {name: getattr(arguments, name) for name in XGBOOST_SETTINGS}
    settings = {name: value for name, value in given.items() if value is not None}
    try:
        if arguments.file:
            verdict = _audit_with_file(arguments, settings)
        else:
            for role in filter(vars(arguments).get, [*ROLES.values(), "drop"]):
                raise InputError("names a column, but no CSV file was given", f"--{role}")
            verdict = audit(arguments.model, settings=settings)
    except InputError as error:
        if error.argument == "X" and not arguments.file and "is needed" in error.problem:
            problem = "is a model, so give its training rows too, as in: train.csv --target y"
            raise InputError(problem, arguments.model) from None
        if error.argument in (*settings, "settings"):
            name = error.argument if error.argument in settings else next(iter(settings))
            raise InputError(error.problem, "--" + name.replace("_", "-")) from None
        raise
    if arguments.json:
        names = "ok", "splits", "ties", "leaves", "not_checked", "hint"
        departure = verdict.departure and verdict.departure._asdict()
        print(
            json.dumps({name: getattr(verdict, name) for name in names} | {"departure": departure})
        )
    else:
        print("\n".join(map(printable, str(verdict).split("\n"))))
    return 0 if verdict.ok else 1


def _audit_with_file(arguments: Namespace, settings: dict[str, Any]) -> Audit:
    fitted, options = load_model(arguments.model).fitted_, csv_options(arguments)
    if not fitted.source:
        raise InputError("is one of our own models; audit it in Python", arguments.model)
    if arguments.target is None:
        raise InputError("is needed, to say which column the model predicts", "--target")
    sheet = read_sheet(arguments.file, options, [arguments.target])
    named = {name: getattr(arguments, role) for name, role in ROLES.items()}
    places = {name: sheet.find(column) for name, column in named.items() if column is not None}
    names = _feature_names(fitted, sheet, {*places.values(), *map(sheet.find, arguments.drop)})
    wanted = [Wanted(name, _named_levels(f)) for name, f in zip(names, fitted.features)]

    given: dict[str, Any] = {}
    target = text_column(sheet, places["y"], options, None)
    if fitted.classes and target.kind() == "category":
        given["y"] = target.levels()
    numeric = [name for name in places if name not in given]
    wanted += [Wanted(sheet.names[places[name]]) for name in numeric]
    columns = model_columns(sheet, wanted, options)
    given |= dict(zip(numeric, columns[len(names) :]))
    for note in sheet.notes:
        print(f"note: {printable(note)}", file=sys.stderr)
    X = {feature.name or name: v for feature, name, v in zip(fitted.features, names, columns)}
    try:
        return audit(arguments.model, X, settings=settings, **given)
    except InputError as error:
        if error.argument in places:
            raise sheet.error(error.problem, places[error.argument], error.row) from None
        raise


def _feature_names(fitted: Fitted, sheet: Sheet, taken: set[int]) -> list[str]:
    """The model's own names; or, if it has none, the file's other columns in order."""
    if names := [feature.name for feature in fitted.features if feature.name is not None]:
        return names
    names = [name for j, name in enumerate(sheet.names) if j not in taken]
    if len(names) != len(fitted.features):
        problem = f"has {len(names)} other columns, and the model has {len(fitted.features)}"
        advice = "with no names to match; leave out any that it did not use with --drop"
        raise InputError(f"{problem}, {advice}", sheet.source)
    return names


def _named_levels(feature: Feature) -> Any:
    """Levels that are only codes are read as numbers, as the model's file may not list them all."""
    coded = all(type(level) is int for level in feature.levels or ())
    return None if coded else feature.levels

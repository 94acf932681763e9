"""`reference-sgb predict`."""

import csv
import json
import re
import sys
from argparse import Namespace
from typing import Any

from ..data.csv_columns import Converter
from ..data.csv_layout import read_sheet
from ..data.csv_prediction import UNSEEN, model_column
from ..errors import InputError
from ..estimators.classifier import GradientBoostingClassifier
from ..estimators.kinds import Model
from ..inputs.features import feature_names
from ..model_files.loading import load_model
from ..reading import Reading
from ..text import printable
from .inputs import csv_options


def run(arguments: Namespace) -> int:
    """Write one row of predictions for each row of the file."""
    model = load_model(arguments.model)
    fitted, options = model.fitted_, csv_options(arguments)
    names = feature_names(fitted.features)
    readings = [feature.reading or Reading() for feature in fitted.features]
    missing = [*options.missing, *readings[0].missing]
    options = options._replace(
        missing=missing, keep_case=options.keep_case or readings[0].keep_case
    )
    converter = Converter(read_sheet(arguments.file, options, names), options)
    X = {}
    for name, feature, reading in zip(names, fitted.features, readings):
        values = model_column(converter, name, feature.levels, reading.date)
        if UNSEEN in values:
            problem = f"a new level is read as missing ({values.count(UNSEEN):,} such cells)"
            place = converter.sheet.error(problem, converter.sheet.find(name), values.index(UNSEEN))
            print(f"note: {printable(str(place))}", file=sys.stderr)
        X[name] = [None if value is UNSEEN else value for value in values]

    sheet = converter.sheet
    output: dict[str, list[Any]] = {
        sheet.names[j]: sheet.columns[j] for j in map(sheet.find, arguments.copy)
    }
    for name, values in _predictions(model, X, converter, arguments).items():
        if name in output:
            raise InputError(f"{name!r} is also the name of an output column", "--copy")
        output[name] = values
    if arguments.json:
        print(json.dumps([dict(zip(output, row)) for row in zip(*output.values())]))
    else:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(_as_text, output))
        writer.writerows(map(_as_text, row) for row in zip(*output.values()))
    return 0


def _predictions(
    model: Model, X: dict[str, list[Any]], converter: Converter, arguments: Namespace
) -> dict[str, list[Any]]:
    fitted, sheet = model.fitted_, converter.sheet
    if (arguments.rates or arguments.exposure) and not fitted.uses_exposure:
        raise InputError(
            "the model was fitted without exposure", "--rates" if arguments.rates else "--exposure"
        )
    if isinstance(model, GradientBoostingClassifier):
        chances = zip(model.classes_, zip(*model.predict_proba(X)))
        return {"prediction": model.predict(X)} | {
            f"probability of {label}": list(p) for label, p in chances
        }
    if arguments.rates or not fitted.uses_exposure:
        return {"prediction": model.predict(X, 1 if arguments.rates else None)}
    try:
        column = sheet.find(arguments.exposure or fitted.column_names.get("exposure") or "exposure")
    except InputError as error:
        advice = "name the exposure with --exposure, or pass --rates"
        raise InputError(f"{error.problem} ({advice})", error.argument) from None
    exposure = converter.measures(column, "number")
    try:
        return {"prediction": model.predict(X, exposure)}
    except InputError as error:
        raise (
            sheet.error(error.problem, column, error.row) if error.argument == "exposure" else error
        ) from None


def _as_text(cell: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return cell
    cell = cell.replace("\r\n", "\n").replace("\r", "\n")  # a bare return would not be quoted
    if re.fullmatch(r"[-+]?[\d.,]+([eE][-+]?\d+)?%?", cell):
        return cell
    # A spreadsheet that splits on semicolons or tabs would start a new cell after one.
    return re.sub(r"(^|[;\t\n])(?=[\s\"]*[=+\-@])", r"\1'", cell)

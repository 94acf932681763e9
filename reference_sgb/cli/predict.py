"""`reference-sgb predict`."""

import csv
import json
import sys
from argparse import Namespace
from math import isfinite
from typing import Any

from ..errors import InputError
from ..estimators.classifier import GradientBoostingClassifier
from ..estimators.kinds import Model
from ..text import printable, spreadsheet_cell
from .new_rows import NewRows, read_model, read_rows

Columns = dict[str, list[Any]]


def run(arguments: Namespace) -> int:
    """Write one row of predictions for each row of the file."""
    model = read_model(arguments)
    rows = read_rows(model.fitted_, arguments)
    sheet = rows.sheet
    copied: Columns = {sheet.names[j]: sheet.columns[j] for j in map(sheet.find, arguments.copy)}
    try:
        results = _predictions(model, rows)
        if arguments.explain:
            results |= _contributions(model, rows)
    except InputError as error:
        raise rows.located(error) from None
    for name in copied.keys() & results.keys():
        raise InputError(f"{name!r} is also the name of an output column", "--copy")
    for note in sheet.notes:
        print(f"note: {printable(note)}", file=sys.stderr)
    _write(copied | results, arguments.json)
    return 0


def _predictions(model: Model, rows: NewRows) -> Columns:
    results = {"prediction": model.predict(rows.X, **rows.known_parts)}
    if isinstance(model, GradientBoostingClassifier):
        chances = zip(*model.predict_proba(rows.X, **rows.known_parts))
        results |= {f"probability of {c}": list(p) for c, p in zip(model.classes_, chances)}
    return results


def _contributions(model: Model, rows: NewRows) -> Columns:
    """Shapley values: columns that add up to the score, for each score that the model has."""
    from ..studies.shapley import shapley_values  # spare a plain prediction the import

    classes, results = model.fitted_.classes or [None], Columns()
    parts = " + ".join("log exposure" if role == "exposure" else role for role in rows.positions)
    for label in classes[1:] if len(classes) == 2 else classes:
        explained = shapley_values(model, rows.X, **rows.known_parts, label=label)
        columns: Columns = {"base score": [explained.base] * len(rows.sheet.lines)}
        if parts:
            columns[f"given {parts}"] = _finite(explained.offsets)
        for name, values in zip(explained.names, zip(*explained.values)):
            columns[f"contribution of {name}"] = list(values)
        columns["total score"] = _finite(explained.scores)
        suffix = "" if label is None else f" for {label}"
        results |= {name + suffix: values for name, values in columns.items()}
    return results


def _finite(scores: list[float]) -> list[float | None]:
    """No exposure means a score of minus infinity, which neither JSON nor a spreadsheet has."""
    return [score if isfinite(score) else None for score in scores]


def _write(columns: Columns, as_json: bool) -> None:
    rows = zip(*columns.values())
    if as_json:
        print(json.dumps([dict(zip(columns, row)) for row in rows]))
        return
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(spreadsheet_cell, columns))
    writer.writerows(
        [spreadsheet_cell(c) if isinstance(c, str) else c for c in row] for row in rows
    )

"""The playground's data sets, as the arguments of `fit`."""

import contextlib
import io
import shlex
from typing import Any, NamedTuple

from reference_sgb import InputError, data
from reference_sgb.cli.inputs import csv_options, data_in, in_the_users_terms, model_for
from reference_sgb.cli.parser import build_parser
from reference_sgb.data.csv_layout import parse_sheet
from reference_sgb.estimators.kinds import Model, estimator_for
from reference_sgb.explain.examples import EXAMPLES
from reference_sgb.studies.folds import held_out

MOST_CELLS = 100_000
FEWEST_TO_SPLIT = 30


class Setup(NamedTuple):
    """A model, and what to fit it to."""

    model: Model
    given: dict[str, Any]


def setup(request: dict[str, Any], settings: dict[str, Any]) -> Setup:
    """The validation rows do not depend on the seed, so that runs can be compared."""
    name = request["data"]
    if name == "csv":
        return _pasted(request, settings)
    if name == "classes" and settings.get("loss", "log_loss") != "log_loss":
        raise InputError("two classes need the loss log_loss")
    model = estimator_for({"loss": "log_loss" if name == "classes" else "squared_error"} | settings)
    if name in EXAMPLES:  # too small to hold rows out of
        X, y, settings, bags = EXAMPLES[name].changed(**settings | {"n_iter_no_change": None})
        return Setup(model.set_params(**settings), {"X": X, "y": y, "bags": bags})
    if name == "diabetes":
        X, y = data.load_diabetes()
        return _with_validation(model, {"X": dict(zip(data.DIABETES_FEATURES, zip(*X))), "y": y})
    make = {"sine": data.noisy_sine, "classes": data.two_classes}.get(name)
    (X, y), (X_val, y_val) = (
        make(seed=k) if make else data.load_interaction(bool(k)) for k in (0, 1)
    )
    names = ["x"] if name == "sine" else ["x₁", "x₂"]
    return Setup(model, {"X": dict(zip(names, zip(*X))), "y": y, "X_val": X_val, "y_val": y_val})


def _pasted(request: dict[str, Any], settings: dict[str, Any]) -> Setup:
    """Read the text just as `reference-sgb fit` reads a file, with the same options."""
    target = request["target"].strip()
    with contextlib.redirect_stderr(io.StringIO()) as complaint:
        try:
            options = build_parser().parse_args(
                ["fit", "", f"--target={target}", *shlex.split(request["options"])]
            )
        except (SystemExit, ValueError) as error:
            raise InputError(
                complaint.getvalue().rpartition("error: ")[2].strip() or str(error), "options"
            ) from None
    sheet = parse_sheet(request["csv"], "pasted data", csv_options(options), [target])
    if len(sheet.lines) * len(sheet.names) > MOST_CELLS:
        raise InputError(
            f"has over {MOST_CELLS:,} cells; use reference-sgb fit for it", sheet.source
        )
    options.target = target or sheet.names[-1]
    table = data_in(sheet, options)
    with in_the_users_terms(table):
        return _with_validation(model_for(table, settings), {"X": table.X, **table.arguments})


def _with_validation(model: Model, given: dict[str, Any]) -> Setup:
    rows = model.dataset(**given)
    classes = rows.classes or []
    if len(classes) > 2:
        raise InputError(f"the target has {len(classes)} classes, and the playground can draw two")
    if len(rows.y) < FEWEST_TO_SPLIT:
        return Setup(model.set_params(n_iter_no_change=None), given)
    arguments = {}
    for suffix, side in zip(("", "_val"), held_out(model, rows, 0.25, 0)):
        parts = {
            "X": side.X,
            "y": side.targets,
            "sample_weight": side.weights,
            "exposure": side.exposure,
        }
        arguments |= {name + suffix: values for name, values in parts.items()}
    return Setup(model, arguments)

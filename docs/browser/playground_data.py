"""The playground's data sets, as the arguments of `fit`."""

import contextlib
import io
import shlex
from typing import Any, NamedTuple

from reference_sgb import InputError, data
from reference_sgb.cli.inputs import csv_options, data_in, in_the_users_terms, model_for
from reference_sgb.cli.parser import build_parser
from reference_sgb.data.csv_layout import parse_sheet
from reference_sgb.estimators.holdout import hold_out
from reference_sgb.estimators.loading import Model, estimator_for
from reference_sgb.estimators.problem import Arguments
from reference_sgb.explain.examples import EXAMPLES
from reference_sgb.method.sample import take
from reference_sgb.studies.dataset import checked_dataset

MOST_CELLS = 100_000
FEWEST_TO_SPLIT = 30


class Setup(NamedTuple):
    """A model, and what to fit it to."""

    model: Model
    given: Arguments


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
        return Setup(model.set_params(**settings), Arguments(X, y, bags=bags))
    if name == "diabetes":
        X, y = data.load_diabetes()
        return _with_validation(model, Arguments(dict(zip(data.DIABETES_FEATURES, zip(*X))), y))
    make = {"sine": data.noisy_sine, "classes": data.two_classes}.get(name)
    (X, y), (X_val, y_val) = (
        make(seed=k) if make else data.load_interaction(bool(k)) for k in (0, 1)
    )
    names = ["x"] if name == "sine" else ["x₁", "x₂"]
    return Setup(model, Arguments(dict(zip(names, zip(*X))), y, X_val=X_val, y_val=y_val))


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
        return _with_validation(model_for(table, settings), Arguments(table.X, **table.arguments))


def _with_validation(model: Model, given: Arguments) -> Setup:
    rows, kept, strata, groups, classes = checked_dataset(model, given)
    if len(classes) > 2:
        raise InputError(f"the target has {len(classes)} classes, and the playground can draw two")
    if len(kept) < FEWEST_TO_SPLIT:
        return Setup(model.set_params(n_iter_no_change=None), given)
    a, b = (rows.only(take(kept, side)) for side in hold_out(len(kept), 0.25, 0, strata, groups))
    return Setup(
        model,
        Arguments(a.X, a.y, a.weights, a.exposure, None, None, b.X, b.y, b.weights, b.exposure),
    )

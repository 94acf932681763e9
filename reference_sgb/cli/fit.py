"""`reference-sgb fit`."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import Any

from ..data.csv_training import TrainingData
from ..errors import InputError
from ..explain.document import Document
from ..explain.summary import settings_used, summary_blocks, warnings
from ..files import check_replaceable, write_text
from ..inputs.holdout import TooFewRows
from ..studies import relative_influence
from ..studies.assessment import Assessment, assess
from ..studies.judging import familiar_measures
from .fit_plan import candidates_for
from .inputs import (
    chosen_settings,
    in_the_users_terms,
    model_for,
    read_data,
    reading_blocks,
    remembering,
)
from .progress import ProgressLine

MOST_CODES = 10


def run(arguments: Namespace) -> int:
    """Fit, write the files that were asked for, and then report."""
    _check_outputs(arguments)
    _check_validation(arguments)
    if arguments.report:
        from ..explain.report import report  # fails now, not after the fit, if matplotlib is absent
    data, given = read_data(arguments), chosen_settings(arguments)
    validation_fraction = given.pop("validation_fraction", None)
    with in_the_users_terms(data), _saying_how_to_hold_out_less(data):
        model = model_for(data, given)
        rows = model.dataset(data.X, **data.arguments)
        *bolder, cautious = candidates_for(model, given.keys(), rows)
        result = assess(
            cautious,
            rows,
            arguments.test_fraction,
            bolder=bolder,
            validation_fraction=validation_fraction,
            folds=arguments.folds,
            watch=ProgressLine,
        )

    if arguments.save:
        remembering(result.model, data).save(arguments.save)
    if arguments.report:
        title = f"{data.sheet.names[data.positions['y']]} in {Path(arguments.file).name}"
        write_text(arguments.report, report(result, title, reading_blocks(data), data.kinds))

    hints = [*_hints(result)] if arguments.loss is None else []
    if arguments.json:
        print(json.dumps(_members(result, data, hints), indent=2))
        return 0
    blocks = [*reading_blocks(data), *summary_blocks(result), *hints]
    written = " and ".join(filter(None, (arguments.save, arguments.report)))
    print(Document(blocks + [f"Wrote {written}."] * bool(written)))
    return 0


@contextmanager
def _saying_how_to_hold_out_less(data: TrainingData) -> Iterator[None]:
    try:
        yield
    except TooFewRows:
        what = "groups" if "groups" in data.arguments else "rows"
        problem = (
            f"has too few {what} to set test and validation rows aside; to learn from all "
            "of them, pass --test-fraction 0 --validation-fraction 0"
        )
        raise InputError(problem, data.sheet.source) from None


def _members(result: Assessment, data: TrainingData, hints: list[str]) -> dict[str, Any]:
    model = result.model
    return {
        "columns": data.readings,
        "notes": data.notes,
        "rows": result.rows,
        "folds": len(result.chosen.fits) if result.chosen else 0,
        "loss": model.loss,
        "settings": settings_used(result),
        "stages_kept": model.n_estimators_,
        "judged_on": result.judged_on,
        "error_name": result.error_name,
        "error": result.error,
        "constant_error": result.constant_error,
        "beats_constant": result.judgement.clearly_better,
        "measures": familiar_measures(model.fitted_, result.judged, result.predicted),
        "influence": relative_influence(model),
        "likely_leak": result.leak.feature if result.leak else None,
        "warnings": [*warnings(result), *hints],
    }


def _hints(result: Assessment) -> Iterator[str]:
    """Point out a numeric target that may not be an amount."""
    y = result.data.y
    values = sorted(set(y))
    few = 1 < len(values) <= min(MOST_CODES, max(2, len(y) // 5))
    if result.data.classes or not few or any(value % 1 for value in values):
        return
    listed = ", ".join(f"{value:.0f}" for value in values)
    counts = " If they are counts, try --loss poisson." * (values[0] == 0 and len(values) > 2)
    yield (
        f"The target takes only the values {listed}, and was fitted as an amount. "
        f"If they are codes for classes, pass --loss log_loss.{counts}"
    )


def _check_validation(arguments: Namespace) -> None:
    share = arguments.validation_fraction
    if arguments.folds is not None and share is not None:
        raise InputError("cannot go with --validation-fraction; give one or the other", "--folds")
    if share == 0 and arguments.n_iter_no_change:
        problem = "needs validation rows, and --validation-fraction is 0; leave out one of them"
        raise InputError(problem, "--patience")


def _check_outputs(arguments: Namespace) -> None:
    paths = {
        "the input file": arguments.file,
        "--save": arguments.save,
        "--report": arguments.report,
    }
    given = [(name, path) for name, path in paths.items() if path is not None]
    for (earlier, a), (name, b) in combinations(given, 2):
        both_exist = os.path.exists(a) and os.path.exists(b)
        if os.path.samefile(a, b) if both_exist else os.path.realpath(a) == os.path.realpath(b):
            raise InputError(f"would overwrite {earlier}; choose another path", name)
    if arguments.save is not None:
        check_replaceable(arguments.save, "model")
    if arguments.report is not None:
        check_replaceable(arguments.report, "report")

"""`reference-sgb study`."""

import json
from argparse import Namespace
from dataclasses import asdict
from typing import Any

from ..explain.document import Document
from ..studies.repeat_fits import Study, Trial, study
from .inputs import chosen_settings, in_the_users_terms, model_for, read_data, reading_blocks
from .options.study import DEFAULTS
from .progress import ProgressLine


def run(arguments: Namespace) -> int:
    """Cross-validate each combination of the listed settings."""
    data, settings = read_data(arguments), chosen_settings(arguments)
    grid = {name: values for name, values in settings.items() if isinstance(values, list)}
    fixed = {name: value for name, value in settings.items() if name not in grid}
    with in_the_users_terms(data), ProgressLine("fits") as progress:
        model = model_for(data, DEFAULTS | fixed)
        result = study(
            model,
            data.X,
            grid=grid or {"subsample": [1.0, 0.5]},
            repeats=arguments.repeats,
            folds=arguments.folds,
            on_progress=progress,
            **data.arguments,
        )
    if arguments.json:
        summary = {
            "columns": data.readings,
            "notes": data.notes,
            "error_name": result.error_name,
            "trials": [_members(trial, result) for trial in result.trials],
            "constant": _members(result.constant, result),
        }
        print(json.dumps(summary))
        return 0
    method = (
        f"Error over {arguments.folds} fixed folds: its mean, and its spread (standard deviation), "
        f"over {arguments.repeats} seeds. A gap is within noise if the luck of the folds and the "
        "seeds could explain it."
    )
    print(Document([*reading_blocks(data), method]), result, sep="\n\n")
    if result.constant.mean <= result.best.mean or result.within_noise(result.constant):
        print("\nNo setting does clearly better than a constant.")
    return 0


def _members(trial: Trial, result: Study) -> dict[str, Any]:
    return asdict(trial) | {
        "mean": trial.mean,
        "spread": trial.spread,
        "best": trial is result.best,
        "within_noise": result.within_noise(trial),
    }

"""`reference-sgb study`."""

import json
from argparse import Namespace
from dataclasses import asdict

from ..explain.document import Document
from ..studies import study
from .inputs import chosen_settings, in_the_users_terms, model_for, read_data, reading_blocks
from .progress import ProgressLine


def run(arguments: Namespace) -> int:
    """Cross-validate each combination of the listed settings."""
    data, settings = read_data(arguments), chosen_settings(arguments)
    grid = {name: values for name, values in settings.items() if isinstance(values, list)}
    fixed = {name: value for name, value in settings.items() if name not in grid}
    with in_the_users_terms(data), ProgressLine("fits") as progress:
        model = model_for(data, {"n_estimators": arguments.default_stages} | fixed)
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
        trials = [
            asdict(t)
            | {
                "mean": t.mean,
                "spread": t.spread,
                "best": t is result.best,
                "within_noise": result.within_noise(t),
            }
            for t in result.trials
        ]
        print(
            json.dumps(
                {"columns": data.readings, "error_name": result.error_name, "trials": trials}
            )
        )
    else:
        method = (
            f"Error over {arguments.folds} fixed folds: "
            f"its mean, and its spread (standard deviation), over {arguments.repeats} seeds."
        )
        print(Document([*reading_blocks(data), method]), result, sep="\n\n")
    return 0

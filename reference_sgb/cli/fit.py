"""`reference-sgb fit`."""

import json
import os
from argparse import Namespace
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from ..errors import InputError
from ..explain.document import Document
from ..explain.summary import summary_blocks
from ..files import check_replaceable, write_text
from ..reading import Reading
from ..studies import relative_influence
from ..studies.assessment import assess
from .inputs import chosen_settings, in_the_users_terms, model_for, read_data, reading_blocks
from .options.fit import FIT_DEFAULTS
from .progress import ProgressLine


def run(arguments: Namespace) -> int:
    """Fit, write the files that were asked for, and then report."""
    _check_outputs(arguments)
    if arguments.report:
        from ..explain.report import report  # fails now, not after the fit, if matplotlib is absent
    data = read_data(arguments)
    with (
        in_the_users_terms(data),
        ProgressLine("stages", arguments.n_iter_no_change != 0) as progress,
    ):
        model = model_for(data, FIT_DEFAULTS | chosen_settings(arguments))
        given = model.dataset(data.X, **data.arguments)
        result = assess(
            model,
            given,
            arguments.test_fraction,
            lambda stage: progress(stage.number, model.n_estimators),
        )

    model = result.model
    names = {role: data.sheet.names[j] for role, j in data.positions.items()}
    if arguments.save:
        features = [
            f._replace(
                reading=Reading(
                    data.kinds.get(f.name or "") == "date",
                    tuple(arguments.missing),
                    arguments.keep_case,
                )
            )
            for f in model.fitted_.features
        ]
        roles = {"target": "y", "exposure": "exposure"}
        column_names = {role: names[key] for role, key in roles.items() if key in names}
        fitted = replace(model.fitted_, features=features, column_names=column_names)
        model.from_fitted(fitted).save(arguments.save)
    if arguments.report:
        title = f"{names['y']} in {Path(arguments.file).name}"
        write_text(arguments.report, report(result, title, reading_blocks(data), data.kinds))

    if arguments.json:
        summary = {
            "columns": data.readings,
            "rows": result.rows,
            "loss": model.loss,
            "stages_kept": model.n_estimators_,
        }
        summary |= {
            name: getattr(result, name)
            for name in ("judged_on", "error_name", "error", "constant_error")
        }
        print(json.dumps(summary | {"influence": relative_influence(model)}, indent=2))
        return 0
    blocks = [*reading_blocks(data), *summary_blocks(result)]
    if arguments.loss is None and set(data.arguments["y"]) == {0, 1}:
        blocks.append(
            "The target is all 0s and 1s. To treat it as two classes, pass --loss log_loss."
        )
    written = " and ".join(filter(None, (arguments.save, arguments.report)))
    print(Document(blocks + [f"Wrote {written}."] * bool(written)))
    return 0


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

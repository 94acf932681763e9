"""`reference-sgb explain`."""

import json
from argparse import Namespace

from ..data.csv_options import CsvOptions
from ..data.csv_training import Roles
from ..errors import InputError
from ..estimators.kinds import estimator_for
from ..explain.document import Block, Document, Heading
from ..explain.examples import EXAMPLES
from ..explain.solution import worked_solution
from .inputs import (
    check_loss_settings,
    chosen_settings,
    in_the_users_terms,
    model_for,
    read_data,
    reading_blocks,
)
from .options.explain import DEFAULTS
from .options.model import flag


def run(arguments: Namespace) -> int:
    """Print a worked solution for a built-in example or a file."""
    if arguments.json and arguments.format != "text":
        raise InputError("cannot be used with --json", "--format")
    if arguments.groups:
        raise InputError("has no effect, as a worked solution holds no rows out", "--groups")
    blocks: list[Block] = []
    if arguments.file is None or arguments.file in EXAMPLES:
        _refuse_file_options(arguments)
        for name in [arguments.file] if arguments.file else EXAMPLES:
            blocks += [Heading(f"The {name.replace('-', ' ')}"), *_example(name, arguments).blocks]
    else:
        blocks += _file(arguments).blocks
    document = Document(blocks)
    print(json.dumps(document.json()) if arguments.json else getattr(document, arguments.format)())
    return 0


def _refuse_file_options(arguments: Namespace) -> None:
    for name in *Roles._fields, *CsvOptions._fields:
        given = getattr(arguments, name)
        if given and given != CsvOptions._field_defaults.get(name):
            raise InputError("only goes with a CSV file, not a built-in example", flag(name))


def _example(name: str, arguments: Namespace) -> Document:
    with in_the_users_terms(None):
        changes = chosen_settings(arguments)
        check_loss_settings({"loss": "squared_error"} | changes)
        X, y, settings, bags = EXAMPLES[name].changed(**changes)
        model = estimator_for({"loss": "squared_error"} | settings)
        return worked_solution(model, X, y, model.n_estimators, bags=bags)


def _file(arguments: Namespace) -> Document:
    if arguments.target is None:
        raise InputError(
            f"is needed to explain a file; the built-in examples are {' and '.join(EXAMPLES)}",
            "--target",
        )
    data = read_data(arguments)
    with in_the_users_terms(data):
        model = model_for(data, DEFAULTS | chosen_settings(arguments))
        solution = worked_solution(model, data.X, stages=model.n_estimators, **data.arguments)
    return Document([*reading_blocks(data), *solution.blocks])

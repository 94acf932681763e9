"""`reference-sgb explain`."""

import json
from argparse import Namespace

from ..errors import InputError
from ..estimators.kinds import estimator_for
from ..explain.document import Block, Document, Heading, Table
from ..explain.examples import EXAMPLES
from ..explain.solution import worked_solution
from .inputs import chosen_settings, in_the_users_terms, model_for, read_data, reading_blocks


def run(arguments: Namespace) -> int:
    """Print a worked solution for a built-in example or a file."""
    blocks: list[Block] = []
    if arguments.file is None or arguments.file in EXAMPLES:
        for name in [arguments.file] if arguments.file else EXAMPLES:
            blocks += [Heading(f"The {name.replace('-', ' ')}"), *_example(name, arguments).blocks]
    else:
        blocks += _file(arguments).blocks
    if arguments.json:
        print(
            json.dumps(
                [
                    b._asdict()
                    if isinstance(b, Table)
                    else {"heading": b.text}
                    if isinstance(b, Heading)
                    else {"text": b}
                    for b in blocks
                ]
            )
        )
    else:
        print(getattr(Document(blocks), arguments.format)())
    return 0


def _example(name: str, arguments: Namespace) -> Document:
    with in_the_users_terms(None):
        X, y, settings, bags = EXAMPLES[name].changed(**chosen_settings(arguments))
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
        model = model_for(
            data, {"n_estimators": arguments.default_stages} | chosen_settings(arguments)
        )
        solution = worked_solution(model, data.X, stages=model.n_estimators, **data.arguments)
    return Document([*reading_blocks(data), *solution.blocks])

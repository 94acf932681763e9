"""What the page can ask of Python. Each job is a generator of JSON messages."""

import json
from collections.abc import Iterator
from importlib import import_module

from reference_sgb import InputError
from reference_sgb.text import printable


def start(job: str, request: str) -> Iterator[str]:
    """Run `messages` in the module of that name. A failure is the last message."""
    try:
        for message in import_module(job).messages(json.loads(request)):
            yield json.dumps(message, allow_nan=False)
    except InputError as error:
        yield json.dumps({"kind": "error", "text": printable(str(error)), "about": error.argument})
    except Exception as error:
        text = f"This page has a fault, and could not do that ({type(error).__name__}: {error})."
        yield json.dumps({"kind": "error", "text": printable(text)})

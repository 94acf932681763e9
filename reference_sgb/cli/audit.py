"""`reference-sgb audit`."""

import json
from argparse import Namespace

from ..conformance.audit import audit
from ..files import read_json
from ..model_files.json_fields import typed
from ..text import printable


def run(arguments: Namespace) -> int:
    """Audit a run in the JSON form."""
    verdict = audit(typed(read_json(arguments.run), dict, arguments.run))
    if arguments.json:
        counts = {name: getattr(verdict, name) for name in ("ok", "splits", "ties", "leaves")}
        print(json.dumps(counts | {"departure": verdict.departure and verdict.departure._asdict()}))
    else:
        print(printable(str(verdict)))
    return 0 if verdict.ok else 1

"""`reference-sgb vectors`."""

import json
from argparse import Namespace

from ..conformance.vectors import write_vectors


def run(arguments: Namespace) -> int:
    """Write the test vectors, and list them."""
    paths = [str(path) for path in write_vectors(arguments.folder)]
    print(json.dumps(paths) if arguments.json else "\n".join(paths))
    return 0

"""A fingerprint of the test vectors. Any Python can print it, with nothing installed.

python -m tests.conformance.vector_digest
"""

import hashlib
import json

from reference_sgb.conformance.vector_cases import CASES
from reference_sgb.conformance.vectors import vector


def digest(name):
    """Every bit of a squared-error vector; of the others, whose `exp` may differ, the inputs."""
    run = vector(name)
    # The later new rows lie beside the thresholds, and so follow from the trees.
    by_class = isinstance(run["start"], list)
    run["X_new"], new = run["X_new"][:10], run["scores_new"]
    run["scores_new"] = [scores[:10] for scores in new] if by_class else new[:10]
    exact = run if run["settings"]["loss"] == "squared_error" else [run["X"], run["y"]]
    return {
        "sha256": hashlib.sha256(json.dumps(exact).encode()).hexdigest(),
        "scores_new": run["scores_new"],
    }


if __name__ == "__main__":
    print("{\n" + ",\n".join(f'"{name}": {json.dumps(digest(name))}' for name in CASES) + "\n}")

"""Time one fit in a process of its own, and print that and the memory that it added, as JSON."""

import json
import resource
import sys

from .models import model_of
from .tables import simulated
from .timing import timed

STAGES = 10


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main(library, rows, distinct):
    X, y = simulated(rows, 10, distinct)
    model = model_of(library, n_estimators=STAGES)
    model.fit(X[:200], y[:200])  # so that every import is done
    before = peak_megabytes()
    seconds = min(timed(lambda: model.fit(X, y)) for _ in range(3 if rows < 100_000 else 1))
    return {"seconds": round(seconds, 5), "MB": round(peak_megabytes() - before, 1)}


if __name__ == "__main__":
    print(json.dumps(main(*json.loads(sys.argv[1]))))

"""Time the library beside three others, and write the figures that the speed page shows."""

import argparse
import json
import os
import platform
from pathlib import Path

from .one_fit import STAGES
from .timing import python

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

ROOT = Path(__file__).parents[2]


def growth():
    """Yield the time and memory of fits on ten times the rows, and ten times again."""
    for kind, distinct in ("continuous", None), ("20 values each", 20):
        for rows in 2500, 25_000, 250_000:
            result = {"features": kind, "rows": rows, "stages": STAGES}
            for library in "ours", "scikit-learn":
                arguments = json.dumps([library, rows, distinct])
                result[library] = json.loads(python("-m", "tests.benchmarks.one_fit", arguments))
            yield f"{kind}, {rows}", result


def collected(results):
    return {name: print(name, result, flush=True) or result for name, result in results}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--table",
        nargs="+",
        action="append",
        default=[],
        metavar="WORD",
        help="a CSV file, its target, and any columns to drop",
    )
    parser.add_argument("--output", type=Path, default=ROOT / "docs" / "speed.json")
    options = parser.parse_args()
    tables = [[os.path.abspath(path), *rest] for path, *rest in options.table]
    results = {"growth": collected(growth())}

    # Imported only now, since a child process reports its parent's peak memory as its own.
    import lightgbm
    import sklearn
    import xgboost

    from . import features, fits

    modules = {"scikit-learn": sklearn, "XGBoost": xgboost, "LightGBM": lightgbm}
    results |= {
        "machine": f"{platform.machine()} {platform.system()}, {os.cpu_count()} cores",
        "versions": {"Python": platform.python_version()}
        | {name: module.__version__ for name, module in modules.items()},
        "tables": collected(fits.by_table(tables)),
        "settings": collected(fits.by_setting()),
        "calls": collected(features.library_calls()),
        "commands": collected(features.commands()),
    }
    text = json.dumps(results, indent=1, ensure_ascii=False)
    options.output.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

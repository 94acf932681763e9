"""Time the library beside scikit-learn, and write the figures that the speed page shows."""

import argparse
import json
import os
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

ROOT = Path(__file__).parents[2]
OTHERS = "scikit-learn", "LightGBM", "XGBoost"


def cases(real_tables, largest):
    """Yield a name, a table, the stages, the depth, and whether PyPy runs it too."""
    yield "diabetes", ["diabetes"], 300, 2, True
    for table in real_tables:
        yield Path(table[0]).stem, ["csv", *table], 100, 3, True
    for rows in 10_000, 100_000:
        yield f"{rows:,} × 10, continuous", ["simulated", rows], 100, 3, True
    yield "1,000 × 500, continuous", ["simulated", 1000, 500], 10, 3, False
    yield "10,000 × 10, depth 12", ["simulated", 10_000], 5, 12, False
    for kind, distinct in ("continuous", None), ("20 values", 20):
        for rows in (10**power for power in range(3, 7) if 10**power <= largest):
            yield f"scaling, {kind}, {rows}", ["simulated", rows, 10, distinct], 10, 3, False


def one_fit(python, *arguments):
    command = [python, "-m", "tests.benchmarks.one_fit", json.dumps(arguments)]
    return json.loads(subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout)


def time_case(table, stages, depth, pypy):
    """Each library's best figures, over turns taken in alternation."""
    small = table[0] == "diabetes" or table[1:3] == [1000, 10]
    runners = {name: (sys.executable, name, 5 if small else 1) for name in ("ours", *OTHERS)}
    if pypy:
        runners["PyPy"] = pypy, "ours", 10 if small else 2
    turns = []
    while len(turns) < 3 and sum(turn["ours"]["fit"] for turn in turns) < 20:
        turns.append(
            {
                name: one_fit(python, library, table, stages, depth, n)
                for name, (python, library, n) in runners.items()
            }
        )
    return {
        name: {key: round(min(t[name][key] for t in turns), 5) for key in turns[0][name]}
        for name in runners
    }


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
    parser.add_argument("--pypy", help="a PyPy 3.11 executable")
    parser.add_argument("--largest", type=int, default=1_000_000, help="the most rows to scale to")
    parser.add_argument("--output", type=Path, default=ROOT / "docs" / "speed.json")
    options = parser.parse_args()
    tables = [[os.path.abspath(path), *rest] for path, *rest in options.table]
    results = {
        "machine": f"{platform.machine()} {platform.system()}, {os.cpu_count()} cores",
        "versions": {"Python": platform.python_version(), "scikit-learn": version("scikit-learn")},
        "commands": {},
        "calls": {},
        "fits": {},
    }
    for name, table, stages, depth, on_pypy in cases(tables, options.largest):
        times = time_case(table, stages, depth, options.pypy if on_pypy else None)
        results["fits"][name] = {"stages": stages, "depth": depth, "times": times}
        ratios = {
            who: round(t["fit"] / times["scikit-learn"]["fit"], 2) for who, t in times.items()
        }
        print(name, ratios, times["ours"], flush=True)
    # Imported only now, since a child process reports its parent's peak memory as its own.
    from .features import ROWS, STAGES, commands, library_calls

    results["calls_on"] = {"rows": ROWS, "stages": STAGES}
    for section, timings in ("commands", commands(tables)), ("calls", library_calls()):
        for name, *seconds in timings:
            results[section][name] = [round(value, 5) for value in seconds]
            print(name, results[section][name], flush=True)
    options.output.write_text(
        json.dumps(results, indent=1, ensure_ascii=False) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()

"""Compare the model that `reference-sgb fit` saves with scikit-learn's HistGradientBoosting.

Both keep their defaults, learn from the same four fifths of a table, and are measured on the same
other fifth. Give each table as the arguments of `fit`, in quotes:

    python -m tests.benchmarks.fit_command "boston.csv --target medv" \\
        "dataCar.csv --target numclaims --loss poisson --exposure exposure --drop clm claimcst0"
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean

os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.model_selection import KFold

from reference_sgb.cli.parser import build_parser

ROOT = Path(__file__).parents[2]
POWERS = {"poisson": 1, "tweedie": 1.5, "gamma": 2}


def command(*arguments):
    line = [sys.executable, "-m", "reference_sgb", *map(str, arguments), "--json"]
    done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def ours(training, test, options):
    """The summary, the predictions, and the processor time of the command and its workers."""
    with tempfile.TemporaryDirectory() as folder:
        old, new, model = (Path(folder, name) for name in ("old.csv", "new.csv", "model.json"))
        training.to_csv(old, index=False)
        test.to_csv(new, index=False)
        before = sum(os.times()[2:4])
        summary = command("fit", old, *options, "--save", model)
        seconds = sum(os.times()[2:4]) - before
        predicted = pd.DataFrame(command("predict", model, new))
    if summary["loss"] == "log_loss":
        return summary, predicted.filter(like="probability of").to_numpy(), seconds
    return summary, predicted["prediction"].to_numpy(), seconds


def theirs(table, training, test, given, loss):
    X = table.drop(columns=[given.target, *given.drop, *filter(None, [given.exposure])])
    X = X.astype(dict.fromkeys(X.select_dtypes(exclude="number"), "category"))
    old, new, y = X.iloc[training], X.iloc[test], table[given.target].iloc[training]
    if loss == "log_loss":
        return HistGradientBoostingClassifier(random_state=0).fit(old, y).predict_proba(new)
    # It has no Tweedie loss, and no exposure: it fits rates, weighted so that the loss is the same.
    peer = HistGradientBoostingRegressor(loss=loss.replace("tweedie", "poisson"), random_state=0)
    if not given.exposure:
        return peer.fit(old, y).predict(new)
    exposure = table[given.exposure].to_numpy()
    peer.fit(old, y / exposure[training], exposure[training] ** (2 - POWERS[peer.loss]))
    return peer.predict(new) * exposure[test]


def mean_loss(y, predicted, loss):
    if loss == "log_loss":
        return metrics.log_loss(y, predicted)
    return metrics.mean_tweedie_deviance(y, predicted, power=POWERS.get(loss, 0))


def compare(path, options, n_splits):
    """Print one table's row, and return our error over theirs."""
    given = build_parser().parse_args(["fit", path, *options])
    table = pd.read_csv(path, keep_default_na=False, na_values=["", "NA"])
    losses, times = [], []
    for training, test in [*KFold(5, shuffle=True, random_state=0).split(table)][:n_splits]:
        summary, predicted, seconds = ours(table.iloc[training], table.iloc[test], options)
        loss, y = summary["loss"], table[given.target].iloc[test]
        both = predicted, theirs(table, training, test, given, loss)
        losses.append([mean_loss(y, one, loss) for one in both])
        times.append(seconds)
    own, peer = np.mean(losses, axis=0) ** (0.5 if loss == "squared_error" else 1)
    size = f"{len(table):,} × {len(summary['influence'])}"
    cells = Path(path).stem, size, len(times), summary["error_name"], f"{own:.5g}", f"{peer:.5g}"
    print("", *cells, f"{own / peer:.3f}", f"{fmean(times):.0f}", "", sep=" | ", flush=True)
    return own / peer


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="+", metavar="'FILE --target COLUMN ...'")
    parser.add_argument("--splits", type=int, default=5, choices=range(1, 6))
    arguments = parser.parse_args()
    print(" | table | size | splits | error | ours | theirs | ratio | processor s |")
    tables = map(shlex.split, arguments.tables)
    ratios = [compare(path, options, arguments.splits) for path, *options in tables]
    print(f"mean ratio {fmean(ratios):.3f}, worst {max(ratios):.3f}")


if __name__ == "__main__":
    main()

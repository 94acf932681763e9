"""`reference-sgb tutorials`."""

import json
import sys
from argparse import Namespace

from ..conformance.ledger import LEDGER, SOURCES, experiments, textbook_lab
from ..conformance.ledger.figures import Entry
from .progress import ProgressLine


def run(arguments: Namespace) -> int:
    """Recompute the ledger, printing each row as it is ready."""
    if arguments.lab is None:
        return _recompute(LEDGER, SOURCES, printing=not arguments.json)
    X, y = textbook_lab.read_boston(arguments.lab)
    print("Fitting 5,000 trees to the Boston data…", file=sys.stderr, flush=True)
    with ProgressLine("trees") as progress:
        ledger = textbook_lab.lab_ledger(X, y, progress)
    return _recompute(ledger, {"C": textbook_lab.SOURCE}, printing=not arguments.json)


def _recompute(ledger: list[Entry], sources: dict[str, str], printing: bool) -> int:
    results = []
    for entry in ledger:
        if entry.id == "B14":  # the first row that needs the slow fits
            print("Fitting 7,500 trees to the diabetes data…", file=sys.stderr, flush=True)
            with ProgressLine("fits") as progress:
                experiments.run_all(progress)
        figures = list(entry.figures())
        results.append((entry, figures, all(figure.agrees for figure in figures)))
        if printing:
            if entry.id[1:] == "1":
                print(f"\nTutorial {entry.id[0]}: {sources[entry.id[0]]}\n")
                print(f"{'':44}{'published':30}ours")
            print(f"{entry.id:4}{entry.title}")
            for what, published, ours, agrees in figures:
                print(
                    f"{'':6}{what:37} {published:29} {ours:29} {'ok' if agrees else 'MISMATCH'}",
                    flush=True,
                )
    failed = [entry.id for entry, _, agrees in results if not agrees]
    if printing:
        total = sum(len(figures) for _, figures, _ in results)
        verdict = f"MISMATCH in {', '.join(failed)}" if failed else "all agree"
        print(f"\n{len(results)} results, {total} checks: {verdict}.")
    else:
        rows = [
            {"id": e.id, "title": e.title, "agrees": ok, "figures": [f._asdict() for f in fs]}
            for e, fs, ok in results
        ]
        print(json.dumps({"ok": not failed, "results": rows}, indent=2))
    return 1 if failed else 0

"""The ledger's results, as its page shows them."""

import inspect

from reference_sgb.conformance.ledger import LEDGER
from reference_sgb.conformance.ledger.figures import Entry

from . import show


def results(first: str, last: str, **notes: str) -> str:
    """A run of results, each with any note that is given under its id."""
    ids = [entry.id for entry in LEDGER]
    entries = LEDGER[ids.index(first) : ids.index(last) + 1]
    return "\n\n".join(_result(entry, notes.get(entry.id)) for entry in entries)


def _result(entry: Entry, note: str | None) -> str:
    figures = list(entry.figures())
    assert all(figure.agrees for figure in figures), (entry.id, figures)
    header = ["What", "Published", "Replay" if entry.ordinary else "Computed"]
    rows = [[what, published, f"{ours} ✓"] for what, published, ours, _ in figures]
    if entry.ordinary:
        header.append("Ordinary estimator")
        for row, figure in zip(rows, entry.ordinary()):
            row.append(figure.ours)
    path = f"{inspect.getmodule(entry.code).__name__}.{entry.code.__qualname__}"
    parts = [
        f"### {entry.id}. {entry.title} {{ #{entry.id.lower()} }}",
        f"{entry.given} [The code that it checks][{path}].",
        f'<div class="checks" markdown>\n\n{show.table(header, rows)}\n\n</div>',
    ]
    return "\n\n".join([*parts, f'!!! note "Note on {entry.id}"\n\n    {note}'] if note else parts)

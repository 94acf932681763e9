"""The stops of the guided walk, and the real pdb session that visits them."""

import subprocess
import sys
from functools import cache
from typing import NamedTuple

from . import ROOT
from .source import line_of, listing


class Stop(NamedTuple):
    """Where to break, and what to look at there."""

    function: str
    line: str
    watch: list[str]

    @property
    def place(self) -> str:
        return f"reference_sgb/{listing(self.function).file}:{line_of(self.function, self.line)}"

    @property
    def commands(self) -> list[str]:
        return [f"tbreak {self.place}", "continue", *(f"p {value}" for value in self.watch)]


STOPS = {
    "bag": Stop("method.boosting.boost", "stage_loss = ", ["bag", "sample"]),
    "gradients": Stop(
        "method.boosting.boost", "nodes = grow", ["gradients", "root", "root.totals"]
    ),
    "histogram": Stop("method.candidates.all_candidates", "if column.categorical", ["bins"]),
    "candidates": Stop(
        "method.splits.best_split", "gains = ", ["allowed[0]", "allowed[1]", "allowed[2]"]
    ),
    "gains": Stop(
        "method.splits.best_split",
        "return first_of_the_best",
        ["{c.rule: round(gain, 4) for c, gain in gains.items()}"],
    ),
    "leaves": Stop("method.boosting.boost", "scores = add_tree", ["nodes", "tree"]),
    "update": Stop("method.boosting.boost", "updated = ", ["scores"]),
}


@cache
def transcript() -> dict[str, list[tuple[str, str]]]:
    """For each stop, each command and pdb's answer."""
    typed = [command for stop in STOPS.values() for command in stop.commands]
    session = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "pdb", "-m", "docs.step_through"],
        input="\n".join([*typed, "quit", "y", ""]),
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    answers = iter(session.stdout.replace(f"{ROOT}/", "").split("(Pdb) ")[1:])
    return {
        name: [(c, next(answers).strip()) for c in stop.commands] for name, stop in STOPS.items()
    }


def shown(name: str) -> str:
    """One stop as the reader will see it, less pdb's bookkeeping about breakpoints."""
    lines = [
        line
        for command, answer in transcript()[name]
        for line in (f"(Pdb) {command}", *answer.splitlines())
    ]
    return "\n".join(line for line in lines if not line.startswith(("Breakpoint", "Deleted")))

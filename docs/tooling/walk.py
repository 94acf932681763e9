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
    "bag": Stop("method.boosting.boost", "stage_loss = ", ["bag", "out_of_bag"]),
    "gradients": Stop("method.boosting.boost", "root = ", ["sample.scores", "gradients"]),
    "totals": Stop(
        "method.splits.gains_along",
        "left_weight = left_sum",
        ["totals.values", "sums", "node_mean"],
    ),
    "gains": Stop(
        "method.splits.gains_along", "if min_leaf", ["[round(gain, 4) for gain in gains]"]
    ),
    "cut": Stop(
        "method.boosting.boost",
        "scores = list(",
        ["root.cut", "[(leaf.rows, leaf.out_of_bag) for leaf in leaves]"],
    ),
    "steps": Stop("method.boosting.boost", "for row in", ["leaf.value", "step"]),
    "update": Stop("method.boosting.boost", "yield Stage", ["scores"]),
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

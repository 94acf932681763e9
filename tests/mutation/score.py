"""Summarise the last mutmut run, and fail if the tests killed under 95% of the mutants."""

import json
import sys
from collections import Counter
from pathlib import Path

from mutmut.stats import status_by_exit_code

CAUGHT = "killed", "timeout", "segfault"  # the last two: it loops for ever, or exhausts memory

if __name__ == "__main__":
    counts = Counter(
        status_by_exit_code[code]
        for path in Path("mutants").rglob("*.meta")
        for code in json.loads(path.read_text())["exit_code_by_key"].values()
    )
    share = sum(counts[status] for status in CAUGHT) / counts.total()
    print(f"{counts.total()} mutants, {share:.1%} caught: {dict(counts)}")
    sys.exit(share < 0.95)

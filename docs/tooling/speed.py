"""The speed page's tables, from the figures that the benchmark wrote."""

import json

from . import DOCS
from .show import table

RESULTS = json.loads((DOCS / "speed.json").read_text(encoding="utf-8"))
OTHERS = "scikit-learn", "XGBoost", "LightGBM"


def setting() -> str:
    """The machine and the versions."""
    *versions, last = [f"{name} {number}" for name, number in RESULTS["versions"].items()]
    machine = RESULTS["machine"]
    return f"These figures are from one run on {machine}, with {', '.join(versions)} and {last}."


def times(section: str, heading: str) -> str:
    """Our seconds for each piece of work, and those as a multiple of each other library's."""
    results = RESULTS[section]
    sizes = ["stages"] * any("stages" in result for result in results.values())
    others = [name for name in OTHERS if any(name in result for result in results.values())]
    rows = [
        [
            name,
            *(result[size] for size in sizes),
            _rounded(result["ours"]),
            *(_rounded(result["ours"] / result[o]) if o in result else "" for o in others),
        ]
        for name, result in results.items()
    ]
    return table([heading, *sizes, "our seconds", *(f"× {name}" for name in others)], rows)


def growth() -> str:
    """Time and memory against the number of rows."""
    rows, before = [], {}
    for result in RESULTS["growth"].values():
        kind, seconds = result["features"], result["ours"]["seconds"]
        rows.append(
            [
                kind,
                f"{result['rows']:,}",
                _rounded(seconds),
                f"{seconds / before[kind]:.1f}" if kind in before else "",
                _rounded(seconds / result["scikit-learn"]["seconds"]),
                f"{result['ours']['MB']:.0f}",
            ]
        )
        before[kind] = seconds
    header = ["features", "rows", "our seconds", "× the row above", "× scikit-learn", "our MB"]
    return table(header, rows)


def _rounded(number: float) -> str:
    return f"{number:.0f}" if number >= 10 else f"{number:#.2g}"

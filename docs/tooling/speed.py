"""The speed page's tables and plots, from the figures that the benchmark wrote."""

import json
from statistics import geometric_mean

from reference_sgb.explain import plots
from reference_sgb.explain.canvas import Plot

from . import DOCS
from .show import table

RESULTS = json.loads((DOCS / "speed.json").read_text(encoding="utf-8"))
KINDS = "continuous", "20 values"


def setting() -> str:
    """The machine and the versions."""
    versions = " and ".join(f"{name} {number}" for name, number in RESULTS["versions"].items())
    return f"These figures are from one run on {RESULTS['machine']}, with {versions}."


def fit_table() -> str:
    """Fit time as a multiple of scikit-learn's."""
    rows, on_pypy = [], []
    for name, case in RESULTS["fits"].items():
        if not name.startswith("scaling"):
            times = case["times"]
            ratios = {
                who: time["fit"] / times["scikit-learn"]["fit"] for who, time in times.items()
            }
            shown = [
                f"{ratios[who]:.2f}" if who in ratios else ""
                for who in ("ours", "PyPy", "LightGBM", "XGBoost")
            ]
            share = times["ours"]["predict"] / times["ours"]["fit"]
            rows.append(
                [
                    name,
                    case["stages"],
                    case["depth"],
                    f"{times['ours']['fit']:.2f}",
                    *shown,
                    f"{share:.2f}",
                ]
            )
            on_pypy += [ratios["PyPy"]] if "PyPy" in ratios else []
    header = [
        "table",
        "stages",
        "depth",
        "our seconds",
        "ours",
        "on PyPy",
        "LightGBM",
        "XGBoost",
        "predict ÷ fit",
    ]
    text = "The middle columns give fit time as a multiple of scikit-learn's."
    if on_pypy:
        text += f" On PyPy, the geometric mean is {geometric_mean(on_pypy):.2f}."
    return f"{text}\n\n{table(header, rows)}"


def _scaling(kind: str) -> dict[int, dict[str, dict[str, float]]]:
    prefix = f"scaling, {kind}, "
    return {
        int(name.removeprefix(prefix)): case["times"]
        for name, case in RESULTS["fits"].items()
        if name.startswith(prefix)
    }


def scaling_plots() -> list[Plot]:
    """Time against rows, for each kind of feature."""
    drawn = []
    for kind in KINDS:
        cases = _scaling(kind)
        series = {
            who: [times[who]["fit"] for times in cases.values()]
            for who in next(iter(cases.values()))
        }
        alt = f"Ten stages of depth 3 on ten features ({kind}), set-up included."
        drawn.append(plots.lines(list(cases), series, "rows", "seconds", alt=alt))
        drawn[-1].figure.axes[0].set(xscale="log", yscale="log")
        drawn[-1].figure.axes[0].xaxis.set_major_formatter("{x:,.0f}")
        drawn[-1].figure.axes[0].yaxis.set_major_formatter("{x:g}")
    return drawn


def scaling_table() -> str:
    """The same, with memory. That includes the caller's own list of rows."""
    rows = [
        [
            kind,
            f"{n:,}",
            f"{t['ours']['fit']:.2f}",
            f"{t['ours']['fit'] / t['scikit-learn']['fit']:.2f}",
            f"{t['ours']['MB']:.0f}",
        ]
        for kind in KINDS
        for n, t in _scaling(kind).items()
    ]
    return table(
        ["features", "rows", "our seconds", "× scikit-learn", "peak MB, with the input lists"], rows
    )


def call_table() -> str:
    """Other losses, and the other calls."""
    rows = [
        [name, f"{ours:.3f}", f"{ours / theirs[0]:.1f}" if theirs else ""]
        for name, (ours, *theirs) in RESULTS["calls"].items()
    ]
    size = RESULTS["calls_on"]
    return table(
        [f"{size['rows']:,} × 10, {size['stages']} stages", "seconds", "× scikit-learn"], rows
    )


def command_table() -> str:
    """Whole commands."""
    rows = [[name, f"{seconds:.2f}"] for name, [seconds] in RESULTS["commands"].items()]
    return table(["command (data.csv is 2,000 × 10)", "seconds"], rows)

"""Pictures of Shapley values: for one row, and for many."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import accumulate
from math import exp, fsum, inf
from random import Random

from ...errors import InputError, unexpected
from ...estimators.links import INVERSES
from ...inputs.features import decode_column
from ...inputs.ranges import whole_number
from ...inputs.vectors import is_whole
from ...method.tree import MISSING
from ...studies.shapley import ShapleyValues
from ..canvas import COLOURS, INK, Plot, canvas, name_rows, name_rows_on_the_right, rows_height
from ..labels import dated, distinct_labels, level_text

MOST_ROWS = 200
SCALES = {
    "identity": "prediction",
    "log": "score (log scale)",
    "logit": "score (log-odds)",
    "half_logit": "score (half the log-odds)",
}
MARKS = {
    "low value": ("v", COLOURS[0]),
    "middling": ("o", "#8a8a8a"),
    "high value": ("^", COLOURS[1]),
    "category": ("s", COLOURS[2]),
    "missing": ("x", COLOURS[3]),
}


def waterfall(explained: ShapleyValues, row: int = 0, *, most: int = 8, alt: str = "") -> Plot:
    """One row of `shapley_values`: from the base to its score, a bar for each feature.

    The `most` largest have their own bars, and the rest share one. With a log link, each bar
    also shows the factor by which it multiplies the prediction. The bar called "offset" includes
    the log of any exposure.
    """
    if not is_whole(row) or not 0 <= row < len(explained.values):
        raise unexpected(row, f"a row's position, from 0 to {len(explained.values) - 1}", "row")
    if explained.offsets[row] == -inf:
        raise InputError(
            "is 0, so the score is −∞; leave it out to explain the rate", "exposure", row
        )
    steps = _steps(explained, row, whole_number("most", most, 1))
    ends = list(accumulate((step for _, step in steps), initial=explained.base))
    names = distinct_labels(["base", *(name for name, _ in steps), "this row"], 22)
    figures = [_figure(ends[0], explained.link, "")]
    figures += (_figure(step, explained.link, "+") for _, step in steps)
    figures.append(_figure(ends[-1], explained.link, ""))
    listed = ", ".join(f"{name} {step:+.3g}" for name, step in steps)
    alt = alt or f"From a base of {ends[0]:.4g} to a score of {ends[-1]:.4g}: {listed}"
    xlabel = SCALES.get(explained.link, "score")
    with canvas(alt, xlabel, "", 1 + rows_height(names)) as (plot, axes):
        for k, (start, (_, step)) in enumerate(zip(ends, steps), start=1):
            axes.barh(k, step, 0.6, left=start, color=COLOURS[1 if step > 0 else 0])
        for k, end in enumerate(ends):
            axes.plot([end, end], [k - 0.3 * bool(k), k + 1], color=INK, linewidth=0.8)
        axes.plot([ends[0], ends[-1]], [0, len(ends)], "D", color=INK)
        axes.use_sticky_edges = False
        name_rows(axes, names)
        axes.locator_params(axis="x", nbins=3)
        name_rows_on_the_right(axes, figures)
    return plot


def _figure(score: float, link: str, sign: str) -> str:
    """A score, or with a `sign` a step in it, and in brackets what that comes to."""
    if link == "log" and abs(score) < 300:
        return f"{score:{sign}.3f} ({'×' if sign else ''}{_figure(exp(score), '', '')})"
    if link in ("logit", "half_logit") and not sign:
        return f"{score:.3g} (p = {INVERSES[link](score):.3g})"
    return f"{score:{sign},.0f}" if 999.5 <= abs(score) < 1e12 else f"{score:{sign}.3g}"


def _steps(explained: ShapleyValues, row: int, most: int) -> list[tuple[str, float]]:
    values = explained.values[row]
    ranked = sorted(range(len(values)), key=lambda j: -abs(values[j]))
    own = ranked if len(ranked) <= most + 1 else ranked[:most]
    steps = [("offset", explained.offsets[row])] if explained.offsets[row] else []
    for j in own:
        feature, column = explained.features[j], explained.columns[j]
        [value] = decode_column(column._replace(values=[column.values[row]]), feature)
        steps.append((f"{explained.names[j]} = {level_text(dated(value, feature))}", values[j]))
    if rest := ranked[len(own) :]:
        steps.append((f"{len(rest):,} other features", fsum(values[j] for j in rest)))
    return steps


def shapley_summary(explained: ShapleyValues, *, most: int = 10, alt: str = "") -> Plot:
    """The `shapley_values` of the `most` important features, a mark for each of up to 200 rows.

    A mark shows whether the row's value of the feature is in the lowest, middle or highest third.
    """
    importance = explained.importance()
    shown, n_rows = list(importance)[: whole_number("most", most, 1)], len(explained.values)
    rows, jitter = range(0, n_rows, 1 + (n_rows - 1) // MOST_ROWS), Random(0)
    marks = defaultdict(list)
    for place, j in enumerate(map(explained.names.index, shown)):
        column = explained.columns[j]
        present = sorted(value for value in column.values if value != MISSING)
        for row in rows:
            kind = _kind(column.values[row], present, column.categorical)
            marks[kind].append((explained.values[row][j], place + jitter.uniform(-0.3, 0.3)))
    sizes = ", ".join(f"{name} {importance[name]:.3g}" for name in shown)
    alt = alt or f"Shapley values. Their mean sizes are: {sizes}"
    names = distinct_labels(shown, 20)
    xlabel = f"contribution to the {SCALES.get(explained.link, 'score')}"
    ylabel = f"the first {most} of {len(importance):,}" if len(importance) > most else ""
    with canvas(alt, xlabel, ylabel, 1.6 + rows_height(names, 0.36 * len(names))) as (plot, axes):
        axes.axvline(0, color=INK, linewidth=1)
        for kind, (marker, colour) in MARKS.items():
            if marks[kind]:
                x, y = zip(*marks[kind])
                axes.plot(x, y, marker, color=colour, markersize=3.5, label=kind)
        name_rows(axes, names)
    return plot


def _kind(value: float, present: list[float], categorical: bool) -> str:
    if value == MISSING or categorical:
        return "missing" if value == MISSING else "category"
    if present[0] < present[-1] and value in (present[0], present[-1]):
        return "low value" if value == present[0] else "high value"
    rank = (bisect_left(present, value) + bisect_right(present, value)) / (2 * len(present))
    return "low value" if rank < 1 / 3 else "high value" if rank > 2 / 3 else "middling"

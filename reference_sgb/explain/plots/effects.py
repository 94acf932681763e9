"""Which features matter, and how the prediction depends on them."""

from collections.abc import Mapping, Sequence
from datetime import date
from numbers import Real
from typing import Any

from ...method.sample import Vector
from ..canvas import COLOURS, INK, SHADES, Plot, canvas, name_rows, pen, rows_height
from ..labels import distinct_labels, level_text, wrapped

MOST_CURVES = 50


def bars(
    values: Mapping[Any, float],
    xlabel: str = "relative influence",
    *,
    most: int = 15,
    alt: str = "",
) -> Plot:
    """Named values, such as `relative_influence` or `permutation_importance`: the first `most`."""
    shown = dict(list(values.items())[:most])
    alt = alt or f"{xlabel}: " + ", ".join(f"{name} {value:.3g}" for name, value in shown.items())
    names = distinct_labels(shown, 24)
    ylabel = f"the first {most} of {len(values):,}" if len(values) > most else ""
    with canvas(alt, xlabel, ylabel, 1 + rows_height(names, least=0.3)) as (plot, axes):
        axes.barh(range(len(shown)), list(shown.values()), color=COLOURS[0])
        name_rows(axes, names)
    return plot


def dependence(
    grid: Sequence[Any],
    values: Vector,
    feature: str,
    ylabel: str = "average prediction",
    *,
    curves: Sequence[Vector] = (),
    alt: str = "",
) -> Plot:
    """The result of `partial_dependence`: a line for numbers and dates, and dots for categories.

    `curves` takes the result of `individual_curves`. Up to 50, evenly chosen, are drawn behind it.
    """
    alt = alt or f"Partial dependence on {feature}, between {min(values):.4g} and {max(values):.4g}"
    drawn = list(curves)[:: 1 + max(0, len(curves) - 1) // MOST_CURVES]
    faint: Any = {"color": INK, "linewidth": 0.7, "alpha": 0.3}
    one_row = "one row" if len(drawn) == len(curves) else f"{len(drawn)} of {len(curves):,} rows"
    average = "average" if drawn else None
    if _is_scale(grid):
        with canvas(alt, str(feature), ylabel) as (plot, axes):
            for k, curve in enumerate(drawn):
                axes.plot(grid, curve, label=None if k else one_row, **faint)
            axes.plot(grid, values, marker="o", markersize=4, label=average, **pen(0))
        return plot
    names, places = distinct_labels(map(level_text, grid), 24), range(len(grid))
    with canvas(alt, ylabel, str(feature), 1.2 + rows_height(names)) as (plot, axes):
        for k, curve in enumerate(drawn):
            axes.plot(curve, places, label=None if k else one_row, **faint)
        axes.plot(values, places, "o", color=COLOURS[0], label=average)
        name_rows(axes, names)
    return plot


def dependence_map(
    grids: Sequence[Sequence[Any]],
    values: Sequence[Vector],
    features: Sequence[str],
    label: str = "average prediction",
    *,
    alt: str = "",
) -> Plot:
    """The `partial_dependence` on a pair of features, with a cell for each pair of grid values."""
    flat = [value for row in values for value in row]
    span = f"between {min(flat):.4g} and {max(flat):.4g}"
    alt = alt or f"Partial dependence on {features[0]} and {features[1]}, {span}"
    (x_places, x_names), (y_places, y_names) = _ticks(grids[0]), _ticks(grids[1])
    upright = len("".join(x_names)) > 26
    height = 1.2 + rows_height(y_names, least=2.4) + 0.08 * max(map(len, x_names)) * upright
    with canvas(alt, str(features[0]), str(features[1]), height) as (plot, axes):
        edges = ([k - 0.5 for k in range(len(grid) + 1)] for grid in grids)
        cells = axes.pcolormesh(*edges, list(zip(*values)), cmap=SHADES, edgecolors="face")
        axes.set_xticks(x_places, x_names, rotation=90 if upright else 0)
        axes.set_yticks(y_places, y_names)
        plot.figure.colorbar(cells, label="\n".join(wrapped(label, 34)))
    return plot


def _is_scale(grid: Sequence[Any]) -> bool:
    """Whether the values lie along an axis, with none missing."""
    return all(isinstance(v, Real | date) and not isinstance(v, bool) and v == v for v in grid)


def _ticks(grid: Sequence[Any]) -> tuple[range, list[str]]:
    """Every level of a category is named, and a few of a number's values."""
    places = range(0, len(grid), 1 + (len(grid) - 1) // 6 if _is_scale(grid) else 1)
    return places, distinct_labels((level_text(grid[k]) for k in places), 18)

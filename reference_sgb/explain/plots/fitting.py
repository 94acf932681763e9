"""Pictures of a fit: its error by stage, its predictions and its bags."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...method.sample import Rows, Vector
from ...method.stopping import best_stage
from ..canvas import COLOURS, INK, Plot, canvas, pen


def curves(
    errors: Mapping[str, Vector],
    ylabel: str = "error",
    *,
    baselines: Mapping[str, float] | None = None,
    stages: Mapping[str, int] | None = None,
    mark_best: bool = True,
    log: bool = False,
    alt: str = "",
) -> Plot:
    """Error by stage, with a dot at each lowest point, level `baselines` and marked `stages`."""
    with canvas(alt or f"{ylabel} by stage for {', '.join(errors)}", "stage", ylabel) as (
        plot,
        axes,
    ):
        for k, (name, curve) in enumerate(errors.items()):
            axes.plot(range(1, len(curve) + 1), curve, label=name, **pen(k))
            if mark_best:
                axes.plot(best_stage(curve), min(curve), "o", color=pen(k)["color"])
        for name, level in (baselines or {}).items():
            axes.axhline(level, color=INK, linewidth=1, linestyle="--", label=name)
        for name, stage in (stages or {}).items():
            axes.axvline(stage, color=INK, linewidth=1, linestyle=":", label=name)
        axes.locator_params(axis="x", integer=True)
        if log:
            axes.set_yscale("log")
            axes.yaxis.set_major_formatter("{x:g}")
            axes.tick_params(which="minor", labelleft=False)
    return plot


def lines(
    x: Vector,
    series: Mapping[str, Vector],
    xlabel: str,
    ylabel: str,
    *,
    points: tuple[Vector, Vector] | None = None,
    alt: str = "",
) -> Plot:
    """Functions of `x`, over optional scattered `points`."""
    with canvas(alt or f"{ylabel} against {xlabel}", xlabel, ylabel) as (plot, axes):
        if points is not None:
            axes.plot(
                *points, "o", color=INK, alpha=0.55, markersize=6 if len(points[0]) < 30 else 3
            )
        for k, (name, values) in enumerate(series.items()):
            axes.plot(x, values, label=name, **pen(k))
        axes.locator_params(axis="x", integer=isinstance(x, range))
    return plot


def fits(X: Any, y: Vector, models: Mapping[str, Any], *, alt: str = "") -> Plot:
    """Models of one numeric feature, drawn over the data."""
    x = [row[0] for row in X]
    grid = [min(x) + (max(x) - min(x)) * (k / 400 - 0.03) for k in range(425)]
    series = {name: model.predict([[value] for value in grid]) for name, model in models.items()}
    return lines(
        grid, series, "x", "y", points=(x, y), alt=alt or f"The data, with {', '.join(models)}"
    )


def surface(
    predict: Callable[[list[list[float]]], Vector],
    label: str,
    limits: tuple[float, float] = (-1, 1),
    *,
    alt: str = "",
) -> Plot:
    """A function of two features, each from -1 to 1, as a heat map coloured between `limits`."""
    grid = [(k + 0.5) / 30 - 1 for k in range(60)]
    values = predict([[a, b] for b in grid for a in grid])
    with canvas(alt or f"A heat map of {label}", "x₁", "x₂", height=3.9) as (plot, axes):
        image = axes.imshow(
            [values[start : start + 60] for start in range(0, 3600, 60)],
            extent=(-1, 1, -1, 1),
            origin="lower",
            aspect="auto",
            cmap="RdBu_r",
            interpolation="none",
            vmin=limits[0],
            vmax=limits[1],
        )
        axes.locator_params(nbins=4)
        plot.figure.colorbar(image, label=label)
    return plot


def bags(drawn: Sequence[Rows], *, alt: str = "") -> Plot:
    """Which rows were in each stage's bag."""
    with canvas(alt or "The rows in each stage's bag", "row", "stage", height=2.6) as (plot, axes):
        for stage, bag in enumerate(drawn, start=1):
            axes.plot(
                [row + 1 for row in bag], [stage] * len(bag), "s", color=COLOURS[0], markersize=8
            )
        axes.set_yticks(range(1, len(drawn) + 1))
        axes.invert_yaxis()
    return plot

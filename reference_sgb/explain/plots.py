"""Every figure of the site and the report. This needs the `plot` extra (matplotlib).

Each function returns a `Plot`, and takes `alt` to replace its default description.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..method.sample import Rows, Vector
from ..method.stopping import best_stage
from ..studies.class_metrics import Confusion
from ..studies.metrics import LiftBand
from ..text import printable
from .canvas import COLOURS, INK, Plot, canvas, pen

MOST_POINTS = 2000


def _label(value: Any) -> str:
    text = printable(str(value))
    return text if len(text) <= 24 else text[:23] + "…"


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


def bars(
    values: Mapping[Any, float],
    xlabel: str = "relative influence",
    *,
    most: int = 15,
    alt: str = "",
) -> Plot:
    """Named values, such as `relative_influence` or `permutation_importance`: the first `most`."""
    shown = list(values.items())[:most]
    alt = alt or f"{xlabel}: " + ", ".join(f"{_label(name)} {value:.3g}" for name, value in shown)
    with canvas(alt, xlabel, "", height=1 + 0.27 * len(shown)) as (plot, axes):
        axes.barh(range(len(shown)), [value for _, value in shown], color=COLOURS[0])
        axes.set_yticks(range(len(shown)), [_label(name) for name, _ in shown])
        axes.invert_yaxis()
    return plot


def dependence(
    grid: Sequence[Any],
    values: Vector,
    feature: str,
    ylabel: str = "average prediction",
    *,
    alt: str = "",
) -> Plot:
    """The result of `partial_dependence`: a line for numbers, and dots for categories."""
    alt = alt or f"Partial dependence on {feature}, between {min(values):.4g} and {max(values):.4g}"
    if not any(point is None or isinstance(point, str) for point in grid):
        with canvas(alt, _label(feature), ylabel) as (plot, axes):
            axes.plot(grid, values, marker="o", markersize=4, **pen(0))
        return plot
    with canvas(alt, ylabel, _label(feature), height=1.4 + 0.25 * len(grid)) as (plot, axes):
        axes.plot(values, range(len(grid)), "o", color=COLOURS[0])
        axes.set_yticks(
            range(len(grid)), [_label("missing" if level is None else level) for level in grid]
        )
        axes.set_ylim(len(grid) - 0.5, -0.5)
        axes.locator_params(axis="x", nbins=4)
        axes.grid(axis="y", color=INK, alpha=0.15)
    return plot


def lift(bands: Sequence[LiftBand], ylabel: str = "rate", *, alt: str = "") -> Plot:
    """The result of `lift`: actual and predicted, from the lowest band to the highest."""
    alt = (
        alt
        or f"Lift: the actual {ylabel} runs from {bands[0].actual:.3g} to {bands[-1].actual:.3g}"
    )
    numbers = range(1, len(bands) + 1)
    with canvas(alt, "band, by prediction", ylabel) as (plot, axes):
        axes.plot(
            numbers, [band.predicted for band in bands], marker="o", label="predicted", **pen(0)
        )
        axes.plot(numbers, [band.actual for band in bands], marker="s", label="actual", **pen(1))
        axes.set_xticks(numbers)
    return plot


def _against_diagonal(x: Vector, y: Vector, labels: tuple[str, str], marks: str, alt: str) -> Plot:
    with canvas(alt, *labels) as (plot, axes):
        ends = min(*x, *y), max(*x, *y)
        axes.plot(ends, ends, color=INK, linewidth=1, linestyle="--")
        axes.plot(x, y, marks, color=COLOURS[0])
    return plot


def calibration(bands: Sequence[LiftBand], *, alt: str = "") -> Plot:
    """`lift` of 0s and 1s: how often it happened, against the probability given."""
    x, y = [band.predicted for band in bands], [band.actual for band in bands]
    labels = "predicted probability", "actual share"
    return _against_diagonal(
        x, y, labels, "o-", alt or "Calibration: actual share against predicted"
    )


def roc(points: Sequence[tuple[float, float]], *, alt: str = "") -> Plot:
    """The result of `roc_curve`."""
    x, y = zip(*points)
    return _against_diagonal(
        x, y, ("false positive rate", "true positive rate"), "-", alt or "ROC curve"
    )


def actual_and_predicted(y: Vector, predicted: Vector, *, alt: str = "") -> Plot:
    """Each target against its prediction; an evenly spaced sample if there are thousands."""
    step = 1 + len(y) // MOST_POINTS
    x, actual = list(predicted)[::step], list(y)[::step]
    return _against_diagonal(
        x, actual, ("predicted", "actual"), ".", alt or "Actual against predicted"
    )


def confusion(matrix: Confusion, *, alt: str = "") -> Plot:
    """The result of `confusion_matrix`."""
    places, names = range(len(matrix.classes)), [_label(label) for label in matrix.classes]
    with canvas(alt or f"Confusion matrix: {matrix.counts}", "predicted", "actual") as (plot, axes):
        axes.pcolormesh(places, places, matrix.counts, cmap="Blues", vmin=0)
        darkest = max(map(max, matrix.counts))
        for i, row in enumerate(matrix.counts):
            for j, count in enumerate(row):
                colour = "white" if count > 0.55 * darkest else "#000001"
                axes.text(j, i, f"{count:g}", ha="center", va="center", color=colour)
        axes.set_xticks(places, names, rotation=90 if len("".join(names)) > 36 else 0)
        axes.set_yticks(places, names)
        axes.invert_yaxis()
    return plot

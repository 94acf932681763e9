"""Predictions against what happened."""

from collections.abc import Sequence

from ...method.sample import Vector
from ...studies.class_metrics import Confusion
from ...studies.pricing import LiftBand
from ..canvas import COLOURS, INK, Plot, canvas, rows_height
from ..labels import distinct_labels

MOST_POINTS = 2000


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
    places, names = range(len(matrix.classes)), distinct_labels(matrix.classes, 16)
    upright = len("".join(names)) > 36
    height = 1.6 + rows_height(names, least=1.9) + upright
    alt = alt or f"Confusion matrix: {matrix.counts}"
    with canvas(alt, "predicted", "actual", height) as (plot, axes):
        axes.set_title("Confusion matrix")
        axes.pcolormesh(places, places, matrix.counts, cmap="Blues", vmin=0)
        darkest = max(map(max, matrix.counts))
        for i, row in enumerate(matrix.counts):
            for j, count in enumerate(row):
                colour = "white" if count > 0.55 * darkest else "#000001"
                axes.text(j, i, f"{count:g}", ha="center", va="center", color=colour)
        axes.set_xticks(places, names, rotation=90 if upright else 0)
        axes.set_yticks(places, names)
        axes.invert_yaxis()
    return plot

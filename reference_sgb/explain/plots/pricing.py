"""Pictures that judge a price, or compare two."""

from collections.abc import Mapping, Sequence

from ...studies.pricing import DoubleLiftBand, Experience, LiftBand
from ..canvas import COLOURS, INK, Plot, canvas, name_rows, name_rows_on_the_right, pen, rows_height
from ..labels import distinct_labels, level_text


def lift(bands: Sequence[LiftBand], ylabel: str = "rate", *, alt: str = "") -> Plot:
    """The result of `lift`: actual and predicted, from the lowest band to the highest."""
    ends = f"from {bands[0].actual:.3g} to {bands[-1].actual:.3g}"
    series = {
        "predicted": [band.predicted for band in bands],
        "actual": [band.actual for band in bands],
    }
    alt = alt or f"Lift: the actual {ylabel} runs {ends}"
    return _by_band(series, "band, by prediction", ylabel, alt)


def double_lift(
    bands: Sequence[DoubleLiftBand],
    names: tuple[str, str] = ("model", "other"),
    ylabel: str = "rate",
    *,
    alt: str = "",
) -> Plot:
    """The result of `double_lift`. The better model is the one that follows the actual rate."""
    ours, theirs, actual = distinct_labels([*names, "actual"], 24)
    series = {
        ours: [band.predicted for band in bands],
        actual: [band.actual for band in bands],
        theirs: [band.other for band in bands],
    }
    alt = alt or f"Double lift: {names[0]} against {names[1]}"
    return _by_band(series, f"band, by {names[0]} ÷ {names[1]}", ylabel, alt)


def _by_band(series: Mapping[str, list[float]], xlabel: str, ylabel: str, alt: str) -> Plot:
    with canvas(alt, xlabel, ylabel) as (plot, axes):
        for k, (name, rates) in enumerate(series.items()):
            axes.plot(range(1, len(rates) + 1), rates, marker="os^"[k], label=name, **pen(k))
        axes.locator_params(axis="x", integer=True, nbins=12, min_n_ticks=1)
    return plot


def lorenz(
    curves: Mapping[str, Sequence[tuple[float, float]]],
    ylabel: str = "share of the claims",
    *,
    alt: str = "",
) -> Plot:
    """Results of `lorenz_curve`, by name. A better ranking sags further below the diagonal."""
    alt = alt or f"Lorenz curve of {', '.join(curves)}"
    with canvas(alt, "share of the exposure, lowest predicted rate first", ylabel) as (plot, axes):
        axes.plot([0, 1], [0, 1], color=INK, linewidth=1, linestyle="--")
        for k, (name, points) in enumerate(curves.items()):
            axes.plot(*zip(*points), label=name, **pen(k))
    return plot


def actual_over_expected(
    models: Mapping[str, Sequence[Experience]], factor: str, *, alt: str = ""
) -> Plot:
    """Results of `actual_over_expected_by`, by model, with each level's share of the exposure."""
    levels = next(iter(models.values()))
    names, places = distinct_labels([level_text(at.level) for at in levels], 22), range(len(levels))
    alt = alt or f"Actual over expected by {factor}, for {', '.join(models)}"
    with canvas(alt, "actual ÷ expected", factor, 1.3 + rows_height(names)) as (plot, axes):
        axes.axvline(1, color=INK, linewidth=1, linestyle="--")
        for k, (name, results) in enumerate(models.items()):
            ratios, label = [at.ratio for at in results], name if len(models) > 1 else None
            axes.plot(ratios, places, "os^Dv"[k % 5], color=COLOURS[k % 5], label=label)
        name_rows(axes, names)
        whole = sum(at.exposure for at in levels)
        shares = [
            f"{share:.0%}" if share > 0.005 else "<1%"
            for share in (at.exposure / whole for at in levels)
        ]
        name_rows_on_the_right(axes, shares, "share")
    return plot

"""The report's sections on how good the predictions are."""

from collections.abc import Iterator
from typing import Any

from ... import studies
from ...inputs.features import decode_column, feature_names
from ...method.sample import Vector
from ...studies.assessment import Assessment
from .. import plots
from ..canvas import Plot
from ..labels import dated
from .classes import class_note, described_classes, for_class
from .page import Section

ROWS_PER_BAND, MOST_BANDS, MOST_FACTORS, MOST_LEVELS = 10, 10, 4, 40
MEAN_LOSSES = "squared_error", "poisson", "gamma", "tweedie"


def accuracy_sections(result: Assessment) -> Iterator[Section]:
    """The error by stage, and then the judged rows' predictions against what happened."""
    curves = plots.curves(
        result.curves, result.error_name, stages={"chosen": result.best_stage}, mark_best=False
    )
    figures = {"The error after each stage.": curves}
    n_rows = len(result.judged.y)
    bands = min(MOST_BANDS, n_rows // ROWS_PER_BAND)
    notes = [f"The predictions are those for the {n_rows:,} {result.judged_on} rows."]
    if bands < 2:
        notes.append("That is too few rows to sort into bands.")
    figures |= _of_classes(result, bands) if result.data.classes else _of_numbers(result, bands)
    if result.data.n_outputs > 1:
        notes += class_note(result.data)
    yield Section("Accuracy", [" ".join(notes)], figures)
    labels = described_classes(result.data) if bands >= 2 else []
    if by_factor := dict(plot for label in labels for plot in _by_factor(result, label, bands)):
        note = (
            "The actual total divided by the predicted total, for the same rows, by a leading "
            "feature. Above 1, the predictions are too low. Groups with a small share of "
            f"the {'exposure' if result.data.exposure else 'rows'} stray from 1 by luck."
        )
        yield Section("Actual over expected", [note, *class_note(result.data)], by_factor)


def _outcomes(result: Assessment, label: Any) -> tuple[Vector, Vector]:
    """The targets and predictions as numbers: for a classifier, those of this class."""
    if classes := result.data.classes:
        happened = [float(target == label) for target in result.judged.targets]
        return happened, [chances[classes.index(label)] for chances in result.predicted]
    return result.judged.y, result.predicted


def _of_classes(result: Assessment, bands: int) -> dict[str, Plot]:
    rows, classes, figures = result.judged, result.data.classes or [], {}
    for label in described_classes(result.data):
        happened, chances = _outcomes(result, label)
        if bands >= 2:
            caption = (
                f"Calibration for the class {label}: the rows in {bands} equal bands, by "
                "predicted probability. On the diagonal, the probabilities are right."
            )
            table = studies.lift(happened, chances, rows.weights, bands=bands)
            figures[caption] = plots.calibration(table)
        if len(set(happened)) == 2:
            caption = f"The ROC curve, for the class {label} against the rest."
            figures[caption] = plots.roc(studies.roc_curve(happened, chances, rows.weights))
    likeliest = [classes[row.index(max(row))] for row in result.predicted]
    matrix = studies.confusion_matrix(rows.targets, likeliest, rows.weights)
    if len(matrix.classes) <= MOST_LEVELS:
        figures["Each row's class, against the one thought likeliest."] = plots.confusion(matrix)
    return figures


def _of_numbers(result: Assessment, bands: int) -> dict[str, Plot]:
    rows, fitted = result.judged, result.model.fitted_
    figures, loss = {}, fitted.settings.loss
    if bands < 2 or fitted.link != "log":
        caption = "Each row's target, against its prediction."
        figures[caption] = plots.actual_and_predicted(rows.y, result.predicted)
    if bands < 2:
        return figures
    if loss in ("quantile", "absolute_error"):
        return figures | _coverage(
            result, fitted.settings.alpha if loss == "quantile" else 0.5, bands
        )
    given: dict[str, Any] = {"sample_weight": rows.weights, "exposure": rows.exposure}
    unit = "rate" if rows.exposure else "mean"
    caption = f"Lift: the rows in {bands} equal bands, from the lowest predicted {unit} up."
    if loss not in MEAN_LOSSES:
        caption += " This loss does not aim at the mean, so the lines need not meet."
    figures[caption] = plots.lift(
        studies.lift(rows.y, result.predicted, bands=bands, **given), unit
    )
    if fitted.link == "log" and any(rows.y):
        gini = studies.gini_index(rows.y, result.predicted, **given)
        caption = (
            f"The Lorenz curve. A deeper sag is a better ranking. Its Gini index is {gini:.3f}."
        )
        curve = studies.lorenz_curve(rows.y, result.predicted, **given)
        figures[caption] = plots.lorenz({"model": curve}, "share of the target's total")
    if rows.offset and min(result.baseline) > 0:
        caption = "Double lift against the offset alone: which is right where the two disagree?"
        table = studies.double_lift(rows.y, result.predicted, result.baseline, bands=bands, **given)
        figures[caption] = plots.double_lift(table, ("model", "offset alone"), unit)
    return figures


def _coverage(result: Assessment, level: float, bands: int) -> dict[str, Plot]:
    """A quantile is not a mean, so it is judged by how many targets it covers."""
    covered = [float(y <= quantile) for y, quantile in zip(result.judged.y, result.predicted)]
    table = studies.lift(covered, result.predicted, result.judged.weights, bands=bands)
    caption = (
        f"The model predicts the {level:g} quantile, not the mean. So in each of {bands} equal "
        f"bands, about {100 * level:g}% of the targets should be at or below their predictions."
    )
    shares = {"aim": [level] * bands, "actual": [band.actual for band in table]}
    labels = "band, by prediction", "share at or below"
    return {caption: plots.lines(range(1, bands + 1), shares, *labels)}


def _by_factor(result: Assessment, label: Any, bands: int) -> Iterator[tuple[str, Plot]]:
    """A ratio of totals makes sense only for predicted means of amounts that are not negative."""
    rows, fitted = result.judged, result.model.fitted_
    y, predicted = _outcomes(result, label)
    if not (fitted.classes or fitted.settings.loss in MEAN_LOSSES) or min(*y, *predicted) < 0:
        return
    leading = [name for name, share in studies.relative_influence(result.model).items() if share]
    for name in leading[: MOST_FACTORS if result.data.n_outputs == 1 else 1]:
        j = feature_names(fitted.features).index(name)
        feature = fitted.features[j]
        values = decode_column(rows.columns[j], feature)
        levels = studies.actual_over_expected_by(
            y,
            predicted,
            values,
            rows.weights,
            exposure=rows.exposure,
            bands=bands if feature.levels is None else MOST_LEVELS,
        )
        caption = f"By {name}."
        if len(levels) > MOST_LEVELS:
            caption = f"By {name}: the {MOST_LEVELS} largest of its {len(levels):,} levels."
            levels = sorted(levels, key=lambda at: -at.exposure)[:MOST_LEVELS]
        levels = [at._replace(level=dated(at.level, feature)) for at in levels]
        caption += for_class(label, result.data)
        yield caption, plots.actual_over_expected({"model": levels}, name)

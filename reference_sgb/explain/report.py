"""A fit as one self-contained HTML page. This needs the `plot` extra."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from html import escape

from ..estimators.classifier import GradientBoostingClassifier
from ..studies import confusion_matrix, feature_grid, lift, partial_dependence, relative_influence
from ..studies.assessment import Assessment
from ..studies.evaluation import quoted_error
from . import plots
from .canvas import Plot
from .document import Block, Document
from .summary import summary_blocks

MOST_ROWS, MOST_FEATURES = 2000, 6
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
html {{ color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }}
body {{ max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }}
table {{ border-collapse: collapse; margin: 1rem 0; }}
th, td {{ padding: 0.15rem 0.8rem; border-bottom: 1px solid #8884; }}
.plots {{ display: grid; gap: 1.5rem;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); }}
svg {{ width: 100%; height: auto; }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def report(
    result: Assessment, title: str, reading: Sequence[Block], kinds: Mapping[str, str]
) -> str:
    """The page. `reading` tells how the data were read, and `kinds` which columns are dates."""
    parts = [Document(list(summary_blocks(result))).html()]
    for heading, note, figures in _sections(result, kinds):
        drawn = "".join(f"<div>{figure.svg()}</div>" for figure in figures)
        parts.append(f'<h2>{heading}</h2><p>{escape(note)}</p><div class="plots">{drawn}</div>')
    parts.append(f"<h2>How the file was read</h2>{Document(reading).html()}")
    return PAGE.format(title=escape(title), body="\n".join(parts))


def _sections(
    result: Assessment, kinds: Mapping[str, str]
) -> Iterator[tuple[str, str, list[Plot]]]:
    model, rows, fitted = result.model, result.judged, result.model.fitted_
    classes = fitted.classes or []
    losses = {"training": fitted.train_score, "validation": fitted.validation_score}
    errors = {
        use: [quoted_error(v, fitted.settings, len(classes)) for v in curve]
        for use, curve in losses.items()
        if curve
    }
    curves = plots.curves(
        errors, result.error_name, stages={"kept": len(fitted.trees)}, mark_best=False
    )
    note = "Influence is each feature's share of the gains of all the splits."
    yield "Stages and influence", note, [curves, plots.bars(relative_influence(model))]

    note = f"The {result.judged_on} rows, sorted by prediction into ten equal bands."
    if isinstance(model, GradientBoostingClassifier):
        chances = [row[-1] for row in model.predict_proba(rows.X, offset=rows.offset)]
        bands = lift([label == classes[-1] for label in rows.targets], chances, rows.weights)
        matrix = confusion_matrix(
            rows.targets, model.predict(rows.X, offset=rows.offset), rows.weights
        )
        note += f" The probability is that of {classes[-1]}."
        yield "Calibration", note, [plots.calibration(bands), plots.confusion(matrix)]
    else:
        bands = lift(
            rows.targets,
            model.predict(rows.X, rows.exposure, offset=rows.offset),
            rows.weights,
            exposure=rows.exposure,
        )
        yield "Lift", note, [plots.lift(bands, "rate" if rows.exposure else "mean")]

    note = "The average prediction when every row is given the same value of one feature."
    note += " Each plot has its own scale."
    yield (
        "Partial dependence",
        note + (f" The class is {classes[-1]}." if classes else ""),
        [*_dependences(result, kinds)],
    )


def _dependences(result: Assessment, kinds: Mapping[str, str]) -> Iterator[Plot]:
    model, n = result.model, len(result.judged.y)
    rows, classes = result.judged.only(range(0, n, 1 + n // MOST_ROWS)), model.fitted_.classes
    ylabel = "average " + ("probability" if classes else "rate" if rows.exposure else "prediction")
    for name in [name for name, share in relative_influence(model).items() if share][
        :MOST_FEATURES
    ]:
        if grid := feature_grid(model, rows.X, name):
            values = partial_dependence(
                model, rows.X, name, grid, rows.weights, classes[-1] if classes else None
            )
            if kinds.get(name) == "date":
                grid = [str(date(1970, 1, 1) + timedelta(days)) for days in grid]
            yield plots.dependence(grid, values, name, ylabel)

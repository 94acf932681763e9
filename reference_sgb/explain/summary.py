"""What a fit came to, in words: shared by the terminal and the report."""

from collections.abc import Iterator
from typing import Any

from ..estimators.settings import Settings
from ..studies.assessment import Assessment
from ..studies.importance import relative_influence
from ..studies.judging import familiar_measures
from .document import Block, Table

CAVEATS = {
    "test": "for a model that never saw them",
    "validation": "which also chose the stage, so this flatters the model a little",
    "training": "which the model was fitted to, so this flatters it",
}
MEASURE_NAMES = {"auc": "AUC", "r2": "R²", "actual_over_expected": "actual over expected"}
ALWAYS_SHOWN = "loss", "n_estimators", "learning_rate", "subsample", "max_depth", "min_samples_leaf"
NEVER_SHOWN = "categorical_features", "validation_fraction"  # the summary says more about both
MOST_FEATURES = 8


def summary_blocks(result: Assessment) -> Iterator[Block]:
    """The rows, the settings chosen, the error, the most influential features, and any warnings."""
    yield _rows(result)
    yield from _choice(result)
    yield f"The final model was fitted to all {len(result.data.y):,} rows, with these settings:"
    settings = settings_used(result)
    yield Table(["setting", "value"], [[name, _shown(value)] for name, value in settings.items()])
    yield from _errors(result)
    leading = [(name, share) for name, share in relative_influence(result.model).items() if share]
    if leading:
        shares = [[name, f"{share:.1%}"] for name, share in leading[:MOST_FEATURES]]
        yield Table(["feature", "influence"], shares)
    yield from warnings(result)


def settings_used(result: Assessment) -> dict[str, Any]:
    """The final model's main settings, and any others that are not the estimators' defaults."""
    usual = vars(Settings())
    return {
        name: value
        for name, value in result.model.get_params().items()
        if name in ALWAYS_SHOWN or (value != usual[name] and name not in NEVER_SHOWN)
    }


def warnings(result: Assessment) -> Iterator[str]:
    """Whatever should be looked into before the model is used."""
    if result.error >= result.constant_error:
        yield f"The model does no better than a constant on the {result.judged_on} rows."
    elif not result.judgement.clearly_better:
        yield (
            "The model does not clearly beat a constant: "
            f"on these {len(result.judged.y):,} rows, a gap so small could be luck."
        )
    if result.chosen and result.chosen.cut_short:
        yield (
            f"The validation error was still falling at the limit of {len(result.chosen.curve):,} "
            "stages, so more stages might do better (--stages)."
        )
    if leak := result.leak:
        yield (
            f"Likely leak: {leak.feature!r} takes {leak.share:.0%} of the influence when every "
            "split may use it. If it is worked out from the target, or would not be known when "
            "predicting, leave it out (--drop) and fit again."
        )


def _rows(result: Assessment) -> str:
    rows = dict(result.rows)
    if result.chosen and (folds := len(result.chosen.fits)) > 1:
        both = rows.pop("training") + rows.pop("validation")
        rows = {f"for cross-validation ({folds} folds)": both} | rows
    counts = ", ".join(f"{n:,} {use}" for use, n in rows.items() if n)
    return f"Rows: {counts}{' for having no weight or exposure' * bool(rows['dropped'])}."


def _choice(result: Assessment) -> Iterator[Block]:
    chosen = result.chosen
    if chosen is None:
        yield f"Kept all {result.best_stage:,} stages."
        return
    if not chosen.model.n_iter_no_change:
        yield (
            f"Kept all {result.best_stage:,} stages, where the validation {result.error_name} "
            f"was {result.quoted(chosen.loss):.6g}."
        )
        return
    if len(result.tried) > 1:
        yield from _trials(result)
    tried = len(chosen.curve)
    yield f"Kept stage {chosen.stage:,}, the best on the validation rows of {tried:,} tried."


def _trials(result: Assessment) -> Iterator[Block]:
    """The candidates side by side, by the settings in which they differ."""
    settings = [tried.model.get_params() for tried in result.tried]
    rows = [
        [name, *(_shown(own[name]) for own in settings)]
        for name, value in settings[0].items()
        if any(own[name] != value for own in settings)
    ]
    rows.append(["best stage", *(f"{tried.stage:,}" for tried in result.tried)])
    errors = (f"{result.quoted(tried.loss):.6g}" for tried in result.tried)
    rows.append([f"validation {result.error_name}", *errors])
    header = [
        f"trial {number}" + " (chosen)" * (tried is result.chosen)
        for number, tried in enumerate(result.tried, start=1)
    ]
    yield Table(["setting", *header], rows)


def _errors(result: Assessment) -> Iterator[Block]:
    fitted = result.model.fitted_
    boosted = familiar_measures(fitted, result.judged, result.predicted)
    constant = familiar_measures(fitted, result.judged, result.baseline)
    rows = [[result.error_name, f"{result.error:.6g}", f"{result.constant_error:.6g}"]]
    for name in filter(constant.__contains__, boosted):
        rows.append(
            [MEASURE_NAMES.get(name, name), *(f"{m[name]:z.3f}" for m in (boosted, constant))]
        )
    yield f"On the {result.judged_on} rows, {CAVEATS[result.judged_on]}:"
    yield Table(["measure", "boosted", "constant"], rows)
    if fitted.classes and "auc" in boosted:
        negative, positive = fitted.classes
        yield (
            f"Sensitivity is the share of the {positive!r} rows that were given a probability of "
            f"{positive!r} above 0.5. "
            f"Specificity is the share of the {negative!r} rows that were not."
        )


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {direction:+}" for name, direction in value.items())
    return "none" if value is None else str(value)

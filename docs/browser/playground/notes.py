"""What the playground says in words about a run."""

from collections.abc import Iterator

from posing import FEWEST_TO_HOLD_OUT, Source

from reference_sgb.estimators.losses import LOSSES
from reference_sgb.estimators.problem import Problem
from reference_sgb.estimators.training import Progress
from reference_sgb.explain.numbers import decimal
from reference_sgb.method.stopping import Patience
from reference_sgb.studies.evaluation import error_name, quoted_error


def measure(problem: Problem) -> str:
    """What the curves show. Two runs can share a chart only if this is the same."""
    settings = problem.settings
    if settings.loss == "squared_error":
        return "MSE"
    levels = [decimal(getattr(settings, name)) for name in LOSSES[settings.loss].settings]
    return error_name(settings) + "".join(f" ({level})" for level in levels)


def quoted(loss: float | None, problem: Problem) -> float | None:
    """A mean loss, on the scale on which the worked solution quotes it."""
    if loss is None or problem.settings.loss == "squared_error":
        return loss
    return quoted_error(loss, problem.settings, len(problem.classes or []))


def readout(progress: Progress) -> str:
    """One stage's bag and losses."""
    problem = progress.problem
    n_bag, n_rows = len(progress.stages[0].bag), len(problem.training.y)
    losses = {"training" if n_bag == n_rows else "on the bag": progress.train_score}
    if progress.validation_score is not None:
        losses["validation"] = progress.validation_score
    figures = (f"{where} {decimal(quoted(loss, problem) or 0)}" for where, loss in losses.items())
    name = measure(problem)
    return f"Bag: {n_bag:,} of {n_rows:,} rows. {name[0].upper()}{name[1:]}: {', '.join(figures)}."


def notes_on(source: Source, problem: Problem, n_seeds: int) -> Iterator[str]:
    """Which rows do what, and why a field has no effect."""
    if n_seeds > 1 and not problem.settings.is_stochastic:
        yield (
            "Every seed gives the same run, as nothing is drawn at random. "
            "Lower the bag fraction to see them differ."
        )
    if problem.validation:
        n_training, n_validation = len(problem.training.y), len(problem.validation.y)
        yield f"The trees learn from {n_training:,} rows, and {n_validation:,} others validate."
    else:
        idle = ", and patience has no effect" * bool(source.model.n_iter_no_change)
        yield f"With under {FEWEST_TO_HOLD_OUT} rows, none is held out for validation{idle}."
    if source.bags:
        yield "Stage 1 has the worked example's own bag. Another seed draws another."


def ending(problem: Problem, patience: Patience) -> str:
    """How the run ended, and which stage a fitted model would keep."""
    last, best, waited = patience.stage, patience.best_stage, problem.settings.n_iter_no_change
    if not problem.validation:
        return ""
    if not waited:
        return f"The validation loss is lowest at stage {best:,}."
    if last - best >= waited:
        return (
            f"Patience stopped the run at stage {last:,}, after {waited:,} with no new best. "
            f"Stage {best:,} is kept."
        )
    return f"The stages ran out before patience did. Stage {best:,}, the best, is kept."

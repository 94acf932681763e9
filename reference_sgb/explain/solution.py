"""The worked solution that an exam marker would want."""

from collections.abc import Iterator
from math import exp, fsum
from typing import Any

from ..errors import InputError
from ..estimators.base import GradientBoosting
from ..estimators.training import Progress, mean_loss
from ..inputs.features import as_fitted, replays_gbm
from ..inputs.ranges import whole_number
from ..inputs.vectors import as_list
from ..method.loss import SquaredError
from ..studies.evaluation import error_name, quoted_error
from .document import Block, Document, Heading
from .loss_notes import Notes, notes_on
from .numbers import decimal, short
from .stage_solution import StageSolution


def worked_solution(
    model: GradientBoosting, X: Any, y: Any, stages: int | None = None, **fit_arguments: Any
) -> Document:
    """Fit a copy of the model, and write out its first stages step by step.

    Args:
        model: Gives the settings. It is not changed.
        X: The features.
        y: The targets.
        stages: How many stages to show. By default, all of them up to three.
        fit_arguments: Anything else for `fit`, such as `bags` or `sample_weight`.
    """
    fitted = model.fitted_ if model.__sklearn_is_fitted__() else None
    if fitted and fitted.source:
        problem = "is from another library, whose fit cannot be rerun; `draw_tree` shows its trees"
        raise InputError(problem, "model")
    if not model.choices.splits_in_two or (fitted and replays_gbm(fitted.features)):
        raise InputError("splits three ways, as gbm does, which is not written out", "model")
    planned = whole_number("n_estimators", model.n_estimators, 1)
    count = min(planned, 3) if stages is None else whole_number("stages", stages, 1)
    if fit_arguments.get("bags") is not None:
        fit_arguments["bags"] = as_list(fit_arguments["bags"], "bags")[:count]
    if fitted:
        X = as_fitted(X, fitted.features)
    blocks: list[Block] = []
    copy = model.unfitted(n_estimators=count)
    try:
        copy.fit(X, y, on_stage=lambda stage: blocks.extend(stage_blocks(stage)), **fit_arguments)
    except OverflowError:
        raise InputError("the numbers are too large to write out; check init and y") from None
    if stages is None and planned > count:
        blocks.append(f"(The other {planned - count:,} stages go the same way.)")
    return Document(blocks)


def stage_blocks(progress: Progress) -> Iterator[Block]:
    """One stage; the first is preceded by the start."""
    if progress.number == 1:
        yield from _start(progress)
    classes, many = progress.problem.classes or [], len(progress.stages) > 1
    for k, stage in enumerate(progress.stages):
        yield Heading(f"Stage {progress.number}" + (f", class {classes[k]}" if many else ""))
        yield from StageSolution(stage, progress.problem).blocks()
    if not many:
        yield _error_after(progress)
    if progress.problem.is_balanced:
        yield (
            "A model that stops here is then balanced: its predictions are multiplied by Σy / Σμ = "
            f"{short(exp(progress.shift))}, to add up to the training total. The next stage starts "
            "from the scores as they stand."
        )


def _start(progress: Progress) -> Iterator[Block]:
    problem = progress.problem
    starts = ", ".join(map(short, problem.starts))
    given = problem.settings.init is not None
    yield Heading("Start")
    if problem.settings.max_bins:
        yield (
            f"Each numeric feature is put into at most {problem.settings.max_bins} bins, and may "
            "only be split at their edges."
        )
    if problem.training.n_outputs > 1:
        how = "as given" if given else "the centred logs of their shares"
        scaled = not problem.settings.newton
        rate = " With K classes, ν is the learning rate times (K − 1)/K." * scaled
        yield (
            f"The classes start at scores {starts}: {how}. Each class gets its own tree, with "
            f"y = 1 for that class and F its log-odds against the rest.{rate} "
            "The steps are added to the class scores together."
        )
        return
    notes = Notes() if problem.training.offset else notes_on(progress.stages[0].loss)
    text = f"F₀ = {starts}, {'as given' if given else notes.start}."
    if problem.classes:
        text += f" Here y = 1 means {problem.classes[1]}, and y = 0 means {problem.classes[0]}."
    text += " Each row's F also holds the log of its exposure." * bool(problem.training.exposure)
    yield text + " Each row's F also holds its offset." * bool(problem.training.offset)


def _error_after(progress: Progress) -> str:
    [stage], problem = progress.stages, progress.problem
    loss, settings = mean_loss(stage.loss, [stage.after]), problem.settings
    if isinstance(stage.loss, SquaredError):
        weight, scale = (
            fsum(stage.after.weights or [len(stage.after.y)]),
            stage.loss.score(stage.before),
        )
        sse, mse = decimal(loss * weight, scale), decimal(loss, scale)
        return f"Over all the rows, SSE = {sse} and MSE = {mse}."
    error = quoted_error(loss, settings, len(problem.classes or []))
    return f"Over all the rows, the {error_name(settings)} is {decimal(error)}."

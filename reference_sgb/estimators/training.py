"""Running the stage loop on a checked problem, and keeping what a model needs of it."""

from collections.abc import Callable, Iterator, Sequence
from math import isfinite
from typing import NamedTuple

from ..errors import InputError
from ..method.boosting import Stage, boost
from ..method.loss import Loss
from ..method.multiclass import boost_classes, class_rate, class_score, class_starts
from ..method.sample import Rows, Sample
from ..method.stopping import Patience
from ..method.tree import add_tree
from .fitted import Fitted
from .problem import Problem


class Progress(NamedTuple):
    """What `on_stage` is given after each stage.

    Attributes:
        number: The stage, counting from 1.
        stages: The loop's record of it: one, or one per class if there are more than two.
        train_score: The mean loss on the bag.
        validation_score: The mean loss on the validation rows, if there are any.
        oob_improvement: The drop in mean loss on the rows outside the bag, if there are any.
        problem: The encoded data that the records refer to.
    """

    number: int
    stages: Sequence[Stage]
    train_score: float
    validation_score: float | None
    oob_improvement: float | None
    problem: Problem


def starting_scores(problem: Problem) -> list[float]:
    """The `init` setting, or else the best constants."""
    init = problem.choices.settings["init"]
    if init is not None:
        return [float(init)] * problem.n_scores
    samples = problem.training.samples([0.0] * problem.n_scores)
    return class_starts(samples) if len(samples) > 1 else [problem.loss.start(samples[0])]


def run(problem: Problem, patience: Patience) -> Iterator[Progress]:
    """Fit one stage at a time, until the stages run out or patience does."""
    for progress in _guarded(_measured(problem)):
        last = progress.validation_score is not None and patience.runs_out(
            progress.validation_score
        )
        yield progress
        if last:
            return


def train(problem: Problem, on_stage: Callable[[Progress], object] | None) -> Fitted:
    """Run the whole fit, and keep the trees and the per-stage figures."""
    settings, patience = problem.choices.settings, problem.choices.patience()
    trees, train_score, validation_score, oob_improvement = [], [], [], []
    for progress in run(problem, patience):
        trees.append(tuple(stage.tree for stage in progress.stages))
        train_score.append(progress.train_score)
        oob_improvement.append(progress.oob_improvement)
        if progress.validation_score is not None:
            validation_score.append(progress.validation_score)
        if on_stage:
            on_stage(progress)
    keep = patience.best_stage if settings["n_iter_no_change"] else len(trees)
    subsampled = any(improvement is not None for improvement in oob_improvement)
    return Fitted(
        settings=dict(settings),
        features=problem.features,
        classes=problem.classes,
        link=problem.loss.link,
        uses_exposure=problem.training.exposure is not None,
        starts=starting_scores(problem),
        rate=leaf_rate(problem),
        trees=trees[:keep],
        train_score=train_score[:keep],
        validation_score=validation_score,
        oob_improvement=[drop or 0.0 for drop in oob_improvement[:keep]] if subsampled else [],
        n_dropped=problem.n_dropped,
    )


def leaf_rate(problem: Problem) -> float:
    """What each leaf is multiplied by."""
    rate = float(problem.choices.settings["learning_rate"])
    return class_rate(rate, problem.n_scores) if problem.n_scores > 1 else rate


def _measured(problem: Problem) -> Iterator[Progress]:
    training, validation, starts = problem.training, problem.validation, starting_scores(problem)
    before, held_out = training.samples(starts), validation.samples(starts) if validation else []
    # Huber's loss changes as it goes. Measure with the first, so that stages can be compared.
    yardstick = problem.loss.adapted_to(before[0], range(len(training.y)))
    for stages, after in _stages(problem, before):
        bag = stages[0].bag
        validation_score = oob_improvement = None
        if validation:
            held_out = [
                s._replace(
                    scores=add_tree(s.scores, stage.tree, leaf_rate(problem), validation.columns)
                )
                for s, stage in zip(held_out, stages)
            ]
            validation_score = mean_loss(yardstick, held_out)
        if outside := stages[0].out_of_bag:
            oob_improvement = mean_loss(yardstick, before, outside) - mean_loss(
                yardstick, after, outside
            )
        train_score = mean_loss(yardstick, after, bag if outside else None)
        yield Progress(
            stages[0].number, stages, train_score, validation_score, oob_improvement, problem
        )
        before = after


def _stages(problem: Problem, samples: list[Sample]) -> Iterator[tuple[list[Stage], list[Sample]]]:
    search = problem.choices.search(problem.training.columns, problem.training.weights)
    learning_rate = problem.choices.settings["learning_rate"]
    if len(samples) > 1:
        yield from boost_classes(samples, problem.bags(), search, learning_rate)
    else:
        for stage in boost(samples[0], problem.loss, problem.bags(), search, learning_rate):
            yield [stage], [stage.after]


def mean_loss(loss: Loss, samples: list[Sample], rows: Rows | None = None) -> float:
    """The mean loss as it is quoted, over the given rows or all of them."""
    if rows is not None:
        samples = [sample.only(rows) for sample in samples]
    return class_score(samples) if len(samples) > 1 else loss.score(samples[0])


def _guarded(steps: Iterator[Progress]) -> Iterator[Progress]:
    """Turn an overflow, loud or silent, into an error."""
    number = 1
    try:
        for progress in steps:
            figures = progress.train_score, progress.validation_score, progress.oob_improvement
            squarable = all(sum(map(abs, stage.gradients)) < 1e110 for stage in progress.stages)
            if not squarable or not all(isfinite(figure or 0) for figure in figures):
                raise OverflowError("the loss or its gradients left the range of float64")
            yield progress
            number += 1
    except (ArithmeticError, ValueError) as error:
        raise InputError(
            f"the fit overflowed at stage {number} ({error}); "
            "lower learning_rate, or check init, the loss and the scale of y"
        ) from error

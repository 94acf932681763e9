"""The fit loop: run the stages, measure each one, and keep what a model needs."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..method.boosting import Stage, boost
from ..method.loss import Loss
from ..method.multiclass import log_sum_exp
from ..method.sample import Rows, Sample, Vector, take, weighted_mean, weighted_sum
from ..method.stopping import Patience
from ..method.subsampling import rows_outside
from ..method.tree import add_tree
from ..method.tweedie import balancing_shift
from .failures import check_custom_loss, check_divergence, check_finite, failures_explained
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
        problem: The settings, and the encoded data that the records refer to.
        shift: What a balanced gamma or Tweedie model that stopped here would add to its scores.
            The two scores above allow for it; the records do not.
    """

    number: int
    stages: Sequence[Stage]
    train_score: float
    validation_score: float | None
    oob_improvement: float | None
    problem: Problem
    shift: float = 0.0


def run(problem: Problem, patience: Patience) -> Iterator[Progress]:
    """Fit one stage at a time, until the stages run out or patience does."""
    training, validation, columns = problem.training, problem.validation, problem.columns
    rate, newton, mean = problem.rate, problem.settings.newton, problem.choices.mean
    trees = problem.choices.search(columns, problem.tree_settings())
    check_custom_loss(problem)

    def mean_over(rows: Rows, losses: Vector) -> float:
        """The mean of these rows' losses, as it is quoted."""
        weights = training.weights
        if weights and len(rows) < len(weights):
            weights = take(weights, rows)
        return loss.reporting_factor * mean(losses, weights)

    def improvement(bag: Rows, after: Vector) -> float:
        others = rows_outside(bag, len(after))
        return mean_over(others, [before[row] - after[row] for row in others])

    with failures_explained(problem) as reached:
        samples = training.samples(problem.starts)
        held_out = validation.samples(problem.starts) if validation else []
        # Huber's loss changes as it goes. Measure with the first, so that stages can be compared.
        loss = problem.loss.adapted_to(samples[0], range(len(training.y)))
        before = row_losses(loss, samples)
        may_overshoot = rate > 1 or newton  # otherwise no step can raise its own leaf's loss
        # Each row's loss is kept until the next stage only if that will be compared with it.
        compares = may_overshoot or problem.given_bags or problem.settings.subsample < 1
        at_start = weighted_sum(before, training.weights) if may_overshoot else 0.0

        loop = boost(columns, samples, problem.loss, problem.bags(), trees, rate, newton)
        for stages in loop:
            number, bag, samples = stages[0].number, stages[0].bag, [s.after for s in stages]
            after = row_losses(loss, samples)
            shift = balancing_shift(samples[0]) if problem.is_balanced else 0.0
            losses = row_losses(loss, samples, shift) if shift else after
            oob_improvement = validation_score = None
            if len(bag) < len(training.y):
                losses, oob_improvement = [losses[row] for row in bag], improvement(bag, after)
            train_score = mean_over(bag, losses)
            if validation:
                for k, stage in enumerate(stages):
                    scores = add_tree(held_out[k].scores, stage.tree, rate, validation.columns)
                    held_out[k] = held_out[k]._replace(scores=scores)
                losses = row_losses(loss, held_out, shift)
                validation_score = loss.reporting_factor * mean(losses, validation.weights)

            check_finite(train_score, validation_score, oob_improvement)
            if may_overshoot:
                check_divergence(problem, stages, at_start, before, after)
            last = validation_score is not None and patience.runs_out(validation_score)
            yield Progress(
                number, stages, train_score, validation_score, oob_improvement, problem, shift
            )
            if last:
                return
            before, reached.stage = after if compares else [], number + 1
            del stages, after, losses  # these are large, so let them go before the next are made


def train(problem: Problem, on_stage: Callable[[Progress], object] | None = None) -> Fitted:
    """Run the whole fit, and keep the trees and the per-stage figures."""
    patience = problem.choices.patience()
    trees, train_score, validation_score, oob_improvement, shifts = [], [], [], [], []
    for progress in run(problem, patience):
        trees.append(tuple(stage.tree for stage in progress.stages))
        train_score.append(progress.train_score)
        oob_improvement.append(progress.oob_improvement)
        shifts.append(progress.shift)
        if progress.validation_score is not None:
            validation_score.append(progress.validation_score)
        if on_stage:
            on_stage(progress)
        del progress
    keep = patience.best_stage if problem.settings.n_iter_no_change else len(trees)
    subsampled = any(improvement is not None for improvement in oob_improvement)
    return Fitted(
        settings=problem.settings,
        features=problem.features,
        classes=problem.classes,
        link=problem.loss.link,
        starts=problem.starts,
        rate=problem.rate,
        trees=trees[:keep],
        shifts=shifts[:keep] if problem.is_balanced else [],
        uses_exposure=problem.training.exposure is not None,
        uses_offset=problem.training.offset is not None,
        train_score=train_score[:keep],
        validation_score=validation_score,
        oob_improvement=[drop or 0.0 for drop in oob_improvement[:keep]] if subsampled else [],
        n_dropped=problem.n_dropped,
    )


def row_losses(loss: Loss, samples: list[Sample], shift: float = 0.0) -> Vector:
    r"""Each row's loss. With many classes it is $−\log p$, where $p$ is its own class's chance."""
    if len(samples) == 1:
        y, scores, _ = samples[0].moved(shift) if shift else samples[0]
        return loss.losses(y, scores)
    by_row = zip(zip(*[s.y for s in samples]), zip(*[s.scores for s in samples]))
    return [log_sum_exp(scores) - scores[ys.index(1)] for ys, scores in by_row]


def mean_loss(loss: Loss, samples: list[Sample]) -> float:
    """The mean loss, as it is quoted."""
    return loss.reporting_factor * weighted_mean(row_losses(loss, samples), samples[0].weights)

"""The ways in which a fit can go wrong while it runs, and a clear error for each."""

from collections.abc import Iterator, Sequence, Sized
from contextlib import contextmanager
from dataclasses import dataclass
from math import isclose, isfinite

from ..errors import InputError
from ..inputs.vectors import all_numbers
from ..method.boosting import Stage
from ..method.loss import Loss
from ..method.sample import Vector, take, weighted_sum
from .problem import Problem


@dataclass
class Reached:
    """The stage that is being fitted."""

    stage: int = 1


@contextmanager
def failures_explained(problem: Problem) -> Iterator[Reached]:
    """Turn arithmetic that breaks down into an error that names the stage and a remedy."""
    reached = Reached()
    try:
        yield reached
    except InputError:
        raise
    except (ArithmeticError, ValueError, IndexError) as error:
        remedy = f"{_remedy(problem)}, or check init, the loss and the scale of y"
        raise InputError(
            f"the fit overflowed at stage {reached.stage} ({error}); {remedy}"
        ) from error


def check_finite(*figures: float | None) -> None:
    """Make a silent overflow loud."""
    if not all(isfinite(figure or 0) for figure in figures):
        raise OverflowError("the loss or its gradients left the range of float64")


def check_divergence(
    problem: Problem, stages: Sequence[Stage], start: float, before: Vector, after: Vector
) -> None:
    """Stop a fit whose loss is far above where it began, if its own steps are to blame.

    They are not if the stage lowered the loss of its bag, or moved no score beyond rounding.
    `start` is the total loss at the start, and the other two hold each row's around this stage.
    """
    weights, bag = problem.training.weights, stages[0].bag
    if weighted_sum(after, weights) - start <= 100 * abs(start):
        return
    rises = [after[row] - before[row] for row in bag]
    level = max(abs(score) for stage in stages for score in stage.after.scores)
    step = problem.rate * max(abs(node.value) for stage in stages for node in stage.nodes)
    if weighted_sum(rises, weights and take(weights, bag)) > 0 and not isclose(level, level + step):
        raise InputError(
            f"the fit diverges: its steps overshoot, and by stage {stages[0].number} the training "
            f"loss is over 100 times what it was at the start; {_remedy(problem)}"
        )


def check_custom_loss(problem: Problem) -> None:
    """Try a user's own loss on the training rows, before anything relies on what it returns."""
    loss, y = problem.settings.loss, problem.training.y
    if not isinstance(loss, Loss):
        return
    methods = [loss.losses, loss.negative_gradients, *[loss.curvatures] * problem.settings.newton]
    for method in methods:
        with failures_explained(problem):
            values = method(y, [float(problem.settings.init or 0)] * len(y))
        name = f"{type(loss).__name__}.{method.__name__}"
        if not isinstance(values, Sized) or len(values) != len(y):
            found = f"{len(values)} numbers" if isinstance(values, Sized) else "no list"
            raise InputError(f"{name} returned {found}; expected {len(y)}, one per row", "loss")
        if method != loss.losses and all_numbers(values) is None:
            raise InputError(f"{name} returned something that is not a finite number", "loss")
        if method == loss.curvatures and min(values) < 0:
            raise InputError(f"{name} returned {min(values):g}; expected 0 or more", "loss")


def _remedy(problem: Problem) -> str:
    penalty = ", or set l2_regularization or max_delta_step" * problem.settings.newton
    return f"lower learning_rate{penalty}"

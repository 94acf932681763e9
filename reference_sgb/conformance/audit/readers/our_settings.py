"""This library's settings as the audit's rules. Our models and the JSON form both use them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, inf, isqrt, log
from typing import Any

from ....estimators.problem import Problem
from ....estimators.refinements import directions_for
from ....estimators.settings import Settings
from ....method.sample import Sample
from ..bins import quantile_bins
from ..claim import Conventions, Data, Rules
from ..gains import Penalties
from ..losses import Loss, Row, Step, Tweedie, exactly, named_loss


@dataclass(frozen=True)
class GivenLoss(Loss):
    """A `Loss` object that was passed as the setting. It is the only definition of itself."""

    given: Any
    newton: bool
    link: str

    def at_stage(self, rows: Sequence[Row], bag: Sequence[int]) -> Loss:
        return GivenLoss(self.given.adapted_to(_sample(rows), bag), self.newton, self.link)

    def derivatives(self, y: float, F: float) -> tuple[float, float, float]:
        [g] = self.given.negative_gradients([y], [F])
        if self.link == "identity" and not self.newton:
            return g, 1.0, abs(g)
        [h] = self.given.curvatures([y], [F])
        return g, h, abs(g) + h * (self.link != "identity")

    def leaf(self, rows: Sequence[Row], rate: float) -> list[Step]:
        return [exactly(self.given.leaf_value(_sample(rows), rate))]

    def start(self, rows: Sequence[Row]) -> Step:
        return exactly(self.given.start(_sample(rows)))


def _sample(rows: Sequence[Row]) -> Sample:
    return Sample(*map(list, zip(*rows)))


def data_of(problem: Problem) -> Data:
    """The training rows, as they were encoded."""
    rows, n = problem.training, len(problem.training.y)
    known = zip(rows.exposure or [1.0] * n, rows.offset or [0.0] * n)
    offsets = [log(exposure) + offset for exposure, offset in known]
    return Data(rows.rows, rows.features, rows.columns, rows.y, rows.weights or [1.0] * n, offsets)


def rules_of(problem: Problem, data: Data) -> Rules:
    """What each setting means, worked out afresh."""
    settings, K = problem.settings, problem.training.n_outputs
    loss: Loss = GivenLoss(settings.loss, settings.newton, problem.loss.link)
    balance = problem.is_balanced
    if isinstance(settings.loss, str):
        loss = named_loss(settings.loss, settings.alpha, settings.power)
        balance = settings.balance and isinstance(loss, Tweedie) and loss.power > 1
    directions = directions_for(settings.monotonic_cst, problem.training)
    rate = settings.learning_rate
    per_tree, per_split = _column_counts(settings, len(data.columns))
    return Rules(
        loss,
        rate * (K - 1) / K if K > 1 and not settings.newton else rate,
        newton=settings.newton,
        max_depth=settings.max_depth or inf,
        max_leaves=settings.max_leaf_nodes or inf,
        min_rows=settings.min_samples_leaf,
        min_curvature=settings.min_child_weight,
        min_gain=settings.min_split_gain,
        penalties=Penalties(
            settings.l2_regularization, settings.l1_regularization, settings.max_delta_step or inf
        ),
        monotone={j: direction for j, direction in enumerate(directions) if direction},
        bins={
            j: quantile_bins(column.values, data.weights, settings.max_bins)
            for j, column in enumerate(data.columns)
            if settings.max_bins and not column.categorical
        },
        columns_per_tree=per_tree,
        columns_per_split=per_split,
        level_charge=settings.level_charge,
        balance=balance,
        init=None if settings.init is None else [exactly(settings.init)] * K,
    )


def conventions_of(problem: Problem) -> Conventions:
    """With K classes, Newton boosting puts Friedman's factor of (K − 1)/K into the curvature."""
    K = problem.training.n_outputs
    return Conventions(curvature_factor=K / (K - 1) if K > 1 and problem.settings.newton else 1.0)


def _column_counts(settings: Settings, width: int) -> tuple[int, int]:
    def share_of(columns: int, share: float) -> int:
        return max(1, floor(share * columns * (1 + 1e-12)))

    per_tree, wanted = share_of(width, settings.colsample_bytree), settings.max_features
    if isinstance(wanted, str):
        return per_tree, isqrt(per_tree) if wanted == "sqrt" else max(1, per_tree.bit_length() - 1)
    return per_tree, share_of(per_tree, wanted) if isinstance(wanted, float) else wanted or per_tree

"""One stage with one split, run by the real loop, and the working for it."""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from ..explain.document import Block
from ..explain.examples import Example
from ..method.boosting import Stage, boost
from ..method.candidates import all_candidates
from ..method.growth import TreeSettings
from ..method.loss import SquaredError
from ..method.node import Totals
from ..method.sample import Rows, Sample, Vector
from ..method.splits import Candidate, gain
from ..method.tree import Column, Leaf, Split
from .paper import added, number, result, table, term


class Stump(NamedTuple):
    """A stage, and every split that it could have taken."""

    x: Vector
    stage: Stage
    tree: Split
    candidates: list[Candidate]
    example: Example

    @property
    def threshold(self) -> float:
        return self.tree.rule.threshold

    def side(self, x: float) -> str:
        """The way that a row goes."""
        return "left" if x <= self.threshold else "right"

    def value(self, side: str) -> float:
        """The value of the left leaf, or the right."""
        leaf: Leaf = getattr(self.tree, side)
        return leaf.value

    def rows(self, side: str, among: Rows) -> list[int]:
        """Those of some rows that go one way."""
        return [row for row in among if self.side(self.x[row]) == side]

    def is_clear_winner(self) -> bool:
        """Whether no other split comes near enough to be taken for it on paper."""
        *_, second, first = sorted(gain(left, right) for _, left, right in self.candidates)
        return first > second + 0.49

    def search_steps(self, values: str) -> list[Block]:
        """How the split is chosen, where `values` names what the stump is fitted to."""
        rules, lefts, rights = zip(*self.candidates)
        [(_, left, right)] = [c for c in self.candidates if c.rule.threshold == self.threshold]
        return [
            f"Each gap between two neighbouring values of x is a candidate split. For each, take "
            f"the mean of {values} on either side. Its gain is the squared error that it removes: "
            "(rows on the left × rows on the right / all rows) × (difference of the means)².",
            table(
                {
                    "split": [f"x ≤ {number(rule.threshold)}" for rule in rules],
                    "rows": [f"{a.n_rows} | {b.n_rows}" for a, b in zip(lefts, rights)],
                    "left mean": list(map(mean, lefts)),
                    "right mean": list(map(mean, rights)),
                    "gain": [f"{g + 1e-9:.2f}" for g in map(gain, lefts, rights)],
                }
            ),
            f"The highest gain is ({left.n_rows} × {right.n_rows} / {left.n_rows + right.n_rows})"
            f" × ({number(mean(left))} − {term(mean(right))})² = {result(self.tree.gain)}. "
            f"So the threshold is {number(self.threshold)}.",
        ]


def fit_stump(
    x: Vector, y: Vector, start: float, rate: float = 1, bag: Rows | None = None
) -> Stump | None:
    """Run one stage of squared-error boosting. Give None if it finds nothing to split."""
    columns, sample, bag = [Column(x)], Sample(y, [start] * len(y)), bag or range(len(y))
    [[stage]] = boost(columns, [sample], SquaredError(), [bag], TreeSettings(max_depth=1), rate)
    if isinstance(stage.tree, Leaf):
        return None
    example = one_stump(x, y, init=start, learning_rate=rate)
    if len(bag) < len(y):
        example = example._replace(bags=[bag])
    return Stump(x, stage, stage.tree, all_candidates(stage.nodes[0]), example)


def one_stump(x: Vector, y: Vector, **settings: object) -> Example:
    """The same stage, as an estimator would be asked for it."""
    return Example({"x": list(x)}, list(y), {"n_estimators": 1, "max_depth": 1, **settings})


def mean(totals: Totals) -> float:
    """The mean of what a side's rows are fitted to."""
    return totals.gradient / totals.curvature


def mean_worked(values: Sequence[float]) -> str:
    """A mean, written out."""
    return f"({added(values)}) / {len(values)} = {result(fsum(values) / len(values))}"

"""Why this prediction? Each feature's contribution to each row's score."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, inf, log
from operator import add
from typing import Any

from ..estimators.base import GradientBoosting
from ..estimators.fitted import Fitted
from ..inputs.features import Feature, encode, feature_names
from ..inputs.table import read_table
from ..inputs.vectors import amounts, is_array, offsets, output
from ..method.tree import Column, Tree
from .tree_shap import average_output, shapley_by_leaves
from .what_if import score_of_class

BLOCK_ROWS = 4096  # few enough to stay in the processor's cache


@dataclass(frozen=True, repr=False)
class ShapleyValues:
    """For row `i`, `base + offsets[i] + sum(values[i])` is its score $F$, on the link scale.

    Attributes:
        values: A row for each row of `X`, and a column for each feature.
        base: The score expected when nothing is known about a row.
        offsets: The part of each row's score that was given, not learnt: the log of its
            exposure, plus its offset. Zeros if neither was passed.
        link: What turns a score into a prediction, such as `"log"`.
        features: The model's features.
        columns: `X`, as the model read it.
    """

    values: Any
    base: float
    offsets: list[float]
    link: str
    features: Sequence[Feature]
    columns: Sequence[Column]

    @property
    def names(self) -> list[str]:
        """The features' names, in the order of the columns of `values`."""
        return feature_names(self.features)

    @property
    def scores(self) -> list[float]:
        """What each row's parts add up to."""
        return [self.base + known + fsum(row) for known, row in zip(self.offsets, self.values)]

    def of_row(self, row: int) -> dict[str, float]:
        """One row's contributions by name, from the largest in size to the smallest."""
        pairs = zip(self.names, map(float, self.values[row]))
        return dict(sorted(pairs, key=lambda pair: -abs(pair[1])))

    def importance(self) -> dict[str, float]:
        """The mean size of each feature's contribution, largest first."""
        sizes = (fsum(map(abs, column)) / len(column) for column in zip(*self.values))
        return dict(sorted(zip(self.names, sizes), key=lambda pair: -pair[1]))

    def __repr__(self) -> str:
        shape = f"{len(self.values):,} rows × {len(self.features):,} features"
        return f"<ShapleyValues: {shape}, base {self.base:.6g}>"


def shapley_values(
    model: GradientBoosting,
    X: Any,
    exposure: Any = None,
    *,
    offset: Any = None,
    label: Any = None,
) -> ShapleyValues:
    r"""Share out each row's score among its features.

    A score is a start plus $ν$ times a sum of trees, and the Shapley value of a sum is the sum
    of the Shapley values. So each tree is explained alone, as `shapley_by_definition` defines
    and `shapley_by_leaves` computes, and the results are added up:

    $$ F(x) = \text{base} + \sum_j φ_j. $$

    These are XGBoost's `pred_contribs` and LightGBM's `pred_contrib`. They are on the link
    scale. With a log link each $e^{φ_j}$ multiplies the prediction; with two classes, the odds.

    Args:
        model: A fitted model.
        X: The rows to explain.
        exposure: As in `predict`. It changes only `offsets`; without it, a rate is explained.
        offset: As in `predict`. It changes only `offsets`; without it, the trees' part is.
        label: The class whose score is wanted. With two classes it defaults to the second.

    Examples:
        >>> from reference_sgb import GradientBoostingRegressor
        >>> X, y = {"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}, [0, 0, 0, 8]
        >>> model = GradientBoostingRegressor(n_estimators=1, learning_rate=1).fit(X, y)
        >>> explained = shapley_values(model, X)
        >>> explained.base, explained.of_row(3)
        (2.0, {'a': 3.0, 'b': 3.0})
    """
    fitted = model.fitted_
    columns = encode(read_table(X), fitted.features)
    n_rows, (k, sign) = len(columns[0].values), score_of_class(fitted, label)
    given = _known_parts(fitted, exposure, offset, n_rows)
    trees, rate = [stage[k] for stage in fitted.trees], sign * fitted.rate
    base = sign * (fitted.starts[k] + fitted.shift) + rate * fsum(map(average_output, trees))
    values: list[list[float]] = []
    for first in range(0, n_rows, BLOCK_ROWS):
        block = [c._replace(values=list(c.values[first : first + BLOCK_ROWS])) for c in columns]
        values += ([rate * total + 0.0 for total in row] for row in zip(*_totals(trees, block)))
    given = [sign * known + 0.0 for known in given]  # adding 0.0 turns -0.0 into 0.0
    link = "softmax" if len(fitted.starts) > 1 else fitted.link
    return ShapleyValues(output(values, is_array(X)), base, given, link, fitted.features, columns)


def _known_parts(fitted: Fitted, exposure: Any, offset: Any, n_rows: int) -> list[float]:
    """Each row's log exposure plus its offset. Either may be left out."""
    exposure = 1 if exposure is None and fitted.uses_exposure else exposure
    offset = 0 if offset is None and fitted.uses_offset else offset
    fitted.check_known_parts(exposure, offset)
    sizes = amounts(1 if exposure is None else exposure, "exposure", n_rows)
    given = offsets(0 if offset is None else offset, "offset", n_rows, fitted.link)
    return [log(size) + known if size else -inf for size, known in zip(sizes, given)]


def _totals(trees: Sequence[Tree], columns: Sequence[Column]) -> list[list[float]]:
    """For each feature, each row's Shapley values added up over the trees."""
    totals = [[0.0] * len(columns[0].values)] * len(columns)
    for tree in trees:
        for feature, values in shapley_by_leaves(tree, columns).items():
            totals[feature] = list(map(add, totals[feature], values))
    return totals

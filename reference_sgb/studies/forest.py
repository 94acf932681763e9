"""A random forest: the same trees as boosting's, grown apart and then averaged."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import inf, nan
from random import Random
from statistics import fmean
from typing import Any

from ..errors import unexpected
from ..estimators.choices import Choices
from ..estimators.regressor import GradientBoostingRegressor
from ..estimators.settings import Settings
from ..inputs.dataset import Dataset
from ..inputs.features import encode
from ..inputs.ranges import whole_number
from ..inputs.table import read_table
from ..method.growth import TreeSettings, finished_tree, grow, root_node
from ..method.sample import Vector
from ..method.subsampling import ColumnSampling, rows_outside
from ..method.tree import Tree, add_tree


@dataclass(frozen=True, repr=False)
class Forest:
    """What `random_forest` returns.

    Attributes:
        training: The rows that it was given.
        trees: The trees.
        draws: For each tree, how many times each row (from 0) was drawn for it.
    """

    training: Dataset
    trees: list[Tree]
    draws: list[Counter[int]]

    def predict(self, X: Any) -> list[float]:
        """The mean of the trees' predictions, for each row."""
        return deque(self.staged_predict(X), maxlen=1).pop()

    def staged_predict(self, X: Any) -> Iterator[list[float]]:
        """The predictions of the first tree, of the first two, and so on."""
        columns = encode(read_table(X, "X"), self.training.features)
        totals: Vector = [0.0] * len(columns[0].values)
        for size, tree in enumerate(self.trees, start=1):
            totals = add_tree(totals, tree, 1, columns)
            yield [total / size for total in totals]

    @cached_property
    def oob_predictions(self) -> list[float | None]:
        """For each training row, the mean of the trees that never saw it; None if all did."""
        y, columns = self.training.y, self.training.columns
        votes: list[list[float]] = [[] for _ in y]
        for tree, drawn in zip(self.trees, self.draws):
            predictions = add_tree([0.0] * len(y), tree, 1, columns)
            for row in rows_outside(list(drawn), len(y)):
                votes[row].append(predictions[row])
        return [fmean(row_votes) if row_votes else None for row_votes in votes]

    @property
    def oob_error(self) -> float:
        """The out-of-bag error: the mean squared error of `oob_predictions`, or NaN if none exist.

        No row is judged by a tree that learned from it, so this estimates the error on new rows.
        It errs on the high side in a small forest, since a row has only a third of the trees.
        """
        pairs = zip(self.training.y, self.oob_predictions)
        squares = [(y - predicted) ** 2 for y, predicted in pairs if predicted is not None]
        return fmean(squares) if squares else nan

    def __repr__(self) -> str:
        return f"<Forest of {len(self.trees):,} trees on {len(self.training.y):,} rows>"


def random_forest(
    X: Any,
    y: Any,
    n_trees: int = 100,
    *,
    mtry: int | None = None,
    max_depth: int | None = None,
    min_samples_leaf: int = 1,
    random_state: int = 0,
) -> Forest:
    """Grow a regression forest (Breiman, 2001). For two classes, give `y` as 0 and 1.

    Each tree is fitted to `y` itself, on a *bootstrap sample*: $N$ draws from the $N$ rows, with
    replacement. Each split may choose only among `mtry` features, drawn afresh for that split.
    The trees know nothing of each other, and the forest predicts their mean.

    Args:
        X: The features, in any form that the estimators take.
        y: The targets.
        n_trees: The number of trees, $B$.
        mtry: How many features are drawn for each split. None takes a third of them, rounded
            down to at least one. With all of them, the method is called *bagging*.
        max_depth: The most splits between the root and a leaf, or None for no limit.
        min_samples_leaf: The fewest different rows in a leaf.
        random_state: Seeds the samples and the features.

    Examples:
        >>> forest = random_forest([[1], [2], [3], [4]], [0, 0, 6, 6], n_trees=2)
        >>> [sorted(drawn.elements()) for drawn in forest.draws]
        [[1, 1, 3, 3], [1, 1, 2, 3]]
        >>> forest.oob_predictions  # row 0 is in neither sample, and row 2 only in the second
        [0.0, None, 0.0, None]
    """
    training = GradientBoostingRegressor().dataset(X, y)
    width, seed = len(training.columns), whole_number("random_state", random_state, 0)
    mtry = max(1, width // 3) if mtry is None else whole_number("mtry", mtry, 1)
    if mtry > width:
        raise unexpected(mtry, f"at most {width}, the number of features", "mtry")
    # The features are seeded apart from the rows, so that `mtry` leaves the samples as they were.
    sampling = ColumnSampling(per_tree=width, per_node=mtry, random=Random(seed + 2**65))
    settings = TreeSettings(
        max_depth=inf if max_depth is None else whole_number("max_depth", max_depth, 1),
        min_leaf=whole_number("min_samples_leaf", min_samples_leaf, 1),
        refinements=(sampling,) if mtry < width else (),
    )
    return grow_forest(training, whole_number("n_trees", n_trees, 1), settings, Random(seed))


def grow_forest(training: Dataset, n_trees: int, settings: TreeSettings, random: Random) -> Forest:
    """Fit each tree to its own bootstrap sample. A row that is drawn twice has a weight of 2."""
    n_rows, trees, draws = len(training.y), [], []
    search = Choices(Settings()).search(training.columns, settings)  # the same trees, sooner
    for _ in range(n_trees):
        drawn = Counter(int(n_rows * random.random()) for _ in range(n_rows))
        weights = [float(drawn.get(row, 0)) for row in range(n_rows)]
        root = root_node(sorted(drawn), training.columns, training.y, weights)
        trees.append(finished_tree(grow(root, search), search))
        draws.append(drawn)
    return Forest(training, trees, draws)

"""Scores after some features' values are replaced."""

from collections.abc import Iterator, Mapping, Sequence
from operator import add
from typing import Any

from ..errors import unexpected
from ..estimators.fitted import Fitted, add_trees, features_asked
from ..method.sample import Rows, Vector
from ..method.tree import Column, Split, Tree, add_tree, partition
from ..traversal import nodes

Points = Mapping[int, Column]  # values to try: for some of the features, a column of each


class WhatIf:
    """A tree that never asks about the features cannot notice the change, so it is run once."""

    def __init__(self, fitted: Fitted, columns: Sequence[Column], *features: int) -> None:
        self.rate, self.columns, self.features = fitted.rate, list(columns), features
        self.fixed: list[Vector] = []
        self.asking: list[list[Tree]] = []
        n_rows = len(columns[0].values)
        for start, trees in zip(fitted.starts, zip(*fitted.trees)):
            others = [tree for tree in trees if features_asked(tree).isdisjoint(features)]
            self.fixed.append(
                add_trees([start + fitted.shift] * n_rows, others, self.rate, columns)
            )
            self.asking.append([t for t in trees if not features_asked(t).isdisjoint(features)])

    def scores(self, *values: Vector) -> list[Vector]:
        """The scores with these values, one for each row, in each feature's column."""
        for feature, replacement in zip(self.features, values):
            self.columns[feature] = self.columns[feature]._replace(values=replacement)
        return [
            add_trees(fixed, trees, self.rate, self.columns)
            for fixed, trees in zip(self.fixed, self.asking)
        ]

    def scores_at(self, points: Points) -> list[list[Vector]]:
        """For each point, the scores when every row is given that point's values."""
        scores = [list(self.fixed) for _ in range(count_of(points))]
        for k, trees in enumerate(self.asking):
            for tree in trees:
                for alike, steps in _steps_at(points, tree, self.rate, self.columns):
                    for point in alike:
                        scores[point][k] = list(map(add, scores[point][k], steps))
        return scores


def count_of(points: Points) -> int:
    """How many points there are."""
    return len(next(iter(points.values())).values)


def _steps_at(
    points: Points, tree: Tree, rate: float, columns: Sequence[Column]
) -> Iterator[tuple[Rows, Vector]]:
    """Each group of points that the tree cannot tell apart, and what it adds to every row there."""
    n_rows, changed = len(columns[0].values), list(columns)
    for alike in answering_alike(tree, points, count_of(points)):
        for feature in features_asked(tree) & points.keys():
            value = points[feature].values[alike[0]]
            changed[feature] = columns[feature]._replace(values=[value] * n_rows)
        yield alike, add_tree([0.0] * n_rows, tree, rate, changed)


def answering_alike(tree: Tree, columns: Mapping[int, Column], n_rows: int) -> list[Rows]:
    """Groups of rows that give the same answers to all the tree's questions on these columns."""
    groups: list[Rows] = [range(n_rows)]
    for rule in dict.fromkeys(node.rule for node in nodes(tree) if isinstance(node, Split)):
        if rule.feature in columns:
            question, column = rule._replace(feature=0), [columns[rule.feature]]
            groups = [side for rows in groups for side in partition(question, column, rows) if side]
    return groups


def score_of_class(fitted: Fitted, label: Any) -> tuple[int, int]:
    """Which of the model's scores speaks for this class, and the sign to give it.

    Two classes share one score, the log-odds of the second. The first's log-odds are minus that.
    """
    classes = fitted.classes or []
    if label not in classes and (label is not None or len(fitted.starts) > 1):
        raise unexpected(label, f"one of the classes {classes}" if classes else "None", "label")
    if len(fitted.starts) > 1:
        return classes.index(label), 1
    return 0, -1 if classes and label == classes[0] else 1

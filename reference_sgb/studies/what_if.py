"""Scores after one feature's column is replaced."""

from collections.abc import Sequence

from ..estimators.fitted import Fitted, add_trees, features_asked
from ..method.sample import Vector
from ..method.tree import Column, Tree


class WhatIf:
    """A tree that never asks about the feature cannot notice the change, so it is run once."""

    def __init__(self, fitted: Fitted, columns: Sequence[Column], feature: int) -> None:
        self.rate, self.columns, self.feature = fitted.rate, list(columns), feature
        self.fixed: list[Vector] = []
        self.asking: list[list[Tree]] = []
        n_rows = len(columns[0].values)
        for start, trees in zip(fitted.starts, zip(*fitted.trees)):
            others = [tree for tree in trees if feature not in features_asked(tree)]
            self.fixed.append(
                add_trees([start + fitted.shift] * n_rows, others, self.rate, columns)
            )
            self.asking.append([tree for tree in trees if feature in features_asked(tree)])

    def scores(self, values: Vector) -> list[Vector]:
        """The scores with these values in the feature's column."""
        self.columns[self.feature] = self.columns[self.feature]._replace(values=values)
        return [
            add_trees(fixed, trees, self.rate, self.columns)
            for fixed, trees in zip(self.fixed, self.asking)
        ]

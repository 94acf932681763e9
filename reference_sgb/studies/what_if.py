"""Scores after one feature's column is replaced."""

from collections.abc import Sequence

from ..estimators.fitted import Fitted
from ..method.sample import Vector
from ..method.tree import Column, Split, Tree, add_tree, nodes


class WhatIf:
    """A tree that never asks about the feature cannot notice the change, so it is run once."""

    def __init__(self, fitted: Fitted, columns: Sequence[Column], feature: int) -> None:
        self.rate, self.columns, self.feature = fitted.rate, list(columns), feature
        self.fixed: list[Vector] = []
        self.asking: list[list[Tree]] = []
        for start, trees in zip(fitted.starts, zip(*fitted.trees)):
            asks = [
                any(isinstance(n, Split) and n.rule.feature == feature for n in nodes(t))
                for t in trees
            ]
            others = [tree for tree, asked in zip(trees, asks) if not asked]
            self.fixed.append(self._plus([start] * len(columns[0].values), others))
            self.asking.append([tree for tree, asked in zip(trees, asks) if asked])

    def scores(self, values: Vector) -> list[Vector]:
        """The scores with these values in the feature's column."""
        self.columns[self.feature] = self.columns[self.feature]._replace(values=values)
        return [self._plus(fixed, trees) for fixed, trees in zip(self.fixed, self.asking)]

    def _plus(self, scores: Vector, trees: list[Tree]) -> Vector:
        for tree in trees:
            scores = add_tree(scores, tree, self.rate, self.columns)
        return scores

"""What a fit leaves behind, and the scores that it gives new rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import exp, fsum
from typing import Any

from ..errors import InputError
from ..method.log_loss import sigmoid
from ..method.sample import Vector
from ..method.tree import Column, Split, Tree, add_tree, nodes
from .encoding import Feature

BLOCK_ROWS = 4096


@dataclass(frozen=True, repr=False)
class Fitted:
    """The trees and per-stage figures. It holds nothing per row, and no code."""

    settings: dict[str, Any]
    features: list[Feature]
    classes: list[Any] | None
    link: str
    uses_exposure: bool
    starts: list[float]  # one, or one per class
    rate: float  # what each leaf is multiplied by
    trees: list[tuple[Tree, ...]]  # for each stage, one per start
    train_score: list[float]
    validation_score: list[float]
    oob_improvement: list[float]
    n_dropped: int
    csv: dict[str, Any] = field(default_factory=dict)  # how the command line read its file

    def check_exposure(self, exposure: Any) -> None:
        """Insist on exposure if the model was fitted with it, and on none if it was not."""
        if self.uses_exposure and exposure is None:
            problem = "is needed, as the model was fitted with it; pass exposure=1 for rates"
            raise InputError(problem, "exposure")
        if exposure is not None and not self.uses_exposure:
            raise InputError("cannot be used, as the model was fitted without it", "exposure")

    def staged_scores(self, columns: Sequence[Column]) -> Iterator[list[Vector]]:
        """After each stage, every row's score: one vector per start."""
        scores: list[Vector] = [[start] * len(columns[0].values) for start in self.starts]
        for trees in self.trees:
            scores = [add_tree(F, tree, self.rate, columns) for F, tree in zip(scores, trees)]
            yield scores

    def scores(self, columns: Sequence[Column]) -> list[Vector]:
        """The scores after the last stage."""
        n_rows = len(columns[0].values)
        return [
            add_trees([start] * n_rows, trees, self.rate, columns)
            for start, trees in zip(self.starts, zip(*self.trees))
        ]

    def relative_influence(self) -> list[float]:
        """Each feature's share of the gains of all the splits."""
        gains: list[list[float]] = [[] for _ in self.features]
        for node in (node for trees in self.trees for tree in trees for node in nodes(tree)):
            if isinstance(node, Split):
                gains[node.rule.feature].append(node.gain)
        totals = [fsum(feature_gains) for feature_gains in gains]
        whole = fsum(totals) or 1.0
        return [total / whole for total in totals]


def features_asked(tree: Tree) -> set[int]:
    """The features in a tree's rules."""
    return {node.rule.feature for node in nodes(tree) if isinstance(node, Split)}


def add_trees(
    scores: Vector, trees: Sequence[Tree], rate: float, columns: Sequence[Column]
) -> list[float]:
    """Add every tree to the scores, a block of rows at a time, so that it stays in the cache."""
    asked = set[int]().union(*map(features_asked, trees))
    result: list[float] = []
    for first in range(0, len(scores), BLOCK_ROWS):
        rows = slice(first, first + BLOCK_ROWS)
        block = [Column(list(c.values[rows])) if j in asked else c for j, c in enumerate(columns)]
        block_scores = scores[rows]
        for tree in trees:
            block_scores = add_tree(block_scores, tree, rate, block)
        result += block_scores
    return result


def responses(scores: list[Vector], link: str) -> list[Vector]:
    """The scores on the scale of `y`: means, rates or probabilities."""
    if len(scores) > 1:
        return list(zip(*map(_softmax, zip(*scores))))
    if link == "identity":
        return scores
    try:
        return [list(map(exp if link == "log" else sigmoid, scores[0]))]
    except OverflowError:
        row = scores[0].index(max(scores[0]))
        raise InputError("its prediction is too large for float64", "X", row) from None


def _softmax(scores: Vector) -> list[float]:
    largest = max(scores)
    odds = [exp(score - largest) for score in scores]
    total = fsum(odds)
    return [value / total for value in odds]

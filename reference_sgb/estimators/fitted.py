"""What a fit leaves behind, and the scores that it gives new rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import fsum, isfinite
from typing import Any, NamedTuple

from ..errors import InputError
from ..inputs.features import Feature
from ..method.sample import Vector
from ..method.tree import Column, Columns, Split, Tree, add_tree
from ..reading import Reading
from ..traversal import nodes
from .links import too_large
from .settings import Settings
from .shortcuts import shortcut


class Source(NamedTuple):
    """The other library that fitted a model, the version in its file, and its objective."""

    library: str
    version: str
    objective: str


@dataclass(frozen=True, repr=False)
class Fitted:
    """The trees and per-stage figures. It holds nothing per row, and no code."""

    settings: Settings
    features: list[Feature]
    classes: list[Any] | None
    link: str
    starts: list[float]  # one, or one per class
    rate: float  # what each leaf is multiplied by
    trees: list[tuple[Tree, ...]]  # for each stage, one per start
    shifts: list[float] = field(default_factory=list)  # for each stage, if the model is balanced
    uses_exposure: bool = False
    uses_offset: bool = False
    train_score: list[float] = field(default_factory=list)
    validation_score: list[float] = field(default_factory=list)
    oob_improvement: list[float] = field(default_factory=list)
    n_dropped: int = 0
    column_names: dict[str, str] = field(default_factory=dict)  # of its target, exposure, offset
    column_readings: dict[str, Reading] = field(default_factory=dict)  # of the last two
    source: Source | None = None  # None if it was fitted here
    old_hold_out: bool = False  # whether any rows held out were drawn as before format version 3

    @property
    def shift(self) -> float:
        """What is added to every score to balance the model."""
        return self.shifts[-1] if self.shifts else 0.0

    def check_known_parts(self, exposure: Any, offset: Any = None) -> None:
        """Insist on an exposure, and on an offset, just if the model was fitted with one."""
        for name, given, used, without in (
            ("exposure", exposure, self.uses_exposure, "exposure=1 for rates"),
            ("offset", offset, self.uses_offset, "offset=0 for the trees' part alone"),
        ):
            if used and given is None:
                raise InputError(
                    f"is needed, as the model was fitted with it; pass {without}", name
                )
            if given is not None and not used:
                raise InputError("cannot be used, as the model was fitted without it", name)

    def staged_scores(self, columns: Sequence[Column]) -> Iterator[list[Vector]]:
        """After each stage, every row's score: one vector per start."""
        n_rows, search = len(columns[0].values), self.settings.search
        outputs = [
            _staged([start] * n_rows, trees, self.rate, columns, search)
            for start, trees in zip(self.starts, zip(*self.trees))
        ]
        for stage, scores in enumerate(zip(*outputs)):
            yield [_finished(F, self.shifts[stage] if self.shifts else 0.0) for F in scores]

    def scores(self, columns: Sequence[Column]) -> list[Vector]:
        """The scores after the last stage."""
        n_rows, search = len(columns[0].values), self.settings.search
        return [
            _finished(add_trees([start] * n_rows, trees, self.rate, columns, search), self.shift)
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


def _finished(scores: Vector, shift: float) -> Vector:
    """The scores with the shift added, if they are all finite."""
    scores = [score + shift for score in scores] if shift else scores
    if not all(map(isfinite, scores)):
        raise too_large(next(row for row, score in enumerate(scores) if not isfinite(score)))
    return scores


def features_asked(tree: Tree) -> set[int]:
    """The features in a tree's rules."""
    return {node.rule.feature for node in nodes(tree) if isinstance(node, Split)}


def add_trees(
    scores: Vector, trees: Sequence[Tree], rate: float, columns: Columns, search: str = "auto"
) -> Vector:
    """The scores with every tree added."""
    if fast := shortcut("prediction", len(scores), search):
        scores = fast.add_trees(scores, trees, rate, columns)
    else:
        for tree in trees:
            scores = add_tree(scores, tree, rate, columns)
    return scores


def _staged(
    scores: Vector, trees: Sequence[Tree], rate: float, columns: Columns, search: str
) -> Iterator[Vector]:
    """The scores after each tree."""
    if fast := shortcut("prediction", len(scores), search):
        yield from fast.staged(scores, trees, rate, columns)
    else:
        for tree in trees:
            yield (scores := add_tree(scores, tree, rate, columns))

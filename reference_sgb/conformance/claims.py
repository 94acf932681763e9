"""What a boosting model claims to have done, in one form whoever fitted it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..estimators.problem import Problem
from ..method.sample import Rows, Vector
from ..method.tree import Tree


class Claim(NamedTuple):
    """The data and settings, and the model's own start, bags, trees and scores."""

    problem: Problem
    starts: Vector
    bags: Sequence[Rows]
    trees: Sequence[Sequence[Tree]]
    scores: Mapping[int, Sequence[Vector]]  # by stage, for the training rows, without exposure

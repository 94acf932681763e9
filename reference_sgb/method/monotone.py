"""Monotone constraints: a prediction that can only rise, or only fall, as a feature rises."""

from dataclasses import dataclass
from math import copysign

from .newton import Penalties, clipped
from .node import Node
from .splits import Candidate, Gains, Refinement
from .tree import ANY_NUMBER, Rule


@dataclass(frozen=True)
class Monotone(Refinement):
    """Keeps every tree monotone in some features. A sum of such trees is monotone too.

    Suppose that the price must rise with $x$. A split on $x$ whose sides have the values 1 and
    5 is fine, and one with 5 and 1 is not allowed. But that is not enough. A later split, on
    another feature, could part the left side into leaves of $−4$ and $6$, and then some rows
    would fall from 6 to 5 as $x$ rose.

    So the split also sets a *bound*, at the midpoint of its two values: nothing below its left
    side may exceed 3, and nothing below its right side may be under 3. Children inherit their
    parent's bounds, and a value outside them is clipped. Now take two rows that differ only in
    $x$. Either they reach the same leaf, or they part at a split on $x$. If they part, the one
    with the lower $x$ gets at most that split's midpoint, and the other gets at least it.

    In Newton boosting a node's value is known as soon as it is made. So the bounds are set as
    the tree grows, and the gains allow for the clipping. In gradient boosting the loss sets the
    leaves afterwards. Each node above them then takes the weighted mean of its children's
    values, and the bounds are set from those, from the root down.

    Attributes:
        directions: For each feature, 1 to rise, −1 to fall, or 0 for no constraint.
        penalties: Those of Newton boosting, or None in gradient boosting.
    """

    directions: list[int]
    penalties: Penalties | None = None

    def revised_gains(self, gains: Gains, node: Node) -> Gains:
        return {candidate: gains[candidate] for candidate in gains if self.allows(candidate, node)}

    def allows(self, candidate: Candidate, node: Node) -> bool:
        """Whether the values of the two sides are in the right order, or equal."""
        value_of = (self.penalties or Penalties()).leaf_value
        rise = value_of(candidate.right, node.bounds) - value_of(candidate.left, node.bounds)
        return self.direction(candidate.rule, rise) * rise >= 0

    def direction(self, rule: Rule, rise: float) -> float:
        """The feature's direction. A split of present from missing values may go either way."""
        direction = self.directions[rule.feature]
        return copysign(direction, rise) if rule.threshold == ANY_NUMBER else direction

    def prepare(self, nodes: list[Node], parent: Node | None) -> None:
        if parent and self.penalties:
            self.bound_children(parent)

    def finish(self, nodes: list[Node]) -> None:
        parents = [] if self.penalties else [node for node in nodes if node.children]
        for parent in reversed(parents):
            total = sum(child.value * child.totals.curvature for child in parent.children)
            parent.value = total / parent.totals.curvature
        for parent in parents:
            self.bound_children(parent)

    def bound_children(self, parent: Node) -> None:
        """Hand down the parent's bounds, narrowed if its split is on a constrained feature."""
        assert parent.rule
        left, right = parent.children
        low, high = left.bounds = right.bounds = parent.bounds
        if direction := self.direction(parent.rule, right.value - left.value):
            middle = (clipped(left.value, parent.bounds) + clipped(right.value, parent.bounds)) / 2
            lower, upper = (left, right) if direction > 0 else (right, left)
            lower.bounds, upper.bounds = (low, middle), (middle, high)
        for child in parent.children:
            child.value = clipped(child.value, child.bounds)

"""One node's choice of split, written out from the method's own candidates and gains."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from math import fsum, inf

from ..estimators.problem import Problem
from ..estimators.refinements import penalties_for
from ..inputs.features import feature_names
from ..method.candidates import all_candidates
from ..method.many_levels import FREE_LEVELS, LevelCharge, n_levels
from ..method.node import Node, Totals
from ..method.sample import Rows
from ..method.splits import Candidate, Gains, gain, gains_of, lowest_tied_gain
from ..method.tree import Rule, partition
from .document import Block, Table
from .numbers import decimal, short

MOST_CANDIDATES = 12


class SplitSolution:
    """The candidates of one node: why its rule won, or why none was allowed."""

    def __init__(self, node: Node, problem: Problem, condition: Callable[[Rule], str]) -> None:
        self.node, self.problem, self.condition = node, problem, condition
        self.settings, self.newton = problem.tree_settings(), problem.settings.newton
        self.penalties = penalties_for(problem.settings)
        # In gradient boosting, monotone bounds are only set once the splits are chosen.
        self.as_searched = node if self.newton else replace(node, bounds=(-inf, inf))
        may_split = node.depth < self.settings.max_depth
        self.candidates = [
            candidate
            for candidate in (all_candidates(self.as_searched) if may_split else [])
            if min(candidate.left.n_rows, candidate.right.n_rows) >= self.settings.min_leaf
        ]
        self.gains = gains_of(self.candidates, self.as_searched, self.settings.refinements)

    @cached_property
    def squared_error(self) -> float:
        """In gradient boosting, the weighted squared error of the gradients about their mean."""
        node = self.node
        mean = node.totals.gradient / node.totals.curvature
        weighted = ((node.gradients[row], node.curvatures[row]) for row in node.rows)
        return fsum(weight * (part / weight - mean) ** 2 for part, weight in weighted)

    @cached_property
    def scale(self) -> float:
        """The size of the largest gradient. A sum far below it is only rounding."""
        return max(abs(self.node.gradients[row]) for row in self.node.rows)

    def is_instructive(self) -> bool:
        """Whether the node was split, or had candidates and was refused them all."""
        return bool(self.node.rule or (self.candidates and not self.gains))

    def blocks(self, where: str) -> Iterator[Block]:
        """The node's totals, a table of the candidates, and the choice."""
        gains, rule = self.gains, self.node.rule
        if rule and not gains:  # a replay of another library may split where this one would not
            yield f"Split of {where}. Take {self.condition(rule)}, which gains nothing."
            return
        highest = max(gains.values(), default=0.0)
        tied = lowest_tied_gain(highest, len(self.node.rows) * self.node.variance())
        shown, listed = self.candidates, "The candidates"
        if len(shown) > MOST_CANDIDATES:
            ranked = gains or gains_of(shown, self.node, ())
            shown = sorted(ranked, key=lambda c: -min(ranked[c], tied if gains else inf))
            shown = shown[:MOST_CANDIDATES]
            listed = f"The best {len(shown)} of {len(self.candidates):,} candidates"
        yield " ".join([f"Split of {where}.", self._before(), *self._remarks(shown), f"{listed}:"])
        middle = ["G left", "H left", "G right", "H right", "similarity left", "similarity right"]
        header = ["split", *(middle if self.newton else ["SSE after"]), "gain", ""]
        yield Table(header, [self._line(candidate, gains, tied) for candidate in shown])
        yield f"Take {self.condition(rule)}." if rule else "None is allowed, so this is a leaf."

    def _before(self) -> str:
        if not self.newton:
            return f"About their mean, the gradients have SSE {decimal(self.squared_error)}."
        totals, penalties = self.node.totals, self.penalties
        formula = ("S(G)²" if penalties.l1 else "G²") + ("/(H + λ)" if penalties.l2 else "/H")
        if penalties.max_step < inf or self.node.bounds != (-inf, inf):
            formula += " (less, where the leaf's value is clipped)"
        return (
            f"Here G = {short(totals.gradient, self.scale)} and H = {short(totals.curvature)}, "
            f"so the similarity score {formula} is {self._similarity(totals)}. A split's gain is "
            "the similarity of its left side, plus that of its right, less this."
        )

    def _remarks(self, shown: list[Candidate]) -> Iterator[str]:
        names = feature_names(self.problem.features)
        if len(self.node.features) < len(names):
            yield f"The columns drawn for it are {', '.join(names[j] for j in self.node.features)}."
        charged = any(isinstance(r, LevelCharge) for r in self.settings.refinements)
        if charged and any(n_levels(candidate) > FREE_LEVELS for candidate in shown):
            yield f"A split among more than {FREE_LEVELS} levels has a charge taken off its gain."

    def _line(self, candidate: Candidate, gains: Gains, tied: float) -> list[str]:
        sides = partition(candidate.rule, self.node.columns, self.node.rows)
        left, right = map(self.node.totals_of, sides)
        if self.newton:
            sums = [short(v, self.scale) for side in (left, right) for v in side[:2]]
            middle = [*sums, self._similarity(left), self._similarity(right)]
            similarities = [
                self.penalties.similarity(totals, self.node.bounds)
                for totals in (left, right, self.node.totals)
            ]
            unrefined = similarities[0] + similarities[1] - similarities[2]
            scale = max(similarities)
        else:
            unrefined, scale = gain(candidate.left, candidate.right), self.squared_error
            middle = [decimal(scale - unrefined, scale)]
        if candidate not in gains:
            note = self.refusal(candidate)
        elif self._is_taken(candidate.rule, sides[0]):
            note = "best"
        else:
            note = "tied" * (gains[candidate] >= tied)
        shown = decimal(gains.get(candidate, unrefined), scale)
        return [self.condition(candidate.rule), *middle, shown, note]

    def _is_taken(self, rule: Rule, left_rows: Rows) -> bool:
        taken = self.node.rule
        same_feature = taken is not None and taken.feature == rule.feature
        return same_feature and set(left_rows) == set(self.node.children[0].rows)

    def refusal(self, candidate: Candidate) -> str:
        """Why the first refinement to refuse a candidate did so."""
        refinements = self.settings.refinements
        count = next(
            count
            for count in range(1, len(refinements) + 1)
            if not gains_of([candidate], self.as_searched, refinements[:count])
        )
        lighter = min(candidate.left.curvature, candidate.right.curvature)
        reasons = {
            "Penalties": "a side's H is too small"
            if lighter < self.penalties.min_child_weight
            else "gains too little",
            "Monotone": "goes the wrong way",
            "LevelCharge": "cannot pay for its levels",
        }
        return reasons[type(refinements[count - 1]).__name__]

    def _similarity(self, totals: Totals) -> str:
        scale = self.scale**2 / totals.curvature
        return decimal(self.penalties.similarity(totals, self.node.bounds), 1e-14 * scale)

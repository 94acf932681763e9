"""One node's candidates as a table, and the reason why one of them won."""

from functools import cached_property
from math import inf
from typing import Any

from wording import rule_text

from reference_sgb.estimators.problem import Problem
from reference_sgb.explain.numbers import decimal
from reference_sgb.explain.split_solution import SplitSolution
from reference_sgb.method.node import Node, Totals
from reference_sgb.method.splits import Candidate, gain, lowest_tied_gain
from reference_sgb.method.tree import partition

from .scenes import Search

CAPTIONS = {
    False: "A gain is the squared error that a split removes from the gradients. It is high when "
    "the two means are far apart, and neither side is tiny. In brackets is each side's size.",
    True: "G and H are a side's sums of g and of h. A gain is twice the fall in loss that a split "
    "promises. It is high when the two steps G/H are far apart, and neither H is tiny.",
}


class Contest:
    """Puts the search of one node into words, at any point in that search."""

    def __init__(self, node: Node, problem: Problem) -> None:
        self.node, self.problem, self.newton = node, problem, problem.settings.newton
        self.scale = max(abs(node.gradients[row]) for row in node.rows)
        self.squared_error = len(node.rows) * node.variance()
        self._sides: dict[Candidate, list[Totals]] = {}

    @cached_property
    def solution(self) -> SplitSolution:
        """The worked solution's view of the same node."""
        return SplitSolution(self.node, self.problem, str)

    def table(self, search: Search) -> dict[str, Any]:
        """Each candidate so far, with its two sides and, once it is known, its gain."""
        highest = max(search.gains.values(), default=0.0)
        rows = []
        for candidate in search.candidates:
            found, (mark, note) = (
                search.gains.get(candidate),
                self._verdict(candidate, search, highest),
            )
            cells = [self._rule(candidate), *map(self._side, self.sides(candidate))]
            cells.append("" if found is None else self._gain(found))
            bar = found / highest if found and highest < inf else 0
            rows.append({"cells": cells, "mark": mark, "note": note, "bar": bar})
        what = "G, H" if self.newton else "mean g"
        header = ["split", f"left {what}", f"right {what}", "gain"]
        return {"header": header, "rows": rows, "caption": CAPTIONS[self.newton]}

    def sides(self, candidate: Candidate) -> list[Totals]:
        """The totals of each side. A candidate's own may have had a common level taken off."""
        if candidate not in self._sides:
            rows = partition(candidate.rule, self.node.columns, self.node.rows)
            self._sides[candidate] = [self.node.totals_of(side) for side in rows]
        return self._sides[candidate]

    def trial(self, candidate: Candidate) -> str:
        """How one candidate's gain comes about, before any penalty."""
        caveat = " That is before the penalties." * self.node.penalised
        return f"Try {self._rule(candidate)}. {self._working(candidate)}{caveat}"

    def outcome(self, search: Search) -> str:
        """Why the winner won, or why there is none."""
        winner, gains = search.winner, search.gains
        if not search.candidates:
            pure = self.node.is_pure()
            why = (
                "Its rows all ask for the same step"
                if pure
                else "No column on offer parts its rows"
            )
            return f"{why}, so this node has no candidates and stays a leaf."
        if winner is None:
            return "Every candidate is refused, so this node stays a leaf."
        rivals = {candidate: gains[candidate] for candidate in gains if candidate != winner}
        if not rivals:
            why = "it is the only candidate" + " allowed" * (len(search.candidates) > 1)
        else:
            second = max(rivals, key=rivals.__getitem__)
            if rivals[second] >= lowest_tied_gain(gains[winner], self.squared_error):
                why = f"it ties with {self._rule(second)}, and a tie goes to the first listed"
            else:
                why = f"its gain beats the {self._gain(rivals[second])} of {self._rule(second)}"
        explain = self._penalised if self.node.penalised else self._working
        text = f"{self._rule(winner)} wins: {why}. {explain(winner)}"
        unrefined = self._similarities(winner)[-1] if self.node.penalised else gain(*winner[1:])
        if self._gain(unrefined) != self._gain(gains[winner]):
            text += f" The charge for its many levels leaves {self._gain(gains[winner])}."
        return text

    def _working(self, candidate: Candidate) -> str:
        left, right = self.sides(candidate)
        a, b = (self._number(side.gradient / side.curvature) for side in (left, right))
        m, n = decimal(left.curvature), decimal(right.curvature)
        if self.newton:
            text = f"Its sides have steps G/H of {a} and {b}, and H of {m} and {n}"
        else:
            sizes = "weights" if self.problem.training.weights else "sizes"
            text = f"Its sides have mean gradients {a} and {b}, and {sizes} {m} and {n}"
        found = self._gain(gain(candidate.left, candidate.right))
        return f"{text}, so it gains {m}×{n}/({m} + {n}) × ({a} − {_bracketed(b)})² = {found}."

    def _penalised(self, candidate: Candidate) -> str:
        left, right, whole, found = map(self._gain, self._similarities(candidate))
        return (
            "A similarity score says how much one leaf can lower the penalised loss. The gain is "
            "the two sides' scores, less the node's: "
            f"{left} + {right} − {_bracketed(whole)} = {found}."
        )

    def _similarities(self, candidate: Candidate) -> list[float]:
        """Those of the left side, the right side and the node, and then the gain that they give."""
        totals = candidate.left, candidate.right, candidate.left.plus(candidate.right)
        left, right, whole = (
            self.solution.penalties.similarity(t, self.node.bounds) for t in totals
        )
        return [left, right, whole, left + right - whole]

    def _verdict(self, candidate: Candidate, search: Search, highest: float) -> tuple[str, str]:
        if search.settled and candidate not in search.gains:
            if min(side.n_rows for side in candidate[1:]) < self.problem.settings.min_samples_leaf:
                return "out", "too few rows"
            return "out", self.solution.refusal(candidate)
        if candidate == search.winner:
            return "won", "wins"
        if search.winner and search.gains[candidate] >= lowest_tied_gain(
            highest, self.squared_error
        ):
            return "", "tied"
        return "here" if candidate == search.trying else "", ""

    def _side(self, side: Totals) -> str:
        if self.newton:
            return f"{self._number(side.gradient)}, {decimal(side.curvature)}"
        return f"{self._number(side.gradient / side.curvature)} ({side.n_rows})"

    def _rule(self, candidate: Candidate) -> str:
        return rule_text(candidate.rule, self.problem.features)

    def _number(self, value: float) -> str:
        return decimal(value, self.scale)

    def _gain(self, value: float) -> str:
        return decimal(value, 1e-6 * self.scale * self.scale)


def _bracketed(number: str) -> str:
    return f"({number})" if number.startswith("-") else number

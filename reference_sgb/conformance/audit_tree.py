"""Checking one tree against the definition, with the method's own search and losses."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf, sqrt

from ..estimators.problem import Problem
from ..estimators.rules import condition
from ..method.candidates import all_candidates
from ..method.growth import root_node
from ..method.log_loss import LogLoss
from ..method.loss import Loss, SquaredError
from ..method.node import Node
from ..method.robust import Quantile
from ..method.sample import Rows, Sample, weighted_quantile
from ..method.splits import Candidate, Gains, gain, gains_of, lowest_tied_gain
from ..method.tree import MISSING, Leaf, Rule, Split, Tree, partition
from ..sklearn_replay.search import tells_apart
from ..traversal import descend

TOLERANCE = 1e-9  # on values and gains, relative to their size
ROUNDING = 1e-13  # what two correct programs may differ by, relative to the numbers they add
NEGLIGIBLE = 1e-14  # a gain this small, relative to the first stage's gradients, need not be taken

Fault = tuple[str, str, str]  # the node's path, what was found, and what was expected


@dataclass
class Counts:
    """What has been checked so far. `closest` is the narrowest relative win of any choice."""

    splits: int = 0
    ties: int = 0
    leaves: int = 0
    closest: float = inf


def same_step(found: float, expected: float, loss: Loss, sample: Sample) -> bool:
    """Whether a start or leaf value is right. A median has a range of equally good values."""
    scale = 1.0
    if loss.link == "identity":
        scale = max(map(abs, sample.residuals())) + ROUNDING / TOLERANCE * max(
            map(abs, sample.scores)
        )
    if abs(found - expected) <= TOLERANCE * max(abs(expected), scale):
        return True
    if isinstance(loss, Quantile):
        theirs, ours = (
            loss.score(sample._replace(scores=[F + step for F in sample.scores]))
            for step in (found, expected)
        )
        return theirs <= ours * (1 + ROUNDING)
    return False


class TreeAudit:
    """One tree, on one bag, given the scores that the model's own earlier trees produced."""

    def __init__(
        self,
        problem: Problem,
        sample: Sample,
        bag: Rows,
        rate: float,
        first_square: float,
        counts: Counts,
    ) -> None:
        self.problem, self.sample, self.bag, self.rate, self.counts = (
            problem,
            sample,
            bag,
            rate,
            counts,
        )
        self.loss, self.first_square = problem.loss.adapted_to(sample, bag), first_square
        self.gradients = self.loss.negative_gradients(sample.y, sample.scores)
        self.columns, self.limits = problem.training.columns, problem.tree_settings()
        self.level = max(map(abs, sample.scores)) if isinstance(self.loss, SquaredError) else 0.0

    def faults(self, tree: Tree) -> Iterator[Fault]:
        """Each departure, from the root down. Only the first is to be relied on."""
        reached = list(descend(tree, self.columns, self.bag))
        n_leaves = sum(isinstance(node, Leaf) for node, _, _ in reached)
        if n_leaves > self.limits.max_leaves:
            yield "", f"{n_leaves} leaves", f"at most {self.limits.max_leaves}"
        on_offer: dict[str, float] = {}  # each node's best gain, where it is worth having
        for node, rows, path in reached:
            data = root_node(rows, self.columns, self.gradients, self.sample.weights)
            scans = self._gains(data) if len(path) < self.limits.max_depth else {}
            best = max(scans.values(), default=-inf)
            slack = self._slack(data, max(best, 0.0))
            worthwhile = best > slack + NEGLIGIBLE * self.first_square * self._weight(data)
            on_offer[path] = best if worthwhile else 0.0
            if isinstance(node, Split):
                yield from self._split_faults(node, data, scans, best, slack, path)
                continue
            if worthwhile and n_leaves < self.limits.max_leaves:
                yield path, f"a leaf of {len(rows)} rows", self._best_split(scans, best)
            yield from self._leaf_faults(node, rows, path)
        if n_leaves == self.limits.max_leaves:
            yield from self._order_faults(on_offer)

    def _split_faults(
        self, node: Split, data: Node, scans: Gains, best: float, slack: float, path: str
    ) -> Iterator[Fault]:
        found = self._described(node.rule)
        left, right = partition(node.rule, self.columns, data.rows)
        if len(path) >= self.limits.max_depth:
            yield path, found, f"a leaf, as max_depth is {self.limits.max_depth}"
        if min(len(left), len(right)) < self.limits.min_leaf:
            yield (
                path,
                f"{found}, into {len(left)} and {len(right)} rows",
                f"at least {self.limits.min_leaf} on each side",
            )
        gained = gain(data.totals_of(left), data.totals_of(right))
        if gained < best - slack:
            yield path, f"{found}, which gains {gained:.10g}", self._best_split(scans, best)
        gains = sorted(g for g in scans.values() if g >= best / 2)
        self.counts.splits += 1
        if len(gains) > 1:
            self.counts.ties += gains[-2] >= lowest_tied_gain(
                best, len(data.rows) * data.variance()
            )
            self._note_margin(best, gains[-2])

    def _leaf_faults(self, leaf: Leaf, rows: Rows, path: str) -> Iterator[Fault]:
        sample = self.sample.only(rows)
        allowed = [self.loss.leaf_value(sample, self.rate)]
        if isinstance(self.loss, LogLoss):
            allowed.append(self.loss.newton_step(sample))  # the guard is ours, not the definition's
        if not any(same_step(leaf.value, value, self.loss, sample) for value in allowed):
            yield path, f"the leaf value {leaf.value:.12g}", f"{allowed[0]:.12g}"
        self.counts.leaves += 1
        if isinstance(self.loss, Quantile):  # its corner and its flat minimum are ties of a kind
            residuals, alpha = sample.residuals(), self.loss.alpha
            ends = {weighted_quantile(residuals, sample.weights, alpha + d) for d in (-1e-9, 1e-9)}
            if len(ends) > 1 or 0 in residuals:
                self.counts.closest = 0

    def _order_faults(self, on_offer: dict[str, float]) -> Iterator[Fault]:
        """Replay best-first growth: no leaf may have been passed over for a poorer split."""

        def is_split(path: str) -> bool:
            return path + "L" in on_offer

        def preference(path: str) -> tuple[float, float]:
            # Of tied splits, the one that uncovers the richer leaf must have come later.
            below = [gain for p, gain in on_offer.items() if p.startswith(path) and not is_split(p)]
            return float(f"{on_offer[path]:.9e}"), -max(below)

        frontier = {""}
        while splits := sorted(filter(is_split, frontier)):
            taken = max(splits, key=preference)
            for leaf in sorted(frontier.difference(splits)):
                self._note_margin(on_offer[taken], on_offer[leaf])
                if on_offer[leaf] * (1 - TOLERANCE) > on_offer[taken]:
                    found = f"a leaf that could gain {on_offer[leaf]:.10g}"
                    yield (
                        leaf,
                        found,
                        f"it to be split before a node that gains {on_offer[taken]:.10g}",
                    )
            frontier ^= {taken, taken + "L", taken + "R"}

    def _note_margin(self, winner: float, runner_up: float) -> None:
        self.counts.closest = min(self.counts.closest, 1 - runner_up / winner if winner > 0 else 0)

    def _gains(self, node: Node) -> Gains:
        def visible(candidate: Candidate) -> bool:
            """scikit-learn cannot split between values that it cannot tell apart."""
            feature, threshold, _, _ = candidate.rule
            if not self.problem.features[feature].float32:
                return True
            values = distinct[feature]
            place = bisect_right(values, threshold)
            low, high = values[place - 1 : place + 1]
            return high - low > 1e-6 or tells_apart(low, high)

        distinct = [sorted({c.values[row] for row in node.rows}) for c in self.columns]
        large = (
            c
            for c in all_candidates(node)
            if min(c.left.n_rows, c.right.n_rows) >= self.limits.min_leaf
        )
        return gains_of(list(filter(visible, large)), node, self.limits.refinements)

    def _slack(self, data: Node, best: float) -> float:
        """How far rounding, in the gains or in the gradients behind them, could move a gain."""
        weight = self._weight(data)
        mean = data.value
        blur = ROUNDING * self.level * sqrt(weight)
        return (
            TOLERANCE * best
            + ROUNDING * (len(data.rows) * data.variance() + weight * mean * mean)
            + blur * (2 * sqrt(best) + blur)
        )

    def _weight(self, data: Node) -> float:
        return data.totals.curvature

    def _best_split(self, scans: Gains, best: float) -> str:
        rule = max(scans, key=scans.__getitem__).rule
        return f"{self._described(rule)}, which gains {best:.10g}"

    def _described(self, rule: Rule) -> str:
        any_missing = MISSING in self.columns[rule.feature].values
        return f"the split {condition(rule, self.problem.features, missing=any_missing)}"

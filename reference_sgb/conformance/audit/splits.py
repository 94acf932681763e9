"""Checking the shape of one tree: each split, each stop, and the order of growth."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, log
from typing import NamedTuple

from ...estimators.rules import condition
from ...method.tree import ANY_NUMBER, MISSING, Leaf, Rule, Split
from .claim import Claim, Draws, Rules
from .columns import draw_faults, poorest_draw
from .gains import Bounds, Penalties, best_value
from .precision import FLOAT32_EPSILON
from .routing import Visit
from .search import Candidate, Gradients, Search

Fault = tuple[str, str, str]  # the node's path, what was found, and what was expected
TIE = 1e-10  # gains this close, relative to their size, are counted as tied


@dataclass
class Tally:
    """What has been checked so far.

    Attributes:
        closest: The narrowest relative win of any choice.
        log_luck: The log of the chance that column sampling offered every root its best column,
            as it seems to have done; infinite once a root has gone without.
    """

    splits: int = 0
    ties: int = 0
    leaves: int = 0
    closest: float = inf
    log_luck: float = 0.0

    def note_margin(self, winner: float, runner_up: float) -> None:
        """Record how narrowly one gain beat another."""
        self.closest = min(self.closest, 1 - runner_up / winner if winner > 0 else 0)


class Inherited(NamedTuple):
    """What a node is handed by its parent."""

    bounds: Bounds
    penalties: Penalties
    columns: Sequence[int]


def direction_of(rule: Rule, rules: Rules, left: float, right: float) -> int:
    """Which way a split's values must go. Present against missing may go whichever way it does."""
    direction = rules.monotone.get(rule.feature, 0)
    return (
        -direction if rule.threshold == ANY_NUMBER and direction * (right - left) < 0 else direction
    )


class SplitAudit:
    """One tree, on one bag, given the gradients that the model's own earlier trees left."""

    def __init__(
        self,
        claim: Claim,
        binned: Sequence[Sequence[float]],
        gradients: Gradients,
        nodes: dict[str, Visit],
        draws: Draws,
        negligible: float,
        tally: Tally,
    ) -> None:
        self.claim, self.rules, self.conventions = claim, claim.rules, claim.conventions
        self.binned, self.gradients, self.nodes = binned, gradients, nodes
        self.negligible, self.tally = negligible, tally
        self.draws, self.columns = draws, draws.tree or range(len(binned))
        self.used = {p: n.rule.feature for p, (n, _) in nodes.items() if isinstance(n, Split)}
        self.n_leaves = sum(isinstance(node, Leaf) for node, _ in nodes.values())
        self.inherited = {"": Inherited(Bounds(), self.rules.penalties, self.columns)}
        self.gain_ranges: dict[str, tuple[float, float]] = {}  # taken, or left on offer

    def faults(self) -> Iterator[Fault]:
        """Each departure, from the root down. Only the first is to be relied on."""
        rules = self.rules
        if self.n_leaves > rules.max_leaves:
            yield "", f"{self.n_leaves} leaves", f"at most {rules.max_leaves}"
        yield from draw_faults(rules, self.draws, self.used, len(self.binned))
        for path, (node, rows) in self.nodes.items():
            bounds, _, columns = self.inherited[path]
            search = Search(self.claim, self.binned, self.gradients, rows, bounds, not path)
            columns = self.draws.nodes.get(path, columns)
            may_split = len(path) < rules.max_depth and len(rows) >= 2 * rules.min_rows
            offers = {feature: search.best_two(feature) for feature in columns if may_split}
            if not path:
                self._note_luck(node, offers)
            if isinstance(node, Split):
                yield from self._split_faults(path, node, search, offers)
            else:
                yield from self._stop_faults(path, search, offers)
        if self.n_leaves == rules.max_leaves:
            yield from self._order_faults()

    def _stop_faults(
        self, path: str, search: Search, offers: dict[int, list[Candidate]]
    ) -> Iterator[Fault]:
        rival, floor = (
            self._rival(path, offers),
            max(self.rules.min_gain, self.conventions.pruned_gain),
        )
        if rival and rival.gain - search.slack(rival) > floor + self.negligible * search.sums.H:
            self.gain_ranges[path] = rival.gain, search.slack(rival)
            if self.n_leaves < self.rules.max_leaves:
                yield path, f"a leaf of {search.sums.n} rows", self._described(rival)
        elif rival and floor:
            self.tally.note_margin(floor, rival.gain)

    def _split_faults(
        self, path: str, node: Split, search: Search, offers: dict[int, list[Candidate]]
    ) -> Iterator[Fault]:
        rules, feature, found = self.rules, node.rule.feature, self._in_words(node.rule)
        left, right = self.nodes[path + "L"], self.nodes[path + "R"]
        if len(path) >= rules.max_depth:
            yield path, found, f"a leaf, as max_depth is {rules.max_depth}"
        chosen = search.chosen(feature, left.rows, right.rows)
        yield from ((path, *fault) for fault in self._size_faults(found, chosen, search))
        yield from ((path, found, fix) for fix in self._rule_faults(node.rule, left, right, chosen))
        slack, with_gain = search.slack(chosen), f"{found}, which gains {chosen.gain:.10g}"
        self.gain_ranges[path] = chosen.gain, slack
        yield from self._hand_down(path, node.rule, chosen, search, offers)

        own_column = offers[feature] if feature in offers else search.best_two(feature)
        for rival in self._rival(path, offers), *own_column[:1]:
            if rival and chosen.gain + slack < rival.gain - search.slack(rival):
                yield path, with_gain, self._described(rival)
        floor = rules.min_gain
        if isinstance(left.node, Leaf) and isinstance(right.node, Leaf):
            floor = max(floor, self.conventions.pruned_gain)
        if chosen.gain + slack < floor:
            yield path, with_gain, f"a leaf, as a split must gain at least {floor:g}"
        if self.conventions.saves_gains and not abs(node.gain - chosen.gain) <= slack:
            yield path, f"the saved gain {node.gain:.10g}", f"{chosen.gain:.10g}"

        self.tally.splits += 1
        gains = sorted((c.gain for two in offers.values() for c in two), reverse=True)
        if len(gains) > 1 and chosen.gain + 2 * slack >= gains[0]:
            self.tally.ties += gains[1] >= gains[0] * (1 - TIE)
            self.tally.note_margin(gains[0], gains[1])
        if floor:
            self.tally.note_margin(chosen.gain, floor)

    def _size_faults(
        self, found: str, chosen: Candidate, search: Search
    ) -> Iterator[tuple[str, str]]:
        rules, left, right = self.rules, chosen.left, chosen.right
        into = f"{found}, into {left.n} and {right.n} rows"
        if self.conventions.estimates_counts:
            tried = (side.n for _, _, side, _ in search.sides(chosen.feature))
            known = chosen.feature not in rules.bins or rules.bins[chosen.feature].complete
            if known and {left.n, right.n}.isdisjoint(tried):
                yield into, f"one that the library tries, with about {rules.min_rows} rows a side"
        elif min(left.n, right.n) < rules.min_rows:
            yield into, f"at least {rules.min_rows} on each side"
        if min(side.H + search.doubt_in_curvature(side) for side in (left, right)) < (
            rules.min_curvature
        ):
            sizes = f"{found}, into curvatures of {left.H:.10g} and {right.H:.10g}"
            yield sizes, f"at least {rules.min_curvature:g} on each side"

    def _rule_faults(
        self, rule: Rule, left: Visit, right: Visit, chosen: Candidate
    ) -> Iterator[str]:
        """Where the threshold lies and where gaps go, which only new rows can feel."""
        values = self.claim.data.columns[rule.feature].values
        below, above = ({values[row] for row in side.rows} for side in (left, right))
        if self.conventions.missing_follows_weight and MISSING not in below | above:
            a, b = chosen.left.H, chosen.right.H
            if abs(a - b) > 1e-9 * (a + b) and rule.missing_left != (a > b):
                yield f"missing values to go {'left' if a > b else 'right'}, with the heavier side"
        below, above = below - {MISSING}, above - {MISSING}
        if rule.levels is not None or not below or not above:
            return
        low, high, bins = max(below), min(above), self.rules.bins.get(rule.feature)
        single = bins is None and self.claim.data.features[rule.feature].float32
        rounding = (2 * FLOAT32_EPSILON if single else 1e-15) * max(abs(low), abs(high))
        if bins is None:
            middle = low / 2 + high / 2
            if self.conventions.midpoints and abs(rule.threshold - middle) > rounding:
                yield f"the threshold {middle:.10g}, midway between its neighbours"
        elif bins.complete:
            place = bisect_left(bins.edges, rule.threshold)
            nearby = bins.edges[max(place - 1, 0) : place + 1]
            if all(abs(rule.threshold - edge) > rounding for edge in nearby):
                yield f"a bin edge, such as {' or '.join(f'{edge:.10g}' for edge in nearby)}"

    def _hand_down(
        self,
        path: str,
        rule: Rule,
        chosen: Candidate,
        search: Search,
        offers: dict[int, list[Candidate]],
    ) -> Iterator[Fault]:
        """Check a monotone constraint, and work out what the two children inherit."""
        bounds, _, columns = self.inherited[path]
        penalties, sides = search.penalties(chosen.feature), (chosen.left, chosen.right)
        a, b = (best_value(side, penalties, bounds) for side in sides)
        doubt = self.conventions.precision.values * max(abs(a), abs(b)) + max(
            self.gradients.doubt_in_value(side, v, penalties.l2) for side, v in zip(sides, (a, b))
        )
        direction = direction_of(rule, self.rules, a, b)
        if direction * (b - a) < -2 * max(doubt, bounds.doubt):
            expected = f"them to {'rise' if direction > 0 else 'fall'}, as the column is monotone"
            yield path, f"{self._in_words(rule)}, with the values {a:.10g} and {b:.10g}", expected
        if self.conventions.forgets_columns:
            columns = [
                feature
                for feature, two in offers.items()
                if two and two[0].gain - search.slack(two[0]) > self.rules.min_gain
            ]
        # In gradient boosting no bounds bind while the tree grows. Its leaves are clipped later.
        children = bounds.of_children(direction if self.rules.newton else 0, a, b, doubt)
        for turn, child in zip("LR", children):
            self.inherited[path + turn] = Inherited(child, penalties, columns)

    def _rival(self, path: str, offers: dict[int, list[Candidate]]) -> Candidate | None:
        """The best candidate in the node's columns; if those are not known, in the poorest."""
        gains = {j: offers[j][0].gain if offers.get(j) else -inf for j in self.columns}
        drawn = self.draws.nodes.get(path) or poorest_draw(
            gains, {*self.used.values()}, self.rules.columns_per_tree, self.rules.columns_per_split
        )
        best = max(drawn, key=gains.__getitem__)
        return offers[best][0] if offers.get(best) else None

    def _note_luck(self, root: Leaf | Split, offers: dict[int, list[Candidate]]) -> None:
        ranked = sorted(((two[0].gain, j) for j, two in offers.items() if two), reverse=True)
        drawn = min(self.rules.columns_per_tree, self.rules.columns_per_split)
        if drawn < len(ranked) and ranked[1][0] < 0.999 * ranked[0][0]:
            lucky = isinstance(root, Split) and root.rule.feature == ranked[0][1]
            self.tally.log_luck += log(drawn / len(ranked)) if lucky else inf

    def _order_faults(self) -> Iterator[Fault]:
        """With few leaves to spend, none may have been passed over for a poorer split.

        Some node on the way to a leaf was always waiting to be split. So no split in a branch
        that leaves that way may gain less than every node from the fork down to the leaf.
        """
        splits = [path for path in self.gain_ranges if path + "L" in self.nodes]
        if self.conventions.grows_by_level:
            for leaf in self.gain_ranges.keys() - splits:
                if len(leaf) < max(map(len, splits)):
                    yield leaf, "a leaf that could be split", "it to be split before the next level"
            return
        poorest: dict[str, tuple[float, float]] = {}  # the poorest split at or under each node
        for path in reversed(splits):
            below = [poorest[path + turn] for turn in "LR" if path + turn in poorest]
            poorest[path] = min([self.gain_ranges[path], *below], key=sum)
        for leaf in sorted(self.gain_ranges.keys() - splits):
            waiting = inf
            for depth in range(len(leaf), 0, -1):
                gain, slack = self.gain_ranges[leaf[:depth]]
                waiting = min(waiting, gain - slack)
                other = leaf[: depth - 1] + ("L" if leaf[depth - 1] == "R" else "R")
                if other in poorest:
                    taken, slack = poorest[other]
                    self.tally.note_margin(taken, waiting)
                    if taken + slack < waiting:
                        found = f"a leaf that could gain {self.gain_ranges[leaf][0]:.10g}"
                        yield leaf, found, f"it to be split before a node that gains {taken:.10g}"

    def _described(self, candidate: Candidate) -> str:
        feature, size = candidate.feature, candidate.size
        missing_left = MISSING in candidate.keys[:size]
        left, right = (
            frozenset(keys) - {MISSING} for keys in (candidate.keys[:size], candidate.keys[size:])
        )
        if self.claim.data.columns[feature].categorical:
            rule = Rule(feature, missing_left=missing_left, levels=(left, right))
        elif not left or not right:
            rule = Rule(feature, ANY_NUMBER)
        elif feature in self.rules.bins:
            rule = Rule(feature, max(left), missing_left)
        else:
            rule = Rule(feature, max(left) / 2 + min(right) / 2, missing_left)
        return f"{self._in_words(rule)}, which gains {candidate.gain:.10g}"

    def _in_words(self, rule: Rule) -> str:
        data = self.claim.data
        any_missing = bool(rule.missing_left) and MISSING in data.columns[rule.feature].values
        return f"the split {condition(rule, data.features, missing=any_missing)}"

"""One stage, written out from the loop's own record of it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import exp

from ..estimators.encoding import feature_names
from ..estimators.problem import Problem
from ..estimators.rules import condition
from ..estimators.training import leaf_rate
from ..method.boosting import Stage
from ..method.log_loss import sigmoid
from ..method.sample import Rows
from ..method.splits import Cut, node_data, tie_bar
from ..method.tree import MISSING, Leaf, Rule, Split, descend
from .candidates import leading_cuts
from .document import Block, Table
from .loss_notes import leaf_working, notes_on
from .numbers import as_given, decimal, short

MOST_ROWS, MOST_CUTS, MOST_SPLITS, MOST_FEATURES = 20, 12, 7, 4


def cut_short(
    header: list[str], count: int, line: Callable[[int], list[str]], what: str
) -> Iterator[Block]:
    """A table of `count` lines, with the middle left out if it is long."""
    if count <= MOST_ROWS:
        yield Table(header, [line(k) for k in range(count)])
    else:
        first, last = ([line(k) for k in ks] for ks in (range(10), range(count - 3, count)))
        yield Table(header, [*first, ["…"] * len(header), *last])
        yield f"({count - 13:,} more {what} are not shown.)"


class StageSolution:
    """Rows are numbered from 1, as in the caller's data."""

    def __init__(self, stage: Stage, problem: Problem) -> None:
        self.stage, self.problem, self.data = stage, problem, problem.training
        self.rate, self.notes, self.in_bag = (
            leaf_rate(problem),
            notes_on(stage.loss),
            set(stage.bag),
        )
        self.scale = max(map(abs, stage.before.scores))
        everyone = list(descend(stage.tree, self.data.columns, range(len(self.data.y))))
        self.leaf_of = {
            row: node for node, rows, _ in everyone if isinstance(node, Leaf) for row in rows
        }
        self.reached = list(descend(stage.tree, self.data.columns, stage.bag))
        self.rules = {path: node.rule for node, _, path in self.reached if isinstance(node, Split)}

    def blocks(self) -> Iterator[Block]:
        """The bag, the gradients, the splits, the leaves and the update."""
        n = len(self.data.y)
        if len(self.in_bag) == n:
            yield f"Bag. All {n:,} rows."
        else:
            yield f"Bag. {len(self.in_bag):,} of the {n:,} rows: {self._numbers(self.stage.bag)}."
        yield from self._gradients()
        splits = (
            (node, rows, path) for node, rows, path in self.reached if isinstance(node, Split)
        )
        for node, rows, path in islice(
            sorted(splits, key=lambda split: len(split[2])), MOST_SPLITS
        ):
            yield from self._split(Cut(node.rule, node.gain), rows, path)
        if not self.rules:
            yield "Split. None is made: the gradients are equal, or no split is allowed."
        elif len(self.rules) > MOST_SPLITS:
            yield f"({len(self.rules) - MOST_SPLITS:,} deeper splits are found in the same way.)"
        yield from self._leaves()
        yield from self._update()

    def _gradients(self) -> Iterator[Block]:
        before, gradients = self.stage.before, self.stage.gradients
        yield f"Gradients. The tree is fitted to the negative gradient: {self.notes.gradient}."
        used = sorted({rule.feature for rule in self.rules.values()})
        width = len(self.problem.features)
        shown = range(width) if width <= MOST_FEATURES else used[:MOST_FEATURES]
        names = feature_names(self.problem.features)
        columns = {"weight": self.data.weights, "exposure": self.data.exposure, "y": before.y}
        given = {name: values for name, values in columns.items() if values}

        def line(row: int) -> list[str]:
            inputs = [
                *(self._cell(j, row) for j in shown),
                *(as_given(v[row]) for v in given.values()),
            ]
            return [
                self._numbers([row]),
                *inputs,
                self._show(before.scores[row]),
                self._show(gradients[row]),
            ]

        yield from cut_short(
            ["row", *(names[j] for j in shown), *given, "F", "g"], len(gradients), line, "rows"
        )

    def _split(self, winner: Cut, rows: Rows, path: str) -> Iterator[Block]:
        node = node_data(rows, self.stage.gradients, self.data.weights)
        min_leaf = self.problem.choices.settings["min_samples_leaf"]
        cuts, count = leading_cuts(node, self.data.columns, min_leaf, MOST_CUTS)
        where = f"the rows where {self._path(path)}" if path else "the bag"
        listed = (
            f"The best {len(cuts)} of {count:,} candidates"
            if count > len(cuts)
            else "The candidates"
        )
        sse = node.squared_error
        spread = f"About their mean, the gradients have SSE {decimal(sse)}"
        yield f"Split of {where}. {spread}. {listed}:"
        bar = tie_bar(max(cut.gain for cut in cuts), node)
        lines = []
        for rule, gain in cuts:
            note = "best" if rule == winner.rule else "tied" if gain >= bar else ""
            lines.append(
                [self._condition(rule), decimal(sse - gain, sse), decimal(gain, sse), note]
            )
        yield Table(["split", "SSE after", "gain", ""], lines)
        yield f"Take {self._condition(winner.rule)}."

    def _leaves(self) -> Iterator[Block]:
        weighted = ", with the weights" * bool(self.data.weights)
        yield f"Leaves. A leaf's value h is {self.notes.leaf}, over its in-bag rows{weighted}."
        leaves = [(node, rows, path) for node, rows, path in self.reached if isinstance(node, Leaf)]

        def line(k: int) -> list[str]:
            leaf, rows, path = leaves[k]
            working = leaf_working(
                self.stage.loss, self.stage.before.only(rows), leaf.value, self._show
            )
            values = self._show(leaf.value), self._show(self.rate * leaf.value)
            return [self._path(path) or "all", self._numbers(rows), working, *values]

        yield from cut_short(["leaf", "rows", "from", "h", "νh"], len(leaves), line, "leaves")

    def _update(self) -> Iterator[Block]:
        before, after, link = self.stage.before, self.stage.after, self.stage.loss.link
        sampled = len(self.in_bag) < len(before.y)
        who = "every row, in the bag or not" if sampled else "every row"
        yield f"Update. F ← F + νh, with ν = {short(self.rate)}, for {who}."
        predicts = link != "identity" and self.problem.n_scores == 1

        def line(row: int) -> list[str]:
            score, step = after.scores[row], self.rate * self.leaf_of[row].value
            cells = [self._numbers([row]), *["in" if row in self.in_bag else "out"] * sampled]
            cells += map(self._show, (before.scores[row], step, score))
            return (
                [*cells, short(exp(score) if link == "log" else sigmoid(score))]
                if predicts
                else cells
            )

        header = [
            "row",
            *["bag"] * sampled,
            "old F",
            "νh",
            "new F",
            *["μ" if link == "log" else "p"] * predicts,
        ]
        yield from cut_short(header, len(before.y), line, "rows")

    def _show(self, value: float) -> str:
        return short(value, self.scale)

    def _numbers(self, rows: Sequence[int]) -> str:
        return ", ".join(str(self.data.rows[row] + 1) for row in rows[:8]) + ", …" * (len(rows) > 8)

    def _cell(self, feature: int, row: int) -> str:
        value, levels = (
            self.data.columns[feature].values[row],
            self.problem.features[feature].levels,
        )
        return (
            "missing"
            if value == MISSING
            else str(levels[int(value)])
            if levels
            else as_given(value)
        )

    def _condition(self, rule: Rule, left: bool = True) -> str:
        any_missing = MISSING in self.data.columns[rule.feature].values
        return condition(rule, self.problem.features, left, any_missing, as_given)

    def _path(self, path: str) -> str:
        turns = [self._condition(self.rules[path[:k]], turn == "L") for k, turn in enumerate(path)]
        return " and ".join(f"({t})" if " or " in t and len(turns) > 1 else t for t in turns)

"""One stage, written out from the loop's own record of it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import inf

from ..estimators.links import INVERSES
from ..estimators.problem import Problem
from ..estimators.refinements import penalties_for
from ..estimators.rules import condition
from ..inputs.features import feature_names
from ..method.boosting import Stage
from ..method.node import Node
from ..method.tree import MISSING, Rule, add_tree
from .document import Block, Table
from .loss_notes import leaf_working, notes_on
from .numbers import as_given, short
from .split_solution import SplitSolution
from .tree_diagram import features_with_gaps, name_of_rate, tree_diagram

MOST_ROWS, MOST_SPLITS, MOST_FEATURES = 20, 7, 4


def abridged(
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
        self.rate, self.notes, self.newton = (
            problem.rate,
            notes_on(stage.loss),
            problem.settings.newton,
        )
        self.in_bag, self.gaps = set(stage.bag), features_with_gaps(self.data.columns)
        self.scale = max(map(abs, stage.before.scores))
        self.paths = {stage.nodes[0]: ""}  # each node's turns from the root, such as "LR"
        for node in stage.nodes:
            self.paths |= {c: self.paths[node] + turn for c, turn in zip(node.children, "LR")}
        self.rules = {path: node.rule for node, path in self.paths.items() if node.rule}

    def blocks(self) -> Iterator[Block]:
        """The bag, the gradients, the splits, the leaves and the update."""
        n = len(self.data.y)
        if len(self.in_bag) == n:
            yield f"Bag. All {n:,} rows."
        else:
            yield f"Bag. {len(self.in_bag):,} of the {n:,} rows: {self._numbers(self.stage.bag)}."
        yield from self._gradients()
        in_order = sorted(self.stage.nodes, key=lambda node: (node.depth, self.paths[node]))
        solutions = (SplitSolution(node, self.problem, self._condition) for node in in_order)
        unshown = len(self.rules)
        for solution in islice(filter(SplitSolution.is_instructive, solutions), MOST_SPLITS):
            path = self.paths[solution.node]
            yield from solution.blocks(f"the rows where {self._path(path)}" if path else "the bag")
            unshown -= path in self.rules
        if not self.rules:
            yield "Split. None is made: the gradients are equal, or no split is allowed."
        elif unshown:
            yield f"({unshown:,} deeper splits are found in the same way.)"
        yield from self._leaves()
        yield tree_diagram(
            self.stage.tree,
            self.problem.features,
            rate=self.rate,
            rate_name=name_of_rate(self.problem.settings, self.problem.training.n_outputs),
            gaps=self.gaps,
            show=self._show,
        )
        yield from self._update()

    def _gradients(self) -> Iterator[Block]:
        before, gradients = self.stage.before, self.stage.gradients
        text = f"Gradients. The tree is fitted to the negative gradient: {self.notes.gradient}."
        slopes = {"g": gradients}
        if self.newton:
            slopes["h"] = self.stage.loss.curvatures(before.y, before.scores)
            text += f" The curvature is {self.notes.curvature}. For any set of rows, G is the sum "
            text += f"of g and H is the sum of h{', each times its weight' * bool(before.weights)}."
        yield text
        used = sorted({rule.feature for rule in self.rules.values()})
        width = len(self.problem.features)
        shown = range(width) if width <= MOST_FEATURES else used[:MOST_FEATURES]
        names = feature_names(self.problem.features)
        columns = {"weight": self.data.weights, "exposure": self.data.exposure}
        columns |= {"offset": self.data.offset, "y": before.y}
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
                *(self._show(values[row]) for values in slopes.values()),
            ]

        yield from abridged(
            ["row", *(names[j] for j in shown), *given, "F", *slopes], len(gradients), line, "rows"
        )

    def _leaves(self) -> Iterator[Block]:
        weighted = ", with the weights" * bool(self.data.weights)
        formula = self._newton_leaf() if self.newton else self.notes.leaf
        yield f"Leaves. A leaf's value γ is {formula}, over its in-bag rows{weighted}."
        leaves = sorted((n for n in self.stage.nodes if not n.rule), key=self.paths.__getitem__)

        def line(k: int) -> list[str]:
            leaf = leaves[k]
            values = self._show(leaf.value), self._show(self.rate * leaf.value)
            where = self._path(self.paths[leaf]) or "all"
            return [where, self._numbers(sorted(leaf.rows)), self._working(leaf), *values]

        yield from abridged(["leaf", "rows", "from", "γ", "νγ"], len(leaves), line, "leaves")

    def _newton_leaf(self) -> str:
        l2, l1, most = (
            getattr(penalties_for(self.problem.settings), k) for k in ("l2", "l1", "max_step")
        )
        parts = [("S(G)" if l1 else "G") + (f"/(H + λ), with λ = {short(l2)}" if l2 else "/H")]
        parts += [f"where S(G) is G moved towards 0 by α = {short(l1)}"] * bool(l1)
        parts += [f"kept within ±{short(most)}"] if most < inf else []
        return ", ".join(parts)

    def _working(self, leaf: Node) -> str:
        if self.newton:
            text = f"G = {self._show(leaf.totals.gradient)}, H = {short(leaf.totals.curvature)}"
        else:
            rows = self.stage.before.only(leaf.rows)
            text = leaf_working(self.stage.loss, rows, self.rate, self._show)
        return text + ", held at its monotone bound" * (leaf.value in leaf.bounds)

    def _update(self) -> Iterator[Block]:
        after, link = self.stage.after, self.stage.loss.link
        n, many = len(after.y), self.data.n_outputs > 1
        sampled = len(self.in_bag) < n
        who = "every row, in the bag or not" if sampled else "every row"
        text = f"Update. F ← F + νγ, with ν = {short(self.rate)}, for {who}."
        yield text + " Here F is the class's own score." * many
        steps = add_tree([0.0] * n, self.stage.tree, self.rate, self.data.columns)
        predicts = link != "identity" and not many

        def line(row: int) -> list[str]:
            new = after.scores[row]
            old = new - steps[row] if many else self.stage.before.scores[row]
            cells = [self._numbers([row]), *["in" if row in self.in_bag else "out"] * sampled]
            cells += map(self._show, (old, steps[row], new))
            return [*cells, short(INVERSES[link](new))] if predicts else cells

        header = ["row", *["bag"] * sampled, "old F", "νγ", "new F"]
        yield from abridged(header + ["μ" if link == "log" else "p"] * predicts, n, line, "rows")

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
        return condition(rule, self.problem.features, left, rule.feature in self.gaps, as_given)

    def _path(self, path: str) -> str:
        turns = [self._condition(self.rules[path[:k]], turn == "L") for k, turn in enumerate(path)]
        return " and ".join(f"({t})" if " or " in t and len(turns) > 1 else t for t in turns)

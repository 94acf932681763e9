"""Sends all the rows through a split at once, as the bytes of one long integer.

A model's thresholds cut a feature into intervals, and the values in an interval go the same way at
every split. So number the intervals, and write the column as one byte for each row. A rule is then
a table from that byte to 0 (left) or 255 (right), which `bytes.translate` applies to every row in
one call. Read as an integer, the result is a mask that picks, row by row, between the numbers of
the leaves that the two subtrees would give.

The tables come from `method.tree.partition`, and the trees are added in their order, so the scores
are those of `method.tree.add_tree` to the last bit.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from ..method.sample import Rows, Vector
from ..method.tree import (
    ANY_NUMBER,
    MISSING,
    Column,
    Columns,
    Leaf,
    Rule,
    Split,
    Tree,
    add_tree,
    partition,
)
from ..traversal import nodes

BYTE = 256
MOST_SPLITS = 127  # every row meets every split, so a larger tree is quicker the plain way
ROWS_PER_SPLIT = 30  # and so is a tree that has too few rows to repay its tables
BLOCK_ROWS = 16384  # few enough to stay in the processor's cache

Steps = tuple[Vector, Rows]  # a tree's steps, and for each row the number of the one that it takes


def add_trees(scores: Vector, trees: Sequence[Tree], rate: float, columns: Columns) -> list[float]:
    """Add every tree to the scores, a block of rows and four trees at a time."""
    result: list[float] = []
    for first in range(0, len(scores), BLOCK_ROWS):
        rows = slice(first, first + BLOCK_ROWS)
        block, steps = (
            scores[rows],
            steps_of(trees, rate, [Column(c.values[rows]) for c in columns]),
        )
        while len(next_trees := list(islice(steps, 4))) == 4:
            (a, b, c, d), taken = zip(*next_trees)
            block = [F + a[i] + b[j] + c[k] + d[m] for F, i, j, k, m in zip(block, *taken)]
        for step in next_trees:
            block = moved(block, step)
        result += block
    return result


def staged(
    scores: Vector, trees: Sequence[Tree], rate: float, columns: Columns
) -> Iterator[Vector]:
    """The scores after each tree."""
    for step in steps_of(trees, rate, columns):
        yield (scores := moved(scores, step))


def moved(scores: Vector, tree: Steps) -> list[float]:
    """The scores after one more tree."""
    steps, taken = tree
    return [score + steps[number] for score, number in zip(scores, taken)]


def steps_of(trees: Iterable[Tree], rate: float, columns: Columns) -> Iterator[Steps]:
    """Each tree's steps."""
    n_rows = len(columns[0].values)
    for batch, cuts in batches(trees, columns):
        coded = CodedColumns(columns, cuts)
        for tree, suitable in batch:
            if suitable:
                values: list[float] = []
                leaves = coded.leaf_numbers(tree, values).to_bytes(n_rows, "little")
                yield [rate * value for value in values], leaves
            else:  # adding to −0.0 changes nothing
                yield add_tree([-0.0] * n_rows, tree, rate, columns), range(n_rows)


def batches(
    trees: Iterable[Tree], columns: Columns
) -> Iterator[tuple[list[tuple[Tree, bool]], dict[int, set[float]]]]:
    """Runs of trees whose intervals can be numbered in a byte, with the tops of those intervals.

    Each level of a categorical feature is an interval. Each tree is marked with whether it suits.
    """
    most_splits = min(MOST_SPLITS, len(columns[0].values) // ROWS_PER_SPLIT)
    levels: dict[int, set[float]] = {}
    batch: list[tuple[Tree, bool]] = []
    tops: dict[int, set[float]] = {}
    for tree in trees:
        rules = [node.rule for node in nodes(tree) if isinstance(node, Split)]
        own: dict[int, set[float]] = defaultdict(lambda: {ANY_NUMBER, MISSING})
        for feature, threshold, _, sides in rules:
            if sides is not None and feature not in levels:
                levels[feature] = set(columns[feature].values)
            own[feature] |= {threshold} if sides is None else levels[feature]
        suitable = len(rules) <= most_splits and all(len(cuts) <= BYTE for cuts in own.values())
        if suitable:
            if any(len(tops[j]) + len(own[j] - tops[j]) > BYTE for j in own if j in tops):
                yield batch, tops
                batch, tops = [], {}
            for feature, cuts in own.items():
                tops.setdefault(feature, set()).update(cuts)
        batch.append((tree, suitable))
    yield batch, tops


class CodedColumns:
    """Some columns, with each value replaced by the number of its interval.

    Attributes:
        tops: For each feature, the highest value of each interval, which stands for all of it.
        codes: For each feature, a byte for each row.
        ones: The integer with a 1 in the byte of every row.
    """

    def __init__(self, columns: Columns, cuts: dict[int, set[float]]) -> None:
        self.tops = [Column(sorted(cuts.get(feature, ()))) for feature in range(len(columns))]
        self.codes = {
            j: bytes(map(partial(bisect_left, self.tops[j].values), columns[j].values))
            for j in cuts
        }
        self.ones = int.from_bytes(b"\x01" * len(columns[0].values), "little")

    def leaf_numbers(self, tree: Tree, values: list[float]) -> int:
        """The number of each row's leaf. Leaves are numbered as they are added to `values`."""
        if isinstance(tree, Leaf):
            values.append(tree.value)
            return (len(values) - 1) * self.ones
        if isinstance(tree.left, Leaf) and isinstance(tree.right, Leaf):
            values += tree.left.value, tree.right.value
            return self._by_side(tree.rule, len(values) - 2, len(values) - 1)
        left, right = self.leaf_numbers(tree.left, values), self.leaf_numbers(tree.right, values)
        return left ^ ((left ^ right) & self._by_side(tree.rule, 0, BYTE - 1))

    def _by_side(self, rule: Rule, left: int, right: int) -> int:
        """One byte for each row that the rule sends left, and another for the rest."""
        table = bytearray([right]) * BYTE
        for code in partition(rule, self.tops, range(len(self.tops[rule.feature].values)))[0]:
            table[code] = left
        return int.from_bytes(self.codes[rule.feature].translate(table), "little")

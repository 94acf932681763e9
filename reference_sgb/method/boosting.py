"""The stage loop."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .growth import Search, finished_tree, grow
from .loss import Loss
from .sample import Rows, Sample, Vector
from .subsampling import rows_outside
from .tree import Tree


class Stage(NamedTuple):
    """The record of one stage, never changed once made. All that watches a fit reads these."""

    number: int
    loss: Loss
    bag: Rows
    out_of_bag: Rows
    before: Sample
    gradients: Vector
    tree: Tree
    after: Sample

    def __repr__(self) -> str:
        return f"<Stage {self.number}: {len(self.bag)} of {len(self.gradients)} rows, {self.tree}>"


def boost(
    sample: Sample, loss: Loss, bags: Iterable[Rows], search: Search, learning_rate: float
) -> Iterator[Stage]:
    """Improve the scores by one small tree per bag, and yield the record of each stage.

    Think of the scores $F_1, …, F_N$ as $N$ free numbers. Gradient descent would move each
    along its negative gradient $g_i$. That says nothing about a new $x$, so boosting moves
    along the nearest thing that does: a tree $h$ fitted to the $g_i$ by least squares.
    With learning rate $ν$, each stage makes the update

    $$ F(x) ← F(x) + ν · h(x), $$

    so that after $M$ stages $F = F_0 + νh_1 + … + νh_M$. Earlier trees are never revised.

    Only the rows in the bag choose the cuts and the leaf values. But $h$ is a function of
    $x$, so *every* row moves, in the bag or not. Because the scores have moved, the
    gradients are stale, and the next stage takes them again, with a fresh bag.

    Args:
        sample: The targets, the starting scores $F_0$ and the weights.
        loss: Gives the gradients and the leaf values.
        bags: The rows to learn from, one ascending list per stage.
        search: Holds the feature columns and finds each node's cut.
        learning_rate: The shrinkage $ν$.

    Examples:
        Rows 2 and 5 (counting from 0) are out of the bag, and move all the same.

        >>> from reference_sgb.method.growth import Limits
        >>> from reference_sgb.method.loss import SquaredError
        >>> from reference_sgb.method.search import ExactSearch
        >>> from reference_sgb.method.tree import Column
        >>> sample = Sample(y=[12, 10, 8, 14, 11, 9], scores=[10] * 6)
        >>> stumps = ExactSearch([Column([1, 2, 3, 4, 5, 6])], None, Limits(max_depth=1))
        >>> [stage] = boost(sample, SquaredError(), [[0, 1, 3, 4]], stumps, 0.2)
        >>> stage.after.scores
        [10.2, 10.2, 10.2, 10.5, 10.5, 10.5]
    """
    for number, bag in enumerate(bags, start=1):  # a fresh bag at every stage
        out_of_bag = rows_outside(bag, len(sample.y))

        # Which way should each score move?
        stage_loss = loss.adapted_to(sample, bag)
        gradients = stage_loss.negative_gradients(sample.y, sample.scores)

        # Group rows that should move alike.
        root = search.root(bag, gradients)
        leaves = grow(root, out_of_bag, search)

        # Find each group's best step. Move its rows, in the bag or not, a small part of the way.
        scores = list(sample.scores)
        for leaf in leaves:
            leaf.value = stage_loss.leaf_value(sample.only(leaf.rows), learning_rate)
            step = learning_rate * leaf.value
            for row in [*leaf.rows, *leaf.out_of_bag]:
                scores[row] += step

        tree, updated = finished_tree(root), sample._replace(scores=scores)
        yield Stage(number, stage_loss, bag, out_of_bag, sample, gradients, tree, updated)
        sample = updated

"""The stage loop."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .growth import TreeSettings, finished_tree, grow, root_node
from .loss import Loss
from .node import Node
from .sample import Rows, Sample, Vector
from .subsampling import rows_outside
from .tree import Columns, Tree, add_tree


class Stage(NamedTuple):
    """The record of one tree, never changed once made. All that watches a fit reads these.

    Attributes:
        number: The stage, counting from 1.
        loss: The loss at this stage.
        bag: The rows that the tree learned from.
        before: Every row's target, score and weight as the loss saw them. With more than two
            classes, the score here is one class's log-odds against the rest.
        gradients: Every row's negative gradient.
        nodes: The tree as it grew: each node's rows, totals and columns, parents first.
        tree: The tree, with its leaf values before shrinkage.
        after: The rows with their new scores; with more than two classes, those of one class.
    """

    number: int
    loss: Loss
    bag: Rows
    before: Sample
    gradients: Vector
    nodes: list[Node]
    tree: Tree
    after: Sample

    @property
    def out_of_bag(self) -> Rows:
        """The rows that the tree did not learn from."""
        return rows_outside(self.bag, len(self.gradients))

    def __repr__(self) -> str:
        return f"<Stage {self.number}: {len(self.bag)} of {len(self.gradients)} rows, {self.tree}>"


def boost(
    columns: Columns,
    samples: list[Sample],
    loss: Loss,
    bags: Iterable[Rows],
    settings: TreeSettings,
    learning_rate: float,
    newton: bool = False,
) -> Iterator[list[Stage]]:
    """Improve the scores by one small tree at a time, and yield the records of each stage.

    Think of the scores $F_1, …, F_N$ as $N$ free numbers. Gradient descent would move each
    along its negative gradient $g_i$. That says nothing about a new $x$, so boosting moves
    along the nearest thing that does: a tree $T$ fitted to the $g_i$ by least squares.
    With learning rate $ν$, each stage makes the update

    $$ F(x) ← F(x) + ν · T(x), $$

    so that after $M$ stages $F = F_0 + νT_1 + … + νT_M$. Earlier trees are never revised.

    Only the rows in the bag choose the splits and the leaf values. But $T$ is a function of
    $x$, so *every* row moves, in the bag or not. Because the scores have moved, the
    gradients are stale, and the next stage takes them again, with a fresh bag.

    Args:
        columns: The features.
        samples: The targets, the starting scores $F_0$ and the weights, for each of the model's
            outputs. There is one output, unless there are more than two classes.
        loss: Gives the gradients and the leaf values.
        bags: The rows to learn from, one ascending list per stage.
        settings: How large each tree may be.
        learning_rate: The shrinkage $ν$.
        newton: Whether to take the splits and the leaves from the loss's curvature too.

    Examples:
        Rows 2 and 5 (counting from 0) are out of the bag, and move all the same.

        >>> from reference_sgb.method.loss import SquaredError
        >>> from reference_sgb.method.tree import Column
        >>> x, sample = Column([1, 2, 3, 4, 5, 6]), Sample([12, 10, 8, 14, 11, 9], [10] * 6)
        >>> stumps = TreeSettings(max_depth=1)
        >>> [[stage]] = boost([x], [sample], SquaredError(), [[0, 1, 3, 4]], stumps, 0.2)
        >>> stage.after.scores
        [10.2, 10.2, 10.2, 10.5, 10.5, 10.5]
    """
    for number, bag in enumerate(bags, start=1):  # a fresh bag at every stage
        stages = []
        for k, output in enumerate(samples):  # just one, unless there are many classes
            sample = loss.for_output(samples, k)
            stage_loss = loss.adapted_to(sample, bag)

            # Which way should each score move?
            gradients = stage_loss.negative_gradients(sample.y, sample.scores)
            curvatures = stage_loss.curvatures(sample.y, sample.scores) if newton else None

            # Group the bag's rows that should move alike.
            root = root_node(bag, columns, gradients, sample.weights, curvatures)
            nodes = grow(root, settings)

            # Find each group's best step. Newton's is the value that the leaf has already.
            if not newton:
                for leaf in [node for node in nodes if not node.children]:
                    leaf.value = stage_loss.leaf_value(sample.only(leaf.rows), learning_rate)
            tree = finished_tree(nodes, settings)

            # Move every row, in the bag or not, a small part of the way.
            scores = add_tree(output.scores, tree, learning_rate, columns)
            updated = output._replace(scores=scores)
            stages.append(Stage(number, stage_loss, bag, sample, gradients, nodes, tree, updated))
        yield stages
        samples = [stage.after for stage in stages]

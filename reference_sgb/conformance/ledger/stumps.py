"""Reading the tutorials' quantities off a stage's record."""

from math import fsum

from ...method.boosting import Stage
from ...method.sample import Sample
from ...method.tree import Leaf, Split
from ...traversal import nodes


def stump_of(stage: Stage) -> tuple[float, list[float]]:
    """The threshold and the two leaf values."""
    assert isinstance(stage.tree, Split)
    return stage.tree.rule.threshold, [n.value for n in nodes(stage.tree) if isinstance(n, Leaf)]


def sse(sample: Sample) -> float:
    """The sum of the squared residuals."""
    return fsum(residual**2 for residual in sample.residuals())

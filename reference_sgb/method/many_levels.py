"""The charge that a categorical feature pays for having many levels."""

from math import pi

from .node import Node
from .splits import Candidate, Gains, Refinement

FREE_LEVELS = 8


class LevelCharge(Refinement):
    r"""Takes off a categorical split's gain what its levels would have gained on pure noise.

    Give 1,000 rows one of 200 postcodes at random. By luck, half of the postcodes have a mean
    gradient above zero and half below. Grouping them that way gains far more than a numeric
    column could by luck, and often more than a real effect. The tree then learns the noise.

    How much more? Let a node have $k$ levels of $c$ rows each, with gradients that are pure
    noise, of variance $σ²$. Each level's mean is roughly normal, with standard deviation
    $σ/\sqrt{c}$. The best grouping puts the positive means on one side and the negative on the
    other. The positive half of a normal curve has a mean of $\sqrt{2/π}$ standard deviations,
    so every row's prediction moves by $\sqrt{2/π} · σ/\sqrt{c}$, one way or the other. The
    gain is the sum of the squares of the moves of all $kc$ rows:

    $$ kc · \frac{2}{π} \frac{σ²}{c} = \frac{2}{π} k σ². $$

    The size of the levels has cancelled: each level earns $(2/π)σ²$, just by existing. A
    numeric column of noise gains about $5σ²$ at its luckiest threshold, which is what eight
    levels earn. So eight levels are free, and each further level in the node is charged
    $(2/π)σ²$. A split that cannot pay the charge is not made.
    """

    def revised_gains(self, gains: Gains, node: Node) -> Gains:
        charged = {c: extra for c in gains if (extra := n_levels(c) - FREE_LEVELS) > 0}
        variance = node.variance() if charged else 0.0
        net = gains | {c: gains[c] - luck_of(extra, variance) for c, extra in charged.items()}
        return {c: gain for c, gain in net.items() if gain > 0 or c not in charged}


def luck_of(levels: int, variance: float) -> float:
    """What this many levels gain on pure noise: $(2/π)σ²$ each."""
    return 2 / pi * variance * levels


def n_levels(candidate: Candidate) -> int:
    """The number of levels that a split chose among, counting missing; 0 for a number."""
    _, _, missing_left, levels = candidate.rule
    return len(levels[0]) + len(levels[1]) + (missing_left is not None) if levels else 0

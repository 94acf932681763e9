r"""Newton boosting: splits and leaves from the gradient and the curvature, with penalties.

Friedman's boosting chooses its splits by the gradients alone, as if every row's loss curved
alike. They do not. Under log loss a row at $p = 0.5$ has curvature 0.25, and one at $p = 0.01$
has 0.0099, so the same gradient asks for a step 25 times as long. XGBoost and LightGBM use that.

Move the scores in a leaf by $γ$. By Taylor's expansion to the second order, a row's loss
changes by about $−gγ + hγ²/2$, where $g$ is its negative gradient and $h$ its curvature. Add up
the leaf's rows, with $G = Σ w g$ and $H = Σ w h$, and the leaf's loss changes by

$$ −Gγ + Hγ²/2. $$

That is a parabola. Its lowest point is at $γ = G/H$, where the loss has fallen by $G²/(2H)$.
Doubled, for tidiness, $G²/H$ is called the leaf's *similarity score*. A split gains the
similarity of its two sides, less that of the node that it replaces:

$$
\begin{aligned}
\text{gain} &= \frac{G_L²}{H_L} + \frac{G_R²}{H_R} − \frac{(G_L + G_R)²}{H_L + H_R} \\
&= \frac{H_L H_R}{H_L + H_R} \Big(\frac{G_L}{H_L} − \frac{G_R}{H_R}\Big)².
\end{aligned}
$$

To get the second line, put the first over a common denominator: the top is
$(G_L H_R − G_R H_L)²$. It is the formula of `splits.gain`, with curvature in place of weight.
Under squared error $h = 1$, so $H$ *is* the weight and $G/H$ is the mean residual: Newton
boosting with no penalty is then Friedman's rule exactly.

So Newton boosting needs no code here until it is given a penalty. (XGBoost's paper writes $g$
for the gradient itself, so its $G$ has the other sign, and its leaf is $−G/H$.)
"""

from dataclasses import dataclass
from math import copysign, inf

from .node import Node, Totals
from .splits import Gains, Refinement, lowest_tied_gain

ROUNDING = 1e-13  # a gain is a difference of similarities, and this share of them is only noise


def clipped(value: float, bounds: tuple[float, float]) -> float:
    """The nearest number to the value that lies within the bounds."""
    return max(bounds[0], min(value, bounds[1]))


@dataclass(frozen=True)
class Penalties(Refinement):
    r"""Charges for large leaf values, which pull each leaf towards zero.

    A leaf with $G = 6$ and $H = 2$ has the value 3. An *L2 penalty* of $λ = 1$ makes it
    $6/(2 + 1) = 2$, as if the leaf held one more row, with a gradient of zero. An *L1 penalty*
    of $α = 3$ on top of that makes it $(6 − 3)/(2 + 1) = 1$.

    They are the charges of ridge and lasso regression, $λγ²/2$ and $α|γ|$. With them a leaf's
    loss changes by

    $$ −Gγ + (H + λ)γ²/2 + α|γ|. $$

    For $γ > 0$ the slope of that is $−(G − α) + (H + λ)γ$, and for $γ < 0$ it is
    $−(G + α) + (H + λ)γ$. Write $S(G)$ for $G$ moved towards zero by $α$, stopping at zero. The
    best value, and twice the fall in loss that it brings, are

    $$ γ = \frac{S(G)}{H + λ}, \qquad \text{similarity} = \frac{S(G)²}{H + λ}. $$

    A light leaf is shrunk most, so splits that peel off a few rows lose their appeal. Two
    leaves pay more penalty than one, so a gain can be negative, and then the node stays a leaf.

    Attributes:
        l2: $λ$.
        l1: $α$.
        min_gain: The least gain for which a split is made. XGBoost calls it `gamma`.
        min_child_weight: The least $H$ on each side of a split.
        max_step: The largest size of a leaf's value, before shrinkage.

    Examples:
        >>> leaf = Totals(gradient=6, curvature=2, n_rows=2)
        >>> Penalties(l2=1).leaf_value(leaf), Penalties(l2=1).similarity(leaf)
        (2.0, 12.0)
    """

    l2: float = 0.0
    l1: float = 0.0
    min_gain: float = 0.0
    min_child_weight: float = 0.0
    max_step: float = inf

    def leaf_value(self, totals: Totals, bounds: tuple[float, float] = (-inf, inf)) -> float:
        """$S(G)/(H + λ)$. The loss is convex, so if that is out of bounds the nearest is best."""
        shrunken = copysign(max(abs(totals.gradient) - self.l1, 0.0), totals.gradient)
        value = shrunken / (totals.curvature + self.l2)
        return clipped(clipped(value, (-self.max_step, self.max_step)), bounds)

    def similarity(self, totals: Totals, bounds: tuple[float, float] = (-inf, inf)) -> float:
        """Twice the fall in penalised loss at the leaf's value: $S(G)²/(H + λ)$, unless clipped."""
        value = self.leaf_value(totals, bounds)
        charges = (totals.curvature + self.l2) * value * value + 2 * self.l1 * abs(value)
        return 2 * totals.gradient * value - charges

    def prepare(self, nodes: list[Node], parent: Node | None) -> None:
        for node in nodes:
            node.value, node.penalised = self.leaf_value(node.totals), True

    def revised_gains(self, gains: Gains, node: Node) -> Gains:
        revised = {}
        for candidate in gains:
            _, left, right = candidate
            before = self.similarity(left.plus(right), node.bounds)
            gain = self.similarity(left, node.bounds) + self.similarity(right, node.bounds) - before
            lighter = min(left.curvature, right.curvature)
            worthwhile = gain > ROUNDING * abs(before) and gain >= lowest_tied_gain(self.min_gain)
            if worthwhile and lighter >= lowest_tied_gain(self.min_child_weight):
                revised[candidate] = gain
        return revised

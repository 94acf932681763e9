"""What a shrunken step does to the squared error of the rows that the tree was fitted to."""

from math import sqrt

from ..errors import unexpected


def shrunken_sse(full_step_sse: float, tree_squares: float, learning_rate: float) -> float:
    r"""The squared error after a step of $νT$, from that after a full step and $ΣT²$.

    Write $T$ for the tree's output at a row, and SSE for the sum of the squared errors.
    Split what is left of each residual $r$ into what a full step would leave and what
    shrinking holds back: $r − νT = (r − T) + (1 − ν)T$. Square, and sum over the rows:

    $$ \text{SSE}(ν) = Σ(r − T)² + 2(1 − ν) Σ T(r − T) + (1 − ν)² ΣT². $$

    Within a leaf $T$ is one number, the mean of $r$, so the $r − T$ there sum to zero. The
    cross term therefore vanishes leaf by leaf, and

    $$ \text{SSE}(ν) = \text{SSE}(1) + (1 − ν)² ΣT². $$

    This holds at any stage, for any tree whose leaves are means.

    Examples:
        >>> shrunken_sse(full_step_sse=9.5, tree_squares=50, learning_rate=0.5)
        22.0
    """
    return full_step_sse + (1 - learning_rate) ** 2 * tree_squares


def rate_for_sse(sse: float, full_step_sse: float, tree_squares: float) -> float:
    r"""The learning rate, at most 1, whose step leaves a given squared error.

    Solve the shrinkage identity for $ν$:

    $$ ν = 1 − \sqrt{\frac{\text{SSE}(ν) − \text{SSE}(1)}{ΣT²}}. $$

    The other root, with a plus sign, overshoots the leaf means by the same distance.

    Examples:
        >>> round(rate_for_sse(16, full_step_sse=9.5, tree_squares=50), 3)
        0.639
    """
    if tree_squares <= 0:
        raise unexpected(tree_squares, "a number above 0", "tree_squares")
    if not full_step_sse <= sse <= full_step_sse + tree_squares:
        raise unexpected(sse, f"{full_step_sse} to {full_step_sse + tree_squares}", "sse")
    return 1 - sqrt((sse - full_step_sse) / tree_squares)


def kept_share(learning_rate: float) -> float:
    r"""The share of a full step's drop in squared error that a shrunken step achieves.

    No step at all is $ν = 0$, so by the shrinkage identity a step of $ν$ removes

    $$ \text{SSE}(0) − \text{SSE}(ν) = \big(1 − (1 − ν)²\big) ΣT² = ν(2 − ν) ΣT², $$

    where a full step removes $ΣT²$. The loss is steepest at the start of the step, so a tenth
    of the step earns nearly a fifth of the drop.

    Examples:
        >>> round(kept_share(0.1), 2)
        0.19
    """
    return learning_rate * (2 - learning_rate)

"""Summarising the same fit repeated with different seeds."""

from statistics import fmean, variance

from ..method.sample import Vector
from .sampling import check_count


def repeat_mean(errors: Vector) -> float:
    r"""$\bar e = Σ e_i / R$: the error to expect from a setting, whatever the seed.

    Examples:
        >>> round(repeat_mean([2.1, 2.2, 2.3]), 2)
        2.2
    """
    check_count("the number of errors", len(errors), 1)
    return fmean(errors)


def repeat_variance(errors: Vector) -> float:
    r"""The sample variance of the errors of $R$ repeats: how much the seed matters.

    Let the errors have true variance $σ²$, and measure them from their true mean. They lie
    closer to their own mean than to that one: $Σ (e_i − \bar e)² = Σ e_i² − R \bar e²$. The
    first term on the right averages $Rσ²$ and the second $σ²$. So the unbiased estimate divides
    by $R − 1$:

    $$ s² = \frac{Σ (e_i − \bar e)²}{R − 1}. $$

    The mean of the repeats is then uncertain by about $s/\sqrt{R}$.

    Examples:
        Two settings with the same mean, of which the second is four times as variable:

        >>> round(repeat_variance([2.1, 2.2, 2.3]), 2), round(repeat_variance([2.0, 2.2, 2.4]), 2)
        (0.01, 0.04)
    """
    check_count("the number of errors", len(errors), 2)
    return variance(errors)

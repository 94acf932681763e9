"""What subsampling saves in time."""

from statistics import linear_regression
from typing import NamedTuple

from ..method.sample import Vector
from ..method.subsampling import bag_size


class CostModel(NamedTuple):
    r"""A tree on $n$ rows costs $a + bn$: a fixed part, and a part for each row.

    With $M$ stages on bags of $qN$ rows, the fit costs $M(a + bqN)$. Against $q = 1$ it saves
    $Mb(1 − q)N$, which as a share of the whole is

    $$ \frac{bN(1 − q)}{a + bN} = (1 − q) · \frac{bN}{a + bN}. $$

    The second factor is the share of the cost that depends on the rows. It is below 1 whenever
    $a > 0$, so half the rows never means half the time.

    Examples:
        >>> cost = CostModel(fixed=2, per_row=0.01)
        >>> cost.of_fit(1000, stages=80), cost.of_fit(1000, stages=80, subsample=0.5)
        (960.0, 560.0)
        >>> round(cost.share_saved(1000, subsample=0.5), 4)
        0.4167
    """

    fixed: float
    per_row: float

    def of_tree(self, n_rows: int) -> float:
        """$a + bn$."""
        return self.fixed + self.per_row * n_rows

    def of_fit(self, n_rows: int, stages: int, subsample: float = 1.0) -> float:
        """$M(a + bqN)$."""
        return stages * self.of_tree(bag_size(n_rows, subsample))

    def share_saved(self, n_rows: int, subsample: float) -> float:
        """The share of the time that subsampling saves, for any number of stages."""
        return 1 - self.of_fit(n_rows, 1, subsample) / self.of_fit(n_rows, 1)

    @classmethod
    def fitted_to(cls, rows: Vector, times: Vector) -> "CostModel":
        """The least-squares line through measured times."""
        line = linear_regression(rows, times)
        return cls(line.intercept, line.slope)

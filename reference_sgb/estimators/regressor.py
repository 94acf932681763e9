"""The regressor."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import mul
from typing import Any

from ..inputs.table import read_table
from ..inputs.vectors import amounts, is_array, output
from ..method.loss import Loss
from ..method.sample import Vector
from .base import GradientBoosting
from .links import responses
from .scoring import r2
from .settings import RegressorSettings


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingRegressor(GradientBoosting, RegressorSettings):
    """Stochastic gradient boosting for a numeric target.

    It takes every setting of `SharedSettings` and `RegressorSettings`.

    Attributes:
        loss: `"squared_error"`, `"absolute_error"`, `"quantile"`, `"huber"`, `"poisson"`,
            `"gamma"`, `"tweedie"`, or a `Loss` of your own.

    Examples:
        >>> X, y = [[1], [2], [3], [4], [5], [6], [7], [8]], [1, 2, 2, 4, 6, 7, 7, 9]
        >>> model = GradientBoostingRegressor(n_estimators=1, max_depth=1, learning_rate=0.5)
        >>> model.fit(X, y).predict([[2], [7]])
        [3.5, 6.0]
    """

    loss: str | Loss = "squared_error"

    def predict(self, X: Any, exposure: Any = None, *, offset: Any = None) -> Any:
        """A prediction for each row.

        A model fitted with an exposure needs one here: pass 1 for rates. So does a model fitted
        with an offset.
        """
        [scores] = self._scores(X, exposure, offset, staged=False)
        return self._predictions(scores, exposure, is_array(X))

    def staged_predict(self, X: Any, exposure: Any = None, *, offset: Any = None) -> Iterator[Any]:
        """The predictions after stage 1, after stage 2, and so on."""
        staged = self._scores(X, exposure, offset, staged=True)
        if exposure is not None:
            exposure = amounts(exposure, "exposure", read_table(X).n_rows)
        return (self._predictions(scores, exposure, is_array(X)) for scores in staged)

    def score(
        self, X: Any, y: Any, sample_weight: Any = None, exposure: Any = None, *, offset: Any = None
    ) -> float:
        """$R²$ on these rows."""
        return r2(y, self.predict(X, exposure, offset=offset), sample_weight)

    def _predictions(self, scores: list[Vector], exposure: Any, as_array: bool) -> Any:
        [means] = responses(scores, self.fitted_.link)
        if exposure is not None:
            means = list(map(mul, means, amounts(exposure, "exposure", len(means))))
        return output(means, as_array)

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
        return next(self._predictions(X, exposure, offset, staged=False))

    def staged_predict(self, X: Any, exposure: Any = None, *, offset: Any = None) -> Iterator[Any]:
        """The predictions after stage 1, after stage 2, and so on."""
        return self._predictions(X, exposure, offset, staged=True)

    def score(
        self, X: Any, y: Any, sample_weight: Any = None, exposure: Any = None, *, offset: Any = None
    ) -> float:
        """$R²$ on these rows."""
        return r2(y, self.predict(X, exposure, offset=offset), sample_weight)

    def _predictions(self, X: Any, exposure: Any, offset: Any, staged: bool) -> Iterator[Any]:
        """The predictions after the last stage, or after each. The arguments are checked now."""
        link, table = self.fitted_.link, read_table(X)
        by_stage = self._scores(table, exposure, offset, staged)
        exposures = None if exposure is None else amounts(exposure, "exposure", table.n_rows)

        def predictions(scores: list[Vector]) -> Any:
            [means] = responses(scores, link)
            return output(list(map(mul, means, exposures)) if exposures else means, is_array(X))

        return map(predictions, by_stage)

"""The regressor."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import mul
from typing import Any

from ..method.loss import Loss
from ..method.sample import Vector
from .base import GradientBoosting
from .fitted import responses
from .scoring import r2
from .vectors import amounts, is_array, output


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingRegressor(GradientBoosting):
    """Stochastic gradient boosting for a numeric target.

    It also takes every setting of `GradientBoosting`.

    Attributes:
        loss: `"squared_error"`, `"absolute_error"`, `"quantile"`, `"huber"`, `"poisson"`,
            `"gamma"`, `"tweedie"`, or a `Loss` of your own.
        alpha: The quantile to predict; or, for Huber, the share of rows that are not outliers.
        power: Tweedie's variance power, from 1 (Poisson) to 2 (gamma).

    Examples:
        >>> X, y = [[1], [2], [3], [4], [5], [6], [7], [8]], [1, 2, 2, 4, 6, 7, 7, 9]
        >>> model = GradientBoostingRegressor(n_estimators=1, max_depth=1, learning_rate=0.5)
        >>> model.fit(X, y).predict([[2], [7]])
        [3.5, 6.0]
    """

    loss: str | Loss = "squared_error"
    alpha: float = 0.9
    power: float = 1.5

    def predict(self, X: Any, exposure: Any = None) -> Any:
        """A prediction for each row. A model fitted with exposure needs it; pass 1 for rates."""
        columns = self._columns(X)
        exposures = self._exposures(exposure, len(columns[0].values))
        return self._predictions(self.fitted_.scores(columns), exposures, is_array(X))

    def staged_predict(self, X: Any, exposure: Any = None) -> Iterator[Any]:
        """The predictions after stage 1, after stage 2, and so on."""
        columns = self._columns(X)
        exposures = self._exposures(exposure, len(columns[0].values))
        staged = self.fitted_.staged_scores(columns)
        return (self._predictions(scores, exposures, is_array(X)) for scores in staged)

    def score(self, X: Any, y: Any, sample_weight: Any = None, exposure: Any = None) -> float:
        """$R²$ on these rows."""
        return r2(y, self.predict(X, exposure), sample_weight)

    def _exposures(self, exposure: Any, n_rows: int) -> Vector | None:
        self.fitted_.check_exposure(exposure)
        return None if exposure is None else amounts(exposure, "exposure", n_rows)

    def _predictions(self, scores: list[Vector], exposures: Vector | None, as_array: bool) -> Any:
        [means] = responses(scores, self.fitted_.link)
        return output(list(map(mul, means, exposures)) if exposures else means, as_array)

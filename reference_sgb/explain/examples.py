"""The two tutorials' worked examples."""

from typing import Any, NamedTuple

from ..data import eight_points, six_rows
from ..estimators.regressor import GradientBoostingRegressor
from ..estimators.training import Progress
from ..method.boosting import Stage


class Example(NamedTuple):
    """Data, settings and, if the example fixes them, the bags."""

    X: Any
    y: Any
    settings: dict[str, Any]
    bags: list[list[int]] | None = None

    def stages(self, **changes: Any) -> list[Stage]:
        """Fit it, with any settings changed, and return the loop's records."""
        records: list[Progress] = []
        model = GradientBoostingRegressor(**self.settings | changes)
        model.fit(self.X, self.y, bags=self.bags, on_stage=records.append)
        return [record.stages[0] for record in records]


def _named(
    data: tuple[list[list[float]], list[float]],
) -> tuple[dict[str, list[float]], list[float]]:
    return {"x": [x for [x] in data[0]]}, data[1]


EXAMPLES = {
    "six-rows": Example(
        *_named(six_rows()),
        {"n_estimators": 1, "max_depth": 1, "learning_rate": 0.2, "subsample": 4 / 6, "init": 10},
        bags=[[0, 1, 3, 4]],
    ),
    "eight-points": Example(
        *_named(eight_points()), {"n_estimators": 2, "max_depth": 1, "learning_rate": 0.5}
    ),
}

"""The two tutorials' worked examples."""

from itertools import chain, islice
from random import Random
from typing import Any, NamedTuple

from ..data import eight_points, six_rows
from ..estimators.regressor import GradientBoostingRegressor
from ..estimators.settings import checked
from ..estimators.training import Progress
from ..method.boosting import Stage
from ..method.sample import Rows
from ..method.subsampling import bag_size, draw_bags


class Example(NamedTuple):
    """Data, settings and, if the example fixes them, the bags."""

    X: Any
    y: Any
    settings: dict[str, Any]
    bags: list[Rows] | None = None

    def changed(self, **changes: Any) -> "Example":
        """The example with other settings. Its own start and bags stay where they still apply."""
        settings, bags, n_rows = self.settings | changes, None, len(self.y)
        checked(settings)
        if settings.get("loss", "squared_error") != "squared_error":
            settings["init"] = changes.get("init")
        size = bag_size(n_rows, settings.get("subsample", 1))
        if self.bags and len(self.bags[0]) == size and not settings.get("random_state"):
            later = draw_bags(n_rows, settings["subsample"], Random(0))
            bags = list(islice(chain(self.bags, later), settings["n_estimators"]))
        return Example(self.X, self.y, settings, bags)

    def stages(self, **changes: Any) -> list[Stage]:
        """Fit it, with any settings changed, and return the loop's records."""
        X, y, settings, bags = self.changed(**changes)
        records: list[Progress] = []
        GradientBoostingRegressor(**settings).fit(X, y, bags=bags, on_stage=records.append)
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

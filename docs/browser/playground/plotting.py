"""The numbers behind the playground's charts."""

from collections.abc import Iterator
from typing import Any

from wording import is_date, tree_of

from reference_sgb.cells.dates import iso_date
from reference_sgb.errors import unexpected
from reference_sgb.estimators.links import responses
from reference_sgb.estimators.problem import Problem
from reference_sgb.estimators.training import Progress
from reference_sgb.explain.document import Document
from reference_sgb.explain.numbers import decimal
from reference_sgb.explain.solution import stage_blocks
from reference_sgb.explain.tree_diagram import features_with_gaps, name_of_rate, tree_diagram
from reference_sgb.inputs.features import feature_names
from reference_sgb.method.node import Node
from reference_sgb.method.sample import Vector, take, weighted_mean
from reference_sgb.method.tree import MISSING, Column, add_tree

LINE_POINTS, MAP_SIDE, MOST_POINTS = 300, 40, 600


class Plotter:
    """Chooses the rows, the axes and the class that are drawn.

    One or two numeric features are drawn against themselves, on a grid. Anything else has no
    axes, and is drawn as the target against the prediction.
    """

    def __init__(self, problem: Problem, target: str, label: str) -> None:
        data = self.rows = problem.training
        self.problem, self.target = problem, target
        self.labels = [str(name) for name in problem.classes or []]
        self.output = self._output_for(label)
        every_row = range(len(data.y))
        plain = len(data.columns) <= 2 and not any(c.categorical for c in data.columns)
        complete = [row for row in every_row if all(c.values[row] != MISSING for c in data.columns)]
        on_axes = plain and complete and not data.offset
        self.drawable = complete if on_axes else every_row
        self.shown = self.drawable[:: 1 + (len(self.drawable) - 1) // MOST_POINTS]
        count = LINE_POINTS if len(data.columns) == 1 else MAP_SIDE
        self.axes = [_axis(take(c.values, complete), count) for c in data.columns if on_axes]
        self.grid = _grid(self.axes)
        self.columns = [c._replace(values=take(c.values, self.shown)) for c in data.columns]
        self.gaps = features_with_gaps(data.columns)

    def _output_for(self, label: str) -> int:
        if label and (self.rows.n_outputs == 1 or label not in self.labels):
            many = f"one of {', '.join(self.labels)}"
            none = "an empty field, as the target has no more than two classes"
            raise unexpected(label, many if self.rows.n_outputs > 1 else none, "label")
        return self.labels.index(label) if label else self.rows.n_outputs - 1

    def data(self) -> dict[str, Any]:
        """What is the same at every stage."""
        data, target = self.rows, self.target
        y = data.samples(self.problem.starts)[self.output].y
        if data.exposure and self.axes:
            y, target = [a / b for a, b in zip(y, data.exposure)], f"{target} per unit of exposure"
        y = take(y, self.shown)
        ends = [decimal(min(y)), decimal(max(y))]
        if self.labels:
            many = data.n_outputs > 1
            ends = ["other classes", self.labels[self.output]] if many else self.labels
            target = f"probability of {ends[1]}"
        return {
            "axes": [
                {"name": name, "grid": grid, "rows": column.values, "ticks": _ticks(grid, dated)}
                for name, grid, column, dated in zip(
                    feature_names(data.features),
                    self.axes,
                    self.columns,
                    map(is_date, data.features),
                )
            ],
            "y": y,
            "target": target,
            "ends": ends,
        }

    def notes(self) -> Iterator[str]:
        """What the charts leave out."""
        n_rows, n_drawable, n_shown = len(self.rows.y), len(self.drawable), len(self.shown)
        if n_drawable < n_rows:
            yield f"Rows fitted but not drawn, for a missing value: {n_rows - n_drawable:,}."
        if n_shown < n_drawable:
            yield f"The charts show {n_shown:,} of the {n_drawable:,} rows, evenly spaced."
        if self.rows.n_outputs > 1:
            yield (
                f"Each of the {len(self.labels)} classes has its own trees. These are for "
                f"{self.labels[self.output]}; “Class to draw”, in More settings, chooses another."
            )

    def fits(self) -> "GridFit":
        """A fresh model on the grid, with no trees yet."""
        return GridFit(self.problem.starts, self.grid, self.output)

    def stage(self, progress: Progress) -> dict[str, Any]:
        """One stage's bag, gradients and tree."""
        problem, stage = progress.problem, progress.stages[self.output]
        in_bag, weights = set(stage.bag), stage.before.weights

        def mean_gradient(leaf: Node) -> float:
            rows = leaf.rows
            return weighted_mean(take(stage.gradients, rows), weights and take(weights, rows))

        means = tree_of(stage.nodes, mean_gradient)
        scores: list[Vector] = [take(each.after.scores, self.shown) for each in progress.stages]
        name = name_of_rate(problem.settings, len(progress.stages))
        diagram = tree_diagram(
            stage.tree, problem.features, rate=problem.rate, rate_name=name, gaps=self.gaps
        )
        places = self.grid or self.columns
        return {
            "bag": [row in in_bag for row in self.shown],
            "gradients": take(stage.gradients, self.shown),
            "means": add_tree([0.0] * len(places[0].values), means, 1, places),
            "predictions": [] if self.grid else _predictions(scores, progress, self.output),
            "diagram": diagram.html(),
            "solution": "" if problem.validation else Document([*stage_blocks(progress)]).html(),
        }


class GridFit:
    """The model's predictions on a grid, kept up to date stage by stage."""

    def __init__(self, starts: Vector, grid: list[Column], output: int) -> None:
        self.grid, self.output = grid, output
        self.scores: list[Vector] = [[start] * len(c.values) for c in grid[:1] for start in starts]

    def after(self, progress: Progress) -> Vector:
        """Add one stage's trees."""
        self.scores = [
            add_tree(scores, stage.tree, progress.problem.rate, self.grid)
            for scores, stage in zip(self.scores, progress.stages)
        ]
        return _predictions(self.scores, progress, self.output) if self.grid else []


def _predictions(scores: list[Vector], progress: Progress, output: int) -> Vector:
    if progress.shift:
        scores = [[score + progress.shift for score in each] for each in scores]
    return responses(scores, progress.problem.loss.link)[output]


def _axis(values: Vector, count: int) -> Vector:
    """Evenly spaced points that reach a little beyond the values."""
    low, high = min(values), max(values)
    high = high if high > low else low + 1
    shares = (1.08 * k / (count - 1) - 0.04 for k in range(count))
    return [low + share * (high - low) for share in shares]


def _grid(axes: list[Vector]) -> list[Column]:
    if len(axes) < 2:
        return [Column(axis) for axis in axes]
    across, up = axes
    return [Column([a for _ in up for a in across]), Column([b for b in up for _ in across])]


def _ticks(axis: Vector, dated: bool) -> list[tuple[float, str]] | None:
    """Labels for an axis of dates. The chart labels any other axis itself."""
    days = sorted({round(axis[len(axis) * sixth // 6]) for sixth in (1, 3, 5)})
    return [(day, iso_date(day)) for day in days] if dated else None

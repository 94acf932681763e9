"""Fits a model one stage at a time, and sends what the playground draws."""

from collections.abc import Iterator
from typing import Any

from playground_data import setup

from reference_sgb.estimators.links import responses
from reference_sgb.estimators.problem import Problem
from reference_sgb.estimators.training import run
from reference_sgb.explain.document import Document
from reference_sgb.explain.solution import stage_blocks
from reference_sgb.inputs.features import feature_names
from reference_sgb.method.boosting import Stage
from reference_sgb.method.sample import Vector, take, weighted_mean
from reference_sgb.method.tree import MISSING, Column, Leaf, Tree, add_tree
from reference_sgb.traversal import assemble, descend, flatten

Message = dict[str, Any]
LINE_POINTS, MAP_SIDE, MOST_POINTS = 300, 40, 600


def messages(request: Message) -> Iterator[Message]:
    """The main run, and then the same fit under each further seed."""
    settings = {name: value for name, value in request["settings"].items() if value is not None}
    for extra in range(request["seeds"] if settings["subsample"] < 1 else 1):
        model, given = setup(request, settings | {"random_state": settings["random_state"] + extra})
        yield from _one_run(model.problem(**given), extra)


def _one_run(problem: Problem, extra: int) -> Iterator[Message]:
    data, link, patience = problem.training, problem.loss.link, problem.choices.patience()
    axes, grid = _grid(data.columns)
    shown = range(0, len(data.y), 1 + len(data.y) // MOST_POINTS)
    if not extra:
        rates = [y / e for y, e in zip(data.y, data.exposure)] if data.exposure else data.y
        yield {
            "kind": "data",
            "names": feature_names(problem.features),
            "axes": axes,
            "x": [take(column.values, shown) for column in data.columns[: len(axes)]],
            "y": take(rates if axes else data.y, shown),
            "rows": len(data.y),
            "loss": "MSE" if problem.settings.loss == "squared_error" else "Mean loss",
        }
    on_grid = problem.starts * len(grid[0].values) if grid else []
    for progress in run(problem, patience):
        [stage] = progress.stages
        on_grid = add_tree(on_grid, stage.tree, problem.rate, grid)
        message = {
            "kind": "stage",
            "extra": extra,
            "fit": responses([on_grid], link)[0],
            "training": progress.train_score,
            "validation": progress.validation_score,
            "best": patience.best_stage,
        }
        if not extra:
            tree, in_bag = _fitted_to_gradients(stage, data.columns), set(stage.bag)
            worked = problem.validation is None
            message |= {
                "bag": [row in in_bag for row in shown],
                "bagSize": len(in_bag),
                "predictions": responses([take(stage.after.scores, shown)], link)[0],
                "gradients": take(stage.gradients, shown),
                "treeAtRows": take(add_tree([0.0] * len(data.y), tree, 1, data.columns), shown),
                "tree": add_tree([0.0] * len(on_grid), tree, 1, grid),
                "solution": Document(list(stage_blocks(progress))).html() if worked else "",
            }
        yield message


def _grid(columns: list[Column]) -> tuple[list[Vector], list[Column]]:
    """The points at which to draw one or two complete numeric features: by axis, and by column."""
    if len(columns) > 2 or any(c.categorical or MISSING in c.values for c in columns):
        return [], []
    count, axes = LINE_POINTS if len(columns) == 1 else MAP_SIDE, []
    for values, *_ in columns:
        low, width = min(values), max(values) - min(values) or 1
        axes.append([low + width * (1.08 * k / (count - 1) - 0.04) for k in range(count)])
    if len(axes) == 1:
        return [*axes], [Column(axes[0])]
    return [*axes], [Column(axes[0] * count), Column([b for b in axes[1] for _ in range(count)])]


def _fitted_to_gradients(stage: Stage, columns: list[Column]) -> Tree:
    """The tree with mean gradients in its leaves, as it was before the loss chose their steps."""
    weights = stage.before.weights
    return assemble(
        [
            Leaf(
                weighted_mean(take(stage.gradients, rows), weights and take(weights, rows)),
                len(rows),
            )
            if isinstance(flat, Leaf)
            else flat
            for flat, (_, rows, _) in zip(
                flatten(stage.tree), descend(stage.tree, columns, stage.bag)
            )
        ]
    )

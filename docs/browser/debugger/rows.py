"""The table of rows, as far as the stage has filled it in."""

from collections.abc import Sequence
from typing import Any

from wording import cell_text

from reference_sgb.estimators.problem import Problem
from reference_sgb.explain.numbers import as_given, decimal
from reference_sgb.inputs.features import feature_names
from reference_sgb.method.tree import add_tree, partition

from .scenes import Scene


def rows_table(scene: Scene, problem: Problem) -> dict[str, Any]:
    """Each row's cells, and its mark: out of the bag, in the node, or on one side of a split."""
    loop, data = scene.loop, problem.training
    y, scores, weights = loop.get("sample") or loop["samples"][0]
    every_row, scale = range(len(y)), max(map(abs, scores))
    bag, sides = set(loop.get("bag", every_row)), _sides(scene)

    def shown(values: Sequence[float]) -> list[str]:
        return [decimal(value, scale) for value in values]

    columns = [("row", [str(row) for row in every_row])]
    if len(bag) < len(y):
        columns.append(("bag", ["in" if row in bag else "out" for row in every_row]))
    for name, feature, column in zip(feature_names(data.features), data.features, problem.columns):
        columns.append((name, [cell_text(value, feature) for value in column.values]))
    given = {"weight": weights, "exposure": data.exposure, "offset": data.offset, "y": y}
    columns += [(name, [*map(as_given, values)]) for name, values in given.items() if values]
    found = {"F": scores, "g": loop.get("gradients"), "h": loop.get("curvatures")}
    if "scores" in loop:
        steps = add_tree([0.0] * len(y), loop["tree"], problem.rate, problem.columns)
        found["step"] = steps
        found["new F" if data.n_outputs == 1 else "class score"] = loop["scores"]
    columns += [(name, shown(values)) for name, values in found.items() if values]
    if sides:
        columns.append(("node", [sides.get(row, "") for row in every_row]))
    header, cells = zip(*columns)
    marks = [sides.get(row, "" if row in bag else "out") for row in every_row]
    rows = [{"cells": line, "mark": mark} for line, mark in zip(zip(*cells), marks)]
    return {"header": header, "rows": rows, "caption": _caption(scene, problem)}


def _caption(scene: Scene, problem: Problem) -> str:
    text = "y is the target, and F is the score: the model so far."
    if classes := problem.classes:
        label = classes[scene.loop.get("k", 0) if len(classes) > 2 else 1]
        text += f" Here y = 1 means {label}."
    return text + " A feature is shown as the top of its bin." * bool(problem.settings.max_bins)


def _sides(scene: Scene) -> dict[int, str]:
    """The rows of the node that is being worked on, and the way that each would go."""
    node, search = scene.node, scene.search
    if node is None:
        return {}
    searched = search and scene.within("find_split") and search.node.rows is node.rows
    if search and searched and (candidate := search.trying or search.winner):
        left, right = partition(candidate.rule, node.columns, node.rows)
        return dict.fromkeys(left, "left") | dict.fromkeys(right, "right")
    return dict.fromkeys(node.rows, "here")

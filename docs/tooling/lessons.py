"""The chapters' small tables and trees."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from reference_sgb import GradientBoostingRegressor
from reference_sgb.explain.tree_diagram import draw_tree
from reference_sgb.method.candidates import all_candidates
from reference_sgb.method.growth import root_node
from reference_sgb.method.sample import Vector, Weights
from reference_sgb.method.splits import Candidate
from reference_sgb.method.tree import Column

from . import show


def figure_of(value: object, places: int = 3) -> str:
    """A number as it would be written by hand, with no zeros at the end. Text stays as it is."""
    if not isinstance(value, float | int):
        return str(value)
    return f"{round(value, places) + 0:,.10g}"


def table(header: Sequence[object], rows: Iterable[Sequence[object]], places: int = 3) -> str:
    """A Markdown table with rounded numbers, true minus signs, and rules that do not wrap."""
    cells = [[figure_of(cell, places) for cell in row] for row in rows]
    markdown = show.table([figure_of(name) for name in header], cells)
    unbroken = re.sub(" ([≤=]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", markdown)
    return re.sub(r"-(?=\d)", "−", unbroken) + "\n"


def as_csv(**columns: Vector) -> str:
    """Named columns, as the debugger's address takes them."""
    return "\n".join(",".join(map(str, row)) for row in [columns, *zip(*columns.values())])


def one_tree(X: Any, y: Vector, **settings: Any) -> GradientBoostingRegressor:
    """A single regression tree, as a model: one full step from a start of zero."""
    return GradientBoostingRegressor(n_estimators=1, learning_rate=1, init=0, **settings).fit(X, y)


def diagram(model: Any, **options: Any) -> str:
    """One of a model's trees, as HTML."""
    return draw_tree(model, **options).html() + "\n"


def candidates(x: Vector, gradients: Vector, curvatures: Weights = None) -> list[Candidate]:
    """Every split of some rows that have one numeric feature."""
    return all_candidates(root_node(range(len(x)), [Column(x)], gradients, None, curvatures))

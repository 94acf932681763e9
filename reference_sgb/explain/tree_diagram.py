"""What a tree's diagram says: its rules, rows, gains and leaf values."""

from collections.abc import Callable, Collection, Mapping, Sequence
from math import isnan
from typing import Any

from ..cells.dates import iso_date
from ..errors import InputError, unexpected
from ..estimators.base import GradientBoosting
from ..estimators.rules import condition, size_text
from ..estimators.settings import Settings
from ..inputs.features import Feature, encode
from ..inputs.ranges import whole_number
from ..inputs.table import read_table
from ..inputs.vectors import is_whole
from ..method.tree import ANY_NUMBER, MISSING, Column, Leaf, Rule, Split, Tree
from ..traversal import descend, nodes
from .diagram import Box, Diagram
from .numbers import decimal

MOST_SPLITS = 15  # all those of a tree of depth 4


def draw_tree(
    model: GradientBoosting,
    stage: int = 1,
    *,
    row: Any = None,
    label: Any = None,
    missing: bool = False,
    most_splits: int = MOST_SPLITS,
) -> Diagram:
    """The tree that a fitted model added at one stage.

    Args:
        model: A fitted model.
        stage: Which tree, counting from 1.
        row: One row of `X`, as a list or a dict. Its path is lit.
        label: With more than two classes, the class whose tree is wanted.
        missing: Whether every split says which way a missing value goes.
        most_splits: A tree with more splits than this is cut off, with a note.

    Examples:
        >>> from reference_sgb import GradientBoostingRegressor
        >>> model = GradientBoostingRegressor(max_depth=1).fit({"age": [20, 30, 40]}, [9, 3, 3])
        >>> draw_tree(model, row={"age": 35})
        age ≤ 25 (3 rows, gain 24) ◀ this row
        ├─ yes: value 4 (1 row, step 0.4)
        └─ no: value -2 (2 rows, step -0.2) ◀ this row
        A step is the value times 0.1, which is the learning rate. The marked path is the row's.
    """
    fitted, classes = model.fitted_, model.fitted_.classes or []
    if not is_whole(stage) or not 1 <= stage <= len(fitted.trees):
        raise unexpected(stage, f"a whole number from 1 to {len(fitted.trees)}", "stage")
    trees = fitted.trees[stage - 1]
    if len(trees) > 1 and label not in classes:
        raise unexpected(label, f"one of the classes {classes}, as each has its own tree", "label")
    if len(trees) == 1 and label is not None:
        raise InputError("cannot be used, as this model has one tree at each stage", "label")
    tree = trees[classes.index(label) if len(trees) > 1 else 0]
    gaps, path = set(range(len(fitted.features)) if missing else []), None
    if row is not None:
        one_row = [row.to_dict() if hasattr(row, "to_dict") and row.ndim == 1 else row]
        columns = encode(read_table(one_row, "row"), fitted.features)
        gaps, path = gaps | features_with_gaps(columns), path_of(tree, columns, 0)
    name = "the model's scale" if fitted.source else name_of_rate(fitted.settings, len(trees))
    return tree_diagram(
        tree,
        fitted.features,
        rate=fitted.rate,
        rate_name=name,
        lit=path,
        gaps=gaps,
        most_splits=most_splits,
    )


def path_of(tree: Tree, columns: Sequence[Column], row: int) -> str:
    """The turns that take one row to its leaf, such as `"LR"`."""
    return max((path for _, rows, path in descend(tree, columns, [row]) if rows), key=len)


def name_of_rate(settings: Settings, n_outputs: int) -> str:
    """What a fit's leaves are multiplied by, in words."""
    plain = n_outputs == 1 or settings.newton
    return "the learning rate" if plain else f"{n_outputs - 1}/{n_outputs} of the learning rate"


def features_with_gaps(columns: Sequence[Column]) -> set[int]:
    """The features that have a missing value."""
    return {j for j, column in enumerate(columns) if MISSING in column.values}


def tree_diagram(
    tree: Tree,
    features: Sequence[Feature | str] = (),
    *,
    rate: float = 1.0,
    rate_name: str = "the learning rate",
    lit: str | None = None,
    marked: str | None = None,
    notes: Mapping[str, str] | None = None,
    gaps: Collection[int] = (),
    show: Callable[[float], str] = decimal,
    most_splits: int = MOST_SPLITS,
) -> Diagram:
    """Draw any tree. A node is named by its path from the root: `""`, `"L"`, `"LR"` and so on.

    Args:
        tree: The tree. In one that is still growing, give NaN as the value of an unfinished leaf.
        features: The model's features, or just their names. By default, x0, x1, …
        rate: The learning rate. If it is not 1, each leaf also shows its value times the rate.
        rate_name: What the caption calls it.
        lit: The node that a row reaches. The path to it is lit.
        marked: One node to pick out, such as the one that is being split.
        notes: One more line for some of the nodes, by path.
        gaps: The features whose splits say which way a missing value goes.
        show: Writes a leaf's value.
        most_splits: A tree with more splits than this is cut off, with a note.
    """
    shown = _nodes_shown(tree, lit or marked or "", whole_number("most_splits", most_splits, 1))
    named, boxes, hidden = _named(tree, features), [], 0
    for path, node in sorted(shown.items()):
        below = list(nodes(node))
        n_rows = sum(leaf.n_rows for leaf in below if isinstance(leaf, Leaf))
        facts = [size_text(n_rows)]
        if isinstance(node, Leaf) and isnan(node.value):
            kind, title = "open", "no value yet"
        elif isinstance(node, Leaf):
            kind, title = "leaf", f"value {show(node.value)}"
            facts += [f"step {show(rate * node.value)}"] * (rate != 1)
        elif path + "L" in shown:
            kind, title = "split", _question(node.rule, named)
            facts.append(f"gain {decimal(node.gain) if node.gain < 1e7 else f'{node.gain:.4g}'}")
        else:
            kind, title = "open", f"{len(below) // 2:,} more split{'s' * (len(below) > 3)}"
            hidden += len(below) // 2
        facts += [notes[path]] if notes and path in notes else []
        answer = _answer(shown[path[:-1]], path[-1] == "L", gaps) if path else ""
        on_path = lit is not None and lit.startswith(path)
        boxes.append(Box(path, answer, title, facts, kind, on_path, path == marked))
    remarks = {
        f"A step is the value times {decimal(rate)}, which is {rate_name}.": rate != 1,
        "The marked path is the row's.": lit is not None,
        f"The tree is cut off: {hidden:,} of its {hidden + len(boxes) // 2:,} splits are not "
        "shown.": hidden > 0,
    }
    return Diagram(boxes, " ".join(remark for remark, applies in remarks.items() if applies))


def _nodes_shown(tree: Tree, wanted: str, most_splits: int) -> dict[str, Tree]:
    """Open the splits on the way to the wanted node, and then those nearest to the root."""
    shown = {"": tree}
    waiting = {"": tree} if isinstance(tree, Split) else {}
    while waiting and len(shown) // 2 < most_splits:
        path = min(waiting, key=lambda path: (not wanted.startswith(path), len(path), path))
        split = waiting.pop(path)
        for turn, child in ("L", split.left), ("R", split.right):
            shown[path + turn] = child
            if isinstance(child, Split):
                waiting[path + turn] = child
    return shown


def _named(tree: Tree, features: Sequence[Feature | str]) -> list[Feature]:
    """The features. Where only a name is given, a category's levels are shown by their codes."""
    rules = [node.rule for node in nodes(tree) if isinstance(node, Split)]
    width = max((rule.feature + 1 for rule in rules), default=0)
    if 0 < len(features) < width:
        raise InputError(f"has {len(features)} names; the tree needs {width}", "features")
    codes = [code for rule in rules for side in rule.levels or () for code in side]
    levels = tuple(range(int(max(codes, default=0)) + 1))
    return [
        feature if isinstance(feature, Feature) else Feature(feature, levels)
        for feature in (features if len(features) else [f"x{j}" for j in range(width)])
    ]


def _answer(parent: Tree, left: bool, gaps: Collection[int]) -> str:
    assert isinstance(parent, Split)
    rule, answer = parent.rule, "yes" if left else "no"
    asks_if_missing = rule.threshold == ANY_NUMBER if rule.levels is None else not rule.levels[0]
    takes_missing = rule.feature in gaps and rule.missing_left == left and not asks_if_missing
    return f"{answer}, or missing" if takes_missing else answer


def _question(rule: Rule, features: Sequence[Feature]) -> str:
    reading = features[rule.feature].reading
    show = iso_date if reading and reading.date else _threshold
    return condition(rule, features, missing=False, show=show)


def _threshold(value: float) -> str:
    return f"{value:.7g}" if abs(value) < 1e6 else decimal(value)

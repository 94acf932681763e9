"""The data that another library was fitted to, checked and encoded."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from math import log
from typing import Any

from ....errors import InputError, suggestion
from ....inputs.features import Feature, encode
from ....inputs.table import read_table
from ....inputs.targets import class_codes, classes_in
from ....inputs.vectors import amounts, as_list, labels, numbers, require, row_weights, target_list
from ....method.tree import Column
from ..claim import Data
from ..losses import Loss, Tweedie
from ..precision import in_float32

Given = Mapping[str, Any]  # the arguments of `audit` that hold data
OFFSETS = "base_margin", "init_score"


def training_data(
    given: Given,
    features: Sequence[Feature],
    loss: Loss,
    classes: Sequence[Any] | None = None,
    also: Sequence[str] = (),
) -> Data:
    """Every row, even of no weight. `also` names the arguments beyond X, y and the weights."""
    allowed = ["X", "y", "sample_weight", *also]
    for name in given.keys() - allowed:
        advice = (
            "pass it as offset"
            if name in OFFSETS and "offset" in also
            else suggestion(name, allowed)
        )
        raise InputError(f"is not an argument that the audit of this model takes; {advice}", name)
    table = read_table(given.get("X"))
    n, rows = table.n_rows, range(table.n_rows)
    targets = target_list(given.get("y"), "y", n)
    y: Sequence[float]
    y = (
        class_codes(labels(targets, "y", rows), classes, "y", rows)
        if classes
        else numbers(targets, "y")
    )
    for code in set(range(len(classes or ()))).difference(y):
        raise InputError(f"has no row of the model's class {(classes or ())[code]!r}", "y")
    if isinstance(loss, Tweedie):
        require(lambda target: target >= 0, "0 or more, for this model's loss", y, "y", rows)
        if not any(y):
            raise InputError("is all zeros; this model's loss needs a value above 0", "y")
    offsets = [0.0] * n
    if "offset" in given:
        offsets = numbers(as_list(given["offset"], "offset", n), "offset")
    if "exposure" in given:
        if loss.link != "log":
            raise InputError("only goes with a poisson, gamma or tweedie loss", "exposure")
        exposures = amounts(given["exposure"], "exposure", n)
        require(lambda exposure: exposure > 0, "a number above 0", exposures, "exposure", rows)
        offsets = [offset + log(exposure) for offset, exposure in zip(offsets, exposures)]
    weights = row_weights(given.get("sample_weight"), "sample_weight", n) or [1.0] * n
    return Data(rows, features, encode(table, features), y, weights, offsets)


def frame_levels(given: Given) -> dict[str | int, Any]:
    """The levels of each categorical column of a pandas frame, in the order of their codes."""
    kinds = enumerate(getattr(given.get("X"), "dtypes", ()))
    return {j: list(kind.categories) for j, kind in kinds if hasattr(kind, "categories")}


def sorted_classes(given: Given, n_classes: int) -> Sequence[Any]:
    """The labels in `y`, for a model that knows its classes only by their sorted positions."""
    targets = target_list(given.get("y"), "y")
    found = labels(targets, "y", range(len(targets)))
    if set(found) <= set(range(n_classes)):
        return range(n_classes)
    if len(classes := classes_in(found)) != n_classes:
        raise InputError(f"has {len(classes)} classes; expected {n_classes}, as the model has", "y")
    return classes


def only(data: Data, rows: Sequence[int]) -> Data:
    """The same, for the given rows."""
    columns = [column._replace(values=[column.values[r] for r in rows]) for column in data.columns]
    y, weights, offsets = ([v[r] for r in rows] for v in (data.y, data.weights, data.offsets))
    return Data([data.rows[r] for r in rows], data.features, columns, y, weights, offsets)


def with_float32_features(data: Data) -> Data:
    """The numeric columns as a library sees them that stores them in single precision."""
    columns = [c if c.categorical else Column(in_float32(c.values)) for c in data.columns]
    return data._replace(
        features=[f._replace(float32=True) for f in data.features], columns=columns
    )


def with_class_weights(data: Data, class_weight: Any, classes: Sequence[Any]) -> Data:
    """The weights times scikit-learn's `class_weight`: None, "balanced", or a dict."""
    if class_weight is None:
        return data
    if class_weight == "balanced":
        factors = [len(data.y) / (len(classes) * data.y.count(k)) for k in range(len(classes))]
    else:
        factors = [class_weight.get(label, 1.0) for label in classes]
    return data._replace(weights=[w * factors[int(y)] for y, w in zip(data.y, data.weights)])


def sklearn_training_rows(data: Data, fraction: float, seed: Any, stratify: bool) -> list[int]:
    """The rows left by scikit-learn's hold-out, in its order. Its model is here, so it is too."""
    split = import_module("sklearn.model_selection").train_test_split
    strata = data.y if stratify else None
    return list(split(list(data.rows), test_size=fraction, stratify=strata, random_state=seed)[0])


def by_class(raw_scores: Any, data: Data) -> list[list[float]]:
    """A library's array of raw predictions, as a list for each class, for the training rows."""
    every_row = raw_scores.reshape(len(raw_scores), -1).T.tolist()
    return [[scores[row] for row in data.rows] for scores in every_row]

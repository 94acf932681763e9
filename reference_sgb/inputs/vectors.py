"""Checking the arguments that hold one value per row."""

import sys
from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from inspect import currentframe
from math import isfinite
from numbers import Integral
from traceback import walk_stack
from typing import Any

from ..errors import InputError, unexpected
from ..method.sample import Rows, take

MAX_LINKED_OFFSET = 100  # under a log link, a factor of 3e43


def as_list(values: Any, argument: str, length: int | None = None) -> list[Any]:
    """A list, array or series as a plain list, with `length` entries if that is given."""
    if hasattr(values, "to_pylist"):  # Arrow's
        values = values.to_pylist()
    elif hasattr(values, "__array__") and not hasattr(values, "tolist"):
        values = values.to_list() if hasattr(values, "to_list") else values.__array__()
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise unexpected(values, "a list or array", argument)
    entries = list(values)
    if length is not None and len(entries) != length:
        raise InputError(
            f"has {len(entries)} rows; expected {length}, one per row of data", argument
        )
    return entries


def target_list(values: Any, argument: str, length: int | None = None) -> list[Any]:
    """The same for `y`, which may also come as a table of one column."""
    entries = as_list(values, argument, length)
    if entries and all(type(entry) is list and len(entry) == 1 for entry in entries):
        return [entry for [entry] in entries]
    return entries


def is_missing(value: Any) -> bool:
    """None, NaN, or one of pandas's markers."""
    if isinstance(value, str):
        return False
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(value, Hashable) and bool(value != value)


def is_whole(value: Any) -> bool:
    """An integer, and not True or False."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def as_number(value: Any) -> float | None:
    """The value as a finite float, or None if it is anything else."""
    try:
        number = array("d", [value])[0]
    except (TypeError, ValueError, OverflowError):
        return None
    return number if isfinite(number) else None


def all_numbers(values: Sequence[Any]) -> list[float] | None:
    """The values as floats, or None unless all are finite numbers."""
    try:
        floats = array("d", values).tolist()
    except (TypeError, ValueError, OverflowError):
        return None
    return floats if all(map(isfinite, floats)) else None


def numbers(values: Sequence[Any], argument: str, rows: Rows | None = None) -> list[float]:
    """The given rows (by default all) as finite floats."""
    rows = range(len(values)) if rows is None else rows
    floats = all_numbers(values if len(rows) == len(values) else take(values, rows))
    if floats is None:
        row = next(row for row in rows if as_number(values[row]) is None)
        raise unexpected(values[row], "a finite number", argument, row)
    return floats


def require(
    test: Callable[[Any], bool], allowed: str, values: Sequence[Any], argument: str, rows: Rows
) -> None:
    """Raise at the first value that fails the test. `rows` gives each value's row number."""
    for row, value in zip(rows, values):
        if not test(value):
            raise unexpected(value, allowed, argument, row)


def per_row(values: Any, argument: str, length: int, rows: Rows | None = None) -> list[float]:
    """A finite number for each of the given rows. One number stands for every row."""
    if not isinstance(values, Iterable) and as_number(values) is not None:
        values = [values] * length
    return numbers(target_list(values, argument, length), argument, rows)


def amounts(values: Any, argument: str, length: int, rows: Rows | None = None) -> list[float]:
    """Weights or exposures: the same, and not negative."""
    floats = per_row(values, argument, length, rows)
    require(lambda amount: amount >= 0, "0 or more", floats, argument, rows or range(length))
    return floats


def offsets(
    values: Any, argument: str, length: int, link: str, rows: Rows | None = None
) -> list[float]:
    """Known parts of the score. Under a link, a huge one is an amount whose log was not taken."""
    floats = per_row(values, argument, length, rows)
    if link != "identity" and max(map(abs, floats), default=0) > MAX_LINKED_OFFSET:
        allowed = (
            f"at most {MAX_LINKED_OFFSET} in size, as an offset is on the link scale; "
            f"give the {'log of the amount' if link == 'log' else 'log-odds'}"
        )
        require(
            lambda v: abs(v) <= MAX_LINKED_OFFSET, allowed, floats, argument, rows or range(length)
        )
    return floats


def row_weights(values: Any, argument: str, length: int) -> list[float] | None:
    """Checked weights, not all zero; or None if none were given."""
    if values is None:
        return None
    weights = amounts(values, argument, length)
    if not any(weights):
        raise InputError("every weight is zero; expected at least one above zero", argument)
    if not 1e-18 <= max(weights) <= 1e18:
        allowed = "the largest weight to be from 1e-18 to 1e18, so rescale them"
        raise unexpected(max(weights), allowed, argument, weights.index(max(weights)))
    return weights


def labels(values: Sequence[Any], argument: str, rows: Rows) -> list[Any]:
    """The given rows as class or group labels: anything hashable that is not missing."""
    chosen = [plain(value) for value in take(values, rows)]
    require(
        lambda v: isinstance(v, Hashable) and not is_missing(v), "a label", chosen, argument, rows
    )
    return chosen


def plain(value: Any) -> Any:
    """A NumPy scalar as the Python value that it holds; anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def as_level(value: Any) -> Any:
    """The same; but one of pandas's intervals, periods or times as text, which can be saved."""
    if hasattr(value, "closed_left"):  # pandas writes (0, 5] as (0.0, 5.0] once there is a gap
        left, right = (str(end).removesuffix(".0") for end in (value.left, value.right))
        opening, closing = "[" if value.closed_left else "(", "]" if value.closed_right else ")"
        return f"{opening}{left}, {right}{closing}"
    return str(value) if type(value).__module__.startswith("pandas") else plain(value)


def is_array(values: Any) -> bool:
    """Whether this is a NumPy array, a data frame or the like."""
    return hasattr(values, "__array__")


def output(values: Sequence[Any], as_array: bool) -> Any:
    """A list; or an array, for a caller who passed one and so has imported NumPy already."""
    numpy = sys.modules.get("numpy")
    if numpy and (as_array or _called_by_scikit_learn()):
        return numpy.asarray(values)
    return list(values)


def _called_by_scikit_learn() -> bool:
    """Its tools pass a user's lists on as they are, and yet index what comes back as an array."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(currentframe()))
    packages = (module.partition(".")[0] for module in modules)
    return next((name for name in packages if name != "reference_sgb"), None) == "sklearn"

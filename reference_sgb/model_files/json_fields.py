"""Reading values out of untrusted JSON, with errors that name the place."""

from typing import Any

from ..errors import InputError, unexpected
from ..inputs.vectors import as_number

_KINDS = {
    dict: "an object",
    list: "a list",
    str: "text",
    bool: "true or false",
    int: "a whole number",
}
REQUIRED: Any = object()


def typed(value: Any, kind: type, place: str) -> Any:
    """The value, if it is of that JSON kind. `float` takes any finite number."""
    if kind is float:
        if type(value) not in (int, float) or as_number(value) is None:
            raise unexpected(value, "a finite number", place)
        return float(value)
    if type(value) is not kind:
        raise unexpected(value, _KINDS[kind], place)
    return value


def member(parent: Any, key: str, kind: type, place: str, default: Any = REQUIRED) -> Any:
    """One member of an object. With a `default`, it may be absent or null."""
    value = typed(parent, dict, place).get(key)
    if value is None:
        if default is REQUIRED:
            raise InputError(f"has no {key!r}", place)
        return default
    return typed(value, kind, f"{place}.{key}")


def floats(parent: Any, key: str, place: str) -> list[float]:
    """A member that is a list of finite numbers."""
    return [typed(value, float, f"{place}.{key}") for value in member(parent, key, list, place)]


def distinct_labels(values: list[Any] | None, place: str) -> list[Any] | None:
    """Levels or classes: text, finite numbers or booleans, none repeated."""
    for value in values or []:
        if not isinstance(value, str | int) and (
            type(value) is not float or as_number(value) is None
        ):
            raise unexpected(value, "text, a finite number, true or false", place)
    if values and len(set(values)) < len(values):
        raise InputError("repeats a value", place)
    return values

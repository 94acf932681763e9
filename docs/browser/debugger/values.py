"""A frame's values as an outline. What does not fit on a line opens, and nothing is cut off."""

from collections.abc import Collection, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from reference_sgb.method.node import Node, Totals
from reference_sgb.method.splits import Candidate
from reference_sgb.method.tree import Rule

LONGEST, MOST_INLINE = 130, 12


def outline(name: str, value: Any, opened: Collection[str], above: str = "") -> dict[str, Any]:
    """One value. It is named by its path, and its parts are listed if that has been opened."""
    path, parts = f"{above}/{name}", _parts(value)
    entry: dict[str, Any] = {"name": name, "path": path, "text": summary(value)}
    if parts and not _is_plain(value):
        entry["parts"] = [outline(*part, opened, path) for part in parts] if path in opened else []
    return entry


def summary(value: Any) -> str:
    """The value in full if that fits on a line, and otherwise what kind of thing it is."""
    if isinstance(value, Node):
        rule = f", rule={value.rule}" if value.rule else ""
        kind, rows = "Node" if value.rule else "Leaf", summary(list(value.rows))
        found = (
            f", value={value.value:.6g}" if hasattr(value, "value") else ""
        )  # not while it is made
        return f"{kind}(rows={rows}{rule}{found})"
    if isinstance(value, Candidate):
        return f"{value.rule}: left {value.left}, right {value.right}"
    if callable(value):
        return f"the function {value.__name__}"
    if not (parts := _parts(value)) or isinstance(value, Rule | Totals):
        return "an iterator" if hasattr(value, "__next__") else repr(value)
    kind, named = type(value).__name__, is_dataclass(value) or hasattr(value, "_fields")
    if len(parts) <= MOST_INLINE:
        if named:
            text = f"{kind}({', '.join(f'{name}={summary(part)}' for name, part in parts)})"
        elif isinstance(value, Mapping):
            text = f"{{{', '.join(f'{name}: {summary(part)}' for name, part in parts)}}}"
        else:
            text = f"[{', '.join(summary(part) for _, part in parts)}]"
            text = f"({text[1:-1]})" if isinstance(value, tuple) else text
        if len(text) <= LONGEST:
            return text
    return f"a {kind}" if named else f"<{kind} of {len(parts):,}>"


def _is_plain(value: Any) -> bool:
    """Whether it is a few numbers, which its summary shows in full."""
    if not isinstance(value, list | tuple) or hasattr(value, "_fields"):
        return False
    return all(isinstance(v, int | float) for v in value) and not summary(value).startswith("<")


def _parts(value: Any) -> list[tuple[str, Any]]:
    if is_dataclass(value):
        present = (field.name for field in fields(value) if hasattr(value, field.name))
        return [(name, getattr(value, name)) for name in present]
    if hasattr(value, "_fields"):
        return list(zip(value._fields, value))
    if isinstance(value, Mapping):
        return [(_key(key), part) for key, part in value.items()]
    if isinstance(value, Collection) and not isinstance(value, str | range):
        return [(str(place), part) for place, part in enumerate(value)]
    return []


def _key(key: Any) -> str:
    if isinstance(key, Candidate):
        return str(key.rule) + " or missing" * bool(key.rule.missing_left)
    return summary(key)

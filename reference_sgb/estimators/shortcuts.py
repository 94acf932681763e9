"""The way in to `fast/`, which is used for all but small tables, and may be deleted."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

PLAIN_ROWS = 100  # a table this small takes no shortcuts


def shortcut(name: str, n_rows: int, search: str = "auto") -> ModuleType | None:
    """A module of `fast/`, or None if the work is to be done the plain way."""
    if n_rows <= PLAIN_ROWS or search == "plain" or not find_spec("..fast", __package__):
        return None
    return import_module(f"..fast.{name}", __package__)

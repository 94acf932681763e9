"""Records one real stage, line by line."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterator
from copy import copy
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

from reference_sgb import InputError
from reference_sgb.method.boosting import boost
from reference_sgb.method.node import Node
from reference_sgb.method.splits import Refinement

MOST_STEPS = 40_000
RETURNED = "(returns)"
READ_ONLY = {"all_candidates", "best_split"}  # nothing that these call changes a caller's values


class Frame(NamedTuple):
    """One call in progress. `call` tells it from other calls of the same function."""

    file: str
    function: str
    call: int
    line: int
    values: dict[str, Any]


Step = tuple[Frame, ...]  # the call stack, from `boost` inwards, just before a line or a return


def record(stages: Iterator[object], resumed: bool) -> list[Step]:
    """Trace the next stage of a fit. One that is resumed first finishes the stage before."""
    recorder, tracer = Recorder(), sys.gettrace()
    sys.settrace(recorder.on_call)
    try:
        next(stages)
    finally:
        sys.settrace(tracer)
    return recorder.steps[resumed:]


class Recorder:
    """Follows `boost`, and whatever it calls in `method/`."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.live: list[FrameType] = []
        self.stack: list[Frame] = []

    def on_call(self, frame: FrameType, *_: object) -> Callable[..., Any] | None:
        code = frame.f_code
        if not (file := _file_in_method(code)) or not (self.live or code is boost.__code__):
            return None
        self.live.append(frame)
        self.stack.append(Frame(file, code.co_qualname, len(self.steps), 0, {}))
        return self.on_event

    def on_event(self, frame: FrameType, event: str, value: object) -> Callable[..., Any]:
        # A comprehension comes back to its line for every element. Show that line once.
        if event == "line" and frame.f_lineno != self.stack[-1].line:
            self._take_step({})
        elif event == "return":
            if len(self.live) > 1:
                self._take_step({RETURNED: frozen(value)})
            del self.live[-1], self.stack[-1]
        return self.on_event

    def _take_step(self, more: dict[str, Any]) -> None:
        if len(self.steps) == MOST_STEPS:
            raise InputError(
                f"This stage runs over {MOST_STEPS:,} lines, which is too many to record. "
                "Use fewer rows or columns, or lower the Depth."
            )
        callers_unchanged = any(frame.function in READ_ONLY for frame in self.stack)
        for depth in range(len(self.stack) - 1 if callers_unchanged else 0, len(self.stack)):
            live, (file, function, call, last_line, _) = self.live[depth], self.stack[depth]
            stale = () if depth else _left_over(live.f_lineno, last_line)
            values = {name: frozen(v) for name, v in live.f_locals.items() if name not in stale}
            self.stack[depth] = Frame(file, function, call, live.f_lineno, values)
        self.stack[-1].values.update(more)
        self.steps.append(tuple(self.stack))


@cache
def _file_in_method(code: CodeType) -> str | None:
    path = Path(code.co_filename)
    return path.name if path.parent.name == "method" and "<" not in code.co_qualname else None


@cache
def _left_over(line: int, last_line: int) -> set[str]:
    """The locals of `boost` that, at this line, can only be those of an earlier tree."""
    first_set = _lines_that_set_names()
    reached = max(line, last_line) if line > first_set["bag"] else line  # an inner loop goes back
    return {name for name, first in first_set.items() if first >= reached}


def _lines_that_set_names() -> dict[str, int]:
    """For each local of `boost` that is not an argument, the first line that sets it."""
    lines, first = inspect.getsourcelines(boost)
    names = [node for node in ast.walk(ast.parse("".join(lines))) if isinstance(node, ast.Name)]
    arguments = inspect.signature(boost).parameters
    return {
        name.id: first + name.lineno - 1
        for name in sorted(names, key=lambda name: -name.lineno)
        if isinstance(name.ctx, ast.Store) and name.id not in arguments
    }


def frozen(value: Any) -> Any:
    """A copy of whatever the method may go on to change. A node's copy shares its `rows`."""
    if isinstance(value, Node):
        value = copy(value)
        value.children = frozen(value.children)
    elif isinstance(value, list):
        return [*map(frozen, value)] if value and isinstance(value[0], Node) else [*value]
    elif isinstance(value, dict) and isinstance(next(iter(value), None), Node):
        return {frozen(node): gain for node, gain in value.items()}
    elif isinstance(value, dict | Refinement):
        return copy(value)
    return value

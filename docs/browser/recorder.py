"""Records one real stage, line by line, for the debugger in the page."""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any

from reference_sgb import GradientBoostingRegressor
from reference_sgb.explain.examples import EXAMPLES
from reference_sgb.method.boosting import boost


def _in_method(frame: FrameType) -> bool:
    code = frame.f_code
    return Path(code.co_filename).parent.name == "method" and "<" not in code.co_qualname


def _shown(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 240 else text[:239] + "…"


def _snapshot(frame: FrameType | None) -> list[dict[str, Any]]:
    """The call stack, outermost first, with each frame's line and locals."""
    stack = []
    while frame:
        if _in_method(frame):
            name = f"{Path(frame.f_code.co_filename).name}:{frame.f_code.co_qualname}"
            values = {key: _shown(value) for key, value in frame.f_locals.items()}
            stack.append({"name": name, "line": frame.f_lineno, "locals": values})
        frame = frame.f_back
    return stack[::-1]


def messages(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Run up to the chosen stage, and then trace it."""
    example = EXAMPLES[request["example"]]
    model = GradientBoostingRegressor(**example.settings)
    problem = model.problem(example.X, example.y, bags=example.bags)
    samples, bags = problem.training.samples(problem.starts), list(problem.bags())
    stages = boost(
        problem.columns, samples, problem.loss, bags, problem.tree_settings(), problem.rate
    )
    list(islice(stages, request["stage"] - 1))
    steps: list[dict[str, Any]] = []

    def trace(frame: FrameType, event: str, value: object) -> Any:
        if not _in_method(frame):
            return None
        if event == "return":
            steps.append({"stack": _snapshot(frame), "returned": _shown(value)})
        elif event == "line":
            step = {"stack": _snapshot(frame)}
            # A comprehension revisits its line for every element: show it once.
            if not steps or _places(step) != _places(steps[-1]):
                steps.append(step)
        return trace

    sys.settrace(trace)
    try:
        next(stages)
    finally:
        sys.settrace(None)
    resumed = request["stage"] > 1  # then the first line finishes the stage before
    yield {"kind": "trace", "steps": steps[resumed:]}


def _places(step: dict[str, Any]) -> list[tuple[str, int]]:
    return [(frame["name"], frame["line"]) for frame in step["stack"]]

"""Runs a chapter's example, sending what it prints as it goes."""

import contextlib
import io
import json
import linecache
import traceback
from collections.abc import Iterator
from typing import Any

import page  # the worker's own module: page.send(message) posts at once

MOST_CHARACTERS = 20_000


class Output(io.TextIOBase):
    """Posts text to the page, up to a limit that an endless loop cannot pass."""

    sent = 0

    def write(self, text: str) -> int:
        if text and self.sent < MOST_CHARACTERS:
            shown = text[: MOST_CHARACTERS - self.sent]
            self.sent += len(shown)
            ending = "\n(further output is not shown)" * (self.sent == MOST_CHARACTERS)
            page.send(json.dumps({"kind": "output", "text": shown + ending}))
        return len(text)


def messages(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Run the examples that this one builds on, silently, and then the example itself."""
    names = {"__name__": "__main__"}
    for earlier in request["before"]:
        if failure := _run(earlier["code"], earlier["name"], names, io.StringIO()):
            text = f"This example builds on {earlier['name']}, which failed. Mend or reset it."
            yield {"kind": "output", "text": f"{text}\n\n{failure}"}
            return
    if failure := _run(request["code"], "this example", names, Output()):
        yield {"kind": "output", "text": failure}


def _run(code: str, name: str, names: dict[str, Any], output: Any) -> str:
    """Run some code. If it fails, return Python's account of where and why."""
    linecache.cache[name] = len(code), None, f"{code}\n".splitlines(keepends=True), name
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            exec(compile(code, name, "exec"), names)
    except BaseException as error:
        inside = error.__traceback__ and error.__traceback__.tb_next
        return "".join(traceback.format_exception(type(error), error, inside))
    return ""

"""Runs a chapter's example, sending what it prints as it goes."""

import contextlib
import io
import json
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
    """Run the blocks that this one builds on, silently, and then the block itself."""
    names, output = {"__name__": "__main__"}, Output()
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            for code in request["before"]:
                exec(compile(code, "<earlier example>", "exec"), names)
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            exec(compile(request["code"], "<example>", "exec"), names)
    except BaseException as error:
        inside = error.__traceback__ and error.__traceback__.tb_next
        yield {
            "kind": "output",
            "text": "".join(traceback.format_exception(type(error), error, inside)),
        }

"""The `reference-sgb` command: arguments and printing only."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import InputError
from ..text import printable
from .parser import build_parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Exit 0 if it succeeds, 1 if a check fails, and 2 for bad input."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        arguments = build_parser().parse_args(argv)
        status: int = import_module(f"{__name__}.{arguments.command}").run(arguments)
        sys.stdout.flush()
        return status
    except InputError as error:
        print(f"reference-sgb: error: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("reference-sgb: interrupted", file=sys.stderr)
        return 130
    except OSError as error:
        # Python would try the unwritten output again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 141
        print(f"reference-sgb: error: {error}", file=sys.stderr)
        return 2

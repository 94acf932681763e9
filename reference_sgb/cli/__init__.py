"""The `reference-sgb` command: arguments and printing only."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from ..errors import InputError
from ..text import printable
from .parser import build_parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Exit 0 if it succeeds, 1 if a check fails, and 2 for bad input."""
    # Python gives None for a stream that the shell has closed, as with `2>&-`.
    sys.stderr = sys.stderr or io.StringIO()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if sys.stdout is None:
            raise InputError("is closed; send it to a file, or to /dev/null", "standard output")
        arguments = build_parser().parse_args(argv)
        status: int = import_module(f"{__name__}.{arguments.command}").run(arguments)
        sys.stdout.flush()
        return status
    except InputError as error:
        return _stop(f"error: {error}", 2)
    except MemoryError:
        return _stop("error: out of memory; use fewer rows or columns", 2)
    except KeyboardInterrupt:
        return _stop("interrupted", 130)
    except OSError as error:
        # Python would try the unwritten output again on its way out, and complain.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141 if _is_closed_pipe(error) else _stop(f"error: {error}", 2)


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument, which names no file."""
    unnamed_and_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or unnamed_and_invalid


def _stop(message: str, status: int) -> int:
    with suppress(OSError):  # standard error may be closed too; the status still tells
        print(f"reference-sgb: {printable(message)}", file=sys.stderr)
    return status

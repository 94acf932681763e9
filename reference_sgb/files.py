"""Reading and writing whole files safely."""

import json
import os
import re
from pathlib import Path
from typing import Any, Literal

from .errors import InputError

PathLike = str | os.PathLike[str]
MAX_BYTES = 256 * 2**20
# How each kind of file that the commands write begins, and something that it always holds.
SIGNATURES = {
    "model": rb'\s*\{.*"format":\s*"reference_sgb model"',
    "report": rb'<!doctype html>.*(content="reference_sgb|<h2>How the file was read</h2>)',
}


def read_bytes(path: PathLike) -> bytes:
    """The file's contents, unless it is over the size limit."""
    pieces: list[bytes] = []
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size  # a pipe says 0, so count what arrives too
            # A read sets aside all the memory that it asks for, so ask for a little at a time.
            while size <= MAX_BYTES and (piece := file.read(2**20)):
                pieces.append(piece)
                size = max(size, sum(map(len, pieces)))
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", str(path)) from None
    if size > MAX_BYTES:
        raise InputError(f"is larger than the limit of {MAX_BYTES // 2**20} MB", str(path))
    return b"".join(pieces)


def parse_json(content: bytes, place: str) -> Any:
    """A file's JSON value. Reading it runs no code."""
    try:
        return json.loads(content)
    except RecursionError:
        raise InputError("is nested far too deeply", place) from None
    except ValueError as error:
        raise InputError(f"is cut short, or is not JSON ({error})", place) from None


def check_writable(path: PathLike) -> Path:
    """The real path to write to, or an error saying why it cannot be written."""
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not target.is_file():
            raise InputError("is a folder or a device, not a file", str(path))
        if not target.parent.is_dir():
            raise InputError("cannot be written (its folder does not exist)", str(path))
        _scratch(target).touch(exist_ok=False)
        _scratch(target).unlink()
    except OSError as error:
        raise InputError(f"cannot be written ({error.strerror})", str(path)) from None
    return target


def check_replaceable(path: PathLike, kind: Literal["model", "report"]) -> None:
    """Check that the path can be written, and holds nothing but an earlier file of that kind."""
    content = read_bytes(path) if check_writable(path).exists() else b""
    if content and not re.match(SIGNATURES[kind], content, re.DOTALL):
        problem = f"exists, and is not a reference_sgb {kind}; choose another path, or delete it"
        raise InputError(problem, str(path))


def write_text(path: PathLike, text: str) -> None:
    """Write all of the text or none of it: an older file stays whole until the new one is."""
    target = check_writable(path)
    scratch = _scratch(target)
    try:
        with open(scratch, "x", encoding="utf-8", newline="\n") as file:
            if target.exists():
                scratch.chmod(target.stat().st_mode)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(target)
    except OSError as error:
        raise InputError(f"cannot be written ({error.strerror})", str(path)) from None
    finally:
        scratch.unlink(missing_ok=True)


def _scratch(target: Path) -> Path:
    return target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")

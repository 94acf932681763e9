"""Reading and writing whole files safely."""

import json
import os
from pathlib import Path
from typing import Any

from .errors import InputError

PathLike = str | os.PathLike[str]
MAX_BYTES = 256 * 2**20


def read_bytes(path: PathLike) -> bytes:
    """The file's contents, unless it is over the size limit."""
    try:
        with open(path, "rb") as file:
            too_large = os.fstat(file.fileno()).st_size > MAX_BYTES
            content = b"" if too_large else file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", str(path)) from None
    if too_large or len(content) > MAX_BYTES:
        raise InputError(f"is larger than the limit of {MAX_BYTES // 2**20} MB", str(path))
    return content


def read_json(path: PathLike) -> Any:
    """The file's JSON value. Reading it runs no code."""
    content = read_bytes(path)
    try:
        return json.loads(content)
    except RecursionError:
        raise InputError("is nested far too deeply", str(path)) from None
    except ValueError as error:
        raise InputError(f"is cut short, or is not JSON ({error})", str(path)) from None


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

"""Remembers what each code block printed, so that `mkdocs serve` reruns only edited blocks.

The memory lasts as long as the process, as does the imported library: restart after changing it.
"""

from typing import Any

from markdown_exec._internal.formatters import python

_run = python._run_python
_printed: dict[tuple[str, ...], str] = {}
_history: dict[str, list[tuple[str, bool]]] = {}  # each session's blocks, and whether they ran


def _remembering(code: str, session: str | None = None, **options: Any) -> str:
    """A block's output depends on its code and, in a session, on the blocks before it."""
    earlier = _history.setdefault(session, []) if session else []
    key = (*(block for block, _ in earlier), code)
    must_run = key not in _printed
    if must_run:
        for block, has_run in earlier:
            if not has_run:
                _run(block, session=session, **options)
        earlier[:] = [(block, True) for block, _ in earlier]
        _printed[key] = _run(code, session=session, **options)
    earlier.append((code, must_run))
    return _printed[key]


def begin_build() -> None:
    """Stand in for markdown-exec's runner, with every session back at its start."""
    _history.clear()
    python._run_python = _remembering

"""Runs the README's code blocks, so that a broken one fails the build."""

import contextlib
import io
import re
import shlex

from reference_sgb.cli import main

from . import ROOT


def blocks() -> list[tuple[str, str]]:
    """Each block's language and code."""
    return re.findall(
        r"^```(\w*)\n(.*?)^```", (ROOT / "README.md").read_text(encoding="utf-8"), re.M | re.S
    )


def output_of(language: str, code: str) -> str:
    """Run Python, or the package's own command."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        if language == "python":
            exec(code, {})
        else:
            words = shlex.split(code)
            if words[:3] != ["python", "-m", "reference_sgb"] or main(words[3:]) != 0:
                raise RuntimeError(f"the README's command failed: {code}")
    return printed.getvalue()

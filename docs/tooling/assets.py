"""Writes `docs/generated/`: browser libraries, the package for the browser, and the vectors."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from reference_sgb.conformance.vectors import write_vectors

from . import DOCS, ROOT, source

GENERATED = DOCS / "generated"
CDN = os.environ.get("NPM_CDN", "https://cdn.jsdelivr.net/npm")
LIBRARY_FILES = {
    "katex": ["LICENSE", "dist/katex.min.*", "dist/fonts/*.woff2"],
    "chart.js": ["LICENSE.md", "dist/chart.umd.min.js"],
    "pyodide": ["pyodide*.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"],
}


def prepare() -> None:
    """Make every generated file afresh."""
    shutil.rmtree(GENERATED, ignore_errors=True)
    vectors = write_vectors(GENERATED / "vectors")
    _zip("vectors.zip", {f"vectors/{path.name}": path for path in vectors})
    package = [p for p in (ROOT / "reference_sgb").rglob("*") if p.suffix in (".py", ".csv")]
    jobs = DOCS / "browser"
    drivers = {path.relative_to(jobs).as_posix(): path for path in jobs.rglob("*.py")}
    _zip("python.zip", {path.relative_to(ROOT).as_posix(): path for path in package} | drivers)
    (GENERATED / "method.json").write_text(json.dumps(source.method_listings()), encoding="utf-8")
    (GENERATED / "libraries.json").write_text(json.dumps(library_urls(shutil.which("npm"))))


def library_urls(npm: str | None) -> dict[str, str]:
    """Where the pages find each pinned library: beside them if npm is here, or else on a CDN."""
    pinned = json.loads((DOCS / "package.json").read_text())["dependencies"]
    if npm is None:
        return {name: f"{CDN}/{name}@{version}/" for name, version in pinned.items()}
    installed = DOCS / "node_modules" / ".package-lock.json"
    if (
        not installed.exists()
        or installed.stat().st_mtime < (DOCS / "package-lock.json").stat().st_mtime
    ):
        subprocess.run([npm, "ci", "--ignore-scripts", "--loglevel=error"], cwd=DOCS, check=True)
    for name, patterns in LIBRARY_FILES.items():
        for path in (
            p for pattern in patterns for p in (DOCS / "node_modules" / name).glob(pattern)
        ):
            target = GENERATED / "vendor" / path.relative_to(DOCS / "node_modules")
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, target.with_suffix(".txt") if path.suffix == ".md" else target)
    return {name: f"vendor/{name}/" for name in pinned}


def _zip(name: str, members: dict[str, Path]) -> None:
    with ZipFile(GENERATED / name, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for member, path in sorted(members.items()):
            archive.write(path, member)


if __name__ == "__main__":
    prepare()

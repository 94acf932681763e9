"""Project tasks. Each sets up what it needs in `.venv`, so Python is the only requirement.

python .ci/tasks.py test        lint, type-check, build the site and run every test
python .ci/tasks.py docs        serve the site, reloading as pages change
python .ci/tasks.py benchmark   time the library beside scikit-learn
python .ci/tasks.py mutate      mutation-test the method and the theory

Further arguments go to pytest, mkdocs, the benchmark or mutmut.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SCRIPTS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    print("+", *command, flush=True)
    if status := subprocess.call(command, cwd=cwd):
        sys.exit(status)


def module(name: str, *arguments: str) -> None:
    run(SCRIPTS / "python", "-m", name, *arguments)


def set_up(group: str) -> None:
    if not shutil.which("pip", path=SCRIPTS):
        venv.create(SCRIPTS.parent, with_pip=True)
    module("pip", "install", "--quiet", "pip>=25.1")
    module("pip", "install", "--quiet", "--group", group)


def test(arguments: list[str]) -> None:
    set_up("test")
    module("ruff", "check", ".", ".ci/tasks.py")
    module("ruff", "format", "--check", ".", ".ci/tasks.py")
    module("mypy")
    run(SCRIPTS / "lint-imports")
    module("mkdocs", "build", "--strict")
    if npm := shutil.which("npm"):
        run(npm, "run", "--silent", "check", cwd=ROOT / "docs")
    os.environ["BUILT_SITE"] = str(ROOT / "site")
    module("pytest", "-q", "-n", "auto", "--maxprocesses", "4", "--dist", "loadgroup", *arguments)


def docs(arguments: list[str]) -> None:
    set_up("docs")
    module("mkdocs", "serve", "--livereload", *arguments)


def benchmark(arguments: list[str]) -> None:
    set_up("benchmark")
    module("tests.benchmarks", *arguments)


def mutate(arguments: list[str]) -> None:
    set_up("mutation")
    run(SCRIPTS / "mutmut", "run", *arguments)
    module("tests.mutation.score")


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (test, docs, benchmark, mutate)}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    try:
        tasks[sys.argv[1]](sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit(130)

"""No worker outlives `fit` or `study`, and losing one is a plain error."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.cli import tables
from tests.helpers import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
ENDLESS = {
    "study": ("--repeats", 2, "--stages", 40, "--folds", 200),
    "fit": ("--stages", 10**6, "--patience", 10**6, "--folds", 2),
}


@pytest.fixture(params=ENDLESS)
def running(request, tmp_path):
    """The command, once it has reported progress."""
    table = tmp_path / "t.csv"
    tables.write_table(tables.signal, 200, name=table)
    options = request.param, table, "--target", "y", *ENDLESS[request.param]
    command = [sys.executable, "-m", "reference_sgb", *map(str, options)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, start_new_session=True, **pipes) as process:
        try:
            assert "left" in process.stderr.readline()
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def leaves_below(pid):
    """The descendants that have no children, oldest first."""
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = sorted(int(child) for task in tasks for child in task.read_text().split())
    return [leaf for child in children for leaf in leaves_below(child) or [child]]


@pytest.mark.parametrize("number", [signal.SIGTERM, getattr(signal, "SIGKILL", None)])
def test_the_workers_end_with_the_command(running, number):
    assert leaves_below(running.pid)
    running.send_signal(number)
    _, errors = running.communicate(timeout=60)  # the pipes stay open while any worker lives
    assert running.returncode == -number
    assert "Traceback" not in errors


def test_a_killed_worker_is_one_line(running):
    os.kill(leaves_below(running.pid)[-1], signal.SIGKILL)
    _, errors = running.communicate(timeout=60)
    assert running.returncode == 2
    [line] = [line for line in errors.splitlines() if not line.endswith("left")]
    assert line.startswith("reference-sgb: error: a worker process was ended")

"""The command as a process: help, signals, closed streams and little memory."""

import errno
import io
import os
import signal
import subprocess
import sys

import pytest

from reference_sgb.cli import main
from tests.helpers import ROOT, python

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and a shell")
COMMAND = sys.executable, "-m", "reference_sgb"


@pytest.fixture
def table(tmp_path):
    rows = [f"{k % 97},{k * k % 89},{k % 97 + k % 13}\n" for k in range(600)]
    (tmp_path / "t.csv").write_text("a,b,y\n" + "".join(rows))
    return tmp_path / "t.csv"


def start(*arguments):
    # A background job inherits an ignored SIGINT. A child inherits that, but not a handler.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
    finally:
        signal.signal(signal.SIGINT, before)


def in_shell(script, *arguments):
    """Run a script in which "$@" is the command."""
    line = ["sh", "-c", script, "sh", *COMMAND, *map(str, arguments)]
    return subprocess.run(line, cwd=ROOT, capture_output=True, text=True)


def test_help_has_examples():
    assert "reference-sgb fit claims.csv" in python("-m", "reference_sgb", "fit", "--help").stdout


def test_a_mistaken_option_is_one_printable_line(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["explain", "six-rows", "\x1b[2J"])
    assert stop.value.code == 2
    assert capsys.readouterr().err.endswith("arguments: \\x1b[2J (see reference-sgb --help)\n")


@posix
@pytest.mark.parametrize(
    "command", [("fit", "--patience", 0, "--stages", 10**6), ("study", "--repeats", 500)]
)
def test_progress_and_ctrl_c(command, table):
    with start(command[0], table, "--target", "y", *command[1:]) as process:
        assert "left" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(30) == 130
        assert process.stderr.read().endswith("reference-sgb: interrupted\n")


def test_a_closed_pipe_ends_quietly():
    with start("explain") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(30)) == ("", 141)


@pytest.mark.parametrize(("number", "status"), [(errno.EINVAL, 141), (errno.ENOSPC, 2)])
def test_a_closed_pipe_as_windows_reports_it(number, status, monkeypatch, capsys):
    class Failing(io.StringIO):
        def write(self, text):
            raise OSError(number, os.strerror(number))

    monkeypatch.setattr(sys, "stdout", Failing())
    assert main(["explain"]) == status
    assert bool(capsys.readouterr().err) == (status == 2)


@posix
def test_closed_streams(table):
    result = in_shell('"$@" >&-', "predict", "m.json", table)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "standard output: is closed" in result.stderr
    result = in_shell('"$@" 2>&-', "fit", table, "--target", "y", "--stages", 2)
    assert (result.returncode, "Read 600 rows" in result.stdout) == (0, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_small_file_fits_in_little_memory(table):
    result = in_shell('ulimit -v 250000; "$@"', "fit", table, "--target", "y", "--stages", 2)
    assert result.returncode == 0, result.stderr

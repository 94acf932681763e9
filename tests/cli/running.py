"""Writing little files for the commands, and reading what they print."""

import json
from pathlib import Path

from tests.data.reading import table


def write(name, *rows, delimiter=","):
    Path(name).write_text(table(*rows, delimiter=delimiter), encoding="utf-8")


def fit(cli, *options):
    """Fit t.csv, and save it as m.json."""
    status, _, err = cli("fit", "t.csv", "--stages", 12, "--save", "m.json", *options)
    assert status == 0, err


def predicted(cli, *options, model="m.json", column="prediction"):
    """One column of the output for new.csv; or, for None, all of it."""
    status, out, err = cli("predict", model, "new.csv", "--json", *options)
    assert status == 0, err
    return [row[column] if column else row for row in json.loads(out)]


def refusal(cli, *arguments):
    """The message of a command that must stop for bad input."""
    status, out, err = cli(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    return err

"""The options of `reference-sgb audit`."""

from argparse import ArgumentParser

SUMMARY = "check another program's boosting run against the definition"
EXAMPLES = ["audit run.json"]


def add_options(command: ArgumentParser) -> None:
    """What to check."""
    command.add_argument("run", help="a run in the JSON form")

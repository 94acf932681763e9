"""The options of `reference-sgb vectors`."""

from argparse import ArgumentParser

SUMMARY = "write JSON test cases for other implementations"
EXAMPLES = ["vectors my_tests/vectors"]


def add_options(command: ArgumentParser) -> None:
    """Where to write them."""
    command.add_argument("folder", nargs="?", default="vectors", help="(default: vectors)")

"""The options of `reference-sgb tutorials`."""

from argparse import ArgumentParser

SUMMARY = "recompute every figure in the two tutorials"
EXAMPLES = ["tutorials"]


def add_options(command: ArgumentParser) -> None:
    """It has none of its own."""

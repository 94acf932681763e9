"""The options of `reference-sgb practice`."""

from argparse import ArgumentParser

SUMMARY = "set a fresh problem to work on paper, mark it, and show the steps"
EXAMPLES = [
    "practice --topic best-split",
    "practice --topic sampling --seed 4 --answer a=2 b=1/45",
    "practice --topic sampling --seed 4 --steps",
]


def add_options(command: ArgumentParser) -> None:
    """Which problem, and what to do with it."""
    add = command.add_argument
    add("--topic", metavar="T", help="what to practise; leave it out to list the topics")
    add("--seed", type=int, metavar="N", help="fixes the problem's numbers (default: any)")
    add(
        "--answer",
        nargs="+",
        action="extend",
        metavar="PART=NUMBER",
        help="mark these answers, as decimals or fractions; exit with 1 if any is wrong",
    )
    add("--steps", action="store_true", help="print the worked steps too")

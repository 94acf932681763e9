"""The whole command line. The site's command reference is generated from this."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from importlib import import_module
from typing import Any, NoReturn

from .. import __version__
from ..text import printable

# Each has its options in `options/NAME.py`, and its `run` in `NAME.py`.
COMMANDS = "tutorials", "explain", "practice", "fit", "predict", "study", "audit", "vectors"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Name the mistake, without a screenful of usage above it."""
        self.exit(2, f"{self.prog}: error: {printable(message)} (see {self.prog} --help)\n")


def build_parser() -> ArgumentParser:
    """The commands and their options."""
    modules = {name: import_module(f"{__package__}.options.{name}") for name in COMMANDS}
    parser = _Parser(
        prog="reference-sgb",
        description="Stochastic gradient boosting, written to be read.",
        **_epilog([module.EXAMPLES[0] for module in modules.values()]),
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in modules.items():
        command = commands.add_parser(
            name,
            help=module.SUMMARY,
            description=f"{module.SUMMARY[0].upper()}{module.SUMMARY[1:]}.",
            **_epilog(module.EXAMPLES),
        )
        module.add_options(command)
        command.add_argument("--json", action="store_true", help="print JSON, for scripts")
    return parser


def _epilog(examples: list[str]) -> dict[str, Any]:
    text = "examples:\n" + "\n".join(f"  reference-sgb {example}" for example in examples)
    return {"epilog": text, "formatter_class": RawDescriptionHelpFormatter}

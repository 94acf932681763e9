"""The commands and their options. The site's command reference is generated from this."""

from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from typing import Any

from .. import __version__

EXAMPLES = {
    "tutorials": ["tutorials"],
    "explain": [
        "explain six-rows",
        "explain eight-points --learning-rate 1",
        "explain small.csv --target y --stages 2",
    ],
    "fit": [
        "fit claims.csv --target cost",
        "fit claims.csv --target numclaims --loss poisson --exposure exposure \\\n"
        "      --drop clm claimcst0 --save model.json --report report.html",
    ],
    "predict": [
        "predict model.json new.csv",
        "predict model.json new.csv --copy policy_id --rates > rates.csv",
    ],
    "study": ["study claims.csv --target charges --subsample 1 0.5 --learning-rate 0.3 0.1"],
    "audit": ["audit run.json"],
    "vectors": ["vectors my_tests/vectors"],
}
SUMMARIES = {
    "tutorials": "recompute every figure in the two tutorials",
    "explain": "print a worked solution, stage by stage",
    "fit": "fit a model to a CSV file, stopping early",
    "predict": "write a saved model's predictions as CSV",
    "study": "compare settings on fixed folds over repeated seeds",
    "audit": "check another program's boosting run against the definition",
    "vectors": "write JSON test cases for other implementations",
}
# Spelt out, and not imported, to keep `--help` quick.
LOSSES = [
    "squared_error",
    "absolute_error",
    "quantile",
    "huber",
    "poisson",
    "gamma",
    "tweedie",
    "log_loss",
]
FIT_DEFAULTS = {"n_estimators": 500, "n_iter_no_change": 20, "validation_fraction": 0.15}


def build_parser() -> ArgumentParser:
    """The whole command line."""
    parser = ArgumentParser(
        prog="reference-sgb",
        description="Stochastic gradient boosting, written to be read.",
        **_epilog([examples[0] for examples in EXAMPLES.values()]),
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    tutorials, explain, fit, predict, study, audit, vectors = (
        commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            **_epilog(EXAMPLES[name]),
        )
        for name, summary in SUMMARIES.items()
    )
    explain.add_argument(
        "file", nargs="?", help="six-rows, eight-points or a CSV file (default: both examples)"
    )
    explain.add_argument(
        "--format", choices=["text", "markdown", "html"], default="text", help="(default: text)"
    )
    for command in fit, study:
        command.add_argument("file", help="a CSV file with a header")
    fit.add_argument("--save", metavar="FILE", help="write the model as JSON")
    fit.add_argument("--report", metavar="FILE", help="write an HTML report (needs the plot extra)")
    fit.add_argument(
        "--patience",
        dest="n_iter_no_change",
        type=int,
        metavar="K",
        help="stop after K stages with no new best (default: 20; 0 never stops)",
    )
    fit.add_argument(
        "--validation-fraction",
        type=float,
        metavar="SHARE",
        help="of the non-test rows, to choose the stage (default: 0.15)",
    )
    fit.add_argument(
        "--test-fraction",
        type=float,
        default=0.15,
        metavar="SHARE",
        help="of the rows, to measure the error (default: 0.15; 0 for none)",
    )
    study.add_argument(
        "--repeats", type=int, default=5, metavar="N", help="seeds per setting (default: 5)"
    )
    study.add_argument("--folds", type=int, default=5, metavar="K", help="(default: 5)")
    for command, stages in (explain, 2), (fit, FIT_DEFAULTS["n_estimators"]), (study, 200):
        _column_options(command, required=command is not explain)
        _model_options(command, stages, several=command is study)

    predict.add_argument("model", help="a file written by fit --save")
    predict.add_argument("file", help="a CSV file with the model's columns")
    predict.add_argument("--copy", **_names("columns to repeat in the output, such as an id"))
    amount = predict.add_mutually_exclusive_group()
    amount.add_argument(
        "--exposure", metavar="COLUMN", help="(default: the column that the model was fitted with)"
    )
    amount.add_argument("--rates", action="store_true", help="predict per unit of exposure")
    for command in explain, fit, study, predict:
        _file_options(command)
    audit.add_argument("run", help="a run in the JSON form")
    vectors.add_argument("folder", nargs="?", default="vectors", help="(default: vectors)")
    for command in tutorials, explain, fit, predict, study, audit, vectors:
        command.add_argument("--json", action="store_true", help="print JSON, for scripts")
    return parser


def _epilog(examples: list[str]) -> dict[str, Any]:
    text = "examples:\n" + "\n".join(f"  reference-sgb {example}" for example in examples)
    return {"epilog": text, "formatter_class": RawDescriptionHelpFormatter}


def _names(description: str, metavar: str = "COLUMN") -> dict[str, Any]:
    return {
        "nargs": "+",
        "action": "extend",
        "default": [],
        "metavar": metavar,
        "help": description,
    }


def _column_options(command: ArgumentParser, required: bool) -> None:
    add = command.add_argument_group("columns").add_argument
    add(
        "--target",
        required=required,
        metavar="COLUMN",
        help="what to predict; text means classification",
    )
    add("--weight", metavar="COLUMN", help="each row's weight")
    add("--exposure", metavar="COLUMN", help="for a poisson, gamma or tweedie loss")
    add(
        "--groups",
        metavar="COLUMN",
        help="rows with one value stay on one side of every split of the data",
    )
    add("--drop", **_names("columns to leave out"))
    add("--keep", **_names("columns to use although they look like identifiers"))
    add("--categorical", **_names("columns to read as categories, whatever they hold"))
    add("--skip-unlabelled", action="store_true", help="leave out rows whose target is missing")


def _model_options(command: ArgumentParser, stages: float, several: bool) -> None:
    add = command.add_argument_group("model").add_argument
    many: dict[str, Any] = {"nargs": "+"} if several else {}
    add(
        "--loss",
        choices=LOSSES,
        metavar="LOSS",
        help=f"{', '.join(LOSSES)} (default: by the target)",
    )
    add("--alpha", type=float, help="for quantile and huber (default: 0.9)")
    add("--power", type=float, help="for tweedie (default: 1.5)")
    add(
        "--stages",
        "--n-estimators",
        dest="n_estimators",
        type=int,
        metavar="M",
        help=f"the most stages (default: {stages})",
    )
    add("--learning-rate", type=float, metavar="NU", help="(default: 0.1)", **many)
    add(
        "--subsample",
        type=float,
        metavar="Q",
        help="the share of rows in each bag (default: 1)",
        **many,
    )
    add("--max-depth", type=int, metavar="D", help="(default: 3; 0 for no limit)", **many)
    add("--max-leaf-nodes", type=int, metavar="J", help="(default: no limit)", **many)
    add("--min-samples-leaf", type=int, metavar="N", help="(default: 1)", **many)
    add("--init", type=float, metavar="F0", help="the starting score (default: the best constant)")
    add(
        "--seed",
        "--random-state",
        dest="random_state",
        type=int,
        metavar="SEED",
        help="(default: 0)",
    )
    command.set_defaults(default_stages=stages)


def _file_options(command: ArgumentParser) -> None:
    add = command.add_argument_group(
        "reading the file (needed only where it is ambiguous)"
    ).add_argument
    add("--encoding", default="utf-8", help="(default: utf-8)")
    add("--delimiter", type=_delimiter, metavar="CHAR", help="one character, or 'tab'")
    add("--header-line", type=_line, metavar="N", help="the line that holds the column names")
    add("--decimal", choices=["point", "comma"], help="the decimal mark")
    add("--date-order", choices=["dmy", "mdy"], help="day first or month first")
    add("--missing", **_names("more spellings of a missing value", "WORD"))
    add("--keep-case", action="store_true", help="treat 'a' and 'A' as different levels")


def _delimiter(text: str) -> str:
    if text in ("tab", "\\t"):
        return "\t"
    if len(text) != 1 or text in '"\r\n':
        raise ArgumentTypeError("expected one character that is not a quote, or 'tab'")
    return text


def _line(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10**9:
        raise ArgumentTypeError("expected a line number, from 1")
    return int(text)

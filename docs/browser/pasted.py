"""The reader's own table, read just as `reference-sgb fit` reads a file."""

import shlex
from argparse import ArgumentParser, Namespace
from typing import NoReturn

from reading_forms import Form

from reference_sgb import InputError
from reference_sgb.cli.inputs import csv_options, data_in
from reference_sgb.cli.options.table import column_options, file_options
from reference_sgb.data.csv_layout import parse_sheet
from reference_sgb.data.csv_training import TrainingData

MOST_CELLS = 100_000


class _OptionsParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message, "options")


def read_pasted(form: Form) -> TrainingData:
    """Unless a target is named, it is the last column that has no other part."""
    options = _options(form)
    expected = [options.target] if options.target else []
    sheet = parse_sheet(form.get("csv", ""), "Your table", csv_options(options), expected)
    if len(sheet.lines) * len(sheet.names) > MOST_CELLS:
        problem = f"has over {MOST_CELLS:,} cells; use the command reference-sgb fit for it"
        raise InputError(problem, sheet.source)
    if not options.target:
        parts = [options.weight, options.exposure, options.offset, options.groups, *options.drop]
        taken = {sheet.names[sheet.find(name)] for name in parts if name}
        options.target = ([name for name in sheet.names if name not in taken] or sheet.names)[-1]
    return data_in(sheet, options)


def _options(form: Form) -> Namespace:
    """The command line's options for columns and for reading, and no others."""
    parser = _OptionsParser(add_help=False)
    column_options(parser, target_required=False)
    file_options(parser)
    try:
        words = shlex.split(form.get("options", ""))
    except ValueError:
        raise InputError("has a quotation mark that is not closed", "options") from None
    options, others = parser.parse_known_args(words)
    if options.encoding != parser.get_default("encoding"):
        raise InputError("--encoding is for files, and pasted text needs none", "options")
    if others:
        problem = f"{others[0]} is not an option for reading a table; a setting has its own field"
        raise InputError(problem, "options")
    for part in "target", "weight", "exposure", "offset":
        setattr(options, part, form.get(part, "").strip() or getattr(options, part))
    categories = form.get("categorical_features", "").split(",")
    options.categorical = [*options.categorical, *filter(None, map(str.strip, categories))]
    return options

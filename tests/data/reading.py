"""Reading a little table from text, as `fit` does."""

from reference_sgb.data.csv_layout import parse_sheet
from reference_sgb.data.csv_options import CsvOptions
from reference_sgb.data.csv_training import Roles, training_data


def read(text, roles=None, **options):
    options, roles = CsvOptions(**options), roles or Roles("y")
    return training_data(parse_sheet(text, "f.csv", options, [roles.target]), roles, options)


def table(*rows, delimiter=","):
    """The rows as CSV, with every cell quoted."""
    return "".join(delimiter.join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def values_of(*cells, delimiter=";", **options):
    rows = [[cell, k % 2] for k, cell in enumerate(cells)]
    return read(table("xy", *rows, delimiter=delimiter), **options).X["x"]

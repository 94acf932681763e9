"""From a sheet to the arguments of `fit`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..errors import InputError
from .csv_columns import Converter
from .csv_layout import Sheet
from .csv_options import CsvOptions
from .identifiers import is_identifier


class Roles(NamedTuple):
    """Which columns play which part. All the others are features."""

    target: str
    weight: str | None = None
    exposure: str | None = None
    groups: str | None = None
    drop: Sequence[str] = ()
    keep: Sequence[str] = ()  # use these even if they look like identifiers
    categorical: Sequence[str] = ()
    skip_unlabelled: bool = False


class TrainingData(NamedTuple):
    """The converted columns, and an account of how each was read."""

    sheet: Sheet
    X: dict[str, list[Any]]
    arguments: dict[str, Any]  # y; and sample_weight, exposure and groups if there are any
    positions: dict[str, int]  # the column that each of those came from
    kinds: dict[str, str]
    readings: dict[str, str]
    text_target: bool

    def located(self, error: InputError) -> InputError:
        """An error from `fit`, with its argument and row turned into a column and a line."""
        if error.argument not in self.positions:
            return error
        return self.sheet.error(error.problem, self.positions[error.argument], error.row)


def training_data(sheet: Sheet, roles: Roles, options: CsvOptions) -> TrainingData:
    """Convert the columns that are used, and leave out identifiers."""
    named = {
        "y": roles.target,
        "sample_weight": roles.weight,
        "exposure": roles.exposure,
        "groups": roles.groups,
    }
    positions = {argument: sheet.find(name) for argument, name in named.items() if name is not None}
    if list(positions.values()).count(positions["y"]) > 1:
        raise sheet.error("is the target, so it cannot play another part too", positions["y"])
    if roles.skip_unlabelled:
        sheet = _labelled(Converter(sheet, options), positions["y"])
    dropped, kept, declared = (
        {*map(sheet.find, names)} for names in (roles.drop, roles.keep, roles.categorical)
    )
    converter = Converter(sheet, options)
    data = TrainingData(sheet, {}, {}, positions, {}, {}, False)

    for argument, j in positions.items():
        role = {"y": "target", "sample_weight": "weight"}.get(argument, argument)
        kind = {"y": "category" if j in declared else None, "groups": "category"}.get(
            argument, "number"
        )
        kind, values = _converted(converter, j, kind)
        if None in values:
            remedy = ", or pass --skip-unlabelled" * (argument == "y")
            raise sheet.error(f"the {role} is missing; fill it in{remedy}", j, values.index(None))
        data.arguments[argument], data.readings[sheet.names[j]] = (
            values,
            f"{role}: {_account(converter, j, kind, values)}",
        )
    for j, name in enumerate(sheet.names):
        if j in positions.values():
            continue
        if j in dropped or (j == 0 and sheet.has_row_names and j not in kept):
            data.readings[name] = "left out: " + ("as asked" if j in dropped else "row names")
            continue
        kind, values = _converted(converter, j, "category" if j in declared else None)
        if j not in kept | declared and is_identifier(name, kind, values):
            data.readings[name] = "left out: looks like an identifier (--keep to use it)"
        elif len(set(values)) == 1:
            data.readings[name] = "left out: the same in every row"
        else:
            data.X[name], data.kinds[name], data.readings[name] = (
                values,
                kind,
                _account(converter, j, kind, values),
            )
    if not data.X:
        left_out = "; ".join(
            f"{name!r} {how}" for name, how in data.readings.items() if how.startswith("left")
        )
        raise InputError(f"has no feature to learn from. {left_out}".strip(), sheet.source)
    readings = {name: data.readings[name] for name in sheet.names}
    return data._replace(readings=readings, text_target=isinstance(data.arguments["y"][0], str))


def _labelled(converter: Converter, target: int) -> Sheet:
    sheet, present = converter.sheet, converter.spellings(target)
    rows = [row for row, cell in enumerate(sheet.columns[target]) if cell in present]
    if not rows:
        raise sheet.error("the target is missing in every row", target)
    columns = [[column[row] for row in rows] for column in sheet.columns]
    return sheet._replace(columns=columns, lines=[sheet.lines[row] for row in rows])


def _converted(converter: Converter, column: int, kind: str | None) -> tuple[str, list[Any]]:
    remedy = "" if kind else f" or --categorical {converter.sheet.names[column]!r}, or --drop it"
    kind = kind or converter.kind(column)
    return kind, converter.levels(column) if kind == "category" else converter.measures(
        column, kind, remedy
    )


def _account(converter: Converter, column: int, kind: str, values: list[Any]) -> str:
    present = set(values) - {None}
    text = kind
    if kind == "number" and present:
        text += f", {min(present):.6g} to {max(present):.6g}"
    elif kind == "category":
        text += f", {len(present):,} levels"
        if merged := len(converter.spellings(column)) - len(present):
            text += f" ({merged} more differ only in case or form; --keep-case parts them)"
    return text + (f", {values.count(None):,} missing" if None in values else "")

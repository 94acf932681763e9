"""From a sheet to the arguments of `fit`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..cells.dates import iso_date
from ..cells.text_column import TextColumn
from ..errors import InputError
from ..reading import Reading
from .csv_columns import Measures, measures, settled, text_column
from .csv_options import CsvOptions
from .identifiers import holds_codes, is_identifier, numbers_the_rows
from .sheet import Sheet, skipped, some_lines
from .totals import Labels, total_rows

# Each argument of `fit` that a column can supply, and what the command calls it.
ROLES = {
    "y": "target",
    "sample_weight": "weight",
    "exposure": "exposure",
    "offset": "offset",
    "groups": "groups",
}
ORDER_WORDS: dict[tuple[str, ...], str] = {
    ("dmy",): ", day first",
    ("mdy",): ", month first",
    ("ymd",): ", year first",
}


class Roles(NamedTuple):
    """Which columns play which part. All the others are features."""

    target: str
    weight: str | None = None
    exposure: str | None = None
    offset: str | None = None
    groups: str | None = None
    drop: Sequence[str] = ()
    keep: Sequence[str] = ()  # use these even if they look like identifiers
    categorical: Sequence[str] = ()
    skip_unlabelled: bool = False
    keep_totals: bool = False


class Converted(NamedTuple):
    """One column: "number", "date" or "category", its values, and how it was read."""

    kind: str
    values: list[Any]
    reading: Reading
    n_merged: int = 0  # spellings that were taken for another's level

    def account(self) -> str:
        """How it was read, in words."""
        present, text = set(self.values) - {None}, self.kind
        if self.kind == "category":
            text += f", {len(present):,} levels"
            if self.n_merged:
                text += (
                    f" ({self.n_merged} more differ only in case or form; --keep-case parts them)"
                )
        elif present and self.kind == "date":
            text += ORDER_WORDS.get(self.reading.date_orders, "")
            text += f", {iso_date(min(present))} to {iso_date(max(present))}"
        elif present:
            unit = self.reading.unit
            text += " (per cent ÷ 100)" if unit == "%" else f" in {unit}" * bool(unit)
            text += f", {min(present):.6g} to {max(present):.6g}"
        return text + (f", {self.values.count(None):,} missing" if None in self.values else "")


class TrainingData(NamedTuple):
    """The converted columns, and an account of how each was read."""

    sheet: Sheet
    X: dict[str, list[Any]]
    arguments: dict[str, Any]  # y; and sample_weight, exposure, offset and groups if there are any
    positions: dict[str, int]  # the column that each of those came from
    kinds: dict[str, str]  # of each feature
    readings: dict[str, str]  # in words, for every column
    remembered: dict[str, Reading]  # for every column that is used

    @property
    def text_target(self) -> bool:
        """Whether the target is a category."""
        return isinstance(self.arguments["y"][0], str)

    @property
    def notes(self) -> list[str]:
        """Which rows were skipped."""
        return self.sheet.notes

    def located(self, error: InputError) -> InputError:
        """An error from `fit`, with its argument and row turned into a column and a line."""
        if error.argument not in self.positions:
            return error
        return self.sheet.error(error.problem, self.positions[error.argument], error.row)


def training_data(sheet: Sheet, roles: Roles, options: CsvOptions) -> TrainingData:
    """Convert the columns that are used, leave out identifiers, and refuse rows of totals."""
    named = {argument: getattr(roles, role) for argument, role in ROLES.items()}
    positions = {argument: sheet.find(name) for argument, name in named.items() if name is not None}
    if list(positions.values()).count(positions["y"]) > 1:
        raise sheet.error("is the target, so it cannot play another part too", positions["y"])
    if roles.skip_unlabelled:
        sheet = _labelled(sheet, positions["y"], options)
    dropped, kept, declared = (
        {*map(sheet.find, names)} for names in (roles.drop, roles.keep, roles.categorical)
    )
    for j in dropped & kept:
        raise sheet.error("is named by both --drop and --keep", j)
    left_out = dict.fromkeys([0] * (sheet.has_row_names and 0 not in kept), "row names")
    left_out |= dict.fromkeys(dropped, "as asked")
    left_out = {j: why for j, why in left_out.items() if j not in positions.values()}
    kinds = dict.fromkeys(declared, "category")
    kinds |= {
        j: "category" if role == "groups" else "number"
        for role, j in positions.items()
        if role != "y"
    }

    columns = _converted(sheet, options, kinds, positions, left_out)
    if not roles.keep_totals:
        _refuse_totals(sheet, columns)
    _refuse_gaps(sheet, columns, positions)
    if positions["y"] not in declared:
        _refuse_unique_labels(sheet, positions["y"], columns[positions["y"]])
    features = {j: column for j, column in columns.items() if j not in positions.values()}
    left_out |= _not_worth_learning(sheet, features, wanted=kept | declared)
    features = {j: column for j, column in features.items() if j not in left_out}
    if not features:
        reasons = "; ".join(f"{sheet.names[j]!r} left out: {why}" for j, why in left_out.items())
        raise InputError(f"has no feature to learn from. {reasons}".strip(), sheet.source)

    accounts = {j: f"left out: {why}" for j, why in left_out.items()}
    accounts |= {j: column.account() for j, column in features.items()}
    accounts |= {j: f"{ROLES[role]}: {columns[j].account()}" for role, j in positions.items()}
    return TrainingData(
        sheet,
        X={sheet.names[j]: column.values for j, column in features.items()},
        arguments={argument: columns[j].values for argument, j in positions.items()},
        positions=positions,
        kinds={sheet.names[j]: column.kind for j, column in features.items()},
        readings={name: accounts[j] for j, name in enumerate(sheet.names)},
        remembered={sheet.names[j]: c.reading for j, c in columns.items() if j not in left_out},
    )


def _labelled(sheet: Sheet, target: int, options: CsvOptions) -> Sheet:
    text = text_column(sheet, target, options, None)
    present = text.level_spellings if text.kind() == "category" else text.spellings
    rows = [row for row, cell in enumerate(text.cells) if cell in present]
    if not rows:
        raise sheet.error("the target is missing in every row", target)
    lines = [line for line, cell in zip(sheet.lines, text.cells) if cell not in present]
    words = sorted(set(text.cells) - set(present) - {""})
    why = "whose target is missing" + f" ({', '.join(map(repr, words))})" * bool(words)
    return sheet.only(rows, skipped(lines, why)) if lines else sheet


def _converted(
    sheet: Sheet,
    options: CsvOptions,
    kinds: dict[int, str],
    positions: dict[str, int],
    left_out: dict[int, str],
) -> dict[int, Converted]:
    """Every column that is not left out, as the kind that it must be or else seems to be."""
    columns: dict[int, Converted] = {}
    pending: dict[int, Measures] = {}
    blank = Reading(headless_width=len(sheet.names) if options.no_header else None)
    for j, name in enumerate(sheet.names):
        if j in left_out:
            continue
        text = text_column(sheet, j, options, blank)
        kind = kinds.get(j) or _kind(name, text, is_feature=j not in positions.values())
        if kind == "category":
            levels = text.levels()
            n_merged = len(text.level_spellings) - len(set(levels) - {None})
            columns[j] = Converted(kind, levels, text.reading, n_merged)
        else:
            if j not in kinds:
                drop = [f"--drop {name!r}"] * (j != positions["y"])
                text.ways_out = [f"--categorical {name!r}", *drop]
            pending[j] = measures(text, kind, options)
    for j, (values, reading) in settled(sheet, pending).items():
        columns[j] = Converted("date" if reading.date else "number", values, reading)
    return dict(sorted(columns.items()))


def _kind(name: str, text: TextColumn, is_feature: bool) -> str:
    if is_feature and len(set(text.cells)) == 1:
        return "category"  # it will be left out, so it need not make sense
    kind = text.kind()
    return "category" if is_feature and kind == "number" and holds_codes(name, text) else kind


def _refuse_totals(sheet: Sheet, columns: dict[int, Converted]) -> None:
    labels = Labels(sheet.columns)
    for j, column in columns.items():
        if column.kind == "number" and (rows := total_rows(column.values, labels)):
            lines = some_lines([sheet.lines[row] for row in rows[:5]])
            problem = (
                f"looks like a row of totals, as its {sheet.names[j]!r} adds up other rows"
                + f" (see {lines})" * (len(rows) > 1)
                + "; delete every total and subtotal, or pass --keep-totals if this is data"
            )
            raise InputError(problem, f"{sheet.source}, line {sheet.lines[rows[0]]}")


def _refuse_gaps(sheet: Sheet, columns: dict[int, Converted], positions: dict[str, int]) -> None:
    for argument, j in positions.items():
        if None in columns[j].values:
            row = columns[j].values.index(None)
            problem = f"the {ROLES[argument]} is missing; fill it in"
            if argument == "y":
                problem += ", or pass --skip-unlabelled"
            if columns[j].kind == "category" and (cell := sheet.columns[j][row]):
                problem += f"; if {cell!r} is a level, pass --not-missing {cell!r}"
            raise sheet.error(problem, j, row)


def _refuse_unique_labels(sheet: Sheet, j: int, target: Converted) -> None:
    """Text that rarely repeats, such as "3:41:07", is no set of classes."""
    if target.kind == "category" and is_identifier("", target.kind, target.values):
        problem = (
            f"has {len(set(target.values)):,} different texts in {len(target.values):,} rows, "
            f"such as {target.values[0]!r:.40}; write them as numbers if they are amounts, "
            f"or pass --categorical {sheet.names[j]!r} if each is a class"
        )
        raise sheet.error(problem, j)


def _not_worth_learning(
    sheet: Sheet, features: dict[int, Converted], wanted: set[int]
) -> dict[int, str]:
    """The constants and the identifiers, and why."""
    identifier = "looks like an identifier (--keep to use it)"
    reasons, runs = {}, {}
    for j, (kind, values, *_) in features.items():
        if len(set(values)) == 1:
            reasons[j] = "the same in every row"
        elif j not in wanted and is_identifier(sheet.names[j], kind, values):
            reasons[j] = identifier
        elif j not in wanted and kind == "number" and numbers_the_rows(sheet.names[j], values):
            runs[j] = identifier
    # If there is nothing else to learn from, a run of whole numbers is meant as the feature.
    return reasons | runs if len(reasons) + len(runs) < len(features) else reasons

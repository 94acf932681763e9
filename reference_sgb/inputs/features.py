"""Turning a table's columns into the numbers and codes that the method works on."""

from array import array
from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

from ..errors import InputError, suggestion, unexpected
from ..method.sample import Rows, Vector, take
from ..method.tree import MISSING, Column
from ..reading import Reading
from .table import Table, read_table
from .vectors import all_numbers, as_level, as_list, as_number, is_missing, is_whole, plain, require

Level = str | float | bool
LIST_ROWS = 4096
FLOAT32_MAX = 3.4028234663852886e38


class Feature(NamedTuple):
    """How a model reads one column.

    Attributes:
        name: The column's name, if it had one.
        levels: A category's levels, sorted; each one's code is its position. None for a number.
        float32: Whether numbers are rounded to single precision first, as scikit-learn does.
        reading: How its text was read, if it came from a file.
        strict_in: `"float32"` or `"float64"`, if the trees restate another library's $x < t$ in
            that precision. Their rules are then printed in that form.
        open_ended: Whether the levels are bare codes, of which the last stands for any other.
    """

    name: str | None
    levels: tuple[Level, ...] | None = None
    float32: bool = False
    reading: Reading | None = None
    strict_in: str | None = None
    open_ended: bool = False


def feature_names(features: Sequence[Feature]) -> list[str]:
    """Each feature's name, or x0, x1, … where there is none."""
    return [f"x{j}" if f.name is None else f.name for j, f in enumerate(features)]


def replays_gbm(features: Sequence[Feature]) -> bool:
    """Whether `gbm_replay` made the model. Once it is saved, only its features show that."""
    return features[0].strict_in == "float64"


def feature_position(feature: Any, names: Sequence[str], argument: str) -> int:
    """The position of a feature given by name or by position."""
    if isinstance(feature, str):
        if feature not in names:
            raise InputError(
                f"there is no column {feature!r}; {suggestion(feature, names)}", argument
            )
        return names.index(feature)
    if is_whole(feature) and str(feature) in names and not 0 <= feature < len(names):
        raise InputError(f"{feature} is not a position; for the name, write '{feature}'", argument)
    if not is_whole(feature) or not 0 <= feature < len(names):
        raise unexpected(
            feature, f"a column's name, or a position up to {len(names) - 1}", argument
        )
    if str(feature) in names and names[feature] != str(feature):
        raise InputError(
            f"{feature} could be the column named '{feature}', or the one at position {feature}, "
            f"which is {names[feature]!r}; give the name as text",
            argument,
        )
    return int(feature)


def fitted_position(feature: Any, features: Sequence[Feature], argument: str) -> int:
    """The same among a model's features, whose names may be spelt as in its table."""
    spellings = [feature] if isinstance(feature, str) else []
    return feature_position(feature, names_among(spellings, features), argument)


def learn_features(table: Table, rows: Rows, categorical_features: Any) -> list[Feature]:
    """Decide which columns are categories, and find their levels."""
    declared = table.declared_categorical | _declared(categorical_features, table)
    features = []
    for j in range(table.width):
        values, levels = _on_rows(table.column(j), rows), None
        if j in declared or _is_text(values, _place(table, j), rows):
            present = set(_as_levels(values, _place(table, j), rows)) - {None}
            levels = tuple(sorted(present, key=lambda level: (isinstance(level, str), level)))
        features.append(Feature(table.names[j] if table.names else None, levels))
    return features


def _declared(given: Any, table: Table) -> set[int]:
    argument = "categorical_features"
    entries = [] if given is None else [plain(entry) for entry in as_list(given, argument)]
    if len(entries) == table.width and all(isinstance(entry, bool) for entry in entries):
        return {j for j, chosen in enumerate(entries) if chosen}
    names = table.names or feature_names([Feature(None)] * table.width)
    return {feature_position(entry, names, argument) for entry in entries}


def _on_rows(values: Sequence[Any], rows: Rows) -> Sequence[Any]:
    return values if len(rows) == len(values) else take(values, rows)


def _place(table: Table, j: int) -> str:
    return f"{table.argument} column {table.names[j] if table.names else j!r}"


def _is_text(values: Sequence[Any], place: str, rows: Rows) -> bool:
    """Whether an undeclared column holds text. Text that is probably a mistake is an error."""
    if not any(issubclass(kind, str) for kind in set(map(type, values))):
        return False
    declare = "or else list the column in categorical_features"
    if any(as_number(value) is not None for value in values if not isinstance(value, str)):
        require(
            lambda v: not isinstance(v, str),
            f"a number like others in it, {declare}",
            values,
            place,
            rows,
        )
    if _are_measurements({value for value in values if isinstance(value, str)} - {"", "NA"}):
        raise InputError(f"holds numbers written as text; convert them, {declare}", place)
    return True


def _are_measurements(texts: set[str]) -> bool:
    """Whether these all spell numbers, and are too many or too fine to be codes."""
    try:
        spelt = [float(text) for text in texts]
    except ValueError:
        return False
    return len(spelt) > 20 or any(number % 1 > 0 for number in spelt)


def _as_levels(values: Sequence[Any], place: str, rows: Rows) -> Sequence[Any]:
    """The values as plain text or numbers, with None for each missing one."""
    if set(map(type, values)) <= {str, int, bool, type(None)}:
        return values
    levels = [None if is_missing(value) else as_level(value) for value in values]
    allowed = "text, a finite number or a missing value"
    require(
        lambda v: v is None or (isinstance(v, Level | int) and v not in (inf, -inf)),
        allowed,
        levels,
        place,
        rows,
    )
    return levels


def encode(table: Table, features: Sequence[Feature], rows: Rows | None = None) -> list[Column]:
    """The table's columns as the model reads them: by name if both have names, else in order."""
    rows = range(table.n_rows) if rows is None else rows
    if table.names and features[0].name is not None:
        positions: Rows = [table.position(name) for name in names_among(table.names, features)]
    elif table.width == len(features):
        positions = range(table.width)
    else:
        problem = f"has {table.width} features, but the model is expecting {len(features)}"
        raise InputError(problem, table.argument)
    columns = []
    for feature, j in zip(features, positions):
        if feature.open_ended and j in table.declared_categorical:
            problem = "is categorical, but the model's file has only codes; give load_model levels"
            raise InputError(problem, _place(table, j))
        values = _on_rows(table.column(j), rows)
        columns.append(encode_column(values, feature, _place(table, j), rows))
    return columns


def names_among(columns: Sequence[str], features: Sequence[Feature]) -> list[str]:
    """The features' names as these columns spell them. LightGBM saves `a b` as `a_b`."""
    spelling = {name.replace(" ", "_"): name for name in columns} | {name: name for name in columns}
    return [spelling.get(name, name) for name in feature_names(features)]


def encode_column(values: Sequence[Any], feature: Feature, place: str, rows: Rows) -> Column:
    """One column. A level that the model has never seen is treated as missing."""
    if feature.reading is not None:
        values = _as_in_its_file(values, feature, feature.reading, place, rows)
    if feature.levels is not None:
        levels = _as_levels(values, place, rows)
        kinds = {isinstance(level, str) for level in feature.levels}
        if kinds and not kinds >= {isinstance(v, str) for v in set(levels) - {None}}:
            allowed = f"a level such as {feature.levels[0]!r}"
            require(
                lambda v: v is None or isinstance(v, str) in kinds, allowed, levels, place, rows
            )
        code_of = {level: code for code, level in enumerate(feature.levels)}
        unseen = len(code_of) - 1 if feature.open_ended else MISSING
        codes = [MISSING if level is None else code_of.get(level, unseen) for level in levels]
        return Column(codes, categorical=True)
    floats = all_numbers(values)
    if floats is None:
        allowed = "a finite number, or None or NaN if it is missing"
        require(lambda v: as_number(v) is not None or is_missing(v), allowed, values, place, rows)
        floats = [MISSING if is_missing(value) else float(value) for value in values]
    if feature.float32:
        require(
            lambda v: abs(v) <= FLOAT32_MAX, "a float32 number, not missing", floats, place, rows
        )
        floats = array("f", floats).tolist()
    return Column(packed(floats))


def _as_in_its_file(
    values: Sequence[Any], feature: Feature, reading: Reading, place: str, rows: Rows
) -> Sequence[Any]:
    """For a model that the command fitted: text is read as the command would read it."""
    if set(map(type, values)) <= {float, int, type(None)} and feature.levels is None:
        return values
    from ..cells.remembered import as_the_command_reads  # few programs need it, so spare the rest

    if feature.levels is None:
        values = [None if is_missing(value) else value for value in values]
    else:
        values = _as_levels(values, place, rows)
    return as_the_command_reads(
        values, feature.levels, reading, lambda problem, k: InputError(problem, place, rows[k])
    )


def decode_column(column: Column, feature: Feature) -> list[Any]:
    """Undo `encode_column`, with None for each missing value."""
    if (levels := feature.levels) is None:
        return [None if value == MISSING else value for value in column.values]
    return [None if code == MISSING else levels[int(code)] for code in column.values]


def as_fitted(X: Any, features: Sequence[Feature]) -> Any:
    """`X` as the fit saw it. The command's fits saw dates, units and spellings already read."""
    if all(feature.reading is None for feature in features):
        return X
    columns = encode(read_table(X), features)
    return dict(zip(feature_names(features), map(decode_column, columns, features)))


def packed(values: list[float]) -> Vector:
    """A column in little space. A float takes 24 bytes, unless it is shared or in an array."""
    if len(values) <= LIST_ROWS:
        return values
    sample = values[:: len(values) // LIST_ROWS]
    if len(set(sample)) > len(sample) / 4:
        return array("d", values)
    shared: dict[float, float] = {}  # a list is quicker to read than an array
    return list(map(shared.setdefault, values, values))

"""Hold-out splits and cross-validation folds."""

from collections.abc import Mapping
from typing import Any

from ..errors import InputError
from ..estimators.holdout import Labels, hold_out, units_by_stratum
from ..estimators.settings import RANGES, check, whole_number
from ..estimators.table import read_table
from ..estimators.vectors import as_list, labels
from ..method.sample import Rows
from ..method.subsampling import rows_outside

Fold = tuple[Rows, Rows]


def train_test_split(
    *data: Any,
    test_size: float = 0.25,
    random_state: int = 0,
    stratify: Any = None,
    groups: Any = None,
) -> list[Any]:
    """For each argument, its training rows and then its test rows, in their original order.

    Args:
        data: Lists, arrays, data frames or dicts of columns, all of one length.
        test_size: The share to hold out.
        random_state: The seed.
        stratify: Labels to keep in proportion on both sides.
        groups: Labels of rows that must stay together.
    """
    lengths = {read_table(d).n_rows if isinstance(d, Mapping) else len(d) for d in data}
    if len(lengths) != 1:
        raise InputError(f"has lengths {sorted(lengths)}; expected one length", "data")
    [n_rows] = lengths
    share = check("test_size", test_size, RANGES["validation_fraction"])
    sides = hold_out(n_rows, share, *_checked(n_rows, random_state, stratify, groups))
    return [_pick(values, rows) for values in data for rows in sides]


def k_folds(
    n_rows: int, k: int = 5, random_state: int = 0, stratify: Any = None, groups: Any = None
) -> list[Fold]:
    """The training rows and validation rows of each of `k` shuffled folds."""
    whole_number("n_rows", n_rows, 1)
    folds: list[list[int]] = [[] for _ in range(min(whole_number("folds", k, 2), n_rows + 1))]
    for units in units_by_stratum(n_rows, *_checked(n_rows, random_state, stratify, groups)):
        shares = [0] * len(folds)  # of this stratum
        for unit in units:
            emptiest = min(range(len(folds)), key=lambda f: (shares[f], len(folds[f])))
            folds[emptiest] += unit
            shares[emptiest] += len(unit)
    if not all(folds):
        raise InputError(
            f"there are too few {'rows' if groups is None else 'groups'} for {k} folds"
        )
    return [(rows_outside(fold, n_rows), sorted(fold)) for fold in folds]


def _checked(n_rows: int, seed: int, stratify: Any, groups: Any) -> tuple[int, Labels, Labels]:
    strata, units = (
        None if given is None else labels(as_list(given, name, n_rows), name, range(n_rows))
        for name, given in (("stratify", stratify), ("groups", groups))
    )
    return whole_number("random_state", seed, 0), strata, units


def _pick(values: Any, rows: list[int]) -> Any:
    if isinstance(values, Mapping):
        return {name: _pick(column, rows) for name, column in values.items()}
    if hasattr(values, "iloc"):
        return values.iloc[rows]
    return values[rows] if hasattr(values, "__array__") else [values[row] for row in rows]

"""Hold-out splits and cross-validation folds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import InputError
from ..estimators.base import GradientBoosting
from ..estimators.losses import loss_for
from ..estimators.problem import strata_for
from ..estimators.settings import checked
from ..inputs.dataset import Dataset
from ..inputs.holdout import Labels, hold_out, units_by_stratum
from ..inputs.ranges import SHARE, whole_number
from ..inputs.table import read_table
from ..inputs.vectors import as_list, labels
from ..method.sample import Rows, take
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
    share = SHARE.check("test_size", test_size)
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


def strata_of(model: GradientBoosting, data: Dataset) -> Labels:
    """What a split of the rows should keep in proportion, for this model."""
    return strata_for(data, loss_for(checked(model.get_params()), model.classifying))


def informative_rows(model: GradientBoosting, data: Dataset) -> int:
    """The rows with a claim, or outside the commonest class; for other targets, all of them."""
    strata = strata_of(model, data)
    if strata is None:
        return len(data.y)
    counts = Counter(strata)
    return len(data.y) - max(counts.values()) if data.classes else counts[True]


def held_out(
    model: GradientBoosting, data: Dataset, share: float, seed: int
) -> tuple[Dataset, Dataset]:
    """The rows that are left, and a share held out, with groups whole and strata in proportion."""
    rest, held = hold_out(len(data.y), share, seed, strata_of(model, data), data.groups)
    return data.only(rest), data.only(held)


def folds_of(
    model: GradientBoosting, data: Dataset, folds: int | Sequence[Fold], seed: int = 0
) -> list[Fold]:
    """Each fold's training and validation rows, as places in the data set."""
    if isinstance(folds, int):
        pairs = k_folds(len(data.y), folds, seed, strata_of(model, data), data.groups)
    else:
        pairs = [_given_fold(fold, data) for fold in as_list(folds, "folds")]
    if not pairs:
        raise InputError("is empty; expected a number, or pairs of row lists", "folds")
    classes = data.classes or []
    for training, _ in pairs:
        for code in set(range(len(classes))).difference(take(data.y, training)):
            problem = f"class {classes[code]!r} is too rare to be in every fold's training rows"
            raise InputError(problem, "y")
    return pairs


def _given_fold(fold: Fold, data: Dataset) -> Fold:
    training, validation = (as_list(rows, "folds") for rows in fold)
    if set(training) & set(validation) or not {*training, *validation} <= set(range(data.n_given)):
        allowed = f"two separate lists of rows from 0 to {data.n_given - 1}"
        raise InputError(f"expected {allowed}", "folds")
    place_of = {row: place for place, row in enumerate(data.rows)}
    kept = [[place_of[row] for row in rows if row in place_of] for rows in (training, validation)]
    if not all(kept):
        raise InputError("has a side with no rows of any weight", "folds")
    return kept[0], kept[1]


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

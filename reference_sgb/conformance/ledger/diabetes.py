"""Tutorial B: the diabetes data."""

from collections.abc import Iterator
from statistics import fmean

from ... import sklearn_replay
from ...method.stopping import best_stage
from ...studies import forest_by_size, least_squares, mae
from .experiments import FOREST, N_FOLDS, curve, fold, lesson_model, training_rows
from .figures import Figure, Ledger, claim, equals, measured, rounds_to

LEDGER = Ledger()
REPLAY = sklearn_replay.GradientBoostingRegressor


def linear_mae() -> float:
    """The validation MAE of least squares, averaged over the folds."""
    folds = [fold(number) for number in range(N_FOLDS)]
    return fmean(mae(y, least_squares(*training, X)) for training, (X, y) in folds)


def _lowest(errors: list[float], published: str, stage: str, reference: float) -> Iterator[Figure]:
    yield rounds_to("lowest MAE", published, min(errors))
    yield measured("lowest MAE", reference, min(errors))
    yield equals("stage of the lowest MAE", stage, best_stage(errors))


def _last(errors: list[float], published: str, reference: float) -> Iterator[Figure]:
    yield rounds_to("MAE at stage 300", published, errors[-1])
    yield measured("MAE at stage 300", reference, errors[-1])


@LEDGER.entry("Diabetes at ν = 1", REPLAY, replayed=True)
def b14(replay: bool = True) -> Iterator[Figure]:
    """Every tree is added in full, and learns from all its fold's training rows."""
    errors = curve((1, 1), replay)
    yield from _lowest(errors, "48.6", "4", 48.64068275601666)
    yield from _last(errors, "62.5", 62.48249967212562)
    yield rounds_to("MAE at stage 300, to a whole number", "62", errors[-1])
    yield measured("MAE at stage 1", 52.06819254507796, errors[0])
    yield claim(
        "MAE at stage 300, against stage 1",
        "worse",
        f"{errors[-1] - errors[0]:+.1f}",
        errors[-1] > errors[0],
    )


@LEDGER.entry("Diabetes at ν = 0.3", REPLAY, replayed=True)
def b15(replay: bool = True) -> Iterator[Figure]:
    """As in B14, with smaller steps."""
    errors = curve((0.3, 1), replay)
    yield from _lowest(errors, "47.8", "17", 47.77078139243965)
    yield rounds_to("lowest MAE in the first 20 stages", "48", min(errors[:20]))
    yield from _last(errors, "53.5", 53.52512961638014)


@LEDGER.entry("Diabetes at ν = 0.1", REPLAY, replayed=True)
def b16(replay: bool = True) -> Iterator[Figure]:
    """As in B14, with still smaller steps."""
    errors, others = (
        curve((0.1, 1), replay),
        max(curve((1, 1), replay)[0], curve((0.3, 1), replay)[0]),
    )
    yield claim(
        "MAE at stage 1, of the three rates",
        "highest",
        f"{errors[0]:.1f}; next is {others:.1f}",
        errors[0] > others,
    )
    yield from _lowest(errors, "47.1", "72", 47.111337128789884)
    yield from _last(errors, "49.4", 49.37137896544969)
    yield rounds_to("MAE at stage 300, to a whole number", "49", errors[-1])


@LEDGER.entry("Diabetes at ν = 0.1 and q = 0.5", REPLAY, replayed=True)
def b17(replay: bool = True) -> Iterator[Figure]:
    """As in B16, but each tree learns from a random half of the rows."""
    yield from _lowest(curve((0.1, 0.5), replay), "46.8", "47", 46.76455977444194)


@LEDGER.entry("ν = 0.1 against ν = 0.3", best_stage, replayed=True)
def b18(replay: bool = True) -> Iterator[Figure]:
    """The lowest points of the curves in B16 and B15 are compared."""
    slow, fast = curve((0.1, 1), replay), curve((0.3, 1), replay)
    yield rounds_to("fall in the lowest MAE", "0.7", min(fast) - min(slow))
    yield rounds_to("fall in lowest MAE, to three places", "0.659", min(fast) - min(slow))
    yield rounds_to("ratio of the two best stages", "4", best_stage(slow) / best_stage(fast))


@LEDGER.entry("Early stopping with patience 10", REPLAY, replayed=True)
def b19(replay: bool = True) -> Iterator[Figure]:
    """There are no folds here. A fifth of the 353 rows is held out, and a fit with ν = 0.1 may run
    for up to 1,000 stages.
    """
    model = lesson_model(0.1, replay=replay).set_params(
        n_estimators=1000, n_iter_no_change=10, validation_fraction=0.2
    )
    yield equals("stages kept", "63", model.fit(*training_rows()).n_estimators_)


@LEDGER.entry("Least squares on the same folds", least_squares)
def b20() -> Iterator[Figure]:
    """The baseline is ordinary linear regression on all ten features, with an intercept."""
    error = linear_mae()
    yield rounds_to("validation MAE", "45.1", error)
    yield measured("validation MAE", 45.14026312778687, error)


@LEDGER.entry("A forest of 300 trees on the same folds", forest_by_size)
def b21() -> Iterator[Figure]:
    """Each tree is grown in full, on rows drawn with replacement and on all the features. The
    forest predicts the mean of its trees.
    """
    errors = curve(FOREST)
    drift = max(errors[200:]) - min(errors[200:])
    yield claim("validation MAE", "near 48 (± 1)", f"{errors[-1]:.2f}", abs(errors[-1] - 48) <= 1)
    yield claim(
        "MAE over the last 100 trees", "level (within 0.5)", f"within {drift:.2f}", drift < 0.5
    )

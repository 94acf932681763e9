"""Tutorial B: a target that is the product of two features."""

from collections.abc import Iterator
from functools import cache
from statistics import fmean

from ... import theory
from ...data import load_interaction
from ...studies import mse
from .experiments import estimator
from .figures import Figure, Ledger, claim, measured, rounds_to

LEDGER = Ledger()


@cache
def _predictions(depth: int, replay: bool) -> list[float]:
    model = estimator(replay)(n_estimators=200, max_depth=depth)
    return list(model.fit(*load_interaction()).predict(load_interaction(new=True)[0]))


def _error(predictions: list[float]) -> float:
    return mse(load_interaction(new=True)[1], predictions)


@LEDGER.entry("x1·x2 with stumps", theory.additive_components, replayed=True)
def b22(replay: bool = True) -> Iterator[Figure]:
    """A stump uses one feature, so a sum of stumps cannot form a product."""
    error, of_zero = _error(_predictions(1, replay)), _error([0] * 400)
    yield rounds_to("new-data MSE", "0.149", error)
    yield measured("new-data MSE", 0.14898637897348482, error)
    yield claim(
        "that MSE, against predicting 0", "worse", f"{error - of_zero:+.3f}", error > of_zero
    )


@LEDGER.entry("x1·x2 at depth 2", theory.interaction_bound, replayed=True)
def b23(replay: bool = True) -> Iterator[Figure]:
    """A tree of depth 2 can use both features on one path."""
    yield rounds_to("new-data MSE", "0.019", _error(_predictions(2, replay)))
    yield measured("new-data MSE", 0.019289863068711006, _error(_predictions(2, replay)))
    pairs = list(zip(load_interaction(new=True)[1], _predictions(2, replay)))
    high, low = (
        fmean(p for product, p in pairs if (product > 0) == side) for side in (True, False)
    )
    yield claim(
        "mean prediction: x1·x2 > 0, elsewhere",
        "high, low",
        f"{high:.2f}, {low:.2f}",
        high > 0 > low,
    )


@LEDGER.entry("x1·x2, predicting 0", mse)
def b24() -> Iterator[Figure]:
    """The baseline fits nothing, and predicts 0 for every new point."""
    yield rounds_to("new-data MSE", "0.126", _error([0] * 400))
    yield measured("new-data MSE", 0.12628636561393144, _error([0] * 400))

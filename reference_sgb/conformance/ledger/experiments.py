"""The slow fits behind the diabetes figures. Each runs once in a process, and is remembered."""

from functools import partial

from ... import sklearn_replay
from ...data import load_diabetes
from ...data.bundled import Data
from ...estimators.regressor import GradientBoostingRegressor
from ...studies.baselines import forest_by_size
from ...studies.curves import error_by_stage, mean_curve
from ...studies.metrics import mae
from ...studies.parallel import OnProgress, run_jobs

Boosting = tuple[float, float]  # learning rate, subsample
BOOSTING: list[Boosting] = [(1, 1), (0.3, 1), (0.1, 1), (0.1, 0.5)]
FOREST = None
N_FOLDS = 5

_curves: dict[tuple[Boosting | None, bool], list[float]] = {}


def training_rows() -> Data:
    """The 353 rows left when the lesson holds out 89, in their shuffled order."""
    X, y = load_diabetes()
    rows, _ = sklearn_replay.train_test_rows(len(y), 89, seed=10)
    return [X[row] for row in rows], [y[row] for row in rows]


def fold(number: int) -> tuple[Data, Data]:
    """One of the lesson's five folds: its training data and its validation data."""
    X, y = training_rows()
    sides = sklearn_replay.k_folds(len(y), N_FOLDS)[number]
    training, validation = (([X[row] for row in rows], [y[row] for row in rows]) for rows in sides)
    return training, validation


def estimator(replay: bool) -> type[GradientBoostingRegressor]:
    """The replay of scikit-learn, or the ordinary estimator."""
    return sklearn_replay.GradientBoostingRegressor if replay else GradientBoostingRegressor


def lesson_model(
    learning_rate: float, subsample: float = 1, replay: bool = True
) -> GradientBoostingRegressor:
    """The lesson's model: 300 stages of depth 2, with seed 0."""
    return estimator(replay)(
        learning_rate=learning_rate, subsample=subsample, n_estimators=300, max_depth=2
    )


def _fold_curve(experiment: Boosting | None, replay: bool, number: int) -> list[float]:
    (X, y), (X_val, y_val) = fold(number)
    if experiment is None:
        return [mae(y_val, predicted) for predicted in forest_by_size(X, y, X_val, 300)]
    return error_by_stage(lesson_model(*experiment, replay).fit(X, y), X_val, y_val, mae)


def run_all(on_progress: OnProgress | None = None, replay: bool = True) -> None:
    """Run the lesson's experiments, or the ordinary estimator's, on all cores."""
    experiments = (FOREST, *BOOSTING) if replay else BOOSTING
    waiting = [(e, replay) for e in experiments if (e, replay) not in _curves]
    jobs = [partial(_fold_curve, *key, k) for k in range(N_FOLDS) for key in waiting]
    results = run_jobs(jobs, on_progress=on_progress)
    for place, key in enumerate(waiting):
        _curves[key] = mean_curve(results[place :: len(waiting)])


def curve(experiment: Boosting | None, replay: bool = True) -> list[float]:
    """The validation MAE after each tree, averaged over the folds."""
    if (experiment, replay) not in _curves:
        run_all(replay=replay)
    return _curves[experiment, replay]

"""The boosting lab of a textbook, which runs R's gbm. The package does not ship its data."""

from collections.abc import Callable, Iterator

from ... import gbm_replay
from ...data.csv_layout import read_sheet
from ...data.csv_options import CsvOptions
from ...data.csv_training import Roles, training_data
from ...errors import InputError
from ...files import PathLike
from ...method.sample import take, weighted_mean
from .figures import Figure, Ledger, rounds_to

SOURCE = (
    "the boosting lab of An Introduction to Statistical Learning "
    "(James, Witten, Hastie and Tibshirani, 2nd edition, §8.3.4)"
)
FEATURES = (
    "crim",
    "zn",
    "indus",
    "chas",
    "nox",
    "rm",
    "age",
    "dis",
    "rad",
    "tax",
    "ptratio",
    "lstat",
)
N_ROWS, N_TREES = 506, 5000
# What gbm 2.1.8.1 gives, in full: the test MSE after so many trees.
GBM_ERRORS = {
    1: "82.274450053",
    10: "35.737241232",
    100: "20.618206666",
    1000: "18.261408043",
    5000: "18.390567135",
}


def read_boston(path: PathLike) -> tuple[list[dict[str, float]], list[float]]:
    """The lab's columns, from a file such as R's `write.csv(ISLR2::Boston, "boston.csv")`."""
    sheet = read_sheet(path, CsvOptions())
    data = training_data(sheet, Roles("medv", keep=FEATURES), CsvOptions())
    if len(data.arguments["y"]) != N_ROWS:
        raise InputError(f"has {len(data.arguments['y'])} rows; the lab's has {N_ROWS}", str(path))
    columns = [data.X[sheet.names[sheet.find(name)]] for name in FEATURES]
    return [dict(zip(FEATURES, row)) for row in zip(*columns)], data.arguments["y"]


def lab_ledger(
    X: list[dict[str, float]], y: list[float], progress: Callable[[int, int], object]
) -> Ledger:
    """Fit the lab's model, and give its entries."""
    training, test = gbm_replay.train_test_rows(N_ROWS, N_ROWS // 2, seed=1)
    model = gbm_replay.GradientBoostingRegressor(
        n_estimators=N_TREES, max_leaf_nodes=5, random_state=1
    )
    model.fit(
        take(X, training), take(y, training), on_stage=lambda done: progress(done.number, N_TREES)
    )
    ledger = Ledger()

    @ledger.entry("Relative influence", gbm_replay.GradientBoostingRegressor)
    def c1() -> Iterator[Figure]:
        """gbm fits 5,000 trees of four splits to half of the Boston data, from `set.seed(1)`."""
        shares = dict(zip(FEATURES, model.feature_importances_))
        yield rounds_to("rm, %", "44.48", 100 * shares["rm"])
        yield rounds_to("lstat, %", "32.70", 100 * shares["lstat"])

    @ledger.entry("Test error", gbm_replay.GradientBoostingRegressor)
    def c2() -> Iterator[Figure]:
        """The same model predicts the other half."""
        errors = [
            weighted_mean([(y[row] - p) ** 2 for row, p in zip(test, predictions)], None)
            for predictions in model.staged_predict(take(X, test))
        ]
        yield rounds_to("MSE", "18.39057", errors[-1])
        for stage, error in GBM_ERRORS.items():
            figure = rounds_to(f"MSE at tree {stage:,} (gbm 2.1.8.1)", error, errors[stage - 1])
            yield figure._replace(ours=f"{errors[stage - 1]:.9f}")

    return ledger

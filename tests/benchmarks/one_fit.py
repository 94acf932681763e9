"""Time one library on one table, in a process of its own, and print the result as JSON."""

import json
import resource
import sys
import time

from .tables import load


def timed(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def make_model(library, stages, depth):
    shared = {"n_estimators": stages, "max_depth": depth, "learning_rate": 0.1}
    if library == "ours":
        from reference_sgb import GradientBoostingRegressor

        return GradientBoostingRegressor(**shared)
    if library == "scikit-learn":
        from sklearn.ensemble import GradientBoostingRegressor

        return GradientBoostingRegressor(**shared)
    if library == "LightGBM":
        from lightgbm import LGBMRegressor

        return LGBMRegressor(**shared, num_leaves=2**depth, n_jobs=1, verbose=-1)
    from xgboost import XGBRegressor

    return XGBRegressor(**shared, n_jobs=1)


def main(library, table, stages, depth, repeats):
    X, y = load(*table)
    if library != "ours":
        import numpy

        X, y = numpy.array(X), numpy.array(y)
    model = make_model(library, stages, depth)
    fits = [timed(lambda: model.fit(X, y)) for _ in range(repeats)]
    megabytes = peak_megabytes()
    predict = min(timed(lambda: model.predict(X)) for _ in range(repeats))
    return {"fit": min(fits), "first fit": fits[0], "predict": predict, "MB": megabytes}


if __name__ == "__main__":
    print(json.dumps(main(*json.loads(sys.argv[1]))))

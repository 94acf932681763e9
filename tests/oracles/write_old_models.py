"""Save a small model from the installed XGBoost or LightGBM, with its own predictions.

Run it under each older release whose files are to be tested:

    python tests/oracles/write_old_models.py xgboost
"""

import importlib
import json
import sys
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent / "old_models"

if __name__ == "__main__":
    library = importlib.import_module(sys.argv[1])
    random = np.random.default_rng(0)
    X = np.c_[random.normal(size=200).round(2), random.integers(0, 7, 200)]
    y = (X[:, 0] > 0) * 1 + (X[:, 1] % 3 == 0)
    X[:4, 0] = X[3:8, 1] = np.nan
    stem = f"{sys.argv[1]}-{library.__version__}"
    if sys.argv[1] == "xgboost":
        data = library.DMatrix(X, y, enable_categorical=True, feature_types=["q", "c"])
        settings = {"objective": "multi:softprob", "tree_method": "hist", "max_depth": 2}
        booster, name = library.train(settings | {"num_class": 3}, data, 2), f"{stem}.json"
    else:
        settings = {"objective": "multiclass", "num_leaves": 4, "min_data_per_group": 5}
        dataset, data = library.Dataset(X, y, categorical_feature=[1]), X
        booster, name = library.train(settings | {"num_class": 3}, dataset, 2), f"{stem}.txt"
    booster.save_model(str(FOLDER / name))
    rows = [[None if np.isnan(x) else x for x in row] for row in X[:20].tolist()]
    expected = {"file": name, "X": rows, "probabilities": booster.predict(data)[:20].tolist()}
    (FOLDER / f"{stem}.expected").write_text(json.dumps(expected) + "\n")

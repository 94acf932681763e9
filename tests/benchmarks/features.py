"""Timings of everything but fitting: predicting, explaining, auditing, files and commands."""

import csv
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import xgboost
from lightgbm import Booster
from sklearn import inspection

import reference_sgb as ours

from .models import LIBRARIES, model_of
from .tables import simulated
from .timing import best_of_turns, python

ROWS, STAGES, NEW_ROWS = 2000, 100, 10_000


def library_calls():
    """Yield each call's name, and the seconds of every library that has it."""
    X, y = map(np.array, simulated(ROWS))
    new = np.array(simulated(NEW_ROWS)[0])
    models = {name: model_of(name, n_estimators=STAGES).fit(X, y) for name in LIBRARIES}
    model, sklearn, xgb, lgbm = models.values()

    predictions = {name: partial(each.predict, new) for name, each in models.items()}
    yield f"predict {NEW_ROWS:,} rows", best_of_turns(predictions)
    staged = {
        "ours": lambda: list(model.staged_predict(new)),
        "scikit-learn": lambda: list(sklearn.staged_predict(new)),
    }
    yield "the same, stage by stage", best_of_turns(staged)

    grid = [k / 20 for k in range(20)]
    dependence = {
        "ours": lambda: ours.partial_dependence(model, X, 0, grid),
        "scikit-learn": lambda: inspection.partial_dependence(
            sklearn, X, [0], custom_values={0: grid}, method="brute"
        ),
    }
    yield "partial dependence, 20 points", best_of_turns(dependence)
    contributions = {
        "ours": lambda: ours.shapley_values(model, new[:1000]),
        "XGBoost": lambda: xgb.get_booster().predict(
            xgboost.DMatrix(new[:1000]), pred_contribs=True
        ),
        "LightGBM": lambda: lgbm.predict(new[:1000], pred_contrib=True),
    }
    yield "Shapley values of 1,000 rows", best_of_turns(contributions)

    with tempfile.TemporaryDirectory() as folder:
        own, as_json, as_text = (Path(folder, name) for name in ("a.json", "b.json", "c.txt"))
        saves = {
            "ours": lambda: model.save(own),
            "XGBoost": lambda: xgb.save_model(as_json),
            "LightGBM": lambda: lgbm.booster_.save_model(as_text),
        }
        yield "save", best_of_turns(saves)
        yield "load our file", best_of_turns({"ours": lambda: ours.load_model(own)})
        for library, path, load in (
            ("XGBoost", as_json, xgboost.Booster),
            ("LightGBM", as_text, Booster),
        ):
            loads = {
                "ours": partial(ours.load_model, path),
                library: partial(load, model_file=path),
            }
            yield f"load {library}'s file", best_of_turns(loads)

    for library in LIBRARIES:
        small = model_of(library, n_estimators=10).fit(X, y)
        whose = "ours" if library == "ours" else f"{library}'s"
        audit = {"ours": partial(ours.audit, small, X, y)}
        yield f"audit 10 trees of {whose}", best_of_turns(audit)


def commands():
    """Yield each command, and its processor seconds from start to exit."""
    with tempfile.TemporaryDirectory() as folder:
        X, y = simulated(ROWS)
        with open(f"{folder}/data.csv", "w", newline="") as file:
            csv.writer(file).writerows([[*"abcdefghij", "y"], *([*row, t] for row, t in zip(X, y))])
        lines = [
            "--help",
            "explain",
            "tutorials",
            "fit @data.csv --target y --save @model.json",
            "fit @data.csv --target y --stages 100 --patience 0 --report @report.html",
            "predict @model.json @data.csv",
            "study @data.csv --target y --stages 20 --repeats 2",
            "vectors @vectors",
            "audit @vectors/weights.json",
        ]
        runs = {
            line.replace("@", ""): [word.replace("@", f"{folder}/") for word in line.split()]
            for line in lines
        }
        for name, arguments in runs.items():
            run = partial(python, "-m", "reference_sgb", *arguments)
            yield name, best_of_turns({"ours": run}, fewest=1)

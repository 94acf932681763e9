"""Test vectors: whole runs with no ties, which any correct implementation must reproduce."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from ..errors import InputError
from ..estimators.kinds import estimator_for
from ..estimators.training import Progress
from ..files import PathLike, write_text
from ..inputs.features import encode
from ..inputs.table import read_table
from ..method.boosting import Stage
from ..method.tree import ANY_NUMBER
from ..model_files.tree_json import tree_to_json
from .audit import audit
from .audit.readers.ours import columns_by_path
from .audit.readers.run_json import FORMAT, VERSION, textbook
from .vector_cases import BASE_SETTINGS, CASES, case_data

MARGIN = 1e-5  # every choice wins by at least this share of its gain
NUDGE = 1 / 512  # far enough from a threshold to be exact in float32, and nearer than any value


def vector(name: str) -> dict[str, Any]:
    """The named case, on the first seed whose run the audit finds free of ties and near-ties."""
    for seed in count():
        run = _run(name, Random(seed))
        verdict = audit(run)
        if not verdict.ok:
            raise AssertionError(f"the library fails its own audit: {verdict}")
        if verdict.ties == 0 and verdict.closest > MARGIN:
            break
    return run


def _run(name: str, random: Random) -> dict[str, Any]:
    case = CASES[name]
    settings, data = BASE_SETTINGS | case.settings, case_data(case, 80, random)
    held_out = case_data(case, 30, random) if "validation" in case.extras else {}
    records: list[Progress] = []
    model = estimator_for(textbook(settings))
    model.fit(**data, X_val=held_out.get("X"), y_val=held_out.get("y"), on_stage=records.append)
    # The stages after the best are part of the run too, so fit again without dropping them.
    fitted = model.unfitted(n_estimators=len(records), n_iter_no_change=None).fit(**data).fitted_

    def one_or_each(values: Any) -> Any:
        return values[0] if len(values) == 1 else list(values)

    def plain_nodes(stage: Stage) -> list[dict[str, Any]]:
        """Without the gains, whose last bits depend on how they were added up."""
        nodes = tree_to_json(stage.tree, fitted.features)
        if "max_features" in settings:
            for node, drawn in zip(nodes, columns_by_path(stage.nodes[0]).values()):
                node["columns"] = drawn
        return [{key: value for key, value in node.items() if key != "gain"} for node in nodes]

    staged = fitted.staged_scores(records[0].problem.training.columns)
    stages = [
        {
            "bag": list(record.stages[0].bag),
            "tree": one_or_each([plain_nodes(stage) for stage in record.stages]),
            "scores": one_or_each(scores),
        }
        for record, scores in zip(records, staged)
    ]
    if "colsample_bytree" in settings:
        for stage, record in zip(stages, records):
            stage["columns"] = list(record.stages[0].nodes[0].features)
    X_new = case_data(case, 10, random)["X"]
    if "categories" in case.extras:
        X_new[0][2] = "unseen"
    X_new += _rows_beside_thresholds(data["X"], records[: model.n_estimators_])
    run = {
        "format": FORMAT,
        "version": VERSION,
        "name": name,
        "about": case.about,
        "settings": settings,
    }
    run |= {
        **data,
        "start": one_or_each(fitted.starts),
        "stages": stages,
        "stages_kept": model.n_estimators_,
    }
    if held_out:
        run["validation"] = held_out | {"mse": model.validation_score_}
    scores_new = model.fitted_.scores(encode(read_table(X_new), fitted.features))
    return run | {"X_new": X_new, "scores_new": one_or_each(scores_new)}


def _rows_beside_thresholds(X: list[list[Any]], records: list[Progress]) -> Iterator[list[Any]]:
    """For each split, one of its rows moved to just below the threshold, and to just above."""
    for stage in (stage for record in records for stage in record.stages):
        for node in stage.nodes:
            if node.rule and not node.rule.levels and node.rule.threshold != ANY_NUMBER:
                for nudge in -NUDGE, NUDGE:
                    row = list(X[node.rows[0]])
                    row[node.rule.feature] = node.rule.threshold + nudge
                    yield row


def write_vectors(folder: PathLike) -> list[Path]:
    """Write one JSON file for each case, and return their paths."""
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made into a folder ({error.strerror})", str(folder)) from None
    paths = [Path(folder, f"{name}.json") for name in CASES]
    for path in paths:
        if path.exists() and FORMAT.encode() not in path.read_bytes()[:100]:
            raise InputError("exists and is not a test vector, so nothing was written", str(path))
    for path in paths:
        write_text(path, json.dumps(vector(path.stem)) + "\n")
    return paths

"""The test vectors: stable from one Python to the next, and reproduced by scikit-learn."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn import ensemble

from reference_sgb import audit
from reference_sgb.conformance.vector_cases import CASES
from reference_sgb.conformance.vectors import vector
from tests.helpers import ROOT

from .vector_digest import digest

RECORDED = json.loads((ROOT / "tests" / "fixtures" / "vector_digest.json").read_text())
BEYOND_SKLEARN = {"subsample", "categories", "missing", "poisson", "gamma", "tweedie"}


@pytest.mark.parametrize("name", CASES)
def test_vectors_do_not_change(name):
    ours = digest(name)
    assert ours["sha256"] == RECORDED[name]["sha256"]
    np.testing.assert_allclose(ours["scores_new"], RECORDED[name]["scores_new"], rtol=0, atol=1e-12)


@pytest.mark.parametrize("name", [name for name in CASES if name not in BEYOND_SKLEARN])
def test_scikit_learn_reproduces_the_vector(name):
    run = vector(name)
    settings = run["settings"] | {"n_estimators": len(run["stages"]), "n_iter_no_change": None}
    y, shift = np.array(run["y"]), settings.pop("init", 0)
    if shift:
        y, settings["init"] = y - shift, "zero"
    classifying = settings["loss"] == "log_loss"
    kind = (
        ensemble.GradientBoostingClassifier if classifying else ensemble.GradientBoostingRegressor
    )
    model = kind(**settings).fit(run["X"], y, run.get("sample_weight"))
    staged = model.staged_decision_function if classifying else model.staged_predict
    for scores, stage in zip(staged(run["X"]), run["stages"], strict=True):
        np.testing.assert_allclose(scores.squeeze().T + shift, stage["scores"], atol=1e-10)
    new = list(staged(run["X_new"]))[run["stages_kept"] - 1]
    np.testing.assert_allclose(new.squeeze().T + shift, run["scores_new"], atol=1e-10)


def test_the_early_stopping_vector_stops():
    run = vector("early_stopping")
    assert len(run["stages"]) == run["stages_kept"] + 3 == np.argmin(run["validation"]["mse"]) + 4


def test_the_command_writes_tie_free_runs_and_overwrites_only_its_own(cli):
    paths = cli("vectors", "out")[1].split()
    verdicts = [audit(json.loads(Path(path).read_text())) for path in paths]
    assert [(verdict.ok, verdict.ties) for verdict in verdicts] == [(True, 0)] * len(CASES)
    assert cli("vectors", "out")[0] == 0
    Path("out/weights.json").write_text("mine")
    assert (cli("vectors", "out")[0], Path("out/weights.json").read_text()) == (2, "mine")

"""One golden test for each published result."""

import json
from fractions import Fraction

import pytest

from reference_sgb import GradientBoostingRegressor, theory
from reference_sgb.conformance.ledger import LEDGER
from reference_sgb.conformance.ledger.experiments import training_rows
from reference_sgb.conformance.ledger.figures import equals, measured, rounds_to

# One worker runs them all, so that the slow fits are made once.
pytestmark = pytest.mark.xdist_group("ledger")


@pytest.mark.parametrize("entry", LEDGER, ids=lambda entry: entry.id)
def test_golden(entry):
    figures = list(entry.figures())
    assert figures
    assert [figure for figure in figures if not figure.agrees] == []


def test_no_row_is_missing():
    expected = [f"A{k}" for k in range(1, 16)] + [f"B{k}" for k in range(1, 25)]
    assert [entry.id for entry in LEDGER] == expected


def test_each_result_says_what_is_given_and_no_two_of_its_checks_read_alike():
    for entry in LEDGER:
        names = [figure.what for figure in entry.figures()]
        assert entry.given and len(set(names)) == len(names), entry.id


def test_the_ordinary_estimator_keeps_the_best_stage_where_the_replay_runs_on():
    [entry] = [entry for entry in LEDGER if entry.id == "B19"]
    model = GradientBoostingRegressor(
        max_depth=2, n_estimators=1000, n_iter_no_change=10, validation_fraction=0.2
    )
    errors = list(model.fit(*training_rows()).validation_score_)
    assert [figure.ours for figure in entry.ordinary()] == [str(errors.index(min(errors)) + 1)]


def test_comparisons_can_fail():
    assert rounds_to("", "48.6", 48.649).agrees
    assert not rounds_to("", "48.6", 48.651).agrees
    assert not equals("", "1, 2", [1, 2, 3]).agrees
    assert not equals("", "2/3", 2 / 3 + 1e-11).agrees
    assert not equals("", "12/145", Fraction(12, 145) + Fraction(1, 10**20)).agrees
    assert not measured("", 1.0, 1 + 2e-9).agrees


def test_the_command_agrees(cli):
    status, out, _ = cli("tutorials", "--json")
    assert (status, json.loads(out)["ok"], len(json.loads(out)["results"])) == (0, True, 39)


def test_the_command_fails_on_a_mismatch(cli, monkeypatch):
    monkeypatch.setattr(theory, "joint_inclusion", lambda n, m: Fraction(m, n) ** 2)
    status, out, _ = cli("tutorials")
    assert status == 1
    assert "MISMATCH in A5, A11." in out

"""The ledger's entries for the boosting lab of An Introduction to Statistical Learning."""

import pandas as pd
import pytest

from reference_sgb.conformance.ledger.textbook_lab import read_boston
from tests.helpers import ROOT

BOSTON = ROOT / "tests" / "oracles" / "boston.csv"


@pytest.mark.thorough
def test_the_lab_is_reproduced(cli):
    status, out, _ = cli("tutorials", "--lab", BOSTON)
    assert status == 0
    assert "18.39057" in out
    assert out.endswith("2 results, 8 checks: all agree.\n")


def test_row_names_and_further_columns_change_nothing(tmp_path):
    data = pd.read_csv(BOSTON)
    data.index += 1
    data.assign(extra=data.age * 2)[["extra", *data.columns[::-1]]].to_csv(tmp_path / "r.csv")
    assert read_boston(tmp_path / "r.csv") == read_boston(BOSTON)


def test_another_file_is_refused(cli):
    pd.read_csv(BOSTON)[:100].to_csv("short.csv", index=False)
    pd.read_csv(BOSTON).drop(columns="rm").to_csv("narrow.csv", index=False)
    for name, message in ("short.csv", "has 100 rows; the lab's has 506"), ("narrow.csv", "'rm'"):
        status, _, errors = cli("tutorials", "--lab", name)
        assert status != 0
        assert message in errors

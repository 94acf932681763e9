"""Columns that only name a row are left out, and measurements are not."""

import pytest

from reference_sgb import InputError
from reference_sgb.data.csv_training import Roles
from tests.data.reading import read, table

ROWS = range(300)
SCATTERED = [10_000 + k * k % 7919 * 11 for k in ROWS]
TICKETS = [f"A/5 {n}" if k % 4 == 0 else n for k, n in enumerate(SCATTERED)]


def beside_a_feature(name, cells, **roles):
    rows = [[cell, k % 3, k % 7] for k, cell in enumerate(cells)]
    return read(table([name, "z", "y"], *rows), Roles("y", **roles))


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("policy", [f"P{k}" for k in ROWS]),
        ("customerID", [7 * k for k in ROWS]),
        ("customer_code", SCATTERED),
        ("Order #", SCATTERED),
        ("customer", [10_000 + 3 * k for k in ROWS]),
        ("n", list(ROWS)),
        ("index", list(range(12))),
        ("booking", TICKETS),
        ("InvoiceNo", [*SCATTERED, "C536379"]),
    ],
)
def test_an_identifier_is_left_out_unless_it_is_kept(name, cells):
    assert "identifier (--keep" in beside_a_feature(name, cells).readings[name]
    assert name in beside_a_feature(name, cells, keep=[name]).X


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("income", SCATTERED),
        ("price index", SCATTERED),
        ("region_id", [k % 5 for k in ROWS]),
        ("area_code", [200 + k % 40 for k in ROWS]),
        ("day", list(ROWS)),
        ("year", [1700 + k for k in ROWS]),
        ("dose", [5 * k for k in ROWS]),
        ("size", list(range(50))),
    ],
)
def test_a_measurement_is_kept(name, cells):
    assert beside_a_feature(name, cells).X[name] == cells


def test_a_run_is_kept_if_it_is_all_there_is():
    assert {"n": list(ROWS)} == read(table("ny", *([k, k % 7] for k in ROWS))).X


def test_a_few_words_do_not_turn_a_measurement_into_an_identifier():
    with pytest.raises(InputError, match="'tbc' is not a number"):
        beside_a_feature("income", [*SCATTERED, "tbc", "about 500", "12O00", "unknown"])

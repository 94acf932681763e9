"""Decimal marks, money and units."""

import pytest

from reference_sgb import InputError
from reference_sgb.data.csv_training import Roles
from tests.data.reading import read, table, values_of

GRADES = [["answers", "age", "y"], ["2,3", 56, "3.240"], [3, 36, "2.440"], ["1,2", 51, "3.040"]]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["$6,800", "$4,690"], [6800, 4690]),
        (["€6,800", "950"], [6800, 950]),
        (["\uff11\uff15", "\uff12\uff0e\uff15", "\uff0d\uff13"], [15, 2.5, -3]),  # full width
        ([" $-   ", " $4,690.00 ", " $(20.50)", "($3.00)"], [0, 4690, -20.5, -3]),
        (["- €", "4.690,00 €", "(5,00) €", "7 EUR"], [0, 4690, -5, 7]),
        (["56 kg", "36.5kg", "0", "7 KG"], [56, 36.5, 0, 7]),
        (["1 year", "2 years", "10 years"], [1, 2, 10]),
        (["-3 °C", "12 °C"], [-3, 12]),
        (["54 m²", "61 m²"], [54, 61]),
        (["(5%)", "0", "12.5 %"], [-0.05, 0, 0.125]),
    ],
)
def test_money_and_units(cells, expected):
    assert values_of(*cells, delimiter=",") == expected


@pytest.mark.parametrize(
    "cells",
    [
        ["2WD", "4WD"] * 3,
        ["1st", "2nd", "3rd"],
        [f"{day}th" for day in range(4, 21)],
        ["< 1 year", "1 year", *(f"{k} years" for k in range(2, 10)), "10+ years"],
        [f"{row}{seat}" for row in range(1, 16) for seat in "ABCD"] * 2,
    ],
)
def test_levels_that_start_with_a_number_stay_levels(cells):
    assert values_of(*cells) == cells


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (
            [*(f"{k} kg" for k in range(50, 70)), "120 lb"],
            "line 22.*not in the same unit as '50 kg'",
        ),
        ([*(f"{k}k" for k in range(1, 20)), "800"], "line 21.*same unit"),
        (["56 kg", "36 kg", "51 kg", "unknown"], "line 5.*--missing 'unknown'"),
        (["6,800", "4,690"], "line 2.*two ways"),
        (["6.800 €", "4.690 €"], "line 2.*two ways"),
    ],
)
def test_refusals(cells, message):
    with pytest.raises(InputError, match=message):
        values_of(*cells, delimiter=",")


@pytest.mark.parametrize("part", ["drop", "categorical"])
def test_a_column_that_is_not_read_as_numbers_is_no_evidence(part):
    roles = Roles("y", **{part: ["answers"]})
    assert read(table(*GRADES), roles).arguments["y"] == [3.24, 2.44, 3.04]
    with pytest.raises(InputError, match=r"'3\.240' can be read in two ways"):
        read(table(*GRADES, delimiter=";"), roles)


def test_another_column_settles_the_mark_unless_the_separator_disagrees():
    assert read(table(*GRADES, delimiter=";")).arguments["y"] == [3240, 2440, 3040]
    with pytest.raises(InputError, match=r"'3\.240' can be read in two ways"):
        read(table(*GRADES))


def test_a_constant_column_need_not_make_sense():
    data = read(table("xzy", [1, "01/02/2024", 5], [2, "01/02/2024", 7]))
    assert data.readings["z"] == "left out: the same in every row"

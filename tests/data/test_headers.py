"""A file with no header is noticed, and numbers can still be names."""

import pytest

from reference_sgb import InputError
from reference_sgb.data.csv_training import Roles
from tests.data.reading import read, table

MIXED = [[["north", "south"][k % 2], 20 + k * 7 % 50, 300 + k * 37 % 400] for k in range(12)]
NUMERIC = [[1990 + k * 5 % 40, 1985 + k * 7 % 50, 2000 + k * 3 % 30] for k in range(12)]
HEADLESS = {
    "mixed": MIXED,
    "numbers": [[5.1, 3.5, 1.4], [4.9, 3.0, 1.4], [4.7, 3.2, 1.3], [4.6, 3.1, 1.5]],
    "levels": [["pe"[k % 2], "xbs"[k % 3], "tf"[k // 6]] for k in range(12)],
    "dates and units": [[f"2024-01-{k + 10}", f"{50 + k} kg", k % 5] for k in range(12)],
    "a gap in the first row": [["north", "", 410], *MIXED],
}


@pytest.mark.parametrize("name", HEADLESS)
def test_a_missing_header_is_noticed(name):
    rows = HEADLESS[name]
    for target in "y", str(rows[0][2]):
        with pytest.raises(InputError, match=r"line 1: looks like data.*--no-header"):
            read(table(*rows), Roles(target))
    data = read(table(*rows), Roles("3"), no_header=True)
    assert list(data.X) == ["column 1", "column 2"]
    assert data.arguments["y"] == [row[2] for row in rows]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        (["2019", "2020", "2021"], NUMERIC),
        (["2020", "2010", "1995"], NUMERIC),
        (["0", "1", "2"], [[k % 3, k % 4, k % 5] for k in range(12)]),
        (["region", "2019", "2020"], MIXED),
        (["region", "25", "400"], [[region, y, y] for region, _, y in MIXED]),
        (["north", "age", "400"], MIXED),
        (["a", "b", "c"], [["ax"[k % 2], "yz"[k % 2], "uv"[k // 6]] for k in range(12)]),
    ],
)
def test_names_that_could_be_taken_for_data(header, rows):
    data = read(table(header, *rows), Roles(header[2]))
    assert (list(data.X), len(data.arguments["y"])) == (header[:2], 12)


def test_naming_the_header_line_overrules_the_doubt():
    assert list(read(table(*MIXED), Roles("300"), header_line=1).X) == ["north", "20"]


def test_a_target_that_matches_a_cell_does_not_make_its_row_the_header():
    rows = [*MIXED[:8], ["south", 3, 410], *MIXED[8:]]
    with pytest.raises(InputError, match=r"line 1: looks like data.*--no-header"):
        read(table(*rows), Roles("3"))
    with pytest.raises(InputError, match="has no column 'south'"):
        read(table(["region", "age", "y"], *rows), Roles("south"))


def test_a_row_of_units_is_refused():
    with pytest.raises(InputError, match="line 2: looks like units"):
        read(table(["region", "age", "y"], ["", "years", "EUR"], *MIXED))

"""CSV as people save it."""

import pytest

from reference_sgb import InputError
from reference_sgb.data import csv_layout
from reference_sgb.data.csv_dates import read_date
from reference_sgb.data.csv_layout import parse_sheet, read_sheet
from reference_sgb.data.csv_options import CsvOptions
from reference_sgb.data.csv_training import Roles, training_data

CLEAN = (
    "sum insured,area,start,y\n1234.5,North,2024-01-31,0.07\n"
    "-20,South,2024-02-01,0.125\n,North,,1\n"
)
EXPECTED = (
    [[1234.5, -20, None], ["North", "South", "North"], [19753, 19754, None]],
    [0.07, 0.125, 1],
)
LINES = CLEAN.splitlines()


def read(text, roles=None, **options):
    options = CsvOptions(**options)
    return training_data(parse_sheet(text, "f.csv", options, ["y"]), roles or Roles("y"), options)


def values_of(*cells, delimiter=";", **options):
    rows = [f'"{cell}"{delimiter}{k}' for k, cell in enumerate(cells)]
    return read("\n".join([f"x{delimiter}y", *rows]), **options).X["x"]


VARIANTS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "empty rows": "\n,,,\n" + CLEAN.replace("\n", "\n\n , ,,\n"),
    "title": "Claims, by area\nExported today\n\n" + CLEAN,
    "padded title": "y,,,\n" + CLEAN,
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "names": CLEAN.replace(LINES[0], " Sum_Insured , AREA,Start, Y "),
    "write.csv": "\n".join(f'"{k or ""}",{line}' for k, line in enumerate(LINES)),
    "write.table": "\n".join(f'"{k}",{line}' if k else line for k, line in enumerate(LINES)),
    "trailing commas": CLEAN.replace("\n", ",,\n"),
    "trailing commas in rows only": "\n".join([LINES[0], *(line + "," for line in LINES[1:])]),
    "NA": CLEAN.replace(",North,,", "NA,North,n/a,"),
    "currency": CLEAN.replace("1234.5", '"$1,234.50"').replace("-20", "($20.00)"),
    "euros": "a;b;c;y\n1.234,50 €;North;31.01.2024;7%\n"
    "-20 €;South;01.02.2024;12,5 %\n;North;;100%\n",
    "us dates": CLEAN.replace("2024-01-31", "1/31/24").replace("2024-02-01", "2/1/24"),
    "named months": CLEAN.replace("2024-01-31", '"Jan 31, 2024"').replace(
        "2024-02-01", "01-Feb-24"
    ),
    "full-width letters": CLEAN.replace(",North,,", ",Ｎorth\u200b.,,"),
    "letter case": CLEAN.replace(",North,,", ", north ,,"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_reads_as_the_clean_file(name):
    data = read(VARIANTS[name])
    assert (list(data.X.values()), data.arguments["y"]) == EXPECTED


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["1,234", "5"], {"decimal": "point"}, [1234, 5]),
        (["1,234", "5"], {"decimal": "comma"}, [1.234, 5]),
        (["1.234", "5"], {"delimiter": ","}, [1.234, 5]),
        (["1,234", "0,5"], {}, [1.234, 0.5]),
        (["1,234", "1,234,567"], {}, [1234, 1234567]),
        (["1 234,5", "1'000", "−2", "3-", "1,5e3"], {}, [1234.5, 1000, -2, -3, 1500]),
        (["12,34,567", ".5", "1e-3"], {}, [1234567, 0.5, 0.001]),
        (["1", "?", "3"], {"missing": ["?"]}, [1, None, 3]),
        (["01/02/1970", "02/01/1970"], {"date_order": "mdy"}, [1, 31]),
        (["None", "a", "A"], {"keep_case": True}, ["None", "a", "A"]),
    ],
)
def test_cells(cells, options, expected):
    assert values_of(*cells, **options) == expected


def test_times_and_zones():
    spellings = "1970-01-02T18:00:00Z", "2 January 1970 6:00 PM", "1970/01/02 12:30-05:30"
    assert {read_date(cell)["dmy"] for cell in spellings} == {1.75}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["5", "1,234"], "line 3, column 'x': '1,234' can be read in two ways; pass --decimal"),
        (["5", "1.234"], "line 3, column 'x'.*--decimal"),
        (["0.5", "0,5"], "line 3, column 'x'.*does not fit with '0.5'"),
        (["01/02/2024", "03/04/2024"], "line 2, column 'x'.*--date-order dmy or --date-order mdy"),
        (["13/02/2024", "02/13/2024"], "line 3.*does not fit"),
        (["2024-01-01", "2024-02-30", "2024-03-01"], "line 3.*is not a date"),
        (
            ["1", "2", "tbc"],
            "line 4, column 'x': 'tbc' is not a number.*--missing 'tbc' or --categorical 'x'",
        ),
        (["1", "?", "?", "?"], "line 3.*not a number"),
        (["1", "inf"], "line 3.*not a number"),
        (["$5", "€6"], "line 3.*same unit"),
        (["5%", "6"], "line 3.*same unit"),
    ],
)
def test_ambiguous_cells_name_the_line_the_column_and_the_option(cells, message):
    with pytest.raises(InputError, match=message):
        values_of(*cells)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        ("x,y\n", "no rows"),
        ("x,z,y\n1,2,3\n4,5,6\n\n7,8\n", "line 5: has 2 cells, but the header has 3"),
        ("x,y\n1,2\n3,4\n5,6,7\n", "line 4: has 3 cells"),
        ("x,y\n4,5,2\n7,5,3\n", "line 2: has 3 cells"),
        ('x,y\n1,2\n"3,4\n5,6\n', "line 3: has a stray or unclosed quote"),
        ("k,x,y\na,1,2\nb,3,4\nTotal,4,6\n", "line 4: looks like a row of totals"),
        ("x,x,y\n1,2,3\n", "2 columns named 'x'"),
        ("x,y\n1,2\n3,\n", "line 3, column 'y': the target is missing.*--skip-unlabelled"),
        ("x,y\n1,2\n1,3\n", "no feature"),
    ],
)
def test_broken_files(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean 'sum insured'"):
        read(CLEAN, Roles("y", drop=["suminsurd"]))


def test_one_column_with_decimal_commas():
    assert parse_sheet("x\n1,5\n2,5\n", "f", CsvOptions(), ["x"]).columns == [["1,5", "2,5"]]


def test_identifiers_are_left_out_and_named():
    rows = [f"P{k},{7 * k},{k},{1990 + k % 30},{k * k},{k % 3},{k % 7}" for k in range(300)]
    text = "\n".join(["policy,customerID,n,year,income,region_id,y", *rows])
    assert list(read(text).X) == ["year", "income", "region_id"]
    assert "identifier" in read(text).readings["policy"]
    assert "n" in read(text, Roles("y", keep=["N"])).X


def test_encodings(tmp_path):
    (tmp_path / "f.csv").write_bytes("x,y\nZürich,1\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"line 2: is not utf-8.*--encoding"):
        read_sheet(tmp_path / "f.csv", CsvOptions())
    assert read_sheet(tmp_path / "f.csv", CsvOptions(encoding="cp1252")).columns[0] == ["Zürich"]


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_COLUMNS", "MAX_CELLS"])
def test_limits(limit, monkeypatch):
    monkeypatch.setattr(csv_layout, limit, 2)
    with pytest.raises(InputError, match="limit of 2"):
        read(CLEAN)

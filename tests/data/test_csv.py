"""CSV as people save it."""

import pytest

from reference_sgb import InputError
from reference_sgb.data import csv_layout
from reference_sgb.data.csv_layout import parse_sheet, read_sheet
from reference_sgb.data.csv_options import CsvOptions
from reference_sgb.data.csv_training import Roles
from tests.data.reading import read, table, values_of

CLEAN = (
    "sum insured,area,start,y\n1234.5,North,2024-01-31,0.07\n"
    "-20,South,2024-02-01,0.125\n,North,,1\n"
)
EXPECTED = (
    [[1234.5, -20, None], ["North", "South", "North"], [19753, 19754, None]],
    [0.07, 0.125, 1],
)
LINES = CLEAN.splitlines()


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
        ("x,z,y\n1,2,3\n4,5,6\n\n7,8\n", "line 5: has 2 cells, but the table has 3"),
        ("x,y\n1,2\n3,4\n5,6,7\n", "line 4: has 3 cells"),
        ("x,y\n4,5,2\n7,5,3\n", "line 2: has 3 cells"),
        ('x,y\n1,2\n"3,4\n5,6\n', "line 3: has a stray or unclosed quote"),
        ("k,x,y\na,1,2\nb,3,4\nTotal,4,6\n", "line 4: looks like a row of totals"),
        ("x,y\na,b\nx,y\nc,d\n", "line 3: repeats the header"),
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


def test_skipped_rows_are_counted_and_placed():
    text = "Sales by age\n\nx,z,y\n1,5,2\n,,\n3,6,\n\n4,8,NA\n5,7,9\n\n\n"
    data = read(text, Roles("y", skip_unlabelled=True))
    assert data.arguments["y"] == [2, 9]
    assert data.notes == [
        "Skipped 1 row above the table: line 1.",
        "Skipped 2 rows with no values: lines 5 and 7.",
        "Skipped 2 rows whose target is missing ('NA'): lines 6 and 8.",
    ]


@pytest.mark.parametrize("gap", ['""', "", " "])
def test_an_empty_line_in_a_single_column_is_a_missing_value(gap):
    sheet = parse_sheet(f"x\n25\n{gap}\n65\n\n", "f", CsvOptions(), ["x"])
    assert sheet.columns == [["25", "", "65"]]
    assert sheet.notes == ["Read an empty line as a missing value: line 3."]


def test_a_level_called_na():
    text = table(["x", "y"], [5, "EU"], ["NA", "NA"], [7, "na"], [9, "NA"])
    with pytest.raises(InputError, match=r"line 3.*if 'NA' is a level, pass --not-missing 'NA'"):
        read(text)
    for skip in False, True:
        data = read(text, Roles("y", skip_unlabelled=skip), not_missing=["NA"])
        assert (data.X["x"], data.arguments["y"]) == ([5, None, 7, 9], ["EU", "NA", "NA", "NA"])

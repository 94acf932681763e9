"""Whatever a file holds, it is read or refused: nothing else goes wrong."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from reference_sgb import InputError
from reference_sgb.data.csv_training import Roles
from tests.data.reading import read

KINDS = [
    ["1", "2", "3", "0", "-4", "1.234", "1,234", "1e300", "1e-320", "9" * 40, "-0"],
    ["$5", "$-", "(5)", "5%", "5 kg", "€1.234,5", "5", "５", "A/5 2"],
    ["24-01-23", "29/02/00", "9999-12-31 23:00-05", "0100-01-01T00:00+09", "1.2.2024", "3 May 68"],
    ["a", "A", "Total", "y", '"', "\x00", "-"],
]


@st.composite
def texts(draw):
    kinds = draw(st.lists(st.sampled_from(KINDS), min_size=1, max_size=3))
    row = st.tuples(*(st.sampled_from([*kind, "", "NA"]) for kind in kinds))
    header = draw(st.sampled_from([[], [("y", "x", "id")[: len(kinds)]]]))
    return "\n".join(map(";".join, header + draw(st.lists(row, max_size=6))))


@given(texts(), st.booleans(), st.booleans(), st.sampled_from([None, "dmy", "ymd"]))
def test_any_text(text, no_header, skip, date_order):
    roles = Roles("1" if no_header else "y", skip_unlabelled=skip)
    with suppress(InputError):
        data = read(text, roles, no_header=no_header, date_order=date_order)
        assert {len(column) for column in data.X.values()} == {len(data.arguments["y"])}
        assert None not in data.arguments["y"]

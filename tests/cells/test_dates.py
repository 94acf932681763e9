"""The order of day, month and year, and the century."""

from datetime import date, timedelta

import pytest

from reference_sgb import InputError
from reference_sgb.cells.dates import read_date
from tests.data.reading import read, table, values_of

RECENT = [date(2022, 1, 5) + timedelta(days=37 * k) for k in range(30)]
MONTHLY = [date(2022 + k // 12, k % 12 + 1, 1) for k in range(30)]
BIRTHS = [date(1940 + 2 * k, k % 12 + 1, 28 - k % 20) for k in range(30)]


def written(dates, form):
    return [day.strftime(form) for day in dates]


def days(dates):
    return [(day - date(1970, 1, 1)).days for day in dates]


def test_times_and_zones():
    spellings = "1970-01-02T18:00:00Z", "2 January 1970 6:00 PM", "1970/01/02 12:30-05:30"
    assert {read_date(cell)["dmy"].days(1969) for cell in spellings} == {1.75}


@pytest.mark.parametrize("dates", [RECENT, BIRTHS], ids=["recent", "births"])
@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%y", "%m/%d/%y", "%d.%m.%y", "%d-%b-%y", "%b %d, %y", "%d-%m-%Y"]
)
def test_usual_forms_need_no_option(dates, form):
    assert values_of(*written(dates, form)) == days(dates)


@pytest.mark.parametrize("dates", [RECENT, MONTHLY], ids=["recent", "monthly"])
@pytest.mark.parametrize("form", ["%y-%m-%d", "%y/%m/%d", "%y.%m.%d"])
def test_a_short_year_first_is_not_taken_for_the_day(dates, form):
    with pytest.raises(InputError, match=r"line 2.*--date-order dmy or --date-order ymd"):
        values_of(*written(dates, form))
    assert values_of(*written(dates, form), date_order="ymd") == days(dates)


def test_years_in_full_give_the_century_of_the_others():
    dates = [date(1911, 3, 20), date(1905, 4, 21), date(1920, 5, 22)]
    assert values_of("20/03/1911", "21/04/05", "22/05/20") == days(dates)


def test_years_all_round_the_dial_are_refused():
    dates = [date(1925 + 3 * k, 6, 15) for k in range(33)]
    with pytest.raises(InputError, match=r"line 2.*century of '15/06/25'.*--first-year"):
        values_of(*written(dates, "%d/%m/%y"))
    assert values_of(*written(dates, "%d/%m/%y"), first_year=1925) == days(dates)


def test_the_account_shows_the_order_and_the_range():
    data = read(table("xy", ["28/01/40", 1], ["04/08/50", 2], ["02/06/87", 4], ["01/01/70", 1]))
    assert data.readings["x"] == "date, day first, 1940-01-28 to 1987-06-02"

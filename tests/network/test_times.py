import calendar
from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
import pytest

from tnull_lite.errors import DataWarning, InputError
from tnull_lite.network.times import to_years


def years(*values, time_format=None):
    return to_years(pd.Series(values, name="issued"), time_format)


def at(year, month=1, day=1, hours=0.0):
    share = (day - 1 + hours / 24) / calendar.monthrange(year, month)[1]
    return pytest.approx(year + (month - 1 + share) / 12, abs=1e-10, rel=0)


def test_precisions_mix_in_one_column():
    found = years("1998", "1998-03", "1998-03-15", "1998.0", 1998, date(1998, 3, 15), "19980315")
    assert list(found) == [1998, at(1998, 3), at(1998, 3, 15), 1998, 1998, *[at(1998, 3, 15)] * 2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1665-03-06", at(1665, 3, 6)),
        ("6 March 1665", at(1665, 3, 6)),
        ("1998/03/15", at(1998, 3, 15)),
        ("1998.03.15", at(1998, 3, 15)),
        ("1998-3-5", at(1998, 3, 5)),
        ("1998/3", at(1998, 3)),
        ("03/1998", at(1998, 3)),
        ("Mar 1998", at(1998, 3)),
        ("Sept. 1998", at(1998, 9)),
        ("1998 Mar 15", at(1998, 3, 15)),
        ("March 15th, 1998", at(1998, 3, 15)),
        ("15-Mar-1998", at(1998, 3, 15)),
        ("15. 3. 1998", at(1998, 3, 15)),
        ("1998年3月15日", at(1998, 3, 15)),
        ("1998-00-00", 1998),
        ("1998-03-00", at(1998, 3)),
        ("199803", at(1998, 3)),
        ("199803151800", at(1998, 3, 15, 18)),
        ("19980315180000", at(1998, 3, 15, 18)),
        ("1998-03-15T18:00:00Z", at(1998, 3, 15, 18)),
        ("1998-03-15 20:00+02:00", at(1998, 3, 15, 18)),
        ("1998-03-15T20:00:00-00:00", at(1998, 3, 15, 20)),
        ("3/15/1998 6:00 PM", at(1998, 3, 15, 18)),
        ("Sun, 15 Mar 1998 18:00:00 GMT", at(1998, 3, 15, 18)),
        ("1998,5", 1998.5),
        ("1,998", 1998),
        ("1.998", 1998),
        (" 1998 ", 1998),
        ("-44", -44),
    ],
)
def test_spellings(text, expected):
    assert years(text)[0] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("25/04/98", at(1998, 4, 25)),
        ("4/25/05", at(2005, 4, 25)),
        ("25/04/65", at(1965, 4, 25)),
        ("Mar-05", at(2005, 3)),
        ("15-Mar-05", at(2005, 3, 15)),
    ],
)
def test_two_digit_years_are_in_the_past_and_warned_of(text, expected):
    with pytest.warns(DataWarning, match="Two-digit"):
        assert years(text)[0] == expected


def test_one_value_settles_the_order_of_day_and_month():
    assert list(years("03/04/1998", "25/04/1998")) == [at(1998, 4, 3), at(1998, 4, 25)]
    assert list(years("03/04/1998", "04/25/1998")) == [at(1998, 3, 4), at(1998, 4, 25)]
    assert years("03/04/1998", time_format="dayfirst")[0] == at(1998, 4, 3)
    assert years("03/04/1998", time_format="monthfirst")[0] == at(1998, 3, 4)


@pytest.mark.filterwarnings("ignore:Two-digit")
@pytest.mark.parametrize(
    "values",
    [
        ["03/04/1998", "05/04/1998"],
        ["25/04/1998", "04/25/1998"],
        [35869, 36000],
        [200103, 200104],
        [9803, 9904],
        ["1998", "35869", "35870", "35871"],
        ["31/02/1998"],
        ["1998-13-01"],
        ["15 March"],
        ["1998-2001"],
    ],
)
def test_what_is_unclear_names_the_column_and_the_option(values):
    with pytest.raises(InputError, match=r"'issued'.*time_format"):
        years(*values)


@pytest.mark.parametrize("scale", [1, 10**3, 10**6, 10**9])
@pytest.mark.parametrize("kind", [int, float, str])
def test_unix_times_are_never_years(scale, kind):
    assert years(kind(1082040961 * scale))[0] == at(2004, 4, 15, 14 + 56 / 60 + 1 / 3600)


def test_formats_by_name():
    assert years(35869, time_format="excel")[0] == at(1998, 3, 15)
    assert years(35869, time_format="years")[0] == 35869
    assert years("86400", time_format="unix")[0] == at(1970, 1, 2)
    assert list(years("9803", "0001", time_format="%y%m")) == [at(1998, 3), 2000]
    with pytest.raises(InputError, match="dayfirst"):
        years(1998, time_format="day first")
    with pytest.raises(InputError, match="issued"):
        years(1e18, time_format="unix")


def test_a_mistyped_year_stays_a_year():
    assert list(years(*range(1990, 2021), 20150, 1015))[-3:] == [2020, 20150, 1015]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("1998", ["0", "9999", "-1"]),
        (1998, [0, 9999]),
        (1082040961, [0]),
        ("19980315", ["99999999", "19980231", "0"]),
        (
            "1998-03-15",
            ["1998-02-30", "0000-00-00", "9999-12-31", "0001-01-01", "9999", "0", "1998-13-01"],
        ),
        ("25/04/1998", ["31/02/1998", "31/12/9999"]),
    ],
)
def test_impossible_dates_and_placeholders_are_missing(good, bad):
    found = years(*[good] * 60, *bad)
    assert (found[:60] == years(good)[0]).all()
    assert np.isnan(found[60:]).all()


def test_one_impossible_compact_date_or_a_zero_among_dates():
    found = years(*range(19980301, 19980329), 19981301)
    assert (found[0], np.isnan(found).sum()) == (at(1998, 3), 1)
    assert np.isnan(years("1998-03-15", "1999-01-01", "0")[2])


def test_steps_of_time_are_no_placeholders_or_thousands():
    assert list(years(0, 1, 2)) == [0, 1, 2]
    assert list(years(*range(2500))) == list(range(2500))
    assert list(years(0, 5000, 9999, time_format="years")) == [0, 5000, 9999]
    assert list(years("1.250", "1.750", "2.500")) == [1.25, 1.75, 2.5]


def test_missing_values():
    found = years("1998", "", None, "NA", "n.d.", "\\N", "0000-00-00", "#DIV/0!")
    assert found[0] == 1998
    assert np.isnan(found[1:]).all()
    assert np.isnan(to_years(pd.Series(pd.to_datetime(["1998-03-15", None])))[1])
    assert len(to_years(pd.Series([], dtype=str))) == 0


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y%m%d", "%d %b %Y", "%B %d, %Y"]
)
def test_random_dates_agree_with_the_calendar(form):
    days = np.random.default_rng(0).integers(0, 140_000, 200)
    dates = [datetime(1640, 1, 1) + timedelta(int(day)) for day in days]
    assert list(years(*(d.strftime(form) for d in dates))) == [
        at(d.year, d.month, d.day) for d in dates
    ]

"""Times as people write them, turned into years."""

import re
from datetime import UTC, date, datetime
from typing import Any

import numpy as np
import pandas as pd
from dateutil import parser

from tnull_lite.errors import InputError, warn

DAY, MONTH = np.timedelta64(1, "D"), np.timedelta64(1, "M")
# Counts since an epoch: the epoch, and the seconds in one unit.
_COUNTS = {
    "unix": ("1970-01-01", 1.0),
    "unix_ms": ("1970-01-01", 1e-3),
    "unix_us": ("1970-01-01", 1e-6),
    "unix_ns": ("1970-01-01", 1e-9),
    "excel": ("1899-12-30", 86400.0),
}
_FORMATS = ("years", "dayfirst", "monthfirst", *_COUNTS)
# Spellings with a time of day may have millions of distinct values, too many to take one by one.
_PATTERNS = ("ISO8601", "%Y-%m-%d %I:%M:%S %p", "%Y-%m-%d %I:%M %p", "%d %b %Y %H:%M:%S")
_COMPACT = r"^(1\d{3}|20\d\d)(0[1-9]|1[012])(?:([0-3]\d)(\d{4}|\d{6})?)?$"
_YEAR_LAST = r"^(\d\d?) ?[-/. ] ?(\d\d?) ?[-/. ] ?(\d{4})\b"
_PLACEHOLDERS = [0, -1, 9999, -9999, 99999999, 99991231, 999999998]  # the last is Pajek's
_NO_DATE = r"^-?\d+(?:\.0)?$|9999|0001"
_MONTHS = {names[0].lower(): k + 1 for k, names in enumerate(parser.parserinfo.MONTHS)}
_SHORT_YEAR = r"(?:(?<=[-/.])|(?<=\d [A-Za-z]{3} ))\d\d(?=$| +\d+:)"


def to_years(values: pd.Series, time_format: str | None = None) -> np.ndarray:
    """Convert a column of times to years.

    A year alone is its start, a month is a twelfth of a year, and a day is its share of its month.
    What is missing, impossible or a placeholder becomes NaN. `time_format` is as in `tn.read`.

    Examples
    --------
    >>> to_years(pd.Series(["1998", "1998-04", "16/06/1998", "Oct 1998", ""])).round(3)
    array([1998.   , 1998.25 , 1998.458, 1998.75 ,      nan])
    """
    if time_format and time_format not in _FORMATS and "%" not in time_format:
        raise InputError(
            f"time_format must be {', '.join(_FORMATS)} or a pattern such as '%d.%m.%Y', "
            f"not {time_format!r}."
        )
    if pd.api.types.is_datetime64_any_dtype(values):
        return _from_datetimes(pd.to_datetime(values, utc=True).to_numpy("datetime64[us]"))
    codes, distinct = pd.factorize(values)
    text = pd.Series(np.asarray(distinct))
    try:
        years = _convert(text, time_format)
        # A few dates may be impossible. If many are, they are spelled in an unknown way.
        unread = text[np.isnan(years)].astype(str)
        unread = unread[unread.str.contains("[1-9]") & ~unread.str.contains(_NO_DATE)]
        tolerated = min(max(2, len(codes) / 10), (codes >= 0).sum() / 2)
        if len(unread) and np.isin(codes, unread.index).sum() > tolerated:
            raise ValueError(f"{unread.iloc[0]!r:.60} is no date. Correct it, or set time_format.")
    except ValueError as error:
        raise InputError(f"Cannot read the times in column {values.name!r}: {error}") from None
    return np.append(years, np.nan)[codes]  # the code of a missing value is -1


def to_datetimes(years: Any) -> np.ndarray:
    """Convert years back to moments, to the nearest second.

    Examples
    --------
    >>> str(to_datetimes(1998 + 5.5 / 12))
    '1998-06-16T00:00:00'
    """
    months, share = np.divmod((np.asarray(years, float) - 1970) * 12, 1)
    month = months.astype(np.int64).astype("datetime64[M]")
    start, end = month.astype("datetime64[s]"), (month + MONTH).astype("datetime64[s]")
    return start + np.round(share * (end - start).astype(float)).astype("timedelta64[s]")


def month_numbers(values: pd.Series) -> np.ndarray:
    """Read months, given by number or by English name. Anything else is NaN."""
    text = values.astype(str).str.lower()
    named = text.str.extract(f"({'|'.join(_MONTHS)})")[0].map(_MONTHS).astype(float)
    months = named.fillna(pd.to_numeric(text, errors="coerce"))
    return months.where(months.between(1, 12)).to_numpy(float)


def _convert(values: pd.Series, time_format: str | None) -> np.ndarray:
    """Convert distinct values."""
    is_pattern = "%" in (time_format or "")
    if pd.api.types.is_numeric_dtype(values) and not is_pattern:
        return _from_numbers(values.to_numpy(float), time_format)

    text = values.astype("string[pyarrow]").str.strip().str.replace(r"\.0$", "", regex=True)
    if not time_format and text.str.fullmatch(r"(1\.[6-9]\d\d|2\.0[0-4]\d|\D*)").all():
        text = text.str.replace(".", "")  # years with a point for thousands
    if not is_pattern and text.str.fullmatch(r"[0-9]+(\.[0-9]+)?").all():
        return _from_numbers(text.astype("float64[pyarrow]").to_numpy(float), time_format)
    known = text.str.contains(r"[1-9]|^0+$").to_numpy(bool)  # not NA, n.d., 0000-00-00, ...
    years = np.full(len(text), np.nan)
    if is_pattern:
        years[known] = _from_datetimes([_parse(value, time_format) for value in text[known]])
        return years

    grouped = text.str.fullmatch(r"(\d{1,3}(,\d{3})+|\d{1,3}([. ]\d{3}){2,}|[12][ \xa0]\d{3})")
    plain = text.mask(grouped, text.str.replace(r"\D", "", regex=True)).str.replace(",", ".")
    numeric = plain.str.fullmatch(r"[-+]?\d*\.?\d+([eE][-+]?\d+)?").to_numpy(bool)
    years[numeric] = _from_numbers(plain[numeric].astype(float).to_numpy(), time_format)
    if not (dates := known & ~numeric).any():
        return years
    years[dates] = _from_dates(text[dates], time_format)
    return _without_placeholders(years)


def _from_numbers(numbers: np.ndarray, time_format: str | None) -> np.ndarray:
    """Convert years, compact dates such as 19980315, or counts since an epoch."""
    years = np.where(np.isfinite(numbers), numbers, np.nan)
    if time_format != "years":
        years = _without_placeholders(years)
    large = np.abs(years) >= 3000
    if time_format in _COUNTS:
        epoch, unit = _COUNTS[time_format]
        if (np.abs(years) * unit > 1e11).any():
            raise ValueError(f"some are too large for time_format={time_format!r}.")
        return _from_datetimes(np.datetime64(epoch) + (years * unit * 1e6).round().astype("m8[us]"))
    if time_format == "years" or not large.any():
        return years

    typical = np.nanmedian(np.abs(years))
    for name, (_, unit) in _COUNTS.items():
        if name != "excel" and 3e8 < typical * unit < 4e9:  # 1979 to 2096
            return _from_numbers(years, name)
    digits = pd.Series(years[large]).astype("string[pyarrow]").str.removesuffix(".0")
    # 200103 could as well be 3 January 2020; 201903 could not.
    compact = digits.str.match(_COMPACT)
    if compact.mean() > 0.9 and not digits.str.fullmatch(r"..(0\d|1[012])..").all():
        dates = digits.str.replace(_COMPACT, r"\1-\2-\3 \4", regex=True).str.rstrip("- ")
        years[large] = np.where(compact, _from_dates(dates, None), np.nan)
        return years
    if not large.all() and large.sum() <= max(2, 0.05 * len(years)) and digits.str.len().max() < 8:
        return years  # a few typos among years, which the layers set aside and name
    raise ValueError(
        f"numbers such as {digits.iloc[0]} could mean several things. Set time_format to 'years' "
        "(which takes them as they are), 'excel', 'unix' or a pattern such as '%y%m%d'."
    )


def _without_placeholders(numbers: np.ndarray) -> np.ndarray:
    """Take 0 or 9999 as missing if it lies far from the other values. A step of time does not."""
    suspect = np.isin(numbers, _PLACEHOLDERS)
    others = numbers[~suspect & ~np.isnan(numbers)]
    low, middle, high = np.percentile(others if len(others) else [0], [25, 50, 75])
    far = np.abs(numbers - middle) > max(1000, 1.5 * (high - low))
    return np.where(suspect & far, np.nan, numbers)


def _from_dates(text: pd.Series, time_format: str | None) -> np.ndarray:
    """Convert dates: all at once where they can be put in ISO order, and else one by one."""
    text = text.str.replace("[年月日]", "-", regex=True).str.rstrip("-")
    text = text.str.replace(r"(-00)+$", "", regex=True)  # databases write 1998-00-00
    if (~text.str.contains(r"\d{4}") & text.str.contains(r"\D\d\d(?:$| )")).any():
        text = text.map(_add_century).astype(text.dtype)
        warn(f"Two-digit years are read as {date.today().year - 99} to {date.today().year}.")
    text = text.str.replace(r"^(\d\d?|\pL+)[-/.](\d{4})$", r"\2-\1-01", regex=True)
    year_last = text[text.str.match(_YEAR_LAST)]
    if len(year_last):
        day_first = _is_day_first(year_last, time_format)
        text = text.str.replace(_YEAR_LAST, r"\3-\2-\1" if day_first else r"\3-\1-\2", regex=True)

    moments = np.full(len(text), np.datetime64("NaT", "us"))
    for pattern in _PATTERNS:
        rest = np.isnat(moments)
        stamps = pd.to_datetime(text[rest], format=pattern, utc=True, errors="coerce")
        moments[rest] = stamps.to_numpy("datetime64[us]")
    rest = np.isnat(moments)
    moments[rest] = [_parse(value) for value in text[rest]]
    return _from_datetimes(moments)


def _add_century(value: str) -> str:
    """Spell out a two-digit year as the latest that is not in the future."""
    if re.search(r"\d{4}", value):
        return value
    now = date.today().year
    return re.sub(_SHORT_YEAR, lambda year: str(now - (now - int(year[0])) % 100), value)


def _is_day_first(dates: pd.Series, time_format: str | None) -> bool:
    """Say whether dates such as 03/04/1998 start with the day."""
    if time_format in ("dayfirst", "monthfirst"):
        return time_format == "dayfirst"
    first, second = (
        dates.str.replace(_YEAR_LAST + ".*", group, regex=True).astype(int)
        for group in (r"\1", r"\2")
    )
    for_day, for_month = (first > 12).sum(), (second > 12).sum()
    if min(for_day, for_month) >= max(for_day, for_month) / 20 and (first != second).any():
        raise ValueError(
            f"it is not clear whether {dates[first != second].iloc[0]!r} starts with the day "
            "or the month. Set time_format to 'dayfirst' or 'monthfirst'."
        )
    return for_day > for_month


def _parse(value: str, pattern: str | None = None) -> datetime | None:
    """Read one date, such as "15 March 1998", or return None if it is none."""
    try:
        if pattern:
            return datetime.strptime(value, pattern)
        moment = parser.parse(value, default=datetime(4, 1, 1))
    except (ValueError, OverflowError):
        return None
    if f"{moment.year:04}" not in value:
        return None
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _from_datetimes(moments: Any) -> np.ndarray:
    """Convert what numpy takes as datetimes."""
    moments = np.asarray(moments, "datetime64[us]")
    month = moments.astype("datetime64[M]")
    share = (moments - month) / ((month + MONTH).astype("datetime64[us]") - month)
    years, months = np.divmod(month.astype(np.int64), 12)
    years = 1970 + years + (months + share) / 12
    return np.where((years == 1) | (years >= 9999), np.nan, years)  # databases' words for no date

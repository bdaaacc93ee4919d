"""What the values of a column look like, judging by a sample. `roles` draws the conclusions."""

import pandas as pd

from tnull_lite.network.cells import MARKS, split
from tnull_lite.network.ids import ADDRESS, DOI, TEXT, among, clean

CLOCK = r"\d\d?:\d\d(:[\d.]+)? ?([AaPp][Mm])?"
MANY = 20  # with more rows, a pattern in a column is hardly chance
COUNT = r"\d{1,5}(\.0)?"
_MONTH = "(?i:(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)"
_BEFORE_YEAR = rf"\d\d?[-/.]\d\d?[-/.]|(\w+, )?(\d\d?\W+)?{_MONTH}\W+(\d\d?\W+)?"
_AFTER_YEAR = r"\.0|([-/]\d\d?| \d\d?)(\D.{0,25})?|(0[1-9]|1[012])[0-3]\d"
_CALENDAR = rf"({_BEFORE_YEAR})?(1[5-9]|20)\d\d({_AFTER_YEAR})?"
_STAMP = r"1\d{9}|\d{4}-\d\d-\d\d.*"  # hardly an id
_YEAR = r"(\b[12]\d{3}\b|^\d{1,3}(?:\.\d+)?$)"
_DATE = r"\D{0,10}(?:\d\d?\D{1,12}){0,2}[1-9]\d{3,}(?:\D.{0,25})?|\d\d?[-/.]\d\d?[-/.]\d\d|0"
_RECIPIENT = rf'(?:"[^"]*"|[^;<>"@])*+{ADDRESS}|([^;,\s][^;,]*)'  # with an address, or without
_FREE_TEXT = r"[A-Za-z]\S* .*[ (](?:1[5-9]|20)\d\d[a-z]?(?:[,).]|$)"  # as in Doe J, 1998, Nature


def sample(values: pd.Series, size: int = 5000) -> pd.Series:
    """Return a short column as text, or twenty stretches of a long one."""
    starts = range(0, len(values) + 1, max(len(values), size) // 20)
    cells = pd.concat([values.iloc[start : start + size // 20] for start in starts])
    return cells.astype(TEXT).fillna("").str.strip().reset_index(drop=True)


def share(values: pd.Series, pattern: str) -> float:
    """Return the share that a pattern matches among the cells with digits."""
    cells = sample(values)
    return cells.str.fullmatch(f"(?:{pattern})").sum() / max(cells.str.contains(r"\d").sum(), 1)


def is_dates(values: pd.Series) -> bool:
    """Tell years, dates and Unix times from weights, which are small."""
    return share(values, _DATE) > 0.9 and share(values, r"\d{1,3}(\.\d+)?") < 0.5


def is_calendar(values: pd.Series) -> bool:
    """Say whether a column surely holds dates, whatever its name."""
    return share(values, _CALENDAR) > 0.9 and not is_stamp(values)


def is_stamp(values: pd.Series) -> bool:
    """Say whether a long column has the same day in every row, such as the date of an export."""
    return len(values) > MANY and sample(values).nunique() == 1 and not share(values, COUNT)


def disagree(one: pd.Series, other: pd.Series) -> bool:
    """Say whether two columns of dates are mostly more than three years apart."""
    first, second = (sample(dates).str.extract(_YEAR)[0].astype(float) for dates in (one, other))
    return (first - second).abs().dropna().gt(3).mean() > 0.5


def could_be_ids(values: pd.Series) -> bool:
    """Say whether the values are short, and hardly ever repeated."""
    cells = sample(values)
    return cells.str.len().mean() < 200 and cells[cells != ""].duplicated().mean() < 0.1


def overlap(one: pd.Series, other: pd.Series) -> float:
    """Return the share of two columns' ids that both have."""
    first, second = (set(clean(sample(ids, 50_000)).dropna().tolist()) for ids in (one, other))
    return len(first & second) / max(len(first | second), 1)


def starts_with_time(first: pd.Series, second: pd.Series, third: pd.Series) -> bool:
    """Say whether three columns are a time and two ends, as in lists of contacts."""
    shared = overlap(first, second)
    if not shared and share(first, _STAMP) > 0.9 > share(third, _STAMP):
        return True
    return overlap(second, third) > max(0.2, 4 * shared) and sample(third).nunique() > 2


def without_names(values: pd.Series) -> pd.Series:
    """Where mail is addressed as in ``"Doe, Jo" <jo@example.org>``, keep only the addresses."""
    if not sample(values).str.count(ADDRESS).any():
        return values
    entries = values.astype(TEXT).fillna("").astype(object).str.findall(_RECIPIENT)
    return entries.map(lambda found: ";".join(map("".join, found))).astype(TEXT)


def split_ids(column: pd.Series, known: pd.Series) -> pd.Series:
    """Split lists of ids. Where bars and semicolons split next to nothing, commas or spaces do.

    References in free text are never cut into words, which might match by chance. Each gives
    its DOI, if it has one.
    """
    values = split(column, known=known)
    if sample(values).str.contains(_FREE_TEXT).sum() > len(sample(values)) / 2:
        dois = values.str.findall(rf"{DOI}[^\s,]*[^\s,.\]]")
        return dois.where(dois.map(bool) & ~among(values, known), values).explode().astype(TEXT)
    if values.index.duplicated().sum() > len(values) / 10:
        return values
    return split(column, MARKS + ("," if known.str.contains(" ").any() else ", "), known)


def holds_lists(values: pd.Series, others: pd.Series) -> bool:
    """Say whether cells list several ids: by their marks, or since the pieces are ids elsewhere."""
    cells = sample(values, 20_000)
    if not (marked := cells.str.contains(r"[|;,\n]|^\[")).any():
        return False
    if split(cells).index.duplicated().mean() > 0.2 and split(sample(others)).index.is_unique:
        return True
    known = clean(pd.concat([others.drop_duplicates().astype(TEXT), cells[~marked]]))
    pieces = split_ids(cells[marked], known)
    pieces = pieces[pieces != cells[pieces.index]]
    return among(clean(pieces), known).sum() > len(pieces) / 5

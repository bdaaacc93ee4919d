"""OpenCitations' tables of citations."""

import numpy as np
import pandas as pd

from tnull_lite.network import ids
from tnull_lite.network.columns import Table, named
from tnull_lite.network.times import to_years

_COLUMNS = ("citing", "cited", "creation", "timespan")


def is_export(rows: pd.DataFrame) -> bool:
    """Say whether a table comes from OpenCitations."""
    return all(named(rows, [name]) for name in _COLUMNS)


def read(table: Table, time_format: str | None) -> Table:
    """Return the edges and their dated nodes.

    ``creation`` is the citing work's date, and ``timespan`` the time since the cited work's, as
    precise as the less precise of the two dates: P2Y, P2Y3M or P2Y3M10D.
    """
    citing, cited, creation, timespan = (
        table.rows[named(table.rows, [name])].astype(ids.TEXT).fillna("").str.strip()
        for name in _COLUMNS
    )
    ends = _one_id(pd.concat([citing, cited], ignore_index=True)).array
    edges = pd.DataFrame({"source": ends[: len(citing)], "target": ends[len(citing) :]})
    created = to_years(creation, time_format)
    codes, spans = pd.factorize(timespan)
    parts = pd.Series(spans).str.extract(r"^-?P(\d+)Y(?:(\d+)M)?(?:(\d+)D)?").astype(float)
    parts = parts.mul(np.where(spans.str.startswith("-"), -1, 1), axis=0).to_numpy()[codes]
    # A work's own date counts first, and else the most precise one that a citation implies.
    own = pd.DataFrame({"id": edges["source"], "time": created, "doubt": -1})
    implied = pd.DataFrame({"id": edges["target"], "time": _earlier(created, *parts.T)})
    dates = pd.concat([own, implied.assign(doubt=np.isnan(parts).sum(axis=1))]).dropna()
    nodes = dates.sort_values(["doubt", "time"]).drop_duplicates("id")
    return Table(table.name, edges, Table(table.name, nodes[["id", "time"]]))


def _earlier(
    time: np.ndarray, years: np.ndarray, months: np.ndarray, days: np.ndarray
) -> np.ndarray:
    """Go back by the calendar. Without days or months, go to the start of the month or year."""
    month, share = np.divmod(12 * (np.nan_to_num(time) - 1970) + 1e-9, 1)
    length = (_first_day(month + 1) - _first_day(month)).astype(int)
    date = _first_day(month) + np.nan_to_num(np.floor(share * length) - days).astype(int)
    month = date.astype("datetime64[M]").astype(int)
    day = date - _first_day(month)
    month = np.where(np.isnan(months), month // 12 * 12, month - months) - 12 * np.nan_to_num(years)
    date = np.minimum(_first_day(month) + day, _first_day(month + 1) - 1)
    return np.where(np.isnan(time - years), np.nan, to_years(pd.Series(date)))


def _first_day(months_since_1970: np.ndarray) -> np.ndarray:
    return months_since_1970.astype(int).astype("datetime64[M]").astype("datetime64[D]")


def _one_id(cells: pd.Series) -> pd.Series:
    """Tell works apart by the omid in ``omid:br/1 doi:10.1/a pmid:7``, and name each by a DOI."""
    cells = cells.str.replace(r"^\S+ => ", "", regex=True)
    own = cells.str.extract(r"(omid:\S+)")[0].fillna(cells.str.replace(r";? .*", "", regex=True))
    dois = ids.clean(cells.str.extract(r"(?:^|\s)doi:(\S+)")[0]).sort_values()
    return ids.clean(own.map(dois.groupby(own).first()).astype(ids.TEXT).fillna(own))

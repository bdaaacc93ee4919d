"""The exports of citation indexes: what marks one, and those of OpenCitations and Crossref."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tnull_lite.io.tables import Table, named
from tnull_lite.network.ids import TEXT, clean
from tnull_lite.network.times import DAY, MONTH, to_datetimes, to_years

ROUTE = "The book's page on file formats shows how to fetch works from OpenAlex by their DOIs."


class Export(NamedTuple):
    """A source of data that is known by its fields, whatever kind of file holds them."""

    fields: dict[str, str]  # for each that we use, the plain names that it may have
    required: str  # those that mark the export
    convert: Callable[[Table, str, Any], Table]  # takes those fields, the role and the reader

    def fits(self, part: Table) -> bool:
        return all(named(part.rows, self.fields[key].split()) for key in self.required.split())

    def select(self, part: Table) -> pd.DataFrame:
        """Return the fields as text under our own names, and the name of their `file`."""
        found = {key: named(part.rows, names.split()) for key, names in self.fields.items()}
        rows = pd.DataFrame({key: part.rows[name] if name else "" for key, name in found.items()})
        rows = rows.astype(TEXT).fillna("").apply(lambda column: column.str.strip())
        return rows.assign(file=part.name)


def _crossref(table: Table, role: str, reader: Any) -> Table:
    """Date each work by `issued`, since `created` is only the day on which it got its DOI."""
    works = table.rows.drop(columns="file")
    parts = works["date"].str.replace(".0", "").str.replace(r"\||, ?", "-", regex=True)
    works["date"] = parts.str.extract(r"(\d{4}(?:-\d\d?){0,2})")[0]
    for name in ("title", "journal"):  # each is a list of one, which a CSV file spells out
        works[name] = works[name].str.replace(r"""^\[['"](.*)['"]\]$""", r"\1", regex=True)
    return Table(table.name, works)


def _opencitations(table: Table, role: str, reader: Any) -> Table:
    """Return the edges and their dated nodes.

    ``creation`` is the citing work's date, and ``timespan`` the time since the cited work's, as
    precise as the less precise of the two dates: P2Y, P2Y3M or P2Y3M10D.
    """
    rows = table.rows
    ends = _one_id(pd.concat([rows["citing"], rows["cited"]], ignore_index=True)).array
    edges = pd.DataFrame({"source": ends[: len(rows)], "target": ends[len(rows) :]})
    created = to_years(rows["creation"], reader.given.get("time_format"))
    codes, spans = pd.factorize(rows["timespan"])
    parts = pd.Series(spans).str.extract(r"^-?P(\d+)Y(?:(\d+)M)?(?:(\d+)D)?").astype(float)
    parts = parts.mul(np.where(spans.str.startswith("-"), -1, 1), axis=0).to_numpy()[codes]
    # A work's own date counts first, and else the most precise one that a citation implies.
    own = pd.DataFrame({"id": edges["source"], "time": created, "doubt": -1})
    implied = pd.DataFrame({"id": edges["target"], "time": _earlier(created, *parts.T)})
    dates = pd.concat([own, implied.assign(doubt=np.isnan(parts).sum(axis=1))]).dropna()
    nodes = dates.sort_values(["doubt", "time"]).drop_duplicates("id")
    return Table(table.name, edges, Table(table.name, nodes[["id", "time"]]))


def _earlier(time: np.ndarray, years: Any, months: Any, days: Any) -> np.ndarray:
    """Go back by the calendar. Without days or months, go to the start of the month or year."""
    date = to_datetimes(np.nan_to_num(time)).astype("M8[D]") - np.nan_to_num(days).astype(int) * DAY
    month = date.astype("M8[M]")
    day = np.where(np.isnan(days), 0, (date - month).astype(int))
    month = np.where(np.isnan(months), month.astype("M8[Y]"), month)
    month -= (12 * np.nan_to_num(years) + np.nan_to_num(months)).astype(int) * MONTH
    date = np.minimum(month.astype("M8[D]") + day * DAY, (month + MONTH).astype("M8[D]") - DAY)
    return np.where(np.isnan(time - years), np.nan, to_years(pd.Series(date)))


def _one_id(cells: pd.Series) -> pd.Series:
    """Tell works apart by the omid in ``omid:br/1 doi:10.1/a pmid:7``, and name each by a DOI."""
    cells = cells.str.replace(r"^\S+ => ", "", regex=True)
    own = cells.str.extract(r"(omid:\S+)")[0].fillna(cells.str.replace(r";? .*", "", regex=True))
    dois = clean(cells.str.extract(r"(?:^|\s)doi:(\S+)")[0]).sort_values()
    return clean(own.map(dois.groupby(own).first()).astype(TEXT).fillna(own))


_CITATION = "citing cited creation timespan"
OPENCITATIONS = Export({name: name for name in _CITATION.split()}, _CITATION, _opencitations)
_WORK = {"doi": "doi", "date": "issued", "references": "reference", "title": "title",
         "authors": "author", "journal": "containertitle"}  # fmt: skip
CROSSREF = Export(_WORK, "doi date references", _crossref)

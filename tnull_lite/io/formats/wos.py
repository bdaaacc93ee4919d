"""Web of Science exports: plain text, tab-delimited, Excel or from bibliometrix, in any mix."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.io.files import File
from tnull_lite.io.formats.indexes import Export
from tnull_lite.io.tables import Table
from tnull_lite.network.times import month_numbers

# The two-letter tags of the text exports, and the headers of the Excel export.
_FIELDS = {
    "accession": "ut utuniquewosid", "doi": "di doi", "label": "ti articletitle",
    "authors": "au authors", "journal": "so sourcetitle", "category": "wc woscategories",
    "year": "py publicationyear", "month": "pd publicationdate", "early": "ea earlyaccessdate",
    "early_year": "ey", "volume": "vl volume", "page": "bp startpage", "number": "ar articlenumber",
    "references": "cr citedreferences", "mark": "pt publicationtype cr",
}  # fmt: skip
_SHOWN = ["id", "time", "accession", "doi", "label", "authors", "journal", "category"]
_DOI = re.compile(r"10\.\d{4,}/(?:[^\s,]|,(?=\S))+")
_CITED = re.compile(r"(.+?), (\d{4}), .*?\bv([^,]+), (?:p|artn )([^,]+)")


def tagged(file: File) -> Iterator[Table]:
    """Read the export "Plain text file" into the table that the tab-delimited export has."""
    records = []
    for block in re.split(r"\nER *(?:\n|$)", re.sub(r"\r+\n?", "\n", file.text())):
        fields = dict(re.findall(r"(?m)^([A-Z][A-Z0-9]) (.*(?:\n[ \t]+.*)*)", block))
        for tag, value in fields.items():
            fields[tag] = re.sub(r"\s*\n\s+", "; " if tag in ("AU", "CR") else " ", value)
        records += [fields] if "PT" in fields else []
    yield Table(file.name, pd.DataFrame(records, dtype="string"))


def _convert(table: Table, role: str, reader: Any) -> Table:
    """Return the references of the works, with an id for each that names one of them."""
    works = table.rows
    works["id"] = works["doi"].str.lower().where(works["doi"] != "", works["accession"])
    # A work is born when it first appears, which may be online, before its issue.
    early = _time(works["early_year"] + " " + works["early"], works["early"])
    works["time"] = np.fmin(_time(works["year"], works["month"]), early)
    nodes = Table(table.name, works[_SHOWN])
    if role != "edges":
        return nodes
    short = (works["references"] == "").groupby(works["file"]).transform("all")
    if short.all():
        raise InputError(
            "This Web of Science export has no cited references (CR). Export it again, with the "
            'record content "Full Record and Cited References".'
        )
    reader.record.add("lists of references that a short export lacks", works.loc[short, ["id"]])

    page = works["page"].where(works["page"] != "", works["number"])
    keys = pd.Series(map(_key, works["authors"], works["year"], works["volume"], page))
    by_key = pd.DataFrame({"key": keys, "id": works["id"]}).drop_duplicates()
    ids = dict(by_key.drop_duplicates("key", keep=False).to_numpy())
    ids |= {id: id for id in works["id"]}
    # bibliometrix leaves out the space after a semicolon, or has a stop and three spaces instead.
    lists = works.set_index("id")["references"].astype(object).str.split(r"; |;(?!\d)|\. {3}")
    cited = lists.explode().loc[lambda text: text != ""].map(lambda text: _match(text, ids))
    return Table(table.name, cited.rename_axis("source").reset_index(name="target"), nodes, True)


def _time(years: pd.Series, months: pd.Series) -> pd.Series:
    share = np.nan_to_num(month_numbers(months) - 1) / 12
    return years.str.extract(r"(\d{4})")[0].astype(float) + share


def _key(author: str, year: str, volume: str, page: str) -> str:
    """Name a work by the first word of its first author, its year, its volume and its page."""
    word = re.split(r"[\s,]", re.sub(r"['.-]", "", author))[0]
    return f"{word} {year} {volume} {page.rstrip('.')}".lower()


def _match(reference: str, ids: dict[str, str]) -> str:
    """Return the id of the work that a reference names by a DOI or by its key, or else its text."""
    names = [doi.rstrip("].") for doi in _DOI.findall(reference.lower())]
    if cited := _CITED.match(reference.lower()):
        names.append(_key(*cited.groups()))
    return next((ids[name] for name in names if name in ids), reference)


EXPORT = Export(_FIELDS, "accession mark", _convert)

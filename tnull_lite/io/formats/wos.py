"""Web of Science exports: plain text, tab-delimited or Excel, in any mix of parts."""

import re

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.network.columns import Table, named
from tnull_lite.network.record import Record
from tnull_lite.network.times import month_numbers

# The two-letter tags of the text exports, and the headers of the Excel export.
_FIELDS = {
    "accession": ("ut", "utuniquewosid"),
    "doi": ("di", "doi"),
    "label": ("ti", "articletitle"),
    "authors": ("au", "authors"),
    "journal": ("so", "sourcetitle"),
    "category": ("wc", "woscategories"),
    "year": ("py", "publicationyear"),
    "month": ("pd", "publicationdate"),
    "early": ("ea", "earlyaccessdate"),
    "early_year": ("ey",),
    "volume": ("vl", "volume"),
    "page": ("bp", "startpage"),
    "number": ("ar", "articlenumber"),
    "references": ("cr", "citedreferences"),
}
_SHOWN = ["accession", "doi", "label", "authors", "journal", "category"]
NAMES = frozenset(name for names in _FIELDS.values() for name in names)
_DOI = re.compile(r"10\.\d{4,}/(?:[^\s,]|,(?=\S))+")
_CITED = re.compile(r"([^,]+), (\d{4}), .*?\bv([^,]+), (?:p|artn )([^,]+)")


def is_tagged(head: str) -> bool:
    """Say whether a file is the export "Plain text file"."""
    return bool(re.match(r"(FN.*\s+VR.*\s+)?PT [A-Z] *\n", head))


def read_tagged(text: str) -> pd.DataFrame:
    """Read records of tagged lines into the table that the tab-delimited export has."""
    records = []
    for block in re.split(r"\nER *(?:\n|$)", re.sub(r"\r+\n?", "\n", text)):
        fields = dict(re.findall(r"(?m)^([A-Z][A-Z0-9]) (.*(?:\n[ \t]+.*)*)", block))
        for tag, value in fields.items():
            fields[tag] = re.sub(r"\s*\n\s+", "; " if tag in ("AU", "CR") else " ", value)
        records += [fields] if "PT" in fields else []
    return pd.DataFrame(records, dtype="string")


def is_export(table: pd.DataFrame) -> bool:
    """Say whether a table comes from Web of Science."""
    return bool(named(table, _FIELDS["accession"]) and named(table, ["pt", "publicationtype"]))


def read(parts: list[Table], role: str, record: Record) -> Table:
    """Return the citations among the works of all parts, and those works."""
    works = pd.concat([_fields(part.rows) for part in parts], ignore_index=True)
    works["id"] = works["doi"].str.lower().where(works["doi"] != "", works["accession"])
    # A work is born when it first appears, which may be online, before its issue.
    early = _time(works["early_year"] + " " + works["early"], works["early"])
    works["time"] = np.fmin(_time(works["year"], works["month"]), early)
    nodes = Table(parts[0].name, works[["id", "time", *_SHOWN]])
    if role != "edges":
        return nodes
    if works["short"].all():
        raise InputError(
            "This Web of Science export has no cited references (CR). Export it again, with the "
            'record content "Full Record and Cited References".'
        )
    record.add("lists of references that a short export lacks", works.loc[works["short"], ["id"]])

    page = works["page"].where(works["page"] != "", works["number"])
    keys = pd.Series(map(_key, works["authors"], works["year"], works["volume"], page))
    by_key = pd.DataFrame({"key": keys, "id": works["id"]}).drop_duplicates()
    ids = dict(by_key.drop_duplicates("key", keep=False).to_numpy())
    ids |= {id: id for id in works["id"]}
    cited = works.set_index("id")["references"].str.split("; ").explode()
    edges = cited[cited != ""].rename("target").rename_axis("source").reset_index()
    matched = edges["target"].map(lambda reference: _match(reference.lower(), ids))
    edges = record.drop_outside(edges, matched.notna()).assign(target=matched.dropna())
    return Table(nodes.name, edges, nodes)


def _fields(rows: pd.DataFrame) -> pd.DataFrame:
    found = {field: named(rows, names) for field, names in _FIELDS.items()}
    works = pd.DataFrame({field: rows[name] if name else "" for field, name in found.items()})
    works = works.fillna("").astype(str).apply(lambda column: column.str.strip())
    return works.assign(short=(works["references"] == "").all())


def _time(years: pd.Series, months: pd.Series) -> pd.Series:
    share = np.nan_to_num(month_numbers(months) - 1) / 12
    return years.str.extract(r"(\d{4})")[0].astype(float) + share


def _key(author: str, year: str, volume: str, page: str) -> str:
    """Name a work by the first word of its first author, its year, its volume and its page."""
    word = re.split(r"[\s,]", re.sub(r"['.-]", "", author))[0]
    return f"{word} {year} {volume} {page}".lower()


def _match(reference: str, ids: dict[str, str]) -> str | None:
    """Return the work that a reference names: by one of its DOIs, or else by its key."""
    names = [doi.rstrip("]") for doi in _DOI.findall(reference)]
    if cited := _CITED.match(reference):
        names.append(_key(*cited.groups()))
    return next((ids[name] for name in names if name in ids), None)

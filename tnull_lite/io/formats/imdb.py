"""IMDb's frozen ``movie-links.list`` and ``countries.list``."""

import re

import pandas as pd

from tnull_lite.io.files import File
from tnull_lite.io.tables import Table

_LINK = re.compile(r"\s+\((references|spoofs|features|referenced in|spoofed in|featured in) (.+)\)")
# A series is in quotes, a video game ends in (VG), and (1999/II) tells namesakes apart.
_FILM = r'^[^"].* \((\d{4}|\?{4})(?:/[IVXL]+)?\)(?: \((?:TV|V)\))?$'


def read(file: File) -> list[Table]:
    """Return the links to films of earlier years, or from the countries' list the US films."""
    name, text, record = file.name, file.content.decode("latin-1"), file.record
    if not _LINK.search(text):
        return [Table(name, _films(re.findall(r"(?m)^(\S[^\t\n]*)\t+USA\s*?$", text)))]
    links, title = set(), ""
    for line in map(str.rstrip, text.split("\n")):
        if link := _LINK.fullmatch(line):
            # "referenced in" repeats the other film's "references".
            links.add((link[2], title) if link[1].endswith(" in") else (title, link[2]))
        elif line and not line[0].isspace():
            title = line

    edges = pd.DataFrame(sorted(links), columns=["source", "target"], dtype=str)
    films = _films([title for link in sorted(links) for title in link])
    others = ~edges.isin(set(films["id"])).all(axis="columns")
    edges = record.drop("links to or from a series or a video game", edges, others)
    year = pd.to_numeric(films.set_index("id")["year"], errors="coerce")
    too_late = edges["target"].map(year) >= edges["source"].map(year)
    edges = record.drop("links to a film of the same year or later", edges, too_late)
    return [Table(name, edges, Table(name, films))]


def _films(titles: list[str]) -> pd.DataFrame:
    ids = pd.Series(titles, dtype=str).drop_duplicates()
    return pd.DataFrame({"id": ids, "year": ids.str.extract(_FILM)[0]}).dropna(ignore_index=True)

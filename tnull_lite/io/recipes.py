"""The datasets whose tables need more than column names. Each recipe gives `read` its input."""

import csv
import re
from collections.abc import Callable, Mapping
from itertools import filterfalse
from pathlib import Path
from typing import Any

import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.io.formats import Reader

type Files = Mapping[str, Path]
# An id holds its year and month: hep-th/9108001 until March 2007, and 0704.0001 from then on.
_PAPER = re.compile(
    r"(?P<id>(?:[\w.-]+/)?(?P<time>\d{4})(?:\d{3}|\.\d{4,5}));(?P<categories>[^;]*);\d*;\d*;"
    r"(?P<references>[^;]*);(?P<authors>[^;]*);(?P<label>.*)"
)
# The lists of authors are cut at every comma, which leaves these as names of their own.
_NO_AUTHOR = re.compile(r"|[JS]r\.?|II|III|IV|et\.? ?al\.?")


def arxiv(files: Files) -> dict[str, Any]:
    """Read Paperscape's files. A paper's id dates it, and its first category is the main one."""
    rows = []
    for file, _ in Reader({}).files(list(files.values())):
        for number, line in enumerate(file.text().split("\n"), 1):
            if paper := _PAPER.fullmatch(line):
                rows.append(paper.groups())
            elif line.strip() and not line.startswith("#"):
                raise InputError(
                    f"Line {number:,} of {file.name} is not in Paperscape's layout, an arXiv id "
                    f"and six more fields split by semicolons: {line[:60]!r}."
                )
    works = pd.DataFrame(rows, columns=list(_PAPER.groupindex), dtype=str)
    works["category"] = works["categories"].str.replace(",.*", "", regex=True)
    for listed in ("categories", "references"):
        works[listed] = works[listed].str.replace(",", ";")
    names = (map(str.strip, listed.split(",")) for listed in works["authors"])
    works["authors"] = ["; ".join(filterfalse(_NO_AUTHOR.fullmatch, listed)) for listed in names]
    return {"edges": works, "references": "references", "time_format": "%y%m"}


def hepth(files: Files) -> dict[str, Any]:
    """Date each paper by its id, which is arXiv's yymmnnn without the leading zeros."""
    edges = Reader({}).table(files["cit-HepTh.txt.gz"], "edges").rows
    ids = pd.Series(pd.concat([edges[name] for name in edges]).unique())
    number = ids.str.zfill(7)
    nodes = pd.DataFrame({"id": ids, "time": number.str[:4], "label": "hep-th/" + number})
    return {"edges": edges, "nodes": nodes, "time_format": "%y%m"}


def films(files: Files) -> dict[str, Any]:
    """Keep the dated films that are linked, and find those that won five Oscars or more."""
    options: dict[str, Any] = {"dtype": str, "keep_default_na": False, "encoding": "utf-8"}
    movies = pd.read_csv(files["all_movies.csv"], escapechar="\\", **options)
    movies = movies[movies["date"].str.match(r"[12]\d{3}")]
    edges = pd.read_csv(files["movie_references.csv"], na_values="\\N", **options)
    edges = edges.rename(columns={"movie_id": "source", "referenced_id": "target"})
    ends = edges[["source", "target"]]
    linked = ends[ends.isin(set(movies["id"])).all(axis=1) & (ends["source"] != ends["target"])]
    movies = movies[movies["id"].isin(linked.to_numpy().ravel())]

    awards = pd.read_csv(files["oscars.csv"], sep="\t", quoting=csv.QUOTE_NONE, **options)
    won = awards[(awards["Winner"] == "True") & ~awards["Class"].isin(["Special", "SciTech"])]
    won = won.assign(Film=won["Film"].str.split("|")).explode("Film")
    counts = won[won["Film"] != ""].groupby(["Film", "Year"]).size()
    winners = counts[counts >= 5].reset_index()
    pairs = winners.assign(key=_key(winners["Film"])).merge(movies.assign(key=_key(movies["name"])))
    gap = pairs["Year"].str[:4].astype(int) - pairs["date"].str[:4].astype(int)
    milestones = pairs["id"][gap.abs() <= 1].tolist()
    return {"edges": edges, "nodes": movies[["id", "date", "name"]], "milestones": milestones}


def _key(titles: pd.Series) -> pd.Series:
    return titles.str.lower().str.replace(r"[^a-z0-9]", "", regex=True)


def nberwp(files: Files, two_mode: bool = False) -> dict[str, Any]:
    """Join each two authors at their first joint paper, or else each paper to its authors."""
    papers = pd.read_csv(files["papers.csv"], encoding="utf-8")
    papers["time"] = papers["year"] + (papers["month"] - 1) / 12
    authors = pd.read_csv(files["paper_authors.csv"], encoding="utf-8")
    signed = authors.merge(papers[["paper", "time"]])
    if two_mode:
        return {"edges": signed, "source": "paper", "target": "author", "directed": True}
    pairs = signed.merge(authors, on="paper").sort_values("time")
    pairs = pairs.rename(columns={"author_x": "source", "author_y": "target"})
    pairs = pairs[pairs["source"] < pairs["target"]].drop_duplicates(["source", "target"])
    return {"edges": pairs[["source", "target", "time"]]}


RECIPES: dict[str, Callable[..., dict[str, Any]]] = {
    "hepth": hepth, "films": films, "nberwp": nberwp, "arxiv": arxiv,
}  # fmt: skip

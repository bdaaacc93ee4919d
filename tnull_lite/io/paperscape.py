"""Paperscape's files of arXiv: one a year, with a line for each paper."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.io.files import contents, decode
from tnull_lite.network.record import Record

# An id holds its year and month: hep-th/9108001 until March 2007, and 0704.0001 from then on.
_LINE = re.compile(
    r"(?P<id>(?:[\w.-]+/)?(?P<time>\d{4})(?:\d{3}|\.\d{4,5}));(?P<categories>[^;]*);\d*;\d*;"
    r"(?P<references>[^;]*);(?P<authors>[^;]*);(?P<label>.*)"
)
# The lists of authors are cut at every comma, which leaves these as names of their own.
_NO_AUTHOR = re.compile(r"|[JS]r\.?|II|III|IV|et\.? ?al\.?")


def arxiv(files: Mapping[str, Path]) -> dict[str, Any]:
    """Make one table of works, and date each by its id. The first category is the main one."""
    found = contents(list(files.values()), Record())
    tables = [_papers(name, decode(content)) for name, content in found]
    works = pd.concat(tables, ignore_index=True)
    works["category"] = works["categories"].str.replace(",.*", "", regex=True)
    for listed in ("categories", "references"):
        works[listed] = works[listed].str.replace(",", ";")
    works["authors"] = works["authors"].map(_authors)
    return {"edges": works, "references": "references", "time_format": "%y%m"}


def _papers(name: str, text: str) -> pd.DataFrame:
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if paper := _LINE.fullmatch(line):
            rows.append(paper.groups())
        elif line.strip() and not line.startswith("#"):
            raise InputError(
                f"Line {number:,} of {name} is not in Paperscape's layout, an arXiv id and six "
                f"more fields split by semicolons: {line[:60]!r}."
            )
    return pd.DataFrame(rows, columns=list(_LINE.groupindex), dtype=str)


def _authors(listed: str) -> str:
    names = map(str.strip, listed.split(","))
    return "; ".join(name for name in names if not _NO_AUTHOR.fullmatch(name))

"""Files and exports that hold no usable citations, and what to get instead."""

import re

import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.network.columns import named, pick

_ROUTE = "The book's page on file formats shows how to fetch works from OpenAlex by their DOIs."


def refuse_file(head: str, start: bytes) -> None:
    """Refuse a list of works from a reference manager, and a file that is not text."""
    if re.search(r"(?m)^(TY  - |@\w+\{|PMID- )", head[:500]):
        raise InputError(
            "RIS, BibTeX and MEDLINE files have no references that can be matched. From Web of "
            f'Science, export "Plain text file" with cited references. {_ROUTE}'
        )
    if len(re.findall(rb"[\x01-\x08]|\0\0\0\0", start)) > 20:
        raise InputError("it is not text. Is it a workbook or an archive under another ending?")


def refuse_export(rows: pd.DataFrame) -> None:
    """Refuse an export from Scopus, or one from OpenAlex without references."""
    if named(rows, ["eid"]) and named(rows, ["sourcetitle", "authors", "link"]):
        raise InputError(
            "This is a Scopus export. Scopus lists references as free text, which cannot be "
            f"matched reliably. {_ROUTE}"
        )
    sample = rows.head(1000).astype(str)
    works = [name for name in sample if sample[name].str.match(r"(\S*openalex.org/)?W\d+").any()]
    if works == [pick(rows, "id")] and not pick(rows, "references") and sample[works[0]].is_unique:
        raise InputError(
            "This OpenAlex export has no column referenced_works, so it holds no citations. The "
            f"website's CSV leaves them out, and the API's JSON has them. {_ROUTE}"
        )

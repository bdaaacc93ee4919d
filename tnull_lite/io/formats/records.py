"""JSON: one record, a list, one a line, or pages of results."""

import json
import re
from collections.abc import Set

import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.network.cells import as_text
from tnull_lite.network.columns import Table, plain
from tnull_lite.network.ids import TEXT

SUFFIXES = (".json", ".jsonl", ".ndjson")
_NEXT = re.compile(r"\S")


def read(text: str, known: Set[str]) -> list[dict[str, str]]:
    """Return the records of a file, with the fields that are `known` or may be ids."""
    decoder, rows, place = json.JSONDecoder(parse_float=str), [], 0
    try:
        while start := _NEXT.search(text, place):
            value, place = decoder.raw_decode(text, start.start())
            if isinstance(value, dict):  # a page of OpenAlex or Semantic Scholar, or one record
                page = value.get("results", value.get("data"))
                value = page if isinstance(page, list) else [value]
            if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
                raise InputError("JSON must hold records, each with names and values.")
            for item in value:
                keys = [key for key in item if plain(key) in known or plain(key).endswith("id")]
                rows.append({key: as_text(item[key]) for key in keys})
    except RecursionError:
        raise InputError("its brackets are nested too deeply.") from None
    return rows


def pool(files: dict[str, list[dict[str, str]]]) -> Table:
    """Make one table of the records of many files."""
    name = next(iter(files)) + (f" and {len(files) - 1:,} more in JSON" if len(files) > 1 else "")
    return Table(name, pd.DataFrame([row for rows in files.values() for row in rows], dtype=TEXT))

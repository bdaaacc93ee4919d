"""JSON: one record, a list, one a line, pages of an API's results, or a node-link graph."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tnull_lite.errors import InputError
from tnull_lite.io.files import File
from tnull_lite.io.formats import graphs
from tnull_lite.io.tables import USUAL, Table, plain
from tnull_lite.network.cells import as_text

_WRAPPERS = ("message", "items", "results", "data")  # of Crossref, OpenAlex and Semantic Scholar
_OWN_FIELDS = {*USUAL["id"], *USUAL["source"]}  # which a record has, and a page does not
_NEXT = re.compile(r"\S")


def read(file: File) -> Iterator[dict[str, str] | Table]:
    """Yield each record. Its nested fields may be huge, so only those that may be needed stay."""
    text, decoder, place = file.text(), json.JSONDecoder(parse_float=str), 0
    while start := _NEXT.search(text, place):
        value, place = decoder.raw_decode(text, start.start())
        if isinstance(value, dict) and isinstance(value.get("elements"), dict):
            raise InputError("it is Cytoscape's JSON. Export the network as GraphML instead.")
        if isinstance(value, dict) and "nodes" in value and value.keys() & {"links", "edges"}:
            yield graphs.node_link(file.name, value)
            continue
        for record in _records(value):
            yield {
                key: as_text(item)
                for key, item in record.items()
                if not isinstance(item, dict | list) or plain(key) in file.known
            }


def _records(value: Any) -> list[dict[str, Any]]:
    """Take the records out of a page of results. A null stands for a work that was not found."""
    for key in _WRAPPERS:
        is_page = isinstance(value, dict) and isinstance(value.get(key), dict | list)
        if is_page and _OWN_FIELDS.isdisjoint(map(plain, value)):
            value = value[key]
    columns = value.values() if isinstance(value, dict) else ()
    if columns and all(isinstance(column, dict) and "0" in column for column in columns):
        raise InputError('it holds columns. In pandas, save it with to_json(orient="records").')
    found = [item for item in value if item is not None] if isinstance(value, list) else [value]
    if not all(isinstance(item, dict) for item in found):
        raise InputError("JSON must hold records, each with names and values, or nodes and links.")
    return found

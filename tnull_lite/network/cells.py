"""Cells that hold several values: references, citers, recipients, awards, authors."""

import ast
import json
import re
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tnull_lite.errors import InputError, check_size
from tnull_lite.network.ids import TEXT, among, clean

MARKS = "|;\n"
MISSING = ["", "NA", "N/A", "NaN", "nan", "NULL", "None", "\\N", "character(0)"]
# The fields that can stand for a whole object, the best first.
_KEYS = (r"value|id", r"(paper|work|article|publication|patent|case|node|user|author|lens)_?id",
         r"identifier|doi", r"pmid", r"key", r"(display_?)?name|label", r"title")  # fmt: skip
_ITEM = re.compile(r"""\s*(?:"([^"]*)"|'([^']*)'|([^,;|]+))""")


def split(column: pd.Series, marks: str = MARKS, known: pd.Series | None = None) -> pd.Series:
    """Return one row for each value, under its cell's label. Missing and empty values go.

    A cell is a list, a list as Python, JSON or R writes it, or text split by any of the `marks`.
    The `known` ids stay whole, even if they hold a mark.

    Examples
    --------
    >>> split(pd.Series(["Smith, J.; Li, K.", None, ["Roy, A."]])).tolist()
    ['Smith, J.', 'Li, K.', 'Roy, A.']
    """
    values = (column.map(as_text) if column.dtype == object else column).astype(TEXT).fillna("")
    values = values.str.strip()
    literal = values.str.match(r"(?s)(\[.*\]|\{.*\}|c\(.*\))$").to_numpy(bool)
    if literal.any():
        values[literal] = values[literal].map(_from_literal).astype(TEXT).array
    # Each piece keeps the mark that ends it. In an older DOI, ".CO;2" ends nothing.
    values = values.str.replace(f"([{marks}])", "\\1\x1f", regex=True)
    values = values.str.replace("(?i)(\\d\\.co;)\x1f(2)", r"\1\2", regex=True)
    lists = pc.split_pattern(pa.array(values), "\x1f")
    pieces = pd.Series(pd.array(pc.list_flatten(lists), TEXT), name=column.name)
    check_size(len(pieces))
    cell = np.asarray(pc.list_parent_indices(lists))
    if known is not None:
        pieces = _rejoined(pieces, cell, marks, known)
    values = pieces.str.rstrip(marks).str.strip().set_axis(column.index[cell])
    return values[~values.isin(MISSING)]


def as_text(value: Any) -> str:
    """Write any value as text: a list with bars, and an object as its id or else its name."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, dict):
        fields = {str(key).lower(): item for key, item in value.items() if item is not None}
        if "family" in fields:  # a person, as Crossref writes one
            return f"{fields['family']}, {fields.get('given', '')}".removesuffix(", ")
        if key := _best_key(tuple(fields)):
            return as_text(fields[key])
        inner = [item for item in fields.values() if isinstance(item, dict)]
        return " ".join(map(as_text, inner or fields.values()))
    if pd.api.types.is_list_like(value):
        return "|".join(map(as_text, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if pd.isna(value) else str(value)


@lru_cache(maxsize=4096)
def _best_key(keys: tuple[str, ...]) -> str | None:
    return next((key for usual in _KEYS for key in keys if re.fullmatch(usual, key)), None)


def _from_literal(cell: str) -> str:
    if not re.match(r"\[\s*\{", cell):
        return "|".join(map("".join, _ITEM.findall(cell.removeprefix("c")[1:-1])))
    parse = json.loads if re.match(r'\[\s*\{\s*"', cell) else ast.literal_eval
    try:
        return as_text(parse(cell))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        raise InputError(f"The cell {cell[:80]!r} is no list of objects.") from None


def _rejoined(pieces: pd.Series, cell: np.ndarray, marks: str, known: pd.Series) -> pd.Series:
    """Join again the pieces of one cell that make up a known id, the longest ids first."""
    known = known[known.str.contains(f"[{marks}]", na=False)]
    for n in range(max(known.str.count(f"[{marks}]"), default=0), 0, -1):
        joined = sum((pieces.shift(-step) for step in range(1, n + 1)), start=pieces)
        is_id = among(clean(joined.str.rstrip(marks)), known)
        whole = np.flatnonzero(is_id[:-n] & (cell[:-n] == cell[n:]))
        pieces[(whole[:, None] + np.arange(1, n + 1)).ravel()] = ""
        pieces[whole] = joined[whole]
    return pieces

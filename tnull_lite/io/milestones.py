"""The nodes that experts picked: from a list, a table, or a column of the node table."""

import re
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.io.formats import Reader, delimited
from tnull_lite.io.formats.header import COMMENT
from tnull_lite.io.tables import has_header, named, pick, plain
from tnull_lite.io.tidy import aliases
from tnull_lite.network.cells import split
from tnull_lite.network.ids import TEXT, chosen, clean, locate

_YES = ["1", "true", "yes", "y", "x"]
_NO = ["", "0", "false", "no", "n", "na"]


def read_milestones(source: Any, nodes: pd.DataFrame, reader: Reader) -> pd.Series:
    """Return the milestones' ids. Unknown ones stay, for the network to count."""
    column, value = reader.given["milestone_column"], reader.given["milestone_value"]
    if source is None:
        return _marked(nodes, column, value)["id"] if column else nodes["id"][:0]
    lookup = aliases(nodes, "doi", "label")
    first = source[0] if isinstance(source, list) and source else None  # text in a list is an id
    if (
        hasattr(source, "columns")
        or isinstance(source, str | PathLike)
        or isinstance(first, PathLike)
    ):
        values = clean(_from_file(source, lookup, reader)).dropna()
    else:
        values = clean(chosen(source, nodes["id"])).dropna()
    places = locate(values, lookup.index)
    return pd.Series(np.where(places < 0, values, lookup.array[places]), dtype=TEXT)


def _marked(table: pd.DataFrame, column: str, value: str | None) -> pd.DataFrame:
    """Keep the rows where a column lists a value, or says yes if no value is given."""
    cells = table[pick(table, "id", column)].reset_index(drop=True)
    text = cells.astype(TEXT).fillna("").str.strip().str.lower().str.removesuffix(".0")
    listed, wanted = pd.concat([text, split(text, "|;,")]), str(value).lower()
    hits = listed[listed.isin(_YES if wanted in _YES[:3] else [wanted])]
    keep = ~text.isin(_NO).to_numpy() if value is None else text.index.isin(hits.index)
    if not keep.any():
        values = ", ".join(map(repr, text.unique()[:10]))
        raise InputError(f"Column {cells.name!r} marks no milestone. Its values include: {values}.")
    return table[keep]


def _from_file(source: Any, lookup: pd.Series, reader: Reader) -> pd.Series:
    """Return the lines or the column that name nodes. `lookup` maps their names to ids."""

    def matches(values: pd.Series) -> set[str]:
        places = locate(clean(values).dropna(), lookup.index)
        return set(lookup.array[places[places >= 0]])

    given, column = reader.given["milestone_id"], reader.given["milestone_column"]
    # Names and titles hold spaces and commas, so a bare list is tried before any table.
    if not (hasattr(source, "columns") or given or column):
        lines = _lines(source, lookup, reader)
        if len(matches(lines)) > lines.nunique() / 2:
            return lines
        if len(lines) > 1 and matches((words := lines.str.replace(r"\s.*", "", regex=True))[:1]):
            return words  # each line has an id and then a remark

    table = reader.table(source, "milestones").rows
    if not column and table.shape[1] > 1 and (flags := named(table, ["milestone", "ismilestone"])):
        column = (
            flags if clean(table[flags]).fillna("").str.lower().isin(_YES + _NO).all() else None
        )
    table = _marked(table, column, reader.given["milestone_value"]) if column else table
    usual = pick(table, "id", given)
    if usual and (given or len(matches(table[usual])) > table[usual].nunique() / 2):
        table = table[[usual]]
    elif len(table) == 1 and not has_header(table) and len(matches(table.iloc[0])) > table.size / 2:
        table = table.T  # all on one line
    found = {name: matches(table[name]) for name in table}
    best = max(found, key=lambda name: (len(found[name]), name == usual))
    if not found[best]:
        raise InputError(
            f"No milestone is a node. The milestones have ids such as {table[best].iloc[-1]!r}, "
            f"and the nodes such as {lookup.iloc[0]!r}."
        )
    rivals = [name for name in found if len(found[name]) > len(found[best]) / 2]
    if any(found[name] != found[best] for name in rivals) and has_header(table):
        raise InputError(
            f"Columns {' and '.join(map(repr, rivals))} of the milestones could each hold their "
            "ids. Name one with the option milestone_id."
        )
    return table[best]


def _lines(source: Any, lookup: pd.Series, reader: Reader) -> pd.Series:
    """Return the lines of text files, without comments, titles and a header."""
    files = [file for file, read in reader.files(source) if read is delimited.read]
    reader.record.files["milestones"] = [file.name for file in files]
    lines = [line.strip() for file in files for line in file.text().splitlines()]
    lines = [line for line in lines if line and not re.match(COMMENT, line)]
    digits = [bool(re.search(r"\d", line)) for line in lines]
    start = 1 if digits[1:] and all(digits[1:]) and not digits[0] and lines[0] not in lookup else 0
    for place, line in enumerate(lines[:5]):
        start = place + 1 if plain(line) in reader.known and line not in lookup else start
    return pd.Series(lines[start:], dtype=TEXT).str.replace(r'^"(.*)"$', r"\1", regex=True)

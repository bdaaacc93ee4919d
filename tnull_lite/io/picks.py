"""The nodes that experts picked: from a list, a table, or a column of the node table."""

import re
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.io.files import Paths, contents, decode
from tnull_lite.io.formats import Reader, frames
from tnull_lite.io.formats.dialect import COMMENT
from tnull_lite.network import ids
from tnull_lite.network.cells import split
from tnull_lite.network.columns import has_header, named, pick, plain

_BINARY = (b"PK\x03", b"\xd0\xcf", b"PAR1")  # how workbooks and Parquet files start
_YES = ["1", "true", "yes", "y", "x"]
_NO = ["", "0", "false", "no", "n", "na"]
Options = tuple[str | None, str | None, str | None]  # the id column, the marking one, its value


def milestones(source: Any, nodes: pd.DataFrame, given: Options, reader: Reader) -> pd.Series:
    """Return the milestones' ids. Unknown ones stay, for the network to count."""
    if source is None:
        return _marked(nodes, given[1], given[2])["id"] if given[1] else nodes["id"][:0]
    lookup = ids.aliases(nodes, "doi", "label")
    first = source[0] if isinstance(source, list) and source else None  # text in a list is an id
    if frames.is_frame(source) or isinstance(source, str | PathLike) or isinstance(first, PathLike):
        values = _from_file(source, lookup, given, reader)
    else:
        values = ids.chosen(source, nodes["id"])
    values = ids.clean(values).dropna()
    places = ids.locate(values, lookup.index)
    return pd.Series(np.where(places < 0, values, lookup.array[places]), dtype=ids.TEXT)


def _marked(table: pd.DataFrame, column: str, value: str | None) -> pd.DataFrame:
    """Keep the rows where a column lists a value, or says yes if no value is given."""
    cells = table[pick(table, "id", column)].reset_index(drop=True)
    text = cells.astype(ids.TEXT).fillna("").str.strip().str.lower().str.removesuffix(".0")
    listed, wanted = pd.concat([text, split(text, "|;,")]), str(value).lower()
    hits = listed[listed.isin(_YES if wanted in _YES[:3] else [wanted])]
    keep = ~text.isin(_NO).to_numpy() if value is None else text.index.isin(hits.index)
    if not keep.any():
        values = ", ".join(map(repr, text.unique()[:10]))
        raise InputError(f"Column {cells.name!r} marks no milestone. Its values include: {values}.")
    return table[keep]


def _from_file(source: Any, lookup: pd.Series, given: Options, reader: Reader) -> pd.Series:
    """Return the column or the lines that name nodes. `lookup` maps their names to ids."""
    id_column, column, value = given
    # Names and titles hold spaces and commas, so a bare list is tried before any table.
    if not (frames.is_frame(source) or id_column or column):
        lines = _lines(source, lookup, reader)
        if len(_matches(lines, lookup)) > lines.nunique() / 2:
            return lines
        words = lines.str.replace(r"\s.*", "", regex=True)  # an id, then a remark
        if len(words) > 1 and _matches(words[:1], lookup):
            return words

    table = reader.table(source, "milestones").rows
    flags = named(table, ["milestone", "ismilestone"])
    if not column and flags and table.shape[1] > 1:
        words = table[flags].astype(str).str.strip().str.lower()
        column = flags if words.isin(_YES + _NO).all() else None
    if column:
        table = _marked(table, column, value)
    values = table[pick(table, "id", id_column)] if id_column else _best(table, lookup)
    if not _matches(values, lookup):
        raise InputError(
            f"No milestone is a node. The milestones have ids such as {values.iloc[-1]!r}, "
            f"and the nodes such as {lookup.iloc[0]!r}."
        )
    return values


def _lines(source: Paths, lookup: pd.Series, reader: Reader) -> pd.Series:
    """Return the lines of text files, without comments, titles and a header."""
    files = dict(contents(source, reader.record))
    reader.record.files["milestones"] = list(files)
    texts = [text for text in files.values() if not text[:4].startswith(_BINARY)]
    lines = [line.strip() for text in texts for line in decode(text, reader.encoding).splitlines()]
    lines = [line for line in lines if line and not re.match(COMMENT, line)]
    digits = [bool(re.search(r"\d", line)) for line in lines]
    start = 1 if digits[1:] and all(digits[1:]) and not digits[0] and lines[0] not in lookup else 0
    for place, line in enumerate(lines[:5]):
        start = place + 1 if plain(line) in reader.known and line not in lookup else start
    return pd.Series(lines[start:], dtype=str).str.replace(r'^"(.*)"$', r"\1", regex=True)


def _matches(values: pd.Series, lookup: pd.Series) -> set[str]:
    places = ids.locate(ids.clean(values).dropna(), lookup.index)
    return set(lookup.array[places[places >= 0]])


def _best(table: pd.DataFrame, lookup: pd.Series) -> pd.Series:
    """Find the ids in a table: in the column with a usual name, or where most nodes are named."""
    usual = pick(table, "id")
    if usual and len(_matches(table[usual], lookup)) > table[usual].nunique() / 2:
        return table[usual]
    is_one_line = len(table) == 1 and not has_header(table)
    if is_one_line and len(_matches(table.iloc[0], lookup)) > table.shape[1] / 2:
        return table.iloc[0]
    matches = {name: _matches(table[name], lookup) for name in table}
    best = max(table, key=lambda name: (len(matches[name]), name == usual))
    rivals = [name for name in table if len(matches[name]) > len(matches[best]) / 2]
    if has_header(table) and any(matches[name] != matches[best] for name in rivals):
        raise InputError(
            f"Columns {' and '.join(map(repr, rivals))} of the milestones could each hold their "
            "ids. Name one with the option milestone_id."
        )
    return table[best]

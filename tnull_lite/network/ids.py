"""Ids as text, and which spellings name the same node."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tnull_lite.errors import InputError
from tnull_lite.network.columns import named

TEXT = pd.StringDtype("pyarrow")
_BLANKS = " \t\n\xa0\u200b\ufeff"
_DOI = r"(?i)^(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|(?:info:)?doi[:/ ] *)?(10\.\d+(?:\.\d+)*/)"
_OPENALEX = r"^(?:https?://)?(?:api\.)?openalex\.org/(?:works/)?[Ww](\d+)$"
_DECIMAL = r"^\d+\.\d*[1-9]$"
_POWER = re.compile(r"\d(\.\d+)?e\+\d\d")
_matches = pc.match_substring_regex


def clean(values: pd.Series) -> pd.Series:
    """Return ids as they are compared; an empty one is missing.

    Examples
    --------
    >>> clean(pd.Series([" 0704.0010", "NA", "https://doi.org/10.1103/PhysRev.47.777"])).tolist()
    ['0704.0010', 'NA', '10.1103/physrev.47.777']
    """
    return pd.Series(pd.array(_clean(_as_text(values).combine_chunks()), TEXT), index=values.index)


def encode(*columns: pd.Series) -> pd.Categorical:
    """Return the `clean` ids of columns, end to end. Each distinct id is cleaned only once."""
    raw = _as_text(*columns).dictionary_encode().combine_chunks()
    if len(rounded := raw.dictionary.filter(_matches(raw.dictionary, r"^\d(\.\d+)?E\+\d\d$"))):
        raise InputError(
            f"The id {rounded[0]} has been rounded by a spreadsheet. Save the table again from its "
            "origin, with the ids formatted as text."
        )
    ids = _clean(raw.dictionary).dictionary_encode()
    codes = np.asarray(ids.indices.fill_null(-1).take(raw.indices))
    return pd.Categorical.from_codes(codes, pd.Index(ids.dictionary, dtype=TEXT), validate=False)


def among(values: pd.Series, ids: pd.Series) -> np.ndarray:
    """Say which values are among some ids. Both are text, and may be too many for `isin`."""
    return np.asarray(pc.is_in(as_arrow(values), as_arrow(ids), skip_nulls=True))


def as_arrow(values: pd.Series) -> pa.Array:
    """Return a column as one Arrow array of text."""
    return pa.table({"text": values.astype(TEXT).array}).column(0).combine_chunks()


def nodes_of(edges: pd.DataFrame) -> pd.DataFrame:
    """Make a node table for edges that came without one. The ids 7 and "7" are one node."""
    ends = [pd.Series(edges[end].dropna().unique()).astype(object) for end in ("source", "target")]
    ids = pd.concat(ends, ignore_index=True).drop_duplicates()
    return pd.DataFrame({"id": ids[~ids.astype(str).duplicated()].infer_objects()})


def locate(values: pd.Series, ids: pd.Index) -> np.ndarray:
    """Return the place of each value among some distinct ids, or -1.

    A value that is not there as typed may be there as text, or else with other zeros at its start.
    """
    if values.empty:
        return np.empty(0, int)
    if values.dtype == "category":
        return np.append(locate(values.cat.categories.to_series(), ids), -1)[values.cat.codes]
    if values.dtype == ids.dtype == TEXT:  # one pass over both is quicker than an index of text
        places = ids.append(pd.Index(values)).factorize()[0][len(ids) :]
        places[places >= len(ids)] = -1
    else:
        places = ids.get_indexer(values)
    if not (lost := places < 0).any():
        return places
    typed, listed = clean(values[lost].astype(str)), clean(pd.Series(ids.array, dtype=str))
    places[lost] = _sole_match(typed, listed)
    unused = listed.mask(np.isin(np.arange(len(ids)), places))  # 007 and 7 in use are two nodes
    bare = (text.str.replace(r"^0*(\d+)(?:\.0)?$", r"\1", regex=True) for text in (typed, unused))
    places[lost] = np.where(places[lost] < 0, _sole_match(*bare), places[lost])
    return places


def locate_ends(edges: pd.DataFrame, ids: pd.Index) -> list[np.ndarray]:
    """Return the places of the two ends of each edge."""
    source, target = edges["source"], edges["target"]
    if source.dtype is target.dtype and source.dtype == "category":  # as `encode` makes them
        places = np.append(locate(source.cat.categories.to_series(), ids), -1)
        return [places[source.cat.codes], places[target.cat.codes]]
    return np.split(locate(pd.concat([source, target]), ids), 2)


def chosen(given: Any, ids: pd.Series) -> pd.Series:
    """Return the ids that are given, or those that a boolean mask marks among `ids`."""
    values = given if isinstance(given, pd.Series) else pd.Series(list(given), dtype=object)
    if pd.api.types.infer_dtype(values) != "boolean":
        return values.infer_objects()
    marks = values.astype("boolean").to_numpy(bool, na_value=False)
    if values is given and not values.index.equals(ids.index):
        labels = values.index[marks]  # those of the table's rows, or else the ids themselves
        is_rows = not labels.name and labels.isin(ids.index).all()
        return ids.loc[labels] if is_rows else labels.to_series()
    if len(marks) != len(ids):
        raise InputError(f"A mask needs one value for each of {len(ids):,} nodes.")
    return ids[marks]


def marked(given: Any, ids: pd.Index) -> np.ndarray:
    """Mark those of a network's ids that are `chosen`. Unknown ones are ignored."""
    return np.isin(np.arange(len(ids)), locate(chosen(given, ids.to_series()), ids))


def aliases(nodes: pd.DataFrame, *others: str) -> pd.Series:
    """Map what may name a node to its id: the id, else a value of its own in another column."""
    lookup = [pd.Series(nodes["id"].array, index=nodes["id"].array)]
    for name in filter(None, (named(nodes, [other]) for other in others)):
        pairs = pd.DataFrame({"id": nodes["id"], "alias": clean(nodes[name])}).drop_duplicates()
        lookup.append(pairs.drop_duplicates("alias", keep=False).set_index("alias")["id"])
    joined = pd.concat(lookup).dropna()
    return joined[joined.index.notna() & ~joined.index.duplicated()]


def _sole_match(values: pd.Series, ids: pd.Series) -> np.ndarray:
    """Return the place of each value among the ids, or -1 unless it is there exactly once."""
    sole = ids[among(ids, values)].drop_duplicates(keep=False)
    return np.append(sole.index, -1)[pd.Index(sole).get_indexer(values)]


def _as_text(*columns: pd.Series) -> pa.ChunkedArray:
    """Join columns as text. One that has been floats loses its .0, unless 2.1 is an id too."""
    parts = [pa.table({"text": column.astype(TEXT)}).column(0) for column in columns]
    parts = [part.fill_null("") if part.null_count else part for part in parts]
    for place, part in enumerate(parts):
        is_floats = _all_floats(part[:99]) and _all_floats(part)
        if is_floats and not any(pc.any(_matches(ids, _DECIMAL)).as_py() for ids in parts):
            parts[place] = pc.utf8_slice_codeunits(part, 0, -2)
    return pa.chunked_array([chunk for part in parts for chunk in part.chunks], pa.large_string())


def _all_floats(ids: pa.ChunkedArray) -> bool:
    return pc.all(_matches(ids, r"^(0\.0|[1-9]\d*\.0|)$")).as_py()


def _clean(ids: pa.Array) -> pa.Array:
    ids = pc.utf8_trim(ids, _BLANKS)
    if not pc.all(pc.string_is_ascii(ids), min_count=0).as_py():  # macOS writes é as e and accent
        ids = _apply(lambda id: unicodedata.normalize("NFC", id).replace("\xa0", " "), ids)
    if pc.any(pc.match_substring(ids, "+")).as_py():  # R writes 100000 as 1e+05
        ids = _apply(lambda id: f"{float(id):.0f}" if _POWER.fullmatch(id) else id, ids)
    if pc.all(pc.starts_with(ids, "10.")).as_py() and pc.all(pc.match_substring(ids, "/")).as_py():
        ids = pc.ascii_lower(ids)
    elif pc.any(pc.match_substring(ids, "/")).as_py():
        ids = _clean_addresses(ids)
    return pc.if_else(pc.equal(ids, ""), pa.scalar(None, ids.type), ids)


def _clean_addresses(ids: pa.Array) -> pa.Array:
    """Shorten the addresses of DOIs and of OpenAlex's works, and put DOIs in lower case."""
    if pc.any(_matches(ids, r"doi\.org/.*%")).as_py():
        ids = _apply(lambda id: unquote(id) if "doi.org/" in id else id, ids)
    bare = pc.ascii_lower(pc.replace_substring_regex(ids, _DOI, r"\1", max_replacements=1))
    return pc.if_else(_matches(ids, _DOI), bare, pc.replace_substring_regex(ids, _OPENALEX, r"W\1"))


def _apply(function: Callable[[str], str], ids: pa.Array) -> pa.Array:
    return pa.array(map(function, ids.to_pylist()), ids.type)

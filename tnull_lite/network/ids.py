"""Ids as text, and which spellings name the same node."""

import re
import unicodedata
from typing import Any
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tnull_lite.errors import InputError

TEXT = pd.StringDtype("pyarrow")
DOI = r"10\.\d+(?:\.\d+)*/"  # how one starts
ADDRESS = r"<([^\s<>]+@[^\s<>]+)>"  # of e-mail, as it stands after a name
_DOMAIN = r"@[A-Za-z0-9.-]+\.[A-Za-z]+$"
_DOI_ADDRESS = rf"(?i)^(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|(?:info:)?doi[:/ ] *)({DOI})"
_OPENALEX = r"^(?:https?://)?(?:api\.)?openalex\.org/(?:works/)?[Ww](\d+)$"


def clean(values: pd.Series) -> pd.Series:
    """Return ids as they are compared; an empty one is missing.

    Examples
    --------
    >>> clean(pd.Series([" 0704.0010", "NA", "https://doi.org/10.1103/PhysRev.47.777"])).tolist()
    ['0704.0010', 'NA', '10.1103/physrev.47.777']
    """
    ids = values.astype(TEXT).fillna("").str.strip(" \t\n\xa0\u200b\ufeff")
    if (odd := ids.str.contains(r"[^ -~]|\de\+|doi\.org/.*%").to_numpy(bool)).any():
        ids[odd] = ids[odd].map(_respell).array
    if ids.str.endswith(".0").any() and not ids.str.fullmatch(r"\d+\.\d*[1-9]").any():
        ids = ids.str.replace(r"^(0|[1-9]\d*)\.0$", r"\1", regex=True)  # they have been floats
    if ids.str.match(r"https?:|doi|dx\.|www\.|info:|api\.|openalex", case=False).any():
        ids = ids.str.replace(_DOI_ADDRESS, r"\1", regex=True)
        ids = ids.str.replace(_OPENALEX, r"W\1", regex=True)
    if ids.str.endswith(">").any():
        ids = ids.str.replace(f"^[^<>]*{ADDRESS}$", r"\1", regex=True)
    ignores_case = ids.str.match(DOI) | ids.str.contains(_DOMAIN)
    return ids.mask(ignores_case, ids.str.lower()).mask(ids == "")


def among(values: pd.Series, ids: pd.Series) -> np.ndarray:
    """Say which values are among some ids. Both are text, and may be too many for `isin`."""
    found = pc.is_in(pa.array(values.astype(TEXT)), pa.array(ids.astype(TEXT)), skip_nulls=True)
    return np.asarray(found, bool)


def locate(values: pd.Series, ids: pd.Index) -> np.ndarray:
    """Return the place of each value among some distinct ids, or -1.

    A value that is not there as typed may be there as text, or else with other zeros at its start.
    """
    if values.dtype == "category":
        return np.append(locate(values.cat.categories.to_series(), ids), -1)[values.cat.codes]
    if values.dtype == ids.dtype == TEXT:  # Arrow is far quicker than an index of text
        places = np.array(pc.index_in(pa.array(values), pa.array(ids)).fill_null(-1), np.int64)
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


def _sole_match(values: pd.Series, ids: pd.Series) -> np.ndarray:
    """Return the place of each value among the ids, or -1 unless it is there exactly once."""
    sole = ids[among(ids, values)].drop_duplicates(keep=False)
    return np.append(sole.index, -1)[pd.Index(sole).get_indexer(values)]


def _respell(id: str) -> str:
    """Undo what programs do to an id: R's 1e+05, a link's %3C, and macOS's detached accents."""
    if re.fullmatch(r"\d(\.\d+)?e\+\d\d", id):
        return f"{float(id):.0f}"
    id = unquote(id) if "doi.org/" in id else id
    return unicodedata.normalize("NFC", id).replace("\xa0", " ")

"""Which fields, journals or authors each node belongs to, as a sparse matrix."""

from collections import deque
from copy import deepcopy
from numbers import Integral
from threading import Lock
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy
from pandas.api.types import is_numeric_dtype

from tnull_lite.errors import InputError
from tnull_lite.network.alignment import by_node
from tnull_lite.network.cells import split
from tnull_lite.network.growing import GrowingNetwork

type Column = str | pd.Series

AND = r",?\s+(?:and|&)\s+"
COMMA = r",(?!\s*(?:(?:[A-Z]\.[ -]?)+|[JS]r\.?)(?:,|$|and |& ))\s*"  # not in "Li, K."


class Memberships(NamedTuple):
    """A matrix with a 1 in row i and column k if node i has the k-th of the `values`."""

    matrix: "scipy.sparse.csr_array"
    values: pd.Index

    @property
    def lists(self) -> tuple[np.ndarray, np.ndarray]:
        """For the kernels: node i has the values `codes[start[i]:start[i + 1]]`, in order."""
        return self.matrix.indptr, self.matrix.indices

    def largest(self, count: int) -> "Memberships":
        """Keep the values with the most nodes, the largest first."""
        if not (isinstance(count, Integral) and count >= 1):
            raise InputError(f"largest must be a whole number, 1 or more, not {count!r}.")
        kept = np.argsort(-self.matrix.sum(axis=0), kind="stable")[:count]
        return Memberships(self.matrix[:, kept].sorted_indices(), self.values[kept])


# Splitting cells takes far longer than any count, and every sample has the same cells.
_recent: deque[tuple[pd.Series, Memberships]] = deque(maxlen=4)
_lock = Lock()


def memberships(net: GrowingNetwork, column: Column) -> Memberships:
    """Read a column of `net.nodes`, or a Series by id. A cell may hold several values, or none.

    Examples
    --------
    >>> found = tn.memberships(tn.grow(100).subgraph([0, 1, 2]), pd.Series({0: "b; a", 2: "b"}))
    >>> list(found.values), found.matrix.sum(axis=0).tolist()
    (['a', 'b'], [1, 2])
    """
    cells = _cells(net, column)
    with _lock:
        for seen, found in _recent:
            if seen.equals(cells):
                return found
            if net.inferred and len(seen) == len(cells):  # each sample has its own order of age
                rows = seen.index.get_indexer(cells.index)
                if seen.iloc[rows].equals(cells):
                    return Memberships(found.matrix[rows], found.values)
        found = from_cells(cells)
        as_now = pd.Series(deepcopy(cells.array), cells.index, cells.dtype)  # lists can be edited
        _recent.appendleft((as_now, found))
    return found


def from_cells(cells: pd.Series) -> Memberships:
    """Split the cells, of which there is one for each node. Numbers stay numbers."""
    cells = cells.reset_index(drop=True)
    if isinstance(cells.dtype, pd.CategoricalDtype):
        cells = pd.Series(np.asarray(cells), name=cells.name)
    listed = cells.dropna().convert_dtypes() if is_numeric_dtype(cells) else _split_text(cells)
    if listed.empty and not cells.empty:
        raise InputError(f"No node has a value in {_column_name(cells)}: all are missing.")
    codes, values = pd.factorize(listed, sort=True)
    return from_codes(listed.index.to_numpy(), codes, len(cells), pd.Index(values.tolist()))


def _split_text(cells: pd.Series) -> pd.Series:
    """Split at semicolons or bars. Without those, split at commas and "and" if the data agrees.

    "Law and Society" is one journal, and "Li and Roy" are two people. People show by turning up in
    many combinations, first in one list and last in another. The parts of a name do not.
    """
    listed = split(cells)
    joined = listed[listed.str.contains(", ?| and | & ")]
    marked = cells.dropna().astype(str).str.contains(r"[;|]|^\[").sum()
    if marked >= len(joined) / 10:
        return listed
    distinct = listed.drop_duplicates()
    readings = {mark: _interchangeable(distinct, mark) for mark in (AND, f"{AND}|{COMMA}")}
    separator = max(readings, key=lambda mark: (readings[mark].sum(), len(readings[mark])))
    parts = readings[separator]
    n_lists, share = parts.index.nunique(), parts.mean()
    seldom_repeated = n_lists > max(len(joined) / 2, 2)
    long_lists = seldom_repeated and len(parts) > 2.1 * n_lists  # "Li, Kim" has two parts
    if n_lists >= 10 and share >= (0.4 if long_lists else 0.6):
        return split(listed.astype(object).str.split(separator, regex=True))
    if long_lists or (n_lists > 1 and share >= (0.2 if seldom_repeated else 0.6)):
        raise InputError(
            f"In {_column_name(cells)}, {joined.iloc[0]!r:.80} could be one value, or several "
            'split by commas or "and". Put a semicolon after each value.'
        )
    return listed


def _interchangeable(texts: pd.Series, separator: str) -> pd.Series:
    """Split the texts, and say of each part of a list whether it both starts and ends some text."""
    lists = texts.reset_index(drop=True).astype(object).str.split(separator, regex=True)
    at_both_ends = set(lists.str[0]) & set(lists.str[-1])
    return lists[lists.str.len() > 1].explode().isin(at_both_ends)


def _column_name(cells: pd.Series) -> str:
    return "the column" if cells.name is None else f"the column {cells.name!r}"


def from_codes(nodes: np.ndarray, codes: np.ndarray, n_nodes: int, values: pd.Index) -> Memberships:
    """Give each of these nodes the value with that code. A repeat counts once."""
    entries = np.ones(len(nodes), bool), (nodes, codes)
    marks = scipy.sparse.csr_array(entries, shape=(n_nodes, len(values)))
    return Memberships(marks.astype(np.int64), values.rename(None))


def _cells(net: GrowingNetwork, column: Column) -> pd.Series:
    if isinstance(column, pd.Series):
        # A gap would turn plain integers into floats, and round the large ones.
        return by_node(net, column.convert_dtypes() if is_numeric_dtype(column) else column)
    nodes = net.nodes
    if not isinstance(column, str):
        raise InputError(f"Give a Series by id, or the name of a column, not {column!r:.60}.")
    if column not in nodes:
        raise InputError(f"The nodes have no column {column!r}, only {list(nodes)}.")
    return nodes[column]

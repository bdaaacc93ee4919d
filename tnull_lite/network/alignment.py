"""Putting what a user says of each node into the order of `net.nodes`."""

from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.network.growing import GrowingNetwork


def by_node(net: GrowingNetwork, values: Any) -> pd.Series | pd.DataFrame:
    """Align a Series or a DataFrame by id, and take an array in the order of `net.nodes`.

    A node that is not listed gets a missing value. An id may be a number on one side and text on
    the other.

    Examples
    --------
    >>> by_node(tn.grow(100), pd.Series({"7": 0.5})).dropna().to_dict()
    {7: 0.5}
    """
    if not isinstance(values, pd.Series | pd.DataFrame):
        array = np.asarray(values)
        if array.ndim not in (1, 2) or len(array) != net.n_nodes:
            raise InputError(f"An array needs a row for each of the {net.n_nodes:,} nodes.")
        return (pd.Series if array.ndim == 1 else pd.DataFrame)(array, net.ids)
    if values.index.equals(net.ids):
        return values
    ids = net.ids
    if pd.api.types.is_numeric_dtype(ids) != pd.api.types.is_numeric_dtype(values.index):
        ids, values = ids.astype(str), values.set_axis(values.index.astype(str))
    if values.index.has_duplicates:
        twice = values.index[values.index.duplicated()][0]
        raise InputError(f"The id {twice!r} has two rows. Put a node's values into one cell.")
    if net.n_nodes and values.index.get_indexer(ids).max() < 0:
        raise InputError(f"The index must hold the nodes' ids, such as {net.ids[0]!r}.")
    return values.reindex(ids).set_axis(net.ids)

"""Putting what a user says of each node into the order of `net.nodes`."""

from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.network.ids import locate


def by_node(net: GrowingNetwork, values: Any) -> pd.Series | pd.DataFrame:
    """Align a Series or a DataFrame by id, and take an array in the order of `net.nodes`.

    A node that is not listed gets a missing value. Ids are matched as they are in reading, so one
    may be a number on one side and text on the other.

    Examples
    --------
    >>> by_node(tn.grow(100), pd.Series({"7": 0.5})).dropna().to_dict()
    {7: 0.5}
    """
    return by_id(net.ids, values)


def by_id(ids: pd.Index, values: Any) -> pd.Series | pd.DataFrame:
    """Do the same for any distinct ids."""
    if not isinstance(values, pd.Series | pd.DataFrame):
        array = np.asarray(values)
        if array.ndim not in (1, 2) or len(array) != len(ids):
            raise InputError(f"An array needs a row for each of the {len(ids):,} nodes.")
        return pd.Series(array, ids) if array.ndim == 1 else pd.DataFrame(array, ids)
    if values.index.equals(ids):
        return values
    places = pd.Index(locate(values.index.to_series(), ids))
    known = places >= 0
    if len(ids) and len(values) and not known.any():
        raise InputError(f"The index must hold the nodes' ids, such as {ids[:1].item()!r}.")
    if len(twice := values.index[known & places.duplicated()]):
        raise InputError(f"The id {twice[0]} has two rows. Put a node's values into one cell.")
    return values[known].set_axis(places[known]).reindex(range(len(ids))).set_axis(ids)

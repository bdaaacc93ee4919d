"""What a test must know of a statistic that has one value for each node."""

from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.engine.ranks import tied
from tnull_lite.inference.tally import Tally
from tnull_lite.network.growing import GrowingNetwork


def in_real_order(value: Any, sample: GrowingNetwork, net: GrowingNetwork) -> Any:
    """Return a copy of a sample's value, in which an array by node follows the real nodes.

    If births are inferred, each sample has its own order of nodes. The copy is needed because a
    statistic may reuse its result for the next sample.
    """
    if hasattr(value, "tocsr"):
        value = value.tocsr()
    elif isinstance(value, list):
        value = np.asarray(value)
    elif not isinstance(value, np.ndarray):
        return deepcopy(value)
    if net.inferred:
        order = sample.ids.get_indexer(net.ids)
        for axis in np.flatnonzero(np.equal(value.shape, len(order))):
            value = value[(slice(None),) * axis + (order,)]
    return value.copy()


def uncited_entries(tally: Tally, table: pd.DataFrame, net: GrowingNetwork) -> np.ndarray:
    """Mark the entries of nodes that are never cited, where they all have one score between them.

    So it is with PageRank. Its scores sum to 1, so that one score moves with the wiring of the
    rest of the network, and all of these nodes would seem to stand out together.
    """
    marks = np.zeros(len(table), bool)
    if len(tally.shape) not in (1, 2) or tally.shape[0] != net.n_nodes or not len(table):
        return marks
    node = net.ids.get_indexer(tally.axes[0].to_flat_index()) if tally.axes else range(net.n_nodes)
    uncited = ~np.isin(node, net.arcs()[1])
    if np.min(node) < 0 or uncited.sum() < 2:
        return marks
    values = table[["real", "null_mean"]].to_numpy().reshape(net.n_nodes, -1, 2)[uncited]
    shared = tied(values, values[0]).all(axis=(0, 2))
    return np.outer(uncited, shared).ravel() & (table["null_std"].to_numpy() > 0)

"""Making a statistic with one value a node mean the same in every sample."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.engine.ranks import tied
from tnull_lite.network.growing import GrowingNetwork


class NodeByNode:
    """Calls a statistic on a sample, and puts what it says of each node on the real one's footing.

    Two things differ between networks that have nothing to do with the node. If births are
    inferred, each sample has its own order of nodes, so a bare array is put into the real order.
    And scores with a fixed sum, as PageRank's, all move when the total before dividing does. A
    node that is never cited has nothing to gain from the wiring, so its score is the unit.
    """

    def __init__(
        self, statistic: Callable[[GrowingNetwork], Any], net: GrowingNetwork, real: Any
    ) -> None:
        self.statistic, self.net = statistic, net
        self.uncited = np.bincount(net.arcs()[1], minlength=net.n_nodes) == 0
        self.real = self._unit_and_sum(real) if self.uncited.any() else None

    def __call__(self, sample: GrowingNetwork) -> Any:
        value = self.statistic(sample)
        if isinstance(value, np.ndarray | list | dict | pd.Series | pd.DataFrame):
            value = deepcopy(value)  # the statistic may reuse it for the next sample
        if self.net.inferred:
            value = _reordered(value, sample.ids.get_indexer(self.net.ids))
        if self.real is None or (own := self._unit_and_sum(value)) is None:
            return value
        is_share = np.isclose(own[1], self.real[1], rtol=1e-9, atol=0) & (own[0] * self.real[0] > 0)
        if not is_share.any():
            return value
        factor = np.where(is_share, self.real[0] / own[0], 1)
        return (pd.Series(value) if isinstance(value, dict) else value) * factor

    def _unit_and_sum(self, value: Any) -> tuple[np.ndarray, np.ndarray] | None:
        """For each column of scores: what all never-cited nodes have, or else NaN, and the sum."""
        ids = self.net.ids
        if not isinstance(value, np.ndarray | dict | pd.Series | pd.DataFrame):
            return None
        if getattr(value, "ndim", 1) not in (1, 2) or len(value) != len(ids):
            return None
        value = pd.Series(value) if isinstance(value, dict) else value
        if hasattr(value, "index") and not value.index.equals(ids):
            if not ids.isin(value.index).all():
                return None
            value = value.reindex(ids)
        scores = np.asarray(value, float)
        low, high = scores[self.uncited].min(axis=0), scores[self.uncited].max(axis=0)
        return np.where(tied(low, high) & (low > 0), low, np.nan), scores.sum(axis=0)


def _reordered(value: Any, order: np.ndarray) -> Any:
    """Put each axis of an array or a sparse matrix that is as long as the nodes into this order."""
    if hasattr(value, "tocsr"):
        value = value.tocsr()
    elif isinstance(value, list) and len(value) == len(order):
        value = np.asarray(value)
    elif not isinstance(value, np.ndarray):
        return value
    for axis in np.flatnonzero(np.equal(value.shape, len(order))):
        value = value[(slice(None),) * axis + (order,)]
    return value

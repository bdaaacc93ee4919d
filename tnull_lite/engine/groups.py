"""The groups of edges within which a sampler trades ends."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd


def numbered(labels: Any) -> np.ndarray:
    """Number the labels from 0 as they first occur. A missing value is a label, as is a list."""
    if labels.dtype == object:
        hashable = {list: tuple, np.ndarray: tuple, set: frozenset}
        labels = pd.Series(labels).map(lambda v: hashable[type(v)](v) if type(v) in hashable else v)
    return pd.factorize(labels, use_na_sentinel=False)[0]


@dataclass(frozen=True)
class Groups:
    """Edges sorted by group and then by time. Group g is `bounds[g]:bounds[g + 1]`.

    The edges of a `free` group may move. In a `oneway` group, heads trade only with heads.
    """

    order: np.ndarray | slice  # a slice if the rows are in that order already
    bounds: np.ndarray
    free: np.ndarray
    oneway: np.ndarray

    @classmethod
    def of(
        cls, layer: np.ndarray, labels: list[np.ndarray], fixed: np.ndarray, oneway: np.ndarray
    ) -> "Groups":
        """Group the edges that share a layer and all labels, which count from 0."""
        key = layer.astype(np.int64)
        for label in filter(np.any, labels):
            key = np.unique(key * (label.max() + 1) + label, return_inverse=True)[1]
        key = 2 * key + fixed
        order = slice(None) if (key[1:] >= key[:-1]).all() else np.argsort(key, kind="stable")
        key = key[order]
        bounds = np.r_[0, 1 + np.flatnonzero(key[1:] != key[:-1]), len(key)]
        free = (key[bounds[:-1]] % 2 == 0) & (np.diff(bounds) > 1)
        return cls(order, bounds, free, oneway[order][bounds[:-1]])

    def leading_with(self, marked: np.ndarray, time: np.ndarray) -> "Groups":
        """Put the marked edges before the others of their group and time."""
        if not marked.any():
            return self
        group = self.spread(np.arange(len(self.free)))
        return replace(self, order=np.lexsort((~marked, time, group)))

    def sort(self, values: np.ndarray) -> np.ndarray:
        """Put one value for each edge into the order of the groups."""
        return values[self.order]

    def unsort(self, values: np.ndarray) -> np.ndarray:
        """Put them back into the order of the network's rows."""
        if isinstance(self.order, slice):
            return values
        restored = np.empty_like(values)
        restored[self.order] = values
        return restored

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Give each of the network's rows the value of its group."""
        return self.unsort(np.repeat(values, np.diff(self.bounds)))

    def total(self, values: np.ndarray) -> np.ndarray:
        """Add up one value for each of the network's rows within each group."""
        return np.add.reduceat(self.sort(values), self.bounds[:-1], dtype=float)

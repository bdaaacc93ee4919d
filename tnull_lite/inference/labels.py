"""The union of the labels that one axis of a statistic has in many networks."""

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError


class Labels:
    """Numbers labels as they arrive, starting with the real network's.

    A label of several levels is handled as one integer, so that millions of pairs stay cheap.
    """

    def __init__(self, real: pd.Index) -> None:
        self._start(real)

    def _start(self, real: pd.Index) -> None:
        self._real, self._same = real, np.arange(len(real), dtype=np.int32)
        self._levels = [level[:0] for level, _ in _levels(real)]
        self._prefixes = [_Keys() for _ in self._levels]  # of one level, of two, and so on
        self._started = False

    def number(self, labels: pd.Index) -> np.ndarray:
        """Return the number of each label."""
        if labels is self._real or labels.equals(self._real):
            return self._same
        if self._real.empty and not self._started:  # it may not have had the levels
            self._start(labels[:0])
        if not self._started:  # most statistics have the same labels in every network
            self._started = True
            self._add(self._real)
        return self._add(labels)

    def finish(self) -> tuple[pd.Index, np.ndarray]:
        """Return all labels, and the place of each number. They are sorted if the real ones are."""
        size = len(self._prefixes[-1].known)
        if size <= len(self._real):
            return self._real, self._same
        codes: list[np.ndarray] = []
        prefix = np.arange(size)
        for keys in reversed(self._prefixes):
            key = keys.by_number()[prefix]
            codes.insert(0, key & 0xFFFFFFFF)
            prefix = key >> 32
        union = pd.MultiIndex(self._levels, codes, names=self._real.names)
        labels = union if isinstance(self._real, pd.MultiIndex) else self._levels[0].take(codes[0])
        labels = labels.set_names(self._real.names)
        if not (self._real.is_monotonic_increasing and all(map(_can_sort, self._levels))):
            return labels, np.arange(size)
        labels, order = labels.sort_values(return_indexer=True)
        return labels, order.argsort()

    def _add(self, labels: pd.Index) -> np.ndarray:
        if not len(labels):
            return self._same[:0]
        if labels.nlevels != len(self._levels):
            raise InputError("The statistic's labels must have the same levels in every network.")
        prefix = np.zeros(len(labels), np.int64)
        for k, (values, codes) in enumerate(_levels(labels)):
            new = values[~values.isin(self._levels[k])]
            self._levels[k] = self._levels[k].append(new) if len(self._levels[k]) else new
            code = self._levels[k].get_indexer(values)[codes]
            prefix = self._prefixes[k].number(prefix << 32 | code)
        if np.bincount(prefix).max() > 1:
            raise InputError("The statistic has a label twice, so its values cannot be matched.")
        return prefix.astype(np.int32)


class _Keys:
    """Numbers integers in the order in which they first occur."""

    def __init__(self) -> None:
        self.known, self.numbers = np.zeros(0, np.int64), np.zeros(0, np.int32)

    def number(self, keys: np.ndarray) -> np.ndarray:
        codes, distinct = pd.factorize(keys)
        order = distinct.argsort()
        distinct = distinct[order]
        at = self.known.searchsorted(distinct)
        new = at == len(self.known)
        new[~new] = self.known[at[~new]] != distinct[~new]
        numbers = np.full(len(distinct), -1, np.int64)
        numbers[order[~new]] = self.numbers[at[~new]]
        numbers[numbers < 0] = len(self.known) + np.arange(new.sum())
        self.known = np.insert(self.known, at[new], distinct[new])
        self.numbers = np.insert(self.numbers, at[new], numbers[order[new]])
        return numbers[codes]

    def by_number(self) -> np.ndarray:
        keys = np.empty_like(self.known)
        keys[self.numbers] = self.known
        return keys


def _levels(labels: pd.Index) -> list[tuple[pd.Index, np.ndarray]]:
    """Return the distinct values of each level, and which of them each label has."""
    if not isinstance(labels, pd.MultiIndex):
        codes, values = labels.factorize(use_na_sentinel=False)
        return [(_plain(values), codes)]
    levels = []
    for values, codes in zip(labels.levels, labels.codes, strict=True):
        values = _plain(values)
        if (codes < 0).any():  # -1 stands for a missing value, and picks the last
            values = values.insert(len(values), np.nan)
        levels.append((values, codes))
    return levels


def _plain(values: pd.Index) -> pd.Index:
    return values.astype(values.categories.dtype) if values.dtype == "category" else values


def _can_sort(values: pd.Index) -> bool:
    return not values.inferred_type.startswith("mixed")

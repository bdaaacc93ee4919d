"""The values of a statistic in many networks, matched by label and kept by entry."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.inference.labels import Labels

MOST_CELLS = 100_000_000  # of a table of counts that is written out with its zeros


@dataclass(frozen=True)
class Tally:
    """Entry e has the values `values[start[e]:start[e + 1]]`, in the networks `rows` of that slice.

    Row 0 is the real network. Where an entry has no value it is 0 if the statistic `counts`, and
    else missing. So a sparse statistic takes memory by the values that it has.
    """

    start: np.ndarray
    rows: np.ndarray
    values: np.ndarray
    n_rows: int
    counts: bool
    shape: tuple[int, ...]
    axes: list[pd.Index]  # empty if the statistic has no labels
    name: Any = None

    @classmethod
    def of(cls, real: Any, simulated: Iterable[Any]) -> "Tally":
        """Collect the values, with an entry for every label that any network has."""
        real = _as_pandas(real)
        labels = [Labels(axis) for axis in getattr(real, "axes", ())]
        places, stored, counts = [], [], True
        for value in chain([real], map(_as_pandas, simulated)):
            _check_alike(value, real)
            flat = np.array(value, float).ravel()
            known = flat[~np.isnan(flat)]
            counts = counts and np.array_equal(known, known.round())
            stored.append(_compact(flat))
            places.append([each.number(value.axes[k]) for k, each in enumerate(labels)])
        finished = [each.finish() for each in labels]
        axes, orders = [axis for axis, _ in finished], [order for _, order in finished]
        shape = tuple(map(len, axes)) if axes else np.shape(real)

        def entries(row: int) -> np.ndarray:
            if not axes:
                return np.arange(prod(shape))
            placed = [order[codes] for order, codes in zip(orders, places[row], strict=True)]
            return np.ravel_multi_index(np.ix_(*placed), shape).ravel()

        size = np.zeros(prod(shape) + 1, np.int64)
        for row in range(len(stored)):
            size[1 + entries(row)] += 1
        start, free = size.cumsum(), size.cumsum()
        rows = np.empty(start[-1], np.int32)
        values = np.empty(start[-1], np.result_type(*{part.dtype for part in stored}))
        for row in range(len(stored)):
            entry = entries(row)
            rows[free[entry]], values[free[entry]] = row, stored[row]
            free[entry] += 1
        if counts and len(axes) == 2:  # `unstack` writes NaN for a pair that never occurs
            values[np.isnan(values)] = 0
        name = real.name if isinstance(real, pd.Series) else None
        return cls(start, rows, values, len(stored), counts, shape, axes, name)

    @property
    def index(self) -> pd.Index | None:
        """The label of each entry, if they have any."""
        if len(self.axes) == 2:
            empty = pd.DataFrame(False, *self.axes)
            return empty.stack(list(range(empty.columns.nlevels)), future_stack=True).index
        return self.axes[0] if self.axes else None

    def shaped(self, flat: np.ndarray) -> Any:
        """Give one number for each entry the shape and the labels of the statistic."""
        if len(self.axes) == 2:
            return pd.DataFrame(flat.reshape(self.shape), *self.axes)
        if self.axes:
            return pd.Series(flat, self.axes[0], name=self.name)
        return flat.reshape(self.shape) if self.shape else float(flat[0])

    def samples(self) -> Any:
        """Return a row for each sample, or a sparse array if there would be too many zeros."""
        size = prod(self.shape)
        if self.counts and size * self.n_rows > max(MOST_CELLS, 4 * len(self.values)):
            from scipy.sparse import csc_array

            return csc_array((self.values, self.rows, self.start), (self.n_rows, size))[1:]
        table = np.full((self.n_rows, size), 0 if self.counts else np.nan, float)
        table[self.rows, np.repeat(np.arange(size), np.diff(self.start))] = self.values
        if self.axes:
            return pd.DataFrame(table[1:], columns=self.index)
        return table[1:].reshape(self.n_rows - 1, *self.shape)


def _as_pandas(value: Any) -> Any:
    """Turn a dict, or a scipy sparse matrix, into a Series."""
    if isinstance(value, Mapping):
        return pd.Series(dict(value), dtype=float)
    if hasattr(value, "tocoo"):
        cells = value.tocsr().tocoo()
        levels = [pd.RangeIndex(n) for n in cells.shape]
        return pd.Series(cells.data, pd.MultiIndex(levels, [cells.row, cells.col]))
    return value


def _check_alike(value: Any, real: Any) -> None:
    if hasattr(real, "axes"):
        alike = hasattr(value, "axes") and value.ndim == real.ndim
    else:
        alike = value is not None and not hasattr(value, "axes")
        alike = alike and np.shape(value) == np.shape(real)
    if not alike:
        raise InputError(
            "The statistic must return a number, or an array of the same shape for every network. "
            "If its length varies, return a Series, whose labels are matched."
        )


def _compact(values: np.ndarray) -> np.ndarray:
    """Use half the memory where that loses nothing, as for counts."""
    with np.errstate(over="ignore"):
        short = values.astype(np.float32)
    return short if np.array_equal(short, values, equal_nan=True) else values

"""The values of a statistic in the real network and its samples, matched by label."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError

if TYPE_CHECKING:
    from scipy.sparse import csc_array

MOST_CELLS = 100_000_000  # of a table of counts that is written out with its zeros
BLOCK = 1_000_000  # cells that are worked on at a time
MAY_RETURN = (
    "A statistic must return a number, an array of the same shape for every network, or numbers "
    "with labels: a dict, a Series, a DataFrame or a sparse matrix."
)


class Block(NamedTuple):
    """Some entries of a `Tally`, with a row of `values` for each.

    The first column is the real value, and the last is 0. Between them are the values of the
    `samples` that have the entry. `weights` says for how many networks each value stands.
    """

    entries: np.ndarray
    samples: np.ndarray
    values: np.ndarray
    weights: np.ndarray


@dataclass(frozen=True)
class Tally:
    """The `real` value of each entry, and a sparse matrix with a row for each sample.

    A label that a network lacks is 0 if the statistic `counts`, and otherwise missing.
    """

    real: np.ndarray
    matrix: "csc_array"
    counts: bool
    shape: tuple[int, ...]
    axes: list[pd.Index]  # empty if the statistic has no labels
    name: Any = None

    @property
    def n_samples(self) -> int:
        return self.matrix.shape[0]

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
        if self.counts and prod(self.matrix.shape) > max(MOST_CELLS, 4 * self.matrix.nnz):
            return self.matrix
        table = np.full(self.matrix.shape, 0.0 if self.counts else np.nan)
        cells = self.matrix.tocoo()
        table[cells.row, cells.col] = cells.data
        if self.axes:
            return pd.DataFrame(table, columns=self.index)
        return table.reshape(self.n_samples, *self.shape)

    def blocks(self) -> Iterator[Block]:
        """Yield the entries in blocks. All entries of a block occur in equally many samples."""
        start, step = self.matrix.indptr, max(1, BLOCK // (self.n_samples + 2))
        sizes = pd.Series(np.diff(start))
        for size, alike in sizes.groupby(sizes).indices.items():
            for entries in np.split(alike, range(step, len(alike), step)):
                stored = start[entries, None] + np.arange(size)
                columns = self.real[entries], self.matrix.data[stored], np.zeros(len(entries))
                values = np.column_stack(columns)
                weights = 1.0 * ~np.isnan(values)
                weights[:, -1] = self.n_samples - size if self.counts else 0
                yield Block(entries, self.matrix.indices[stored], values, weights)


class Collector:
    """Takes the value of each network in turn, the real one first, and makes a `Tally`."""

    def __init__(self, real: Any) -> None:
        self.real = _labelled(real)
        self.values: list[np.ndarray] = []
        self.labels: list[list[pd.Index]] = []
        self.counts = True
        self.add(real)

    def add(self, value: Any) -> None:
        value = _labelled(value)
        axes, real_axes = getattr(value, "axes", []), getattr(self.real, "axes", [])
        numbers = _numbers(value)
        if len(axes) != len(real_axes) or (not axes and numbers.shape != np.shape(self.real)):
            raise InputError(MAY_RETURN)
        self.counts &= np.array_equal(numbers, numbers.round(), equal_nan=True)
        self.values.append(_compact(numbers.ravel()))
        pairs = zip(axes, real_axes, strict=True)
        self.labels.append([real if axis.equals(real) else axis for axis, real in pairs])

    def tally(self) -> Tally:
        """Return the tally, with an entry for every label that any network has."""
        from scipy.sparse import csr_array

        unions = [_union(axis) for axis in zip(*self.labels, strict=True)]
        axes = [labels for labels, _ in unions]
        shape = tuple(map(len, axes)) if axes else np.shape(self.real)
        entries = [np.arange(prod(shape), dtype=np.int32)] * len(self.values)
        for row, places in enumerate(zip(*(places for _, places in unions), strict=True)):
            entries[row] = np.ravel_multi_index(np.ix_(*places), shape).ravel().astype(np.int32)

        real = np.full(prod(shape), 0.0 if self.counts else np.nan)
        real[entries[0]] = self.values[0]
        start = np.cumsum([0, *map(len, entries)], dtype=np.int32)
        rows = np.concatenate(self.values), np.concatenate(entries), start
        matrix = csr_array(rows, shape=(len(entries), len(real)))
        if self.counts:
            matrix.eliminate_zeros()
        name = self.real.name if isinstance(self.real, pd.Series) else None
        return Tally(real, matrix[1:].tocsc(), self.counts, shape, axes, name)


def _union(axes: tuple[pd.Index, ...]) -> tuple[pd.Index, list[np.ndarray]]:
    """Return all labels, sorted if the real ones are, and where those of each network are."""
    real = axes[0]
    others = [axis for axis in axes if axis is not real and len(axis)]
    if not others:
        return real, [np.arange(len(real))] * len(axes)
    given = [real, *others] if len(real) else others
    if len({axis.nlevels for axis in given}) > 1:
        raise InputError("The statistic's labels must have the same levels in every network.")
    if any(axis.has_duplicates for axis in given):
        raise InputError("The statistic has a label twice, so its values cannot be matched.")
    union = given[0].append(given[1:]).unique()
    if len(union) > len(real) and real.is_monotonic_increasing:
        with suppress(TypeError):  # labels of mixed types have no order
            union = union.sort_values()
    if isinstance(union, pd.IntervalIndex) and union.is_overlapping:
        raise InputError(
            "The statistic's bins must be the same in every network. Give their edges."
        )
    return union, [union.get_indexer(axis) for axis in axes]


def _labelled(value: Any) -> Any:
    """Turn a dict, or a scipy sparse matrix, into a Series."""
    if isinstance(value, Mapping):
        return pd.Series(dict(value))
    if hasattr(value, "tocoo"):
        cells = value.tocsr().tocoo()
        levels = [pd.RangeIndex(n) for n in cells.shape]
        return pd.Series(cells.data, pd.MultiIndex(levels, [cells.row, cells.col]))
    return value


def _numbers(value: Any) -> np.ndarray:
    """Return a copy of the value as floats, or say what a statistic may return."""
    with suppress(TypeError, ValueError):
        array = np.asarray(value)
        if array.dtype.kind in "biuf":
            return array.astype(float)
        if array.ndim and not any(isinstance(x, str) for x in array.flat):
            return np.where(pd.isna(array), np.nan, array).astype(float)
    raise InputError(f"{MAY_RETURN} This one returned {value!r:.60}.")


def _compact(values: np.ndarray) -> np.ndarray:
    """Use half the memory where that loses nothing, as for counts."""
    with np.errstate(over="ignore"):
        short = values.astype(np.float32)
    return short if np.array_equal(short, values, equal_nan=True) else values

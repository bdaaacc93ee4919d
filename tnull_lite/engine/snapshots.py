"""Scoring the nodes of many snapshots of one network, without building each of them."""

from collections.abc import Iterator

import numpy as np

from tnull_lite.engine.arrays import group_by
from tnull_lite.engine.intrinsics import aligned
from tnull_lite.engine.pagerank import date_bounds, push

LANES = 16  # snapshots that share one walk over the edges


class Snapshots:
    """The network at each of the sorted `times`.

    `time` is sorted too. The `arcs` run through it once, or if undirected once in each direction.
    """

    def __init__(
        self, arcs: tuple[np.ndarray, ...], time: np.ndarray, birth: np.ndarray, times: np.ndarray
    ) -> None:
        (self.source, self.target), self.birth = arcs, birth
        self.n_nodes = birth.searchsorted(times, "right")
        # An edge joins the first snapshot that has reached its time and the births of its ends.
        made = np.resize(_first_snapshot(time, times), len(self.source))
        self.joins = np.maximum(made, _first_snapshot(birth, times)[np.maximum(*arcs)])

    def indegrees(self) -> Iterator[np.ndarray]:
        """Yield each snapshot's indegrees, in an array that is used again."""
        start, cited = group_by(self.joins, self.target, len(self.n_nodes) + 1)
        degree = np.zeros(len(self.birth))
        for snapshot, n in enumerate(self.n_nodes):
            np.add.at(degree, cited[start[snapshot] : start[snapshot + 1]], 1.0)
            yield degree[:n]

    def pageranks(self, alpha: float) -> Iterator[np.ndarray]:
        """Yield each snapshot's PageRank likewise, on the scale on which an uncited node has 1."""
        n = len(self.birth)
        start, cited = group_by(self.source, self.target, n)
        joins = group_by(self.source, self.joins, n)[1]
        joins = np.where(joins < len(self.n_nodes), joins, 2**30)  # never, in spare lanes too
        score, waiting = aligned(2 * n * LANES, float).reshape(2, n, LANES)
        for first in range(0, len(self.n_nodes), LANES):
            sizes = self.n_nodes[first : first + LANES]
            score[: sizes[-1]], waiting[: sizes[-1]] = 0, 1
            dates = date_bounds(self.birth[: sizes[-1]])
            push(score, waiting, start, cited, joins, first, dates, alpha)
            rows = waiting.reshape(LANES, n)  # its memory is free now
            for at in range(0, sizes[-1], 2048):  # in blocks that fit the processor's cache
                rows[:, at : at + 2048] = score[at : at + 2048].T
            yield from (row[:size] for row, size in zip(rows, sizes, strict=False))


def _first_snapshot(time: np.ndarray, times: np.ndarray) -> np.ndarray:
    """Return `times.searchsorted(time)`, which is quicker this way round since both are sorted."""
    new = np.diff(time.searchsorted(times, "right"), prepend=0, append=len(time))
    return np.repeat(np.arange(len(new), dtype=np.int32), new)

"""PageRank, of one network or of several of its snapshots in one walk over the edges.

Node u cites `cited[start[u]:start[u + 1]]`. A snapshot holds the edges of the one before it and
some more, so each gets a lane of the same array, and the processor adds many lanes at a time.
"""

import numpy as np

from tnull_lite.engine.arrays import group_by, span
from tnull_lite.engine.compiling import kernel
from tnull_lite.engine.intrinsics import prefetch

SETTLED = 1e-13  # a node hands on no amount below this share of its PageRank


def pagerank(source: np.ndarray, target: np.ndarray, birth: np.ndarray, alpha: float) -> np.ndarray:
    """Return the PageRank of each node. The scores sum to 1."""
    n = len(birth)
    score, waiting = np.zeros((n, 1)), np.ones((n, 1))
    push(score, waiting, *group_by(source, target, n), None, 0, date_bounds(birth), alpha)
    total = (score + waiting).ravel()
    return total / max(total.sum(), 1)


def date_bounds(birth: np.ndarray) -> np.ndarray:
    """Return `dates`: the nodes of the d-th date are `dates[d]:dates[d + 1]`."""
    return np.concatenate(([0], 1 + np.flatnonzero(birth[1:] != birth[:-1]), [len(birth)]))


@kernel
def push(
    score: np.ndarray,
    waiting: np.ndarray,
    start: np.ndarray,
    cited: np.ndarray,
    joins: np.ndarray | None,
    first: int,
    dates: np.ndarray,
    alpha: float,
) -> None:
    """Add `waiting[node, lane]` to its `score`, and hand it on from new nodes to old.

    Lane 0 is the snapshot `first`, and an edge is in the snapshots from `joins[edge]` on. If all
    edges point back in time, one pass is exact. What reaches a node after its turn waits for
    another pass: over that date alone, unless an edge to a later date calls for one over all.
    """
    lanes = 1 if joins is None else score.shape[1]
    share, absent = np.empty(lanes), np.zeros(lanes)
    date, unfinished = len(dates) - 2, False
    while date >= 0:
        last, again = dates[date + 1] - 1, False
        for step in range(dates[date + 1] - dates[date]):
            node, due = np.uint64(last - step), False
            for lane in range(lanes):
                due |= waiting[node, lane] > SETTLED * score[node, lane]
            if not due:
                continue
            outdegree, newest = len(span(start, node)), 0
            if joins is not None:
                for edge in span(start, node):
                    for lane in range(min(joins[edge] - first, lanes)):
                        absent[lane] += 1
            for lane in range(lanes):
                share[lane] = alpha * waiting[node, lane] / max(outdegree - absent[lane], 1)
                score[node, lane] += waiting[node, lane]
                waiting[node, lane] = absent[lane] = 0
            for edge in span(start, node):
                reference, first_lane = cited[edge], 0
                if joins is not None:
                    first_lane = max(joins[edge] - first, 0)
                    ahead = np.int64(edge) - 40  # the walk goes backward
                    soon = cited[ahead if ahead > 0 else 0]
                    prefetch(waiting, soon * lanes)
                    prefetch(waiting, soon * lanes + lanes - 1)
                for lane in range(np.uint64(first_lane), np.uint64(lanes)):
                    waiting[np.uint64(reference), lane] += share[lane]
                newest = max(newest, reference if first_lane < lanes else 0)
            again |= newest > last - step
            unfinished |= newest > last
        if unfinished or not again:
            date -= 1
        if unfinished and date < 0:
            date, unfinished = len(dates) - 2, False

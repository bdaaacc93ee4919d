"""The compiled count behind the CD index: who comes after a node, and what they cite."""

import numpy as np

from tnull_lite.engine.arrays import group_by
from tnull_lite.engine.compiling import kernel

Two = tuple[np.ndarray, ...]


def count_followers(
    source: np.ndarray, target: np.ndarray, first: np.ndarray, stop: np.ndarray
) -> np.ndarray:
    """Sort the nodes from `first[i]` to before `stop[i]` by how they follow each node i.

    The three rows count those that cite i and none of its references, i and some of them, and
    some of them but not i.
    """
    n = len(first)
    out, cited = group_by(source, target, n)
    in_, citers = group_by(cited, np.repeat(np.arange(n, dtype=np.uint32), np.diff(out)), n)
    places = tuple(_places(out, cited, in_, citers, limit) for limit in (first, stop))
    rota = group_by(_most_cited(out, cited, np.diff(in_)), np.arange(n), n + 1)
    unmarked = np.full(n, -1, np.int32)
    return _count((out, cited), (in_, citers), (first, stop), places, rota, unmarked)


@kernel
def _count(
    references: Two, citations: Two, window: Two, places: Two, rota: Two, marked_until: np.ndarray
) -> np.ndarray:
    """Do the counting of `count_followers`.

    Walking the citers of a hub, once for each of them, would take the square of their number. So
    nodes take turns in groups that share their most cited reference, whose citers are marked once
    for the whole group. A follower is marked while `marked_until` holds this turn or a later one.
    """
    (out, cited), (in_, citers), (first, stop) = references, citations, window
    (begin, end), (turns, order), n = places, rota, len(first)
    counts = np.zeros((3, n), np.int64)
    for hub in range(n + 1):
        if hub < n and turns[hub] < turns[hub + 1]:
            for at in range(in_[hub], in_[hub + 1]):
                marked_until[citers[at]] = turns[hub + 1] - 1
        for turn in range(turns[hub], turns[hub + 1]):
            node, marked, own, both = order[turn], 0, 0, 0
            for edge in range(np.uint64(out[node]), np.uint64(out[node + 1])):
                if cited[edge] == hub:
                    marked += end[edge] - begin[edge]
                    continue
                for at in range(np.uint64(begin[edge]), np.uint64(end[edge])):
                    until = marked_until[citers[at]]
                    marked += until < turn
                    marked_until[citers[at]] = max(until, turn)
            for at in range(in_[node], in_[node + 1]):
                follows = (first[node] <= citers[at]) & (citers[at] < stop[node])
                own += follows
                both += follows & (marked_until[citers[at]] >= turn)
            counts[0, node], counts[1, node], counts[2, node] = own - both, both, marked - both
    return counts


@kernel
def _most_cited(out: np.ndarray, cited: np.ndarray, indegree: np.ndarray) -> np.ndarray:
    """Return each node's most cited reference, or the number of nodes if it has none."""
    n = len(indegree)
    hub = np.empty(n, np.int64)
    for node in range(n):
        most, hub[node] = 0, n
        for edge in range(out[node], out[node + 1]):
            if indegree[cited[edge]] > most:
                most, hub[node] = indegree[cited[edge]], cited[edge]
    return hub


@kernel
def _places(
    out: np.ndarray, cited: np.ndarray, in_: np.ndarray, citers: np.ndarray, limit: np.ndarray
) -> np.ndarray:
    """For each edge, find where its source's `limit` falls among the sorted citers of its target.

    Limits rise from node to node, so each search goes on from where the last one stopped.
    """
    places, reached = np.empty(len(cited), np.int32), in_.copy()
    for node in range(len(limit)):
        for edge in range(np.uint64(out[node]), np.uint64(out[node + 1])):
            reference = np.uint64(cited[edge])
            at, last = reached[reference], in_[reference + np.uint64(1)]
            while at < last and citers[np.uint64(at)] < limit[node]:
                at += 1
            places[edge] = reached[reference] = at
    return places

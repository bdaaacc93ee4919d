"""Whether two nodes already had a partner in common."""

import numpy as np

from tnull_lite.engine.compiling import kernel


@kernel
def share_a_partner(
    order: np.ndarray, pairs: tuple[np.ndarray, ...], lists: tuple[np.ndarray, ...]
) -> np.ndarray:
    """Mark the pairs whose two nodes are linked to some third by the `earlier` first edges.

    `lists` are the arrays of a sparse matrix of each pair's first edge, counted from 1. `order`
    sorts the pairs by their `busy` node, so that its long list is read only once.
    """
    (busy, quiet, earlier), (start, partner, since) = pairs, lists
    shared = np.zeros(len(order), np.bool_)
    known_to, met, last = np.full(len(start), -1), np.full(len(start), 0), -1
    for pair in order:
        if busy[pair] != last:
            last = busy[pair]
            for at in range(start[last], start[last + 1]):
                known_to[partner[at]], met[partner[at]] = last, since[at]
        for at in range(start[quiet[pair]], start[quiet[pair] + 1]):
            if known_to[partner[at]] == last and max(since[at], met[partner[at]]) <= earlier[pair]:
                shared[pair] = True
                break
    return shared

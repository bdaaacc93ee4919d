"""Counting triangles. In `Lists`, node u has the neighbours `nodes[start[u]:start[u + 1]]`."""

import numpy as np

from tnull_lite.engine.arrays import group_by, span
from tnull_lite.engine.compiling import kernel

type Lists = tuple[np.ndarray, np.ndarray]


def count_triangles(i_to_j: Lists, i_to_k: Lists, j_to_k: Lists) -> int:
    """Count the nodes i, j and k that are linked as these three sets of lists say.

    For each pair i and j, one's list is marked and the other's is walked. A far longer list is
    always the one marked, so a hub's is not walked once for each of its neighbours.
    """
    found, j, i = _count_shared(*i_to_j, *i_to_k, *j_to_k)
    if len(j):
        found += _count_shared(*group_by(j, i, len(i_to_j[0]) - 1), *j_to_k, *i_to_k)[0]
    return found


@kernel
def _count_shared(
    first_partner: np.ndarray,
    partners: np.ndarray,
    own_start: np.ndarray,
    own: np.ndarray,
    their_start: np.ndarray,
    theirs: np.ndarray,
) -> tuple[int, np.ndarray, np.ndarray]:
    """Count what the nodes' lists share with their partners'. Also return the pairs put off."""
    marked, shared = np.zeros(len(own_start), np.uint8), 0
    put_off, n_put_off = np.empty((2, len(partners)), partners.dtype), 0
    for node in range(len(own_start) - 1):
        for at in span(own_start, node):
            marked[np.uint64(own[at])] = 1
        longest = own_start[node + 1] - own_start[node] + 100
        for pair in span(first_partner, node):
            partner = partners[pair]
            if len(span(their_start, partner)) > longest:
                put_off[0, n_put_off], put_off[1, n_put_off] = partner, node
                n_put_off += 1
            else:
                for at in span(their_start, partner):
                    shared += marked[np.uint64(theirs[at])]
        for at in span(own_start, node):
            marked[np.uint64(own[at])] = 0
    return shared, put_off[0, :n_put_off], put_off[1, :n_put_off]

"""How a network lies in memory while the exact sampler rewires it.

An edge is a tail stub and a head stub. To refuse a repeat, the sampler must know which pairs are
linked. So each node has a list with one place for each of its stubs, and a pair is recorded at the
place of one of its two stubs. Lists are searched a whole row at a time. The pairs of a hub go in a
hash table instead, so that no search takes longer as degrees grow.
"""

from typing import NamedTuple

import numpy as np

from tnull_lite.engine.compiling import inline, kernel
from tnull_lite.engine.processor import ROW, aligned

TAIL, HEAD = 0, 1  # edge e has the stubs 2e + TAIL and 2e + HEAD
SHORT = 4 * ROW  # a list of this length is searched in one step
HUB = 1024  # above this degree, hashing beats searching a list
EMPTY = -1
STUB = np.dtype(
    [
        ("node", np.uint32),
        ("entry", np.uint32),  # the first edge of its group that is late enough to hold it
        ("place", np.uint16),  # its own place in its node's list
        ("reach", np.uint16),  # the place at which the list's last row begins, or HUB
        ("start", np.uint32),  # where the list begins
    ],
    align=True,
)


class Pairs(NamedTuple):
    """All the lists, end to end, and the hubs' table. If directed, only tails have a place."""

    lists: np.ndarray
    table: np.ndarray
    directed: bool
    hubs: bool


class Wiring(NamedTuple):
    """A network in the course of being rewired. Group g has the edges `bounds[g]:bounds[g + 1]`."""

    stubs: np.ndarray
    pairs: Pairs
    bounds: np.ndarray
    work: np.ndarray


def lay_out(ends: np.ndarray, entry: np.ndarray, bounds: np.ndarray, directed: bool) -> Wiring:
    """Set up the stubs from two columns of nodes and two of entries. No pair is recorded yet."""
    # The large arrays come from numpy, which asks for memory in large pages, and numba does not.
    stubs = aligned(ends.size, STUB)
    n_places, n_at_hubs = _fill(stubs, ends.ravel(), entry.ravel(), directed)
    lists = aligned(n_places, np.int32)
    table = np.empty(1 << (3 * n_at_hubs).bit_length(), np.int64)
    work = np.empty((4, np.diff(bounds).max() + 1), np.uint32)
    return Wiring(stubs, Pairs(lists, table, directed, n_at_hubs > 0), bounds, work)


@kernel
def _fill(
    stubs: np.ndarray, node: np.ndarray, entry: np.ndarray, directed: bool
) -> tuple[int, int]:
    """Give the stubs their places. Return the length of all lists, and the hubs' total degree.

    An undirected pair is recorded in the list that starts later. So long lists come first, and
    then short ones from the oldest node on: new nodes are few, and their lists stay in the cache.
    """
    step, first, last = 2 if directed else 1, node[0], node[0]
    for at in range(0, len(node), step):
        first, last = min(first, node[at]), max(last, node[at])
    degree, start, taken = np.zeros((3, last - first + 1), np.int32)
    for at in range(0, len(node), step):
        degree[np.uint64(node[at] - first)] += 1
    n_places, n_at_hubs = ROW, 0  # a start of 0 is left to the hubs
    for owner in range(len(degree)):
        n_at_hubs += degree[owner] if degree[owner] > HUB else 0
    for low, high in ((SHORT, HUB), (0, SHORT)):
        for owner in range(len(degree)):
            if low < degree[owner] <= high:
                start[owner] = n_places
                n_places += _last_row(degree[owner]) + ROW
    for at in range(len(node)):
        stub, own = stubs[at], np.uint64(node[at] - first)
        stub.node, stub.entry = node[at], entry[at]
        if (at & 1 == TAIL or not directed) and degree[own] <= HUB:
            stub.place, stub.start = taken[own], start[own]
            stub.reach = _last_row(degree[own])
            taken[own] += 1
        else:
            stub.place, stub.reach, stub.start = 0, HUB, 0
    return n_places, n_at_hubs


@inline
def _last_row(length: int) -> int:
    return (length - 1) & -ROW

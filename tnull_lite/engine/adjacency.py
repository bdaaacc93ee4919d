"""How a network lies in memory while it is rewired: its stubs, and its adjacency lists.

Edge e has the stubs 2e and 2e + 1, so the mate of stub s is s ^ 1. To refuse a repeated edge, the
sampler must know which pairs are linked. Each node has a list with a place for each of its stubs,
and a pair is recorded at the place of one of its two stubs. A hub has a bitmap instead of a list,
so that searches stay short however large the degrees are.
"""

import numpy as np

from tnull_lite.engine.compiling import inline, kernel
from tnull_lite.engine.intrinsics import ROW, prefetch, row_holds, xor_in_row

DIRECTED, UNDIRECTED, EVENTS = range(3)  # the kinds of network; events need no lists
SHORT = 4 * ROW  # a list of this length is searched in one step
HUB = 1024  # a hub has more edges than this
BITMAP = 0xFFFF  # what a hub's address has in place of a last row

# `earliest` is the first stub of the group whose edge is late enough for the node to be born.
# `address` packs the start of the node's list (32 bits), its last row (16) and a place (16).
STUB = np.dtype([("node", np.uint32), ("earliest", np.uint32), ("address", np.int64)], align=True)
Stub = np.record


def plan_lists(degree: np.ndarray) -> tuple[np.ndarray, int]:
    """Return the address of each node's list, and the length of all lists together.

    A pair is recorded at the higher of its two addresses. So bitmaps and long lists come first,
    and then short lists from the oldest node on: new nodes are few, and stay in the cache.
    """
    bitmap_length = max(ROW, 2 ** len(degree).bit_length() // 32)
    is_hub = degree > np.clip(bitmap_length // 16, HUB, 2**15)  # or bitmaps could fill the memory
    length = np.where(is_hub, bitmap_length, (degree + ROW - 1) // ROW * ROW)
    order = np.lexsort((degree <= SHORT, ~is_hub))
    start = np.empty_like(length)
    start[order] = np.cumsum(length[order]) - length[order]
    last_row = np.where(is_hub, BITMAP, np.maximum(length - ROW, 0))
    return start << 32 | last_row << 16, int(length.sum())


@kernel
def lay_out(
    stubs: np.ndarray, ends: np.ndarray, lists: np.ndarray, address: np.ndarray, kind: int
) -> None:
    """Fill in the stubs from rows of a node and its earliest edge, and record the edges in `lists`.

    Each stub takes the next `address` of its node, but the target of a directed edge needs none.
    """
    for at in range(len(stubs)):
        stub, is_second = stubs[at], at & 1
        stub.node, stub.earliest = ends[at, 0], 2 * ends[at, 1]
        if kind == UNDIRECTED or (kind == DIRECTED and not is_second):
            stub.address = address[stub.node]
            address[stub.node] += stub.address >> 16 & 0xFFFF != BITMAP
        if is_second and kind != EVENTS:
            toggle(lists, kind, stubs[at - 1], stub)


@inline
def _locate(kind: int, a: Stub, b: Stub) -> tuple[np.int64, ...]:
    """Return the start, last row and place for this pair, and the key that stands for it there."""
    address = a.address if kind == DIRECTED else max(a.address, b.address)
    return address >> 32, address >> 16 & 0xFFFF, address & 0xFFFF, np.int64(a.node ^ b.node)


@inline
def is_linked(lists: np.ndarray, kind: int, a: Stub, b: Stub) -> bool:
    """Whether an edge joins the nodes of these two stubs."""
    at, last_row, _, key = _locate(kind, a, b)
    if last_row == BITMAP:
        return lists[np.uint64(at + (key >> 5))] >> (key & 31) & 1 == 1
    last = at + last_row
    while True:
        found = False
        for ahead in range(0, SHORT, ROW):  # to search the last row again is faster than to branch
            found |= row_holds(lists, at + ahead if at + ahead < last else last, key)
        at += SHORT
        if (at > last) | found:
            return found


@inline
def toggle(lists: np.ndarray, kind: int, a: Stub, b: Stub) -> None:
    """Record the edge between these two stubs, or erase it if it is recorded."""
    start, last_row, place, key = _locate(kind, a, b)
    if last_row == BITMAP:
        place, key = key >> 5, 1 << (key & 31)
    lists[np.uint64(start + place)] ^= key


@inline
def redirect(lists: np.ndarray, source: Stub, old: Stub, new: Stub) -> None:
    """Record that a directed edge has a new target. This is quicker than two calls of `toggle`."""
    start, last_row, place, _ = _locate(DIRECTED, source, old)
    if last_row == BITMAP:
        toggle(lists, DIRECTED, source, old)
        toggle(lists, DIRECTED, source, new)
    else:
        xor_in_row(lists, start + place, old.node ^ new.node)


@inline
def prefetch_list(lists: np.ndarray, kind: int, a: Stub, b: Stub) -> None:
    """Start to load the list in which this pair would be recorded."""
    start, last_row, _, _ = _locate(kind, a, b)
    prefetch(lists, start)
    prefetch(lists, start + last_row)

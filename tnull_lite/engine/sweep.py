"""The moves of the exact sampler, and how they keep the record of linked pairs.

Edges are sorted by group, which is a layer or part of one, and then by time. Every move is as
likely as its reverse, and a refused one counts as a step, so all valid networks are equally likely
in the end. `wiring.py` describes the stubs, the lists and the table.
"""

import numpy as np

from tnull_lite.engine.arrays import below, fill_below, span
from tnull_lite.engine.compiling import inline, kernel
from tnull_lite.engine.processor import ROW, prefetch, row_holds, set_in_row
from tnull_lite.engine.wiring import EMPTY, HEAD, HUB, SHORT, TAIL, Pairs, Wiring

Stub = np.record
Whole = int | np.integer


@kernel
def record_pairs(wiring: Wiring) -> None:
    """Record the pair of each edge, and no other."""
    stubs, pairs = wiring.stubs, wiring.pairs
    pairs.lists.fill(EMPTY)
    pairs.table.fill(EMPTY)
    for edge in range(len(stubs) // 2):
        _link(pairs, tail_of(stubs, edge), head_of(stubs, edge))


@kernel
def mix(wiring: Wiring, sweeps: np.ndarray, oneway: np.ndarray, rng: np.ndarray) -> np.ndarray:
    """Sweep group g `sweeps[g]` times, and return how many edges of each were changed.

    The groups take turns, because a pair that is linked in one is barred in the others.
    """
    changes = np.zeros(len(sweeps), np.int64)
    lists, table, directed, hubs = wiring.pairs
    partner = wiring.work[0]
    active, n_active, done = np.arange(len(sweeps)), len(sweeps), 0
    while n_active:
        n_before, n_active = n_active, 0
        for group in active[:n_before]:
            if sweeps[group] <= done:
                continue
            active[n_active] = group
            n_active += 1
            stubs = wiring.stubs[2 * wiring.bounds[group] : 2 * wiring.bounds[group + 1]]
            _send_for_next(wiring.stubs, lists, wiring.bounds[group], wiring.bounds[group + 1])
            if not oneway[group]:
                _flip(stubs, rng)
            pool_heads(stubs, wiring.work)
            _choose_partners(len(stubs) // 2, wiring.work, rng)
            # Given constants, the compiler drops what only the other kinds of network need.
            if not directed:
                changes[group] += _swap(stubs, Pairs(lists, table, False, hubs), partner)
            elif hubs:
                changes[group] += _swap(stubs, Pairs(lists, table, True, True), partner)
            else:
                changes[group] += _swap(stubs, Pairs(lists, table, True, False), partner)
            changes[group] += _rotate(stubs, wiring.pairs, wiring.work, rng)
        done += 1
    return changes


@kernel
def count_missing(wiring: Wiring, real: np.ndarray) -> np.ndarray:
    """Count, in each group, the edges of the `real` stubs whose pair is no longer linked."""
    missing = np.zeros(len(wiring.bounds) - 1, np.int64)
    for group in range(len(missing)):
        for edge in span(wiring.bounds, group):
            missing[group] += not _is_linked(wiring.pairs, tail_of(real, edge), head_of(real, edge))
    return missing


@inline
def _flip(stubs: np.ndarray, rng: np.ndarray) -> None:
    """Toss a coin for which end of each undirected edge is the head, and so may move."""
    coins = 0
    for edge in range(len(stubs) // 2):
        coins = coins >> 1 if edge & 31 else below(rng, 1 << 32)
        _exchange(stubs[np.uint64(2 * edge + (coins & 1))], head_of(stubs, edge), False)


@inline
def pool_heads(stubs: np.ndarray, work: np.ndarray) -> None:
    """Sort the edges by the entry of their heads: edge i may take those of `pool[:arrived[i]]`.

    Most heads are there from the start, and go straight to the pool. The late ones are counted.
    """
    late, arrived, pool, place = work[0], work[1], work[2], work[3]
    n, n_late, total = len(stubs) // 2, np.uint64(0), np.uint64(0)
    for back in range(n):
        edge = np.uint64(n - 1 - back)
        is_late = head_of(stubs, edge).entry > 0
        pool[total], place[edge], late[n_late] = edge, total, edge
        total, n_late = total + np.uint64(not is_late), n_late + np.uint64(is_late)
    for i in range(n + 1):
        arrived[i] = 0
    for k in range(n_late):
        entry = head_of(stubs, late[k]).entry
        place[late[k]] = arrived[entry]
        arrived[entry] += 1
    for i in range(n + 1):
        total += arrived[i]
        arrived[i] = total
    for k in range(n_late):
        edge = late[k]
        place[edge] += arrived[head_of(stubs, edge).entry - 1]
        pool[place[edge]] = edge


@inline
def _choose_partners(n: int, work: np.ndarray, rng: np.ndarray) -> None:
    """For each edge, pick itself or a later edge whose head is born by its time.

    A swap trades two such heads, so it does not change which edges qualify: all picks can be made
    in advance. At edge i the candidates are `pool[i:arrived[i]]`.
    """
    partner, arrived, pool, place = work[0], work[1], work[2], work[3]
    for i in range(n):
        partner[i] = arrived[i] - i
    fill_below(rng, partner, n)
    for i in range(n):
        partner[i] = pool[np.uint64(i + partner[i])]
        freed, front = place[i], pool[i]  # edge i leaves the pool
        pool[freed], place[front] = front, freed


@inline
def _swap(stubs: np.ndarray, pairs: Pairs, partner: np.ndarray) -> int:
    """Let each edge in turn trade heads with its partner, if both can."""
    changes, n = 0, len(stubs) // 2
    for i in range(n):
        if i + 32 < n:
            _send_for(stubs, pairs, partner, i)
        j = partner[i]
        if _can_take(stubs, pairs, i, j) & _can_take(stubs, pairs, j, i):
            changes += 2 * (tail_of(stubs, i).node != tail_of(stubs, j).node)
            _unlink(pairs, tail_of(stubs, i), head_of(stubs, i))
            _unlink(pairs, tail_of(stubs, j), head_of(stubs, j))
            _exchange(head_of(stubs, i), head_of(stubs, j), pairs.directed)
            _link(pairs, tail_of(stubs, j), head_of(stubs, j))
            _link(pairs, tail_of(stubs, i), head_of(stubs, i), searched_next=pairs.directed)
    return changes


@inline
def _send_for(stubs: np.ndarray, pairs: Pairs, partner: np.ndarray, i: int) -> None:
    """Partners lie all over memory: fetch their stubs 32 steps early, and their lists 16."""
    prefetch(stubs, 2 * partner[i + 32])
    i, j = i + 16, np.int64(partner[i + 16])
    if pairs.directed:
        prefetch(pairs.lists, tail_of(stubs, j).start)
        return
    for edge, donor in ((i, j), (j, i)):
        start, _, place = _record_of(pairs, tail_of(stubs, edge), head_of(stubs, edge))
        prefetch(pairs.lists, start + place)
        start, reach, _ = _record_of(pairs, tail_of(stubs, edge), head_of(stubs, donor))
        prefetch(pairs.lists, start)
        prefetch(pairs.lists, start + reach)


@inline
def _send_for_next(stubs: np.ndarray, lists: np.ndarray, first: int, stop: int) -> None:
    """A small group is over before its own lists could arrive: fetch those of the edges to come."""
    for edge in range(max(stop, first + 32), min(stop + 32, len(stubs) // 2)):
        tail = tail_of(stubs, edge)
        prefetch(lists, tail.start)
        prefetch(lists, tail.start + tail.reach)


@inline
def _choose_trios(n: int, work: np.ndarray, rng: np.ndarray) -> int:
    """Pick the edges to rotate, in advance as for swaps, and return how many trios there are.

    Swaps get stuck where an edge has few candidates, so the tries are spent mostly there.
    """
    first, arrived, second, third = work[0], work[1], work[2], work[3]
    n_trios, lucky = 0, below(rng, 128)
    for i in range(n - 2):
        if arrived[i] - i > 12 and i & 127 != lucky:
            continue
        reach = min(n - i - 1, 2 * (arrived[i] - i) + n * below(rng, 2))  # near, or anywhere
        first[n_trios] = i
        second[n_trios] = i + 1 + below(rng, reach)
        third[n_trios] = i + 1 + below(rng, reach)
        n_trios += 1
    return n_trios


@inline
def _rotate(stubs: np.ndarray, pairs: Pairs, work: np.ndarray, rng: np.ndarray) -> int:
    """Pass heads round three edges, which can reverse a cycle that no swap can."""
    changes = 0
    for trio in range(_choose_trios(len(stubs) // 2, work, rng)):
        i, j, k = np.int64(work[0, trio]), np.int64(work[2, trio]), np.int64(work[3, trio])
        born = (head_of(stubs, j).entry <= i) & (head_of(stubs, k).entry <= j)
        if born and (
            _can_take(stubs, pairs, i, j)
            & _can_take(stubs, pairs, j, k)
            & _can_take(stubs, pairs, k, i)
        ):
            changes += _cycle(stubs, pairs, (i, j, k))
    return changes


@inline
def _can_take(stubs: np.ndarray, pairs: Pairs, edge: Whole, donor: Whole) -> bool:
    """Whether the edge would be neither a loop nor a repeat with the donor's head.

    Two edges of one node may always trade: the pairs stay, and only their times change.
    """
    tail, head = tail_of(stubs, edge), head_of(stubs, donor)
    is_new = (tail.node != head.node) & (not _is_linked(pairs, tail, head))
    return is_new | (tail.node == tail_of(stubs, donor).node)


@inline
def _cycle(stubs: np.ndarray, pairs: Pairs, edges: tuple[Whole, ...]) -> int:
    """Give each of the edges the head of the next, in a ring. Return how many pairs are new."""
    changes, previous = 0, edges[-1]
    for edge in edges:
        changes += tail_of(stubs, edge).node != tail_of(stubs, previous).node
        previous = edge
        _unlink(pairs, tail_of(stubs, edge), head_of(stubs, edge))
    for step in range(len(edges) - 1):
        _exchange(head_of(stubs, edges[step]), head_of(stubs, edges[step + 1]), pairs.directed)
    for edge in edges:
        _link(pairs, tail_of(stubs, edge), head_of(stubs, edge))
    return changes


@inline
def tail_of(stubs: np.ndarray, edge: Whole) -> Stub:
    return stubs[np.uint64(2 * np.int64(edge) + TAIL)]


@inline
def head_of(stubs: np.ndarray, edge: Whole) -> Stub:
    return stubs[np.uint64(2 * np.int64(edge) + HEAD)]


@inline
def _exchange(a: Stub, b: Stub, directed: bool) -> None:
    a.node, a.entry, b.node, b.entry = b.node, b.entry, a.node, a.entry
    if not directed:
        place, reach, start = a.place, a.reach, a.start
        a.place, a.reach, a.start = b.place, b.reach, b.start
        b.place, b.reach, b.start = place, reach, start


@inline
def _record_of(pairs: Pairs, tail: Stub, head: Stub) -> tuple[np.int64, np.int64, np.int64]:
    """Return the start, reach and place of the stub at which a pair is recorded."""
    if pairs.directed:
        return np.int64(tail.start), np.int64(tail.reach), np.int64(tail.place)
    later = max(_packed(tail), _packed(head))  # an `if` would be mispredicted half of the time
    return later >> 32, later >> 16 & 0xFFFF, later & 0xFFFF


@inline
def _packed(stub: Stub) -> np.int64:
    return np.int64(stub.start) << 32 | np.int64(stub.reach) << 16 | np.int64(stub.place)


@inline
def _mark(tail: Stub, head: Stub) -> int:
    """In the list of either end, this number stands for the other."""
    return tail.node ^ head.node


@inline
def _is_linked(pairs: Pairs, tail: Stub, head: Stub) -> bool:
    at, reach, _ = _record_of(pairs, tail, head)
    if pairs.hubs and reach == HUB:
        return pairs.table[_find(pairs.table, _key(pairs, tail, head))] != EMPTY
    last, mark = at + reach, _mark(tail, head)
    while True:
        found = False
        for ahead in range(0, SHORT, ROW):  # to search the last row again is faster than to branch
            found |= row_holds(pairs.lists, min(at + ahead, last), mark)
        at += SHORT
        if (at > last) | found:
            return found


@inline
def _link(pairs: Pairs, tail: Stub, head: Stub, searched_next: bool = False) -> None:
    start, reach, place = _record_of(pairs, tail, head)
    if pairs.hubs and reach == HUB:
        key = _key(pairs, tail, head)
        pairs.table[_find(pairs.table, key)] = key
    elif searched_next:
        set_in_row(pairs.lists, start + (place & -ROW), place % ROW, _mark(tail, head))
    else:
        pairs.lists[np.uint64(start + place)] = _mark(tail, head)


@inline
def _unlink(pairs: Pairs, tail: Stub, head: Stub) -> None:
    start, reach, place = _record_of(pairs, tail, head)
    if pairs.hubs and reach == HUB:
        _remove(pairs.table, _key(pairs, tail, head))
    elif not pairs.directed:  # else the tail stays, and the next `_link` overwrites its place
        pairs.lists[np.uint64(start + place)] = EMPTY


@inline
def _key(pairs: Pairs, tail: Stub, head: Stub) -> np.int64:
    u, v = np.int64(tail.node), np.int64(head.node)
    return u << 32 | v if pairs.directed else max(u, v) << 32 | min(u, v)


@inline
def _home(key: np.int64) -> np.int64:
    return (key ^ key >> 29) * 0x2545F4914F6CDD1D >> 32


@inline
def _find(table: np.ndarray, key: np.int64) -> np.int64:
    """Return the place that holds this key, or else the empty place where it belongs."""
    at = _home(key) & (len(table) - 1)
    while table[at] != EMPTY and table[at] != key:
        at = (at + 1) & (len(table) - 1)
    return at


@inline
def _remove(table: np.ndarray, key: np.int64) -> None:
    """Take out a key, and close the gap for the keys that had to probe past it."""
    gap, mask = _find(table, key), len(table) - 1
    at = (gap + 1) & mask
    while table[at] != EMPTY:
        if (at - _home(table[at])) & mask >= (at - gap) & mask:
            table[gap], gap = table[at], at
        at = (at + 1) & mask
    table[gap] = EMPTY

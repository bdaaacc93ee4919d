"""Markov chain Monte Carlo: sweeps in which the edges of a group swap their ends.

Edges are sorted by group, which is a layer or part of one, and then by time. Every move is as
likely as its reverse, and a refused one counts as a step, so all valid networks are equally likely
in the end. The chapter on null models writes the same sweep in plain Python.
"""

from typing import NamedTuple

import numpy as np

from tnull_lite.engine import adjacency
from tnull_lite.engine.adjacency import DIRECTED, EVENTS, UNDIRECTED, is_linked, prefetch_list
from tnull_lite.engine.arrays import below, splitmix
from tnull_lite.engine.compiling import inline, kernel
from tnull_lite.engine.intrinsics import prefetch

Index = np.uint64  # an unsigned index needs no check of its sign


class Wiring(NamedTuple):
    """A network in the course of being rewired. `adjacency.py` describes `stubs` and `lists`."""

    stubs: np.ndarray
    lists: np.ndarray
    bounds: np.ndarray  # group g has the stubs from bounds[g] up to bounds[g + 1]
    oneway: np.ndarray  # 1 for a group in which only the second stub of each edge moves, else 0
    kind: int
    work: np.ndarray  # four rows of room for the stubs of the largest group
    counts: np.ndarray  # two rows: each group's changed edges and refused swaps so far


@kernel
def mix(wiring: Wiring, active: np.ndarray, sweeps: np.ndarray, rng: np.ndarray) -> None:
    """Sweep each `active` group g `sweeps[g]` times. This overwrites `active`.

    The groups take turns, because a pair that is linked in one is barred in the others.
    """
    all_stubs, lists, bounds, oneway, kind, work, counts = wiring
    n_active, done = len(active), 0
    while n_active:
        n_turns, n_active, done = n_active, 0, done + 1
        for turn in range(n_turns):
            group = active[n_active] = active[turn]
            n_active += sweeps[group] > done
            stop, shift = bounds[group + 1], oneway[group]
            stubs = all_stubs[bounds[group] : stop]
            # A small group is over too soon to prefetch its own lists.
            for ahead in range(max(stop, bounds[group] + 64), min(stop + 64, len(all_stubs)), 2):
                prefetch_list(lists, kind, all_stubs[ahead], all_stubs[ahead + 1])
            _choose_partners(stubs, shift, work, rng)
            # Given a constant, the compiler drops what only the other kinds of network need.
            if kind == DIRECTED:
                changed, refused = _swap_all(stubs, lists, DIRECTED, 1, work[3])
            elif kind == UNDIRECTED:
                changed, refused = _swap_all(stubs, lists, UNDIRECTED, shift, work[3])
            else:
                changed, refused = _swap_all(stubs, lists, EVENTS, shift, work[3])
            counts[0, group] += changed + _rotate(stubs, lists, kind, shift, work[0], rng)
            counts[1, group] += refused


@inline
def _choose_partners(stubs: np.ndarray, shift: int, work: np.ndarray, rng: np.ndarray) -> None:
    """For the i-th stub that moves, draw itself or a later one whose node is born by its time.

    Those are `pool[i:n_born[i]]`. A swap does not change which stubs qualify, so all partners can
    be drawn in advance.
    """
    n_born, pool, place, partner = work[0], work[1], work[2], work[3]
    n, n_late, counter = len(stubs) >> shift, 0, rng[0] + np.uint64(1)
    rng[0] += np.uint64(n)
    for i in range(n):
        n_late += stubs[_moving(i, shift)].earliest > 0
    for i in range(n):
        n_born[i] = 0 if n_late else n
    if n_late:  # a counting sort by birth
        for i in range(n):
            earliest = stubs[_moving(i, shift)].earliest >> shift
            place[i] = n_born[earliest]
            n_born[earliest] += 1
        for i in range(n - 1):
            n_born[i + 1] += n_born[i]
        for i in range(n):
            place[i] = n_born[stubs[_moving(i, shift)].earliest >> shift] - 1 - place[i]
            pool[place[i]] = i
    for i in range(n):
        partner[i] = i + splitmix(counter + np.uint64(i), n_born[i] - i)
    for i in range(n if n_late else 0):
        partner[i] = pool[partner[i]]
        freed, front = place[i], pool[i]  # stub i leaves the pool
        pool[freed], place[front] = front, freed


@inline
def _swap_all(
    stubs: np.ndarray, lists: np.ndarray, kind: int, shift: int, partner: np.ndarray
) -> tuple[int, int]:
    """Let each stub in turn swap with its partner if both can. Count changes and refusals."""
    n, n_changed, n_refused = len(stubs) >> shift, 0, 0
    for step in range(n):
        if step + 32 < n and kind != EVENTS:  # partners lie all over memory
            prefetch(stubs, partner[step + 32] << shift)
            i, j = _moving(step + 16, shift), _moving(np.int64(partner[step + 16]), shift)
            prefetch_list(lists, kind, stubs[_mate(j)], stubs[i])
            if kind == UNDIRECTED:
                prefetch_list(lists, kind, stubs[_mate(i)], stubs[j])
                prefetch_list(lists, kind, stubs[_mate(j)], stubs[j])
                prefetch_list(lists, kind, stubs[_mate(i)], stubs[i])
        i, j = _moving(step, shift), _moving(np.int64(partner[step]), shift)
        allowed = _can_take(stubs, lists, kind, i, j) & _can_take(stubs, lists, kind, j, i)
        if allowed | (j == _mate(i)):  # an undirected edge may always turn round
            n_changed += _swap(stubs, lists, kind, i, j) * allowed
        else:
            n_refused += stubs[i].node != stubs[j].node
    return n_changed, n_refused


@inline
def _rotate(
    stubs: np.ndarray, lists: np.ndarray, kind: int, shift: int, n_born: np.ndarray, rng: np.ndarray
) -> int:
    """Pass nodes round three edges, which can reverse a cycle that no swap can. Count changes."""
    n, n_changed, lucky = len(stubs) >> shift, 0, below(rng, 128)
    for step in range(n - 2):
        n_choices = n_born[step] - step
        if n_choices > 12 and step & 127 != lucky:  # swaps get stuck where choices are few
            continue
        reach = min(n - step - 1, 2 * n_choices + n * below(rng, 2))  # near, or anywhere
        i = _moving(step, shift)
        j = _moving(step + 1 + below(rng, reach), shift)
        k = _moving(step + 1 + below(rng, reach), shift)
        if (stubs[j].earliest <= i) & (stubs[k].earliest <= j) and (
            _can_take(stubs, lists, kind, i, j)
            and _can_take(stubs, lists, kind, j, k)
            and _can_take(stubs, lists, kind, k, i)
        ):
            n_changed += _swap(stubs, lists, kind, i, j) + _swap(stubs, lists, kind, j, k) // 2
    return n_changed


@inline
def _can_take(stubs: np.ndarray, lists: np.ndarray, kind: int, i: Index, j: Index) -> bool:
    """Whether the edge of stub i would be neither a loop nor a repeat with the node of stub j.

    Two edges of one node may always swap: the pairs stay, and only their times change.
    """
    mate, new = stubs[_mate(i)], stubs[j]
    is_new = kind == EVENTS or not is_linked(lists, kind, mate, new)
    return is_new & (mate.node != new.node) | (mate.node == stubs[_mate(j)].node)


@inline
def _swap(stubs: np.ndarray, lists: np.ndarray, kind: int, i: Index, j: Index) -> int:
    """Let two stubs trade their nodes, and return how many edges that changes."""
    a, b, mate_a, mate_b = stubs[i], stubs[j], stubs[_mate(i)], stubs[_mate(j)]
    if kind == DIRECTED:
        adjacency.redirect(lists, mate_b, b, a)
        adjacency.redirect(lists, mate_a, a, b)
    elif kind == UNDIRECTED and j != _mate(i):
        adjacency.toggle(lists, kind, mate_a, a)
        adjacency.toggle(lists, kind, mate_b, b)
        adjacency.toggle(lists, kind, mate_a, b)
        adjacency.toggle(lists, kind, mate_b, a)
    if kind == UNDIRECTED:
        a.address, b.address = b.address, a.address
    a.node, b.node = b.node, a.node
    a.earliest, b.earliest = b.earliest, a.earliest
    return 2 * (a.node != b.node if kind == EVENTS else mate_a.node != mate_b.node)


@inline
def _moving(i: int | np.int64, shift: int) -> Index:
    """Return the i-th stub that may move: every stub does, or with a `shift` of 1 every second."""
    return np.uint64((i << shift) + shift)


@inline
def _mate(stub: Index) -> Index:
    return np.uint64(stub ^ 1)


@kernel
def count_missing(wiring: Wiring, real: np.ndarray, groups: np.ndarray, counts: np.ndarray) -> None:
    """Count in these groups the `real` edges that are gone: an event, if its row has changed."""
    for group in groups:
        counts[group] = 0
        for at in range(wiring.bounds[group], wiring.bounds[group + 1], 2):
            a, b = real[at], real[at + 1]
            if wiring.kind == EVENTS:
                pair = wiring.stubs[at].node ^ wiring.stubs[at + 1].node
                counts[group] += pair != a.node ^ b.node
            else:
                counts[group] += not is_linked(wiring.lists, wiring.kind, a, b)

"""Markov chain Monte Carlo: sweeps in which the edges of a group swap their ends.

Edges are sorted by group, which is a layer or part of one, and then by time. Every move is as
likely as its reverse, and a refused one counts as a step, so all valid networks are equally likely
in the end. The chapter on null models writes the same sweep in plain Python.
"""

from typing import NamedTuple

import numpy as np

from tnull_lite.engine.adjacency import is_linked, prefetch_list, toggle
from tnull_lite.engine.arrays import below
from tnull_lite.engine.compiling import inline, kernel
from tnull_lite.engine.intrinsics import prefetch


class Wiring(NamedTuple):
    """A network in the course of being rewired. `adjacency.py` describes `stubs` and `lists`."""

    stubs: np.ndarray
    lists: np.ndarray
    bounds: np.ndarray  # group g has the stubs from bounds[g] up to bounds[g + 1]
    oneway: np.ndarray  # 1 for a group in which only the second stub of each edge moves, else 0
    directed: bool
    repeated: bool  # whether a pair may be linked many times, in which case no list is kept


def mix(wiring: Wiring, sweeps: np.ndarray, rng: np.ndarray) -> np.ndarray:
    """Sweep group g `sweeps[g]` times. Return each group's changed edges and refused swaps."""
    longest = np.diff(wiring.bounds).max()
    work, moves = np.empty((3, longest), np.uint32), np.empty((2 * longest, 3), np.uint32)
    counts = np.zeros((len(sweeps), 2), np.int64)
    _mix(wiring, np.flatnonzero(sweeps), sweeps, work, moves, counts, rng)
    return counts.T


@kernel
def _mix(
    wiring: Wiring,
    active: np.ndarray,
    sweeps: np.ndarray,
    work: np.ndarray,
    moves: np.ndarray,
    counts: np.ndarray,
    rng: np.ndarray,
) -> None:
    """The `active` groups take turns, because a pair that is linked in one is barred in others."""
    n_active, done = len(active), np.int64(0)
    while n_active:
        n_turns, n_active, done = n_active, 0, done + 1
        for turn in range(n_turns):
            group = active[turn]
            active[n_active] = group
            n_active += sweeps[group] > done
            n_changed, n_refused = _sweep(wiring, group, work, moves, rng)
            counts[group, 0] += n_changed
            counts[group, 1] += n_refused


@inline
def _sweep(
    wiring: Wiring, group: int, work: np.ndarray, moves: np.ndarray, rng: np.ndarray
) -> tuple[int, int]:
    """Propose the moves of one sweep, and make each in turn unless it breaks a rule."""
    lists, repeated, stop = wiring.lists, wiring.repeated, wiring.bounds[group + 1]
    stubs, shift = wiring.stubs[wiring.bounds[group] : stop], wiring.oneway[group]
    if len(stubs) < 64:  # a small group is over too soon to prefetch its own lists
        for ahead in range(stop + 32, min(stop + 32 + len(stubs), len(wiring.stubs)), 2):
            prefetch_list(lists, wiring.stubs[ahead], wiring.stubs[ahead + 1])
    _sort_by_birth(stubs, shift, work)
    n_swaps = len(stubs) >> shift
    n_moves, n_changed, n_refused = _propose(n_swaps, shift, work, moves, rng), 0, 0
    for move in range(n_moves):
        if move + 32 < n_moves and not repeated:
            prefetch(stubs, moves[move + 32, 1])
            i, j = moves[move + 16, 0], moves[move + 16, 1]
            prefetch_list(lists, stubs[_mate(j)], stubs[i])
            if not wiring.directed:
                prefetch_list(lists, stubs[_mate(i)], stubs[j])
                prefetch_list(lists, stubs[_mate(j)], stubs[j])
                prefetch_list(lists, stubs[_mate(i)], stubs[i])
        i, j, k = moves[move, 0], moves[move, 1], moves[move, 2]
        allowed = _can_take(stubs, lists, repeated, i, j) & _can_take(stubs, lists, repeated, k, i)
        if move < n_swaps:
            allowed |= j == _mate(i)  # an undirected edge turns round
            n_refused += (not allowed) & (stubs[i].node != stubs[j].node)
        elif allowed:
            born = (stubs[j].earliest <= i) & (stubs[k].earliest <= j)
            allowed = born and _can_take(stubs, lists, repeated, j, k)
        if allowed:
            n_changed += _swap(stubs, lists, repeated, i, j)
            if k != j:
                n_changed += _swap(stubs, lists, repeated, j, k)
    return n_changed, n_refused


@inline
def _sort_by_birth(stubs: np.ndarray, shift: int, work: np.ndarray) -> None:
    """Number the stubs that move, and sort them so that the i-th may take `pool[:n_born[i]]`."""
    n_born, pool, place, n = work[0], work[1], work[2], len(stubs) >> shift
    for i in range(n):
        n_born[i] = 0
    for i in range(n):
        earliest = stubs[_moving(i, shift)].earliest >> shift
        place[i] = n_born[earliest]
        n_born[earliest] += 1
    for i in range(n - 1):
        n_born[i + 1] += n_born[i]
    for i in range(n):
        place[i] = n_born[stubs[_moving(i, shift)].earliest >> shift] - 1 - place[i]
        pool[place[i]] = i


@inline
def _propose(n: int, shift: int, work: np.ndarray, moves: np.ndarray, rng: np.ndarray) -> int:
    """Write a swap for each of the n stubs, then some rotations, and return the number of moves.

    In the move (i, j, k), stub i takes the node of j, j that of k, and k that of i. In a swap, k is
    j: stub i itself, or a later one whose node is born by i's time. A swap does not change which
    stubs qualify, so all can be drawn in advance. Only a rotation can reverse a cycle.
    """
    n_born, pool, place = work[0], work[1], work[2]
    n_moves, lucky = n, below(rng, 128)
    for i in range(n):
        n_choices = n_born[i] - i
        partner = np.int64(pool[np.uint64(i + below(rng, n_choices))])
        moves[i, 0] = _moving(i, shift)
        moves[i, 1] = moves[i, 2] = _moving(partner, shift)
        freed, front = place[i], pool[i]  # stub i leaves the pool
        pool[freed], place[front] = front, freed
        # Swaps get stuck where a stub has few choices, so rotations are tried mostly there.
        if (n_choices <= 12 or i & 127 == lucky) and i < n - 2:
            reach = min(n - i - 1, 2 * n_choices + n * below(rng, 2))  # near, or anywhere
            moves[n_moves, 0] = _moving(i, shift)
            moves[n_moves, 1] = _moving(i + 1 + below(rng, reach), shift)
            moves[n_moves, 2] = _moving(i + 1 + below(rng, reach), shift)
            n_moves += 1
    return n_moves


@inline
def _can_take(stubs: np.ndarray, lists: np.ndarray, repeated: bool, i: int, j: int) -> bool:
    """Whether the edge of stub i would be neither a loop nor a repeat with the node of stub j.

    Two edges of one node may always swap: the pairs stay, and only their times change.
    """
    mate, new = stubs[_mate(i)], stubs[j]
    is_new = repeated or not is_linked(lists, mate, new)
    return is_new & (mate.node != new.node) | (mate.node == stubs[_mate(j)].node)


@inline
def _swap(stubs: np.ndarray, lists: np.ndarray, repeated: bool, i: int, j: int) -> int:
    """Let two stubs trade their nodes, and return how many edges that changes."""
    a, b, mate_a, mate_b = stubs[i], stubs[j], stubs[_mate(i)], stubs[_mate(j)]
    if not repeated:
        toggle(lists, mate_a, a)
        toggle(lists, mate_b, b)
    a.node, b.node = b.node, a.node
    a.earliest, b.earliest = b.earliest, a.earliest
    a.address, b.address = b.address, a.address
    if not repeated:
        toggle(lists, mate_a, a)
        toggle(lists, mate_b, b)
    is_change = a.node != b.node if repeated else mate_a.node != mate_b.node
    return 2 * (is_change & (j != _mate(i)))


@inline
def _moving(i: int, shift: int) -> np.uint64:
    """Return the i-th stub that may move: every stub does, or with a `shift` of 1 every second."""
    return np.uint64((i << shift) + shift)


@inline
def _mate(stub: int) -> np.uint64:
    return np.uint64(stub ^ 1)


@kernel
def count_missing(wiring: Wiring, real: np.ndarray, groups: np.ndarray, counts: np.ndarray) -> None:
    """Count in these groups the `real` edges that are gone: an event, if its row has changed."""
    for group in groups:
        counts[group] = 0
        for at in range(wiring.bounds[group], wiring.bounds[group + 1], 2):
            a, b = real[at], real[at + 1]
            if wiring.repeated:
                pair = wiring.stubs[at].node ^ wiring.stubs[at + 1].node
                counts[group] += pair != a.node ^ b.node
            else:
                counts[group] += not is_linked(wiring.lists, a, b)

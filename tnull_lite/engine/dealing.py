"""Perfect samples of the groups that allow them: deal out the heads until no rule is broken.

Every deal that respects births is equally likely, so the first valid one is uniform, with no memory
of the real network. That is quicker than sweeping wherever a deal seldom repeats a pair.
"""

import numpy as np

from tnull_lite.engine.arrays import below, span
from tnull_lite.engine.compiling import inline, kernel
from tnull_lite.engine.sweep import head_of, pool_heads, tail_of
from tnull_lite.engine.wiring import Wiring

ENDLESS = 2**60  # steps


def self_contained(ends: np.ndarray, bounds: np.ndarray, n_nodes: int) -> np.ndarray:
    """Mark the directed groups in which a deal can be judged by looking at it alone, in one pass.

    No other group may be able to link one of its pairs, and each tail's edges must be in a row.
    """
    family, in_a_row = _families(ends, bounds, np.full(n_nodes, -1))
    order = np.argsort(family, kind="stable")
    return in_a_row & _own_heads(ends, bounds, family, order, np.full(n_nodes, -1))


@kernel
def _families(
    ends: np.ndarray, bounds: np.ndarray, last_group: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Join groups that share a tail, directly or not. Say too if each has its tails in a row."""
    family, in_a_row = np.empty(len(bounds) - 1, np.int64), np.empty(len(bounds) - 1, np.bool_)
    for group in range(len(family)):
        family[group], in_a_row[group], previous = group, True, -1
        for edge in span(bounds, group):
            tail = ends[edge, 0]
            if tail != previous and last_group[tail] >= 0:
                in_a_row[group] &= last_group[tail] != group
                family[_root(family, last_group[tail])] = group
            last_group[tail], previous = group, tail
    for group in range(len(family)):
        family[group] = _root(family, group)
    return family, in_a_row


@inline
def _root(family: np.ndarray, group: int) -> int:
    while family[group] != group:
        family[group] = family[family[group]]
        group = family[group]
    return group


@kernel
def _own_heads(
    ends: np.ndarray, bounds: np.ndarray, family: np.ndarray, order: np.ndarray, holder: np.ndarray
) -> np.ndarray:
    """Mark the groups that share no head with another of their family."""
    alone = np.empty(len(family), np.bool_)
    for group in order:
        alone[group] = True
        for edge in span(bounds, group):
            other = holder[ends[edge, 1]]
            if other >= 0 and other != group and family[other] == family[group]:
                alone[other] = alone[group] = False
            holder[ends[edge, 1]] = group
    return alone


@kernel
def deal(
    wiring: Wiring, steps: np.ndarray, wanted: int, slot: np.ndarray, rng: np.ndarray
) -> np.ndarray:
    """Deal each group until `wanted` deals were valid, keep the last, and say where that worked.

    Group g has `steps[g]` steps to begin with, and earns as many with each valid deal. Only a
    `self_contained` group may have any: no sweep needs the record of its pairs, which goes stale.
    `slot` is room for a number for each node.
    """
    done, seen = np.empty(len(steps), np.bool_), np.zeros(wiring.work.shape[1], np.int64)
    cards, arrived, tails, deck = wiring.work[0], wiring.work[1], wiring.work[2], wiring.work[3]
    nodes, stamp = np.empty_like(deck), 0
    for group in range(len(steps)):
        stubs = wiring.stubs[2 * wiring.bounds[group] : 2 * wiring.bounds[group + 1]]
        n, left, found = len(stubs) // 2, steps[group], 0
        if left:
            _make_deck(stubs, wiring.work, nodes, slot)
        while found < wanted and left > 0:
            for i in range(n):
                cards[i] = deck[i]
            dealt = _deal_once(tails[:n], cards, arrived, seen, stamp, rng)
            found, stamp = found + (dealt == n), stamp + n
            left += steps[group] * (dealt == n) - dealt - 8 - n // 32  # to start takes time too
        done[group] = found == wanted
        for i in range(n * done[group]):
            head_of(stubs, i).node = nodes[cards[i]]
    return done


@inline
def _make_deck(stubs: np.ndarray, work: np.ndarray, nodes: np.ndarray, slot: np.ndarray) -> None:
    """Number the group's own nodes, so that deals stay in the cache however large the network is.

    The card c stands for the head `nodes[c]`. A tail that is no head gets a number past the cards.
    """
    n, pool, deck = len(stubs) // 2, work[2], work[3]
    pool_heads(stubs, work)
    for i in range(n):
        slot[tail_of(stubs, i).node] = n + i
    for i in range(n):
        nodes[i] = head_of(stubs, pool[i]).node
        slot[nodes[i]] = i
    tails = pool  # which has served its purpose
    for i in range(n):
        deck[i], tails[i] = slot[nodes[i]], slot[tail_of(stubs, i).node]


@inline
def _deal_once(
    tails: np.ndarray,
    cards: np.ndarray,
    arrived: np.ndarray,
    seen: np.ndarray,
    stamp: int,
    rng: np.ndarray,
) -> int:
    """Shuffle the cards among the born, and return how many edges come before a loop or a repeat.

    Each tail in turn marks its cards in `seen` with a new number, from above `stamp`.
    """
    previous = -1
    for i in range(len(tails)):
        tail, j = tails[i], np.uint64(i + below(rng, arrived[i] - i))
        stamp, previous = stamp + (tail != previous), tail
        card, cards[j] = cards[j], cards[i]
        if (seen[card] == stamp) | (card == tail):
            return i
        cards[i], seen[card] = card, stamp
    return len(tails)

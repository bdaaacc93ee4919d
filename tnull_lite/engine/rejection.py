"""Rejection sampling: shuffle a group's targets afresh until no rule is broken.

Every shuffle that respects births is equally likely, so the first valid one is a perfect sample,
with no memory of the real network. That is quicker than sweeping wherever few shuffles fail.
"""

import numpy as np
import pandas as pd

from tnull_lite.engine.arrays import below, span
from tnull_lite.engine.compiling import kernel

UNLIMITED = 2**60  # steps
FIRST_END, SECOND_END = -1, -2  # stand in for the sources where both ends of each edge are drawn
type Pool = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, bool]


def self_contained(ends: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Mark the directed groups in which one pass over a shuffle finds every repeated pair.

    Each source's edges must be adjacent, and no other group may be able to link one of the pairs.
    That is so if the group shares no target with its family: the groups that sources connect it to.
    """
    from scipy.sparse import coo_array, csgraph

    n_groups, (source, target) = len(bounds) - 1, ends.T
    group = np.repeat(np.arange(n_groups), np.diff(bounds))
    starts = np.flatnonzero(np.r_[True, (source[1:] != source[:-1]) | (group[1:] != group[:-1])])
    links, size = (group[starts], n_groups + source[starts]), n_groups + source.max() + 1
    runs = coo_array((np.ones(len(starts)), links), shape=(size, size)).tocsr()
    scattered = np.diff(runs.indptr[: n_groups + 1]) < np.bincount(group[starts])
    family = csgraph.connected_components(runs, directed=False)[1][:n_groups].astype(np.int64)

    rows = (np.bincount(family)[family] > 1)[group]
    key, group = family[group[rows]] << 32 | target[rows], group[rows]
    key = pd.factorize(key)[0]
    holder = np.empty(len(key), np.int64)
    holder[key] = group  # one of the groups that have this target
    shared = np.bincount(key, holder[key] != group)[key] > 0
    return ~scattered & (np.bincount(group[shared], minlength=n_groups) == 0)


@kernel
def shuffle_until_valid(
    pool: Pool, budget: np.ndarray, wanted: int, out: np.ndarray, seen: np.ndarray, rng: np.ndarray
) -> None:
    """Shuffle each group until `wanted` shuffles were valid, and leave the last in `out`.

    Edge i may take any target of its group in `oldest_first[:n_born[i]]`. Group g may spend
    `budget[g]` steps, and as many more after each valid shuffle; if it runs out, its budget becomes
    0. `seen` starts as a zero for each node, and each source in turn stamps its targets there.
    """
    source, oldest_first, n_born, bounds, repeated = pool
    stamp = 0
    for group in range(len(budget)):
        steps_left, n_valid = budget[group], 0
        while n_valid < wanted and steps_left > 0:
            for i in span(bounds, group):
                out[i] = oldest_first[i]
            previous, node, valid, last = -1, -1, True, bounds[group]
            for i in span(bounds, group):
                last = np.int64(i)
                j = np.uint64(last + below(rng, n_born[i] - last))
                mate = node if source[i] == SECOND_END else source[i]
                node, out[j] = out[j], out[i]
                stamp += (source[i] != previous) | repeated
                if (seen[np.uint64(node)] == stamp) | (node == mate):
                    valid = False
                    break
                out[i], seen[np.uint64(node)], previous = node, stamp, source[i]
            n_valid += valid
            to_start = 8 + (bounds[group + 1] - bounds[group]) // 32
            steps_left += budget[group] * valid - (last - bounds[group]) - to_start
        budget[group] *= n_valid == wanted

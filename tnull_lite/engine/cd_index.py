"""The count behind the CD index: which later nodes cite a node, its references, or both."""

import numpy as np
import pandas as pd

from tnull_lite.engine.arrays import group_by, span
from tnull_lite.engine.compiling import kernel

type Pair = tuple[np.ndarray, ...]
MAX_PATTERNS = 256


def count_citers(source: np.ndarray, target: np.ndarray, window: Pair) -> Pair:
    """Count the nodes in each node's window that cite it, its references, and both.

    Node i's window runs from `first[i]` to before `stop[i]`. To walk the citers of a hub, once for
    each of them, would take the square of their number. So each of the most cited nodes gets a bit,
    and the nodes in the window are tallied by their pattern of bits: by which hubs they cite.
    """
    n = len(window[0])
    out, cited = group_by(source, target, n)
    citing = np.repeat(np.arange(n, dtype=np.int32), np.diff(out))
    in_, citers = group_by(cited, citing, n)
    hubs = np.argsort(np.diff(in_))[-63:]
    bit, hubs_cited = np.zeros((2, n), np.int64)
    bit[hubs] = 1 << np.arange(len(hubs))
    np.add.at(hubs_cited, citing, bit[cited])
    kind, patterns = pd.factorize(hubs_cited)
    ordered = np.sort(patterns)
    # Give up the least cited hubs, until few patterns are left.
    shift = next(k for k in range(64) if np.count_nonzero(np.diff(ordered >> k)) < MAX_PATTERNS)
    patterns, merged = np.unique(patterns >> shift, return_inverse=True)
    return _count((out, cited), (in_, citers), window, bit >> shift > 0, patterns, merged[kind])


@kernel
def _count(
    references: Pair,
    citations: Pair,
    window: Pair,
    is_hub: np.ndarray,
    patterns: np.ndarray,
    kind: np.ndarray,
) -> Pair:
    (out, cited), (in_, citers), (first, stop) = references, citations, window
    of_node, of_references, of_both = np.zeros((3, len(first)), np.int64)
    tally, hubs_cited = np.zeros(len(patterns), np.int64), patterns[kind]
    seen_by, reached = np.full(len(first), -1, np.int32), in_.copy()
    for node in range(len(first)):
        for entering in range(stop[node - 1] if node else 0, stop[node]):
            tally[kind[entering]] += 1
        for leaving in range(first[node - 1] if node else 0, first[node]):
            tally[kind[leaving]] -= 1
        hubs, found = hubs_cited[node], 0
        for k in range(len(patterns) if hubs else 0):
            found += tally[k] if patterns[k] & hubs else 0
        for reference in cited[out[node] : out[node + 1]]:
            at, end = reached[reference], 0 if is_hub[reference] else in_[reference + 1]
            while at < end and citers[at] < first[node]:
                at += 1
            reached[reference] = at  # windows only move forward
            while at < end and citers[np.uint64(at)] < stop[node]:
                citer = np.uint64(citers[np.uint64(at)])
                found += (seen_by[citer] != node) & (hubs_cited[citer] & hubs == 0)
                seen_by[citer], at = node, at + 1
        of_references[node] = found
        for place in span(in_, node):
            later = citers[place]
            if first[node] <= later < stop[node]:
                of_node[node] += 1
                of_both[node] += (seen_by[later] == node) | (hubs_cited[later] & hubs != 0)
    return of_node, of_references, of_both

"""Compiled operations on the bare arrays of an edge list.

Kernels spell out loops where numpy has a word, because numba is slow to compile most such words.
"""

import numpy as np

from tnull_lite.engine.compiling import inline, kernel


@inline
def below(rng: np.ndarray, n: int) -> int:
    """Draw from 0 to n - 1, several times faster than numpy. `rng` holds one counter."""
    rng[0] += np.uint64(1)
    return splitmix(rng[0], n)


@inline
def splitmix(counter: np.uint64, n: int) -> int:
    """Turn a counter into a random number from 0 to n - 1, by SplitMix64."""
    bits = counter * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(11)) * 2.0**-53 * n)


@kernel
def shuffled(
    values: np.ndarray, bounds: np.ndarray, free: np.ndarray, rng: np.ndarray
) -> np.ndarray:
    """Shuffle `values[bounds[g]:bounds[g + 1]]` for each g that is `free`."""
    values = values.copy()
    for group in range(len(free)):
        part = values[bounds[group] : bounds[group + 1]]
        for i in range(1, len(part) if free[group] else 0):
            j = np.uint64(below(rng, i + 1))
            part[i], part[j] = part[j], part[i]
    return values


@kernel
def group_by(keys: np.ndarray, values: np.ndarray, n_keys: int) -> tuple[np.ndarray, np.ndarray]:
    """Return `start` and `grouped`: key k has the values `grouped[start[k]:start[k + 1]]`."""
    start, descents = np.zeros(n_keys + 1, np.int64), 0
    for row in range(1, len(keys)):
        descents += keys[row] < keys[row - 1]
    if not descents:  # as with the sources of a citation network
        for row in range(len(keys)):
            start[np.uint64(keys[row] + 1)] = row + 1
        for key in range(n_keys):
            start[key + 1] = max(start[key], start[key + 1])
        return start, values
    for row in range(len(keys)):
        start[np.uint64(keys[row])] += 1
    for key in range(n_keys):
        start[key + 1] += start[key]
    grouped = np.empty(len(values), values.dtype)
    for row in range(len(keys) - 1, -1, -1):  # each key's end moves down to its start
        own = np.uint64(keys[row])
        start[own] -= 1
        grouped[np.uint64(start[own])] = values[row]
    return start, grouped


@inline
def span(start: np.ndarray, key: int | np.integer) -> range:
    """Run over the places of a key's values, unsigned, which spares each a check of its sign."""
    return range(np.uint64(start[np.uint64(key)]), np.uint64(start[np.uint64(key + 1)]))


def is_simple(source: np.ndarray, target: np.ndarray, n_nodes: int) -> np.ndarray:
    """Mark the edges that are neither a loop nor a repeat of an earlier row."""
    start, rows = group_by(source, np.arange(len(source), dtype=np.int32), n_nodes)
    return _first_citations(start, rows, target, np.full(n_nodes, -1, np.int32))


@kernel
def _first_citations(
    start: np.ndarray, rows: np.ndarray, target: np.ndarray, last_cited_by: np.ndarray
) -> np.ndarray:
    simple = np.empty(len(rows), np.bool_)
    for node in range(len(last_cited_by)):
        last_cited_by[node] = node
        for row in rows[start[node] : start[node + 1]]:
            simple[row] = last_cited_by[target[row]] != node
            last_cited_by[target[row]] = node
    return simple


def newer_first(source: np.ndarray, target: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Write each undirected edge in the one way that makes equal pairs look equal."""
    return np.maximum(source, target), np.minimum(source, target)

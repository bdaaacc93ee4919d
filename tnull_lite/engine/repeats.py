"""Counting how often a layer returns to a node, for the description length."""

import numpy as np

from tnull_lite.engine.compiling import kernel


@kernel
def count_repeats(
    node: np.ndarray, entry: np.ndarray, cuts: np.ndarray, bounds: np.ndarray, n_nodes: int
) -> tuple[np.ndarray, np.ndarray]:
    """Count the stubs by how many their node had before in the layer, and by their cohort."""
    degree, most, largest = np.zeros(n_nodes, np.int32), 0, 0
    for layer in range(len(cuts) - 1):
        largest = max(largest, bounds[layer + 1] - bounds[layer])
    repeats, stubs = np.zeros(largest), np.zeros(cuts[-1])
    for layer in range(len(cuts) - 1):
        for at in range(bounds[layer], bounds[layer + 1]):
            earlier = degree[np.uint64(node[at])]
            degree[np.uint64(node[at])] += 1
            repeats[np.uint64(earlier)] += 1
            stubs[np.uint64(max(entry[at], cuts[layer]))] += 1
            most = max(most, earlier)
        for at in range(bounds[layer], bounds[layer + 1]):
            degree[np.uint64(node[at])] = 0
    return repeats[: most + 1], stubs

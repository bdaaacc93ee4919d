"""Preferential attachment: drawing the references of a synthetic network, node after node.

The nodes' weights are the leaves of a binary tree, in which each branch holds the sum of its two
children. To change a weight, or to draw a node by weight, takes one walk along the tree's height.
There is one tree of all nodes, and one of each field: `trees[bounds[f]:bounds[f + 1]]`.
"""

import numpy as np

from tnull_lite.engine.arrays import group_by
from tnull_lite.engine.compiling import inline, kernel

HEAD_START = 5  # with much less, a few early nodes end up in half of all reference lists


@kernel
def cite(
    n_older: np.ndarray,
    wanted: np.ndarray,
    appeal: np.ndarray,
    field: np.ndarray,
    copying: float,
    loyalty: float,
    random: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """Let node i cite up to `wanted[i]` of the first `n_older[i]`, as `target[start[i]:]`."""
    n = len(wanted)
    first, members = group_by(field, np.arange(n), n)
    leaf, bounds = np.empty(n, np.int64), np.zeros(n + 1, np.int64)
    for f in range(n):
        bounds[f + 1] = bounds[f] + _tree_size(first[f + 1] - first[f])
        for at in range(first[f], first[f + 1]):
            leaf[members[at]] = at - first[f]
    tree, trees = np.zeros(_tree_size(n)), np.zeros(bounds[-1])

    def set_weight(node: int, weight: float) -> None:
        _set_leaf(tree, node, weight)
        if loyalty:
            _set_leaf(trees[bounds[field[node]] : bounds[field[node] + 1]], leaf[node], weight)

    start, target = np.zeros(n + 1, np.int64), np.empty(wanted.sum(), np.int64)
    citations, edge = np.zeros(n), 0
    for node in range(n):
        for born in range(n_older[node - 1] if node else 0, n_older[node]):
            set_weight(born, HEAD_START * appeal[born])
        own = trees[bounds[field[node]] : bounds[field[node] + 1]]
        for _ in range(wanted[node]):
            pick = -1
            if edge > start[node] and random.random() < copying:
                model = target[start[node] + int(random.random() * (edge - start[node]))]
                length = start[model + 1] - start[model]
                if length:
                    pick = target[start[model] + int(random.random() * length)]
            if pick < 0 or tree[len(tree) // 2 + pick] == 0:
                if loyalty == 0 or random.random() >= loyalty:
                    pick = _draw(tree, random.random())
                elif own[1] > 0:
                    pick = members[first[field[node]] + _draw(own, random.random())]
                else:
                    continue  # nobody is left to cite in the field
            target[edge] = pick
            edge += 1
            set_weight(pick, 0.0)  # so that this node cannot cite it again
        start[node + 1] = edge
        for pick in target[start[node] : edge]:
            citations[pick] += 1
            set_weight(pick, (citations[pick] + HEAD_START) * appeal[pick])
    return start, target[:edge]


@inline
def _tree_size(n_leaves: int) -> int:
    return 2 << int(np.ceil(np.log2(n_leaves))) if n_leaves else 0


@inline
def _set_leaf(tree: np.ndarray, leaf: int, weight: float) -> None:
    at = len(tree) // 2 + leaf
    tree[at] = weight
    while at > 1:
        at //= 2
        tree[at] = tree[2 * at] + tree[2 * at + 1]


@inline
def _draw(tree: np.ndarray, share: float) -> int:
    """Return the leaf at which the weights, added from the left, reach this share of their sum."""
    at, mass = 1, share * tree[1]
    while at < len(tree) // 2:
        at *= 2
        if mass >= tree[at] and tree[at + 1] > 0:
            mass -= tree[at]
            at += 1
    return at - len(tree) // 2

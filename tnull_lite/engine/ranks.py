"""Comparing scores, when those that differ only by rounding must count as equal."""

import numpy as np

from tnull_lite.engine.arrays import group_by
from tnull_lite.engine.compiling import kernel

TIE = 1e-12


def tied(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Mark the scores that are within 1e-12 of each other, relatively."""
    return (a == b) | (np.abs(a - b) < TIE * np.maximum(np.abs(a), np.abs(b)))


@kernel
def top_share(scores: np.ndarray, top: float, nodes: np.ndarray) -> np.ndarray:
    """Return how much of a place in the top `top` of the scores each of these nodes earns.

    Places may be fractions, and a tie across the cut shares those that are left. A node's place
    takes a count of the higher scores, unless an earlier count has settled it.
    """
    places, shares = top * len(scores), np.empty(len(nodes))
    outside, inside, cut, share_at_cut = -np.inf, np.inf, np.nan, 0.0
    for case in range(len(nodes)):
        score = scores[nodes[case]]
        if outside < score < inside and score != cut:
            low, high, above, within = score - TIE * abs(score), score + TIE * abs(score), 0, 0
            for other in range(len(scores)):
                above += scores[other] > high
                within += scores[other] >= low
            if above >= places:
                outside = score
            elif within <= places:
                inside = score
            else:
                cut, share_at_cut = score, (places - above) / (within - above)
        shares[case] = share_at_cut if score == cut else score >= inside
    return shares


def correlate(columns: np.ndarray, pairs: list[tuple[int, int]]) -> np.ndarray:
    """Return Pearson's r and Kendall's tau-b of these pairs of columns, or NaN for a constant."""
    orders, ranks = zip(*map(_dense_ranks, columns), strict=True)
    values = np.full((len(pairs), 2), np.nan)
    for row, (i, j) in enumerate(pairs):
        if ranks[i].any() and ranks[j].any():
            grouped = group_by(ranks[i][orders[j]], ranks[j][orders[j]], ranks[i].max() + 1)
            sizes = np.bincount(ranks[j])
            values[row] = pearson(columns[i], columns[j]), _tau(*grouped, sizes)
    return values


def pearson(x: np.ndarray, y: np.ndarray) -> float:
    """Return Pearson's r, or NaN if either side is constant."""
    if len(x) < 2 or tied(x.min(), x.max()) or tied(y.min(), y.max()):
        return np.nan
    dx, dy = x - x.mean(), y - y.mean()
    return float(dx @ dy / np.sqrt((dx @ dx) * (dy @ dy)))


def _dense_ranks(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    order, ranks = np.argsort(values), np.zeros(len(values), np.int32)
    ordered = values[order]
    ranks[order[1:]] = np.cumsum(~tied(ordered[1:], ordered[:-1]))
    return order, ranks


@kernel
def _tau(start: np.ndarray, y: np.ndarray, y_sizes: np.ndarray) -> float:
    """Count the discordant pairs of ranks y, which are grouped by x and sorted in each group.

    Each rank walks down a binary tree that counts the earlier ranks under each of its branches.
    """
    depth = int(np.log2(len(y_sizes))) + 1
    right = np.zeros(1 << depth, np.int32)
    discordant = tied_x = tied_both = 0
    for group in range(len(start) - 1):
        run = 0
        for at in range(start[group], start[group + 1]):
            run = run + 1 if at > start[group] and y[at] == y[at - 1] else 0
            tied_x, tied_both = tied_x + at - start[group], tied_both + run
            branch = y[at] + (1 << depth)
            for _ in range(depth):
                is_right, branch = branch & 1, branch >> 1
                discordant += right[np.uint64(branch)] * (1 - is_right)
                right[np.uint64(branch)] += is_right
    pairs, tied_y = len(y) * (len(y) - 1) // 2, (y_sizes * (y_sizes - 1) // 2).sum()
    concordant = pairs - tied_x - tied_y + tied_both - discordant
    return (concordant - discordant) / np.sqrt(float(pairs - tied_x) * (pairs - tied_y))

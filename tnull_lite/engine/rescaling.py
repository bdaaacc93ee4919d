"""Comparing each value with its neighbours in a moving window."""

import numpy as np

from tnull_lite.engine.compiling import inline, kernel
from tnull_lite.engine.ranks import TIE


@kernel
def rescale(values: np.ndarray, window: int) -> np.ndarray:
    """Each window holds one pivot, a multiple of `size`, and its sums run outward from there.

    Nothing is ever subtracted from a sum, so a large score leaves no rounding error behind.
    """
    n, size = len(values), max(1, min(window + 1, len(values)))
    half, rescaled, sums = (size - 1) // 2, np.empty(n), np.zeros((3, size))
    for pivot in range(0, n, size):
        # The k-th window ends at pivot + k. At the first pivot, only the last one fits.
        centre, begin, end = values[pivot], 0 if pivot else size - 1, min(size, n - pivot)
        _sum_outward(sums, values, pivot, end)
        middle = pivot - size + 1 + half
        for k in range(np.uint64(begin), np.uint64(end)):
            own = np.uint64(middle + np.int64(k))
            rescaled[own] = _zscore(values[own], centre, sums, k)
        for node in range(0 if pivot else half):
            rescaled[node] = _zscore(values[node], centre, sums, begin)
        for node in range(middle + end, n if pivot + end == n else 0):
            rescaled[node] = _zscore(values[node], centre, sums, end - 1)
    return rescaled


@inline
def _sum_outward(sums: np.ndarray, values: np.ndarray, pivot: int, n_windows: int) -> None:
    """Find each window's sum of gaps to the pivot's value, sum of their squares, and largest."""
    size, centre = sums.shape[1], values[pivot]
    total = squares = largest = 0.0
    for reach in range(size if pivot else 1):
        gap, at = values[np.uint64(pivot - reach)] - centre, np.uint64(size - 1 - reach)
        total, squares, largest = total + gap, squares + gap * gap, max(largest, abs(gap))
        sums[0, at], sums[1, at], sums[2, at] = total, squares, largest
    total = squares = largest = 0.0
    for k in range(n_windows):
        gap = values[np.uint64(pivot + k)] - centre
        total, squares, largest = total + gap, squares + gap * gap, max(largest, abs(gap))
        sums[0, k] += total
        sums[1, k] += squares
        sums[2, k] = max(largest, sums[2, k])


@inline
def _zscore(value: float, centre: float, sums: np.ndarray, k: int) -> float:
    size, total = sums.shape[1], sums[0, k]
    excess, spread = size * (value - centre) - total, np.sqrt(size * sums[1, k] - total * total)
    stands_out = (sums[2, k] > TIE * abs(centre)) & (abs(excess) > TIE * size * abs(value))
    return excess / spread if stands_out else 0.0

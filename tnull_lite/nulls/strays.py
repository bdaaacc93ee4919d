"""Stray times, which would stretch the layers until they held no timing."""

import numpy as np

from tnull_lite.errors import InputError, warn
from tnull_lite.network.growing import GrowingNetwork


def time_span(net: GrowingNetwork) -> tuple[float, float]:
    """Return the times of the first and last edge, strays aside.

    Strays hold under 5% of the edges, and lie farther from the rest than the rest's whole span.
    One mistyped year would otherwise put all other edges into one layer.
    """
    time, n = net.time, net.n_edges
    if n == 0:
        raise InputError("The network has no edges, so there is nothing to randomize.")
    few = (n - 1) // 20
    core = time[n - 1 - few] - time[few]  # no rest is shorter, so only a wider gap can be a cut
    starts = [0, *(1 + np.flatnonzero(np.diff(time[: few + 1]) > core))]
    stops = [n, *(n - few + np.flatnonzero(np.diff(time[n - 1 - few :]) > core))]
    best = (0, n)
    for start in starts[-50:]:
        for stop in [n, *stops[1:50]]:
            before = time[start] - time[start - 1] if start else np.inf
            after = time[stop] - time[stop - 1] if stop < n else np.inf
            apart = min(before, after) > time[stop - 1] - time[start] > 0
            if apart and n - few <= stop - start < best[1] - best[0]:
                best = (start, stop)
    return float(time[best[0]]), float(time[best[1] - 1])


def warn_of_strays(net: GrowingNetwork, stray: np.ndarray, span: tuple[float, float]) -> None:
    """Name the first few sources of the edges that are marked as `stray`."""
    if stray.any():
        nodes, first = np.unique(net.source[stray], return_index=True)
        named = zip(net.ids[nodes[:5]], net.time[stray][first], strict=False)
        warn(
            f"{stray.sum():,} edges lie far outside {span[0]:.0f} to {span[1]:.0f}, and stay "
            f"fixed. Check the time of {', '.join(f'{id_} ({time:.0f})' for id_, time in named)}."
        )

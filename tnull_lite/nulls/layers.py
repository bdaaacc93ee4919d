"""Cutting a network's edges into layers of time."""

from dataclasses import dataclass, replace

import numpy as np

from tnull_lite.engine.groups import numbered
from tnull_lite.engine.thinning import halve, share_kept
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.nulls.strays import time_span, warn_of_strays
from tnull_lite.settings import Settings

STRAY = -1  # the layer of an edge outside the span
PAPER_LAYERS = 100
PER_YEAR = {"year": 1, "month": 12}


@dataclass(frozen=True)
class Layering:
    """The `layer` of each edge, how many layers there are, and what they are in `words`.

    If edges end, `last` is the layer in which each does. Otherwise it is 0.
    """

    layer: np.ndarray
    last: np.ndarray
    count: int
    words: str

    def doubled(self) -> list["Layering"]:
        """Join each layer that holds edges with the next, and then each with the one before."""
        inside = self.layer != STRAY
        number = np.cumsum(np.diff(self.layer, prepend=STRAY) > 0) - 1
        joined = [np.where(inside, (number + shift) // 2, STRAY) for shift in (0, 1)]
        words = f"{self.words}, joined in pairs"
        return [Layering(layer, self.last, int(layer.max()) + 1, words) for layer in joined]


def cut(net: GrowingNetwork, layers: int | str, by_nodes: bool = False) -> Layering:
    """Cut the edges into the layers that `DCM` describes, or with `by_nodes` those of `NDCM`."""
    layers, span = Settings.checked(layers=layers).layers, time_span(net)
    span = (net.time[0], net.time[-1]) if by_nodes else span  # a stray bends no count of nodes
    count = layers if isinstance(layers, int) else PAPER_LAYERS
    inside = slice(net.time.searchsorted(span[0]), net.time.searchsorted(span[1], "right"))
    time, end = net.time[inside], np.zeros(0) if net.end is None else net.end
    if layers == "date":
        number, last = np.cumsum(np.diff(time, prepend=time[0]) > 0), end
    elif layers in PER_YEAR:
        number, last = (np.floor(t * PER_YEAR[str(layers)] + 1e-9) for t in (time, end))
        number -= number[0]
    else:
        number, last = layer_of(time, span, count), layer_of(end, span, count)
        if by_nodes:
            number = np.minimum(count * net.birth.searchsorted(time) // net.n_nodes, count - 1)
    last = np.zeros(net.n_edges, np.int8) if net.end is None else numbered(last)
    if layers == "auto":
        number = _thinned(net, inside, number, last[inside])

    layer = np.full(net.n_edges, STRAY, np.int32)
    layer[inside] = number
    layer.flags.writeable = False
    warn_of_strays(net, layer == STRAY, span)
    count = count if isinstance(layers, int) else int(number[-1]) + 1
    return Layering(layer, last, count, _in_words(layers, count, time, by_nodes))


def one_layer(net: GrowingNetwork) -> Layering:
    """Put all edges into one layer, whenever they start or end."""
    return replace(cut(net, 1, by_nodes=True), last=np.zeros(net.n_edges, np.int8))


def layer_of(time: np.ndarray, span: tuple[float, float], layers: int) -> np.ndarray:
    """Number the equal parts of the span from 0, and carry on in the same steps beyond it."""
    start, end = span
    if end == start:
        return np.where(time == start, 0, time - start)
    layer = np.floor((time - start) * layers / (end - start) + 1e-9)
    return np.minimum(layer, layers - 1, out=layer, where=time <= end)


def _thinned(net: GrowingNetwork, rows: slice, layer: np.ndarray, last: np.ndarray) -> np.ndarray:
    """Refine the layers of these rows for "auto".

    A test takes any timing inside a layer for structure. So halve the layer with the most edges
    times duration, again and again, until each date has its own layer or, by Eq. 1, a sample
    would keep about a quarter of the real edges. If it keeps nearly a fifth from the start, as in
    a small network, that would leave much timing in, so go on until it keeps half.
    """
    ends, time = np.column_stack((net.source, net.target))[rows], net.time[rows]
    starts = np.flatnonzero(np.diff(layer, prepend=-1))
    one_time = np.empty(net.n_nodes)
    one_time[ends[:, 0]] = time
    # If nodes link at several times, a pair in one layer bars trades in others. Eq. 1 misses that.
    most = 0.27 if net.directed and np.array_equal(one_time[ends[:, 0]], time) else 0.2
    if share_kept(starts, ends, last, net.directed) > 0.18:
        most = 0.5
    starts = halve(starts, time, ends, last, net.directed, most)
    return np.repeat(np.arange(len(starts)), np.diff(starts, append=len(time)))


def _in_words(layers: int | str, count: int, time: np.ndarray, by_nodes: bool) -> str:
    if count == 1:
        return "one layer"
    if isinstance(layers, int):
        return f"{count:,} layers of equal {'numbers of nodes' if by_nodes else 'length'}"
    dates = time[np.diff(time, prepend=-np.inf) > 0]
    if layers == "auto" and count < len(dates):
        return f"{count:,} layers, as thin as leaves the samples room to move"
    for unit, steps in PER_YEAR.items():
        whole = np.abs(dates * steps - np.round(dates * steps)).max() < 1e-9
        if layers == unit or (whole and layers not in PER_YEAR):
            return f"one layer a {unit}"
    return f"one layer for each of the {count:,} dates"

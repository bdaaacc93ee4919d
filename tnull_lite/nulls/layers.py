"""Cutting a network's edges into layers of time."""

from dataclasses import dataclass, replace

import numpy as np

from tnull_lite.engine.groups import numbered
from tnull_lite.engine.thinning import Thinning
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.network.times import to_datetimes
from tnull_lite.nulls.strays import time_span, warn_of_strays
from tnull_lite.nulls.within import label_edges
from tnull_lite.settings import Settings

STRAY = -1  # the layer of an edge outside the span
PAPER_LAYERS = 100
PER_YEAR = {"year": 1, "month": 12}
CALENDAR = ("year", "month", "week", "day")


@dataclass(frozen=True)
class Layering:
    """The `layer` of each edge, how many layers there are, and what they are in `words`.

    If edges end, `last` is the layer in which each does. Otherwise it is 0. The `rule` completes
    the sentence "The layers were chosen ...".
    """

    layer: np.ndarray
    last: np.ndarray
    count: int
    words: str
    rule: str

    def doubled(self) -> list["Layering"]:
        """Join each layer that holds edges with the next, and then each with the one before."""
        inside = self.layer != STRAY
        number = np.cumsum(np.diff(self.layer, prepend=STRAY) > 0) - 1
        joined = [np.where(inside, (number + shift) // 2, STRAY) for shift in (0, 1)]
        words = f"{self.words}, joined in pairs"
        return [
            replace(self, layer=each, count=int(each.max()) + 1, words=words) for each in joined
        ]


def cut(net: GrowingNetwork, layers: int | str, by_nodes: bool = False) -> Layering:
    """Cut the edges into the layers that `DCM` describes, or with `by_nodes` those of `NDCM`."""
    layers, span = Settings.checked(layers=layers).layers, time_span(net)
    span = (net.time[0], net.time[-1]) if by_nodes else span  # a stray bends no count of nodes
    count = layers if isinstance(layers, int) else PAPER_LAYERS
    inside = slice(net.time.searchsorted(span[0]), net.time.searchsorted(span[1], "right"))
    time, end = net.time[inside], np.zeros(0) if net.end is None else net.end
    if layers == "date":
        number, last = np.cumsum(np.diff(time, prepend=time[0]) > 0), end
    elif layers in CALENDAR:
        number, last = _calendar(time, str(layers)), _calendar(end, str(layers))
        number = number - number[0]
    else:
        number, last = layer_of(time, span, count), layer_of(end, span, count)
        if by_nodes:
            number = np.minimum(count * net.birth.searchsorted(time) // net.n_nodes, count - 1)
    last = np.zeros(net.n_edges, np.int8) if net.end is None else numbered(last)
    rule = _rule(layers, by_nodes)
    if layers == "auto":
        number, until = _thinned(net, inside, number, last[inside])
        rule += f", and then repeatedly cutting the thickest layer in half until {until}"

    layer = np.full(net.n_edges, STRAY, np.int32)
    layer[inside] = number
    layer.flags.writeable = False
    warn_of_strays(net, layer == STRAY, span)
    count = count if isinstance(layers, int) else int(number[-1]) + 1
    return Layering(layer, last, count, _in_words(layers, count, time, by_nodes), rule)


def layer_of(time: np.ndarray, span: tuple[float, float], layers: int) -> np.ndarray:
    """Number the equal parts of the span from 0, and carry on in the same steps beyond it."""
    start, end = span
    if end == start:
        return np.where(time == start, 0, time - start)
    layer = np.floor((time - start) * layers / (end - start) + 1e-9)
    return np.minimum(layer, layers - 1, out=layer, where=time <= end)


def _calendar(time: np.ndarray, unit: str) -> np.ndarray:
    """Number the years, months, weeks or days of the calendar. A week starts on Monday."""
    if unit in PER_YEAR:
        return np.floor(time * PER_YEAR[unit] + 1e-9)
    day = to_datetimes(np.nan_to_num(time)).astype("datetime64[D]").astype(np.int64)
    return day if unit == "day" else (day + 3) // 7  # day 0 was a Thursday


def _thinned(
    net: GrowingNetwork, rows: slice, layer: np.ndarray, last: np.ndarray
) -> tuple[np.ndarray, str]:
    """Refine the layers of these rows for "auto", and say where the refining stopped.

    A test takes any timing inside a layer for structure. So halve the layers until each date has
    its own, or a sample would keep about a quarter of the real edges. If it keeps nearly a fifth
    from the start, as in a small network, that would leave much timing in: go on to a half.
    """
    tail, head, oneway, _ = label_edges(net, None)
    ends, time = np.column_stack((tail, head))[rows], net.time[rows]
    edges = Thinning(ends, time, last, bool(oneway.mean() > 0.5), net.repeated)
    starts = np.flatnonzero(np.diff(layer, prepend=-1))
    kept = edges.kept(starts, np.append(starts[1:], len(time)))
    one_time = np.empty(net.n_nodes)
    one_time[ends[:, 0]] = time
    # If nodes link at several times, a pair in one layer bars swaps in others. Eq. 1 misses that.
    most = 0.27 if edges.oneway and np.array_equal(one_time[ends[:, 0]], time) else 0.2
    if kept.sum() > 0.18 * len(time):
        most = 0.5
    starts = edges.halve(starts, kept, most)
    until = f"a sample was expected to keep at least {most:.0%} of the real edges"
    if net.repeated:
        until = f"two events from the same layer shared an end at least {most:.0%} of the time"
    if len(starts) > np.count_nonzero(np.diff(time)):
        until = "each date had a layer of its own"
    return np.repeat(np.arange(len(starts)), np.diff(starts, append=len(time))), until


def _rule(layers: int | str, by_nodes: bool) -> str:
    if layers == 1:
        return "by putting all edges into one"
    if layers == "date" or layers in CALENDAR:
        return f"by the calendar, one for each {layers}"
    parts = f"{PAPER_LAYERS if layers == 'auto' else layers:,} parts"
    equal = "with equal numbers of new nodes" if by_nodes else "of equal length"
    return f"by cutting the time span into {parts} {equal}"


def _in_words(layers: int | str, count: int, time: np.ndarray, by_nodes: bool) -> str:
    if count == 1:
        return "one layer"
    if isinstance(layers, int):
        return f"{count:,} layers of equal {'numbers of nodes' if by_nodes else 'length'}"
    if layers in CALENDAR:
        return f"one layer a {layers}"
    dates = time[np.diff(time, prepend=-np.inf) > 0]
    if layers == "auto" and count < len(dates):
        return f"{count:,} layers, as thin as leaves the samples room to move"
    for unit, steps in PER_YEAR.items():
        if np.abs(dates * steps - np.round(dates * steps)).max() < 1e-9:
            return f"one layer a {unit}"
    return f"one layer for each of the {count:,} dates"

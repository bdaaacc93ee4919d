"""Halving layers for as long as their samples keep room to move."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Thinning:
    """Edges in order of time. Only those of one `label` can trade their ends."""

    ends: np.ndarray
    time: np.ndarray
    label: np.ndarray
    oneway: bool  # whether the second ends trade only with each other
    repeated: bool

    def halve(self, first: np.ndarray, kept: np.ndarray, most_kept: float) -> np.ndarray:
        """Return the rows at which layers start, once those that start at `first` are halved.

        The layer with the most edges times duration goes first. Halving stops when each layer is
        one date, or when a sample would keep the share `most_kept` of the edges. No cut depends on
        what is inside a layer that stays whole, so a sample gets the layers of the real network.
        """
        time, stop = self.time, np.append(first[1:], len(self.time))
        while (room := most_kept * len(time) - kept.sum()) > 0:
            priority = (stop - first) * (time[stop - 1] - time[first])
            # A half has under half the priority of its whole, so these all come before any half.
            chosen = np.flatnonzero(priority > priority.max() / 2)
            if not len(chosen):
                break
            chosen = chosen[np.lexsort((first[chosen], -priority[chosen]))]
            start, end = first[chosen], stop[chosen]
            halfway = (time[start] + time[end - 1]) / 2
            middle = time.searchsorted(np.maximum(halfway, np.nextafter(time[start], np.inf)))
            early, late = self.kept(start, middle), self.kept(middle, end)
            is_enough = np.cumsum(early + late - kept[chosen]) >= room
            if is_enough.any():
                return np.sort(np.r_[first, middle[: is_enough.argmax() + 1]])
            stop[chosen], kept[chosen] = middle, early
            first, stop, kept = np.r_[first, middle], np.r_[stop, end], np.r_[kept, late]
        return np.sort(first)

    def kept(self, first: np.ndarray, stop: np.ndarray) -> np.ndarray:
        """Estimate how many edges a sample keeps in each of the layers from `first` to `stop`."""
        size = stop - first
        layer = np.repeat(np.arange(len(size)), size)
        rows = np.arange(len(layer)) + np.repeat(stop - np.cumsum(size), size)
        group, ends, layer_of_group = layer, self.ends.take(rows, axis=0), np.arange(len(size))
        if (label := self.label[rows]).any():
            keys, group = np.unique(layer << 32 | label, return_inverse=True)
            layer_of_group = keys >> 32
        n_edges = np.bincount(group)
        if self.oneway:
            out, in_ = _degrees(group, ends[:, 0]), _degrees(group, ends[:, 1])
        else:
            out = in_ = _degrees(group[:, None], ends)
        n_stubs = n_edges * (1 if self.oneway else 2)
        share = (_idle if self.repeated else _in_common)(out, in_, n_stubs)
        if not (self.oneway or self.repeated):  # a stub cannot be matched with itself
            share *= n_stubs / (n_stubs - 1)
        return np.bincount(layer_of_group, share * n_edges)


type Degrees = tuple[np.ndarray, np.ndarray, np.ndarray]  # a group, a degree, how many nodes


def _degrees(group: np.ndarray, nodes: np.ndarray) -> Degrees:
    keys, degree = np.unique(group << 32 | nodes, return_counts=True)
    keys, n_nodes = np.unique(keys >> 32 << 32 | degree, return_counts=True)
    return keys >> 32, keys & 0xFFFFFFFF, n_nodes


def _in_common(out: Degrees, in_: Degrees, n_stubs: np.ndarray) -> np.ndarray:
    """Estimate by Eq. 1 the share of each group's edges that two random wirings both have."""
    group, n_classes = out[0], np.bincount(in_[0])
    i = np.repeat(np.arange(len(group)), n_classes[group])  # each pair of classes in a group
    j = np.arange(len(i)) + (np.cumsum(n_classes)[group] - np.cumsum(n_classes[group]))[i]
    expected = out[1][i] * in_[1][j] / n_stubs[group[i]]
    common = out[2][i] * in_[2][j] * expected * np.minimum(expected, 1)
    return np.bincount(group[i], common) / n_stubs


def _idle(out: Degrees, in_: Degrees, n_stubs: np.ndarray) -> np.ndarray:
    """Estimate how often two events of a group share an end, so that a swap makes no new pair."""
    same = [np.bincount(group, n * degree**2) / n_stubs**2 for group, degree, n in (out, in_)]
    return 1 - (1 - same[0]) * (1 - same[1])

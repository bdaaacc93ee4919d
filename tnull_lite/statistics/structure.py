"""Statistics of who cites whom: lags and degree correlations, in which every event counts."""

from numbers import Real

import numpy as np
import pandas as pd

from tnull_lite.engine.ranks import pearson
from tnull_lite.errors import InputError
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.statistics.centralities import correlations, indegree, pagerank

SIDES = ("citing", "cited")


def lag_distribution(net: GrowingNetwork, width: float = 1) -> pd.Series:
    """Return the share of edges by lag, the age of the target at the time of the edge.

    Bins are `width` years wide and labelled by their start. A forward edge has a negative lag.
    Every event counts.

    Examples
    --------
    >>> float(tn.lag_distribution(tn.grow(500)).index.min())
    0.0
    """
    if not net.n_edges:
        raise InputError("The network has no edges, and so no lags.")
    if not (isinstance(width, Real) and width > 0):
        raise InputError(f"width must be a positive number of years, not {width!r}.")
    bins = np.floor(net.lag / width + 1e-9).astype(np.int64)
    share = np.bincount(bins - bins.min()) / net.n_edges
    return pd.Series(share, pd.Index((bins.min() + np.arange(len(share))) * width, name="lag"))


def lag_distance(net: GrowingNetwork, sample: GrowingNetwork, width: float = 1) -> float:
    """Return Eq. 2: the summed absolute difference of two lag distributions, from 0 to 2."""
    real, other = lag_distribution(net, width), lag_distribution(sample, width)
    return float(real.sub(other, fill_value=0).abs().sum())


def neighbor_degree(net: GrowingNetwork, side: str, by: str = "degree") -> pd.Series:
    """Return the mean indegree of a node's neighbours, as a function of its own.

    Parameters
    ----------
    net : GrowingNetwork
        A node with no neighbour on the chosen side has no value. Every event counts, in the
        indegrees and in their mean.
    side : {"citing", "cited"}
        The neighbours that cite the node, or those that it cites.
    by : {"degree", "bin", "node"}
        Average over the nodes of each indegree; or over those of 0, 1, 2 to 3, 4 to 7 and so on,
        labelled by the lowest; or give each node's own value.

    Examples
    --------
    >>> list(tn.neighbor_degree(tn.grow(500), "citing", by="bin").index[:4])
    [1, 2, 4, 8]
    """
    if side not in SIDES or by not in ("degree", "bin", "node"):
        raise InputError("side must be 'citing' or 'cited', and by 'degree', 'bin' or 'node'.")
    source, target = net.arcs()
    degree = indegree(net).to_numpy()
    own, other = (target, source) if side == "citing" else (source, target)
    neighbors = degree if side == "citing" else np.bincount(own, minlength=net.n_nodes)
    linked = neighbors > 0
    mean = np.bincount(own, degree.astype(float)[other], net.n_nodes) / np.where(
        linked, neighbors, np.nan
    )
    if by == "node":
        return pd.Series(mean, net.ids, name=side)
    label = degree[linked] if by == "degree" else (1 << np.frexp(degree[linked])[1]) // 2
    nodes = np.bincount(label)
    used = pd.Index(np.flatnonzero(nodes), name="indegree")
    return pd.Series(np.bincount(label, mean[linked])[used] / nodes[used], used, name=side)


def neighbor_curves(net: GrowingNetwork) -> pd.Series:
    """Return both sides' `neighbor_degree` by bin of indegree, labelled by side and then bin."""
    return pd.concat({side: neighbor_degree(net, side, by="bin") for side in SIDES})


def tilt(net: GrowingNetwork) -> pd.Series:
    """Sum up each side's `neighbor_degree` in one number, which is positive if the curve rises.

    It is Pearson's r between log(1 + a node's indegree) and log(1 + its neighbours' mean
    indegree), over the nodes that have a neighbour on that side. Every event counts.

    Examples
    --------
    >>> list(tn.tilt(tn.grow(500)).index)
    ['citing', 'cited']
    """
    own, tilts = np.log1p(indegree(net).to_numpy()), {}
    for side in SIDES:
        neighbors = np.log1p(neighbor_degree(net, side, by="node").to_numpy())
        linked = ~np.isnan(neighbors)
        tilts[side] = pearson(own[linked], neighbors[linked])
    return pd.Series(tilts)


def assortativity(net: GrowingNetwork, log: bool = False) -> float:
    """Return Pearson's r between the indegrees at the two ends of an edge.

    With `log=True` it correlates log(1 + indegree), so that a few hubs cannot decide the result.
    Every event counts, in the indegrees and as an edge.
    """
    source, target = net.arcs()
    degree = indegree(net).to_numpy()
    value = np.log1p(degree) if log else degree.astype(np.int32)
    return pearson(value[source], value[target])


def pagerank_agreement(net: GrowingNetwork, alpha: float = 0.5) -> pd.Series:
    """Return the `correlations` of indegree with PageRank, labelled "Pearson" and "Kendall"."""
    scores = pd.DataFrame({"indegree": indegree(net), "PageRank": pagerank(net, alpha)})
    return correlations(scores).iloc[0]


def edges_kept(net: GrowingNetwork, sample: GrowingNetwork) -> np.ndarray:
    """Mark the rows of `net.edges` whose two ends are linked in the sample too.

    An event is kept if the sample links its ends at the same time. Of several equal events, as
    many are kept as the sample has.

    Examples
    --------
    >>> net = tn.grow(500)
    >>> bool(tn.edges_kept(net, tn.CM(net).sample(rng=0)).mean() < 0.5)
    True
    """
    ends = np.stack(sample.arcs())
    if net.inferred:  # the sample has its own order of birth
        ends = net.ids.get_indexer(sample.ids)[ends]
    real, drawn = net.source * net.n_nodes + net.target, ends[0] * net.n_nodes + ends[1]
    if net.repeated:  # complex numbers sort by their real part first
        real, drawn = net.time + 1j * real, np.resize(sample.time, len(drawn)) + 1j * drawn
    order = np.argsort(real)
    real, drawn = real[order], np.sort(drawn)
    earlier_copies = np.arange(len(real)) - real.searchsorted(real)
    kept = np.empty(len(real), bool)
    kept[order] = earlier_copies < drawn.searchsorted(real, "right") - drawn.searchsorted(real)
    return kept

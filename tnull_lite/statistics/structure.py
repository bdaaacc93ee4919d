"""Statistics of who cites whom: lags, degree correlations and feed-forward loops."""

import numpy as np
import pandas as pd

from tnull_lite.engine.arrays import count
from tnull_lite.engine.ranks import pearson
from tnull_lite.engine.scoring import sum_over_neighbors
from tnull_lite.engine.triangles import count_loops
from tnull_lite.errors import InputError
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.statistics.centralities import correlations, indegree, pagerank

SIDES = ("citing", "cited")


def lag_distribution(net: GrowingNetwork, width: float = 1) -> pd.Series:
    """Return the share of edges by lag, the age of the target at the time of the edge.

    Bins are `width` years wide and labelled by their start. A forward edge has a negative lag.

    Examples
    --------
    >>> float(lag_distribution(tn.grow(500)).index.min())
    0.0
    """
    if not net.n_edges:
        raise InputError("The network has no edges, and so no lags.")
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
        A node with no neighbour on the chosen side has no value.
    side : {"citing", "cited"}
        The neighbours that cite the node, or those that it cites.
    by : {"degree", "bin", "node"}
        Average over the nodes of each indegree; or over those of 0, 1, 2 to 3, 4 to 7 and so on,
        labelled by the lowest; or give each node's own value.

    Examples
    --------
    >>> list(neighbor_degree(tn.grow(500), "citing", by="bin").index[:4])
    [1, 2, 4, 8]
    """
    if side not in SIDES or by not in ("degree", "bin", "node"):
        raise InputError("side must be 'citing' or 'cited', and by 'degree', 'bin' or 'node'.")
    source, target = net.arcs()
    degree = count(target, net.n_nodes)
    own, other = (target, source) if side == "citing" else (source, target)
    neighbors = degree if side == "citing" else count(own, net.n_nodes)
    linked = neighbors > 0
    mean = sum_over_neighbors(own, other, degree) / np.where(linked, neighbors, np.nan)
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
    indegree), over the nodes that have a neighbour on that side.

    Examples
    --------
    >>> list(tilt(tn.grow(500)).index)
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
    """
    source, target = net.arcs()
    degree = count(target, net.n_nodes)
    value = np.log1p(degree) if log else degree.astype(np.int32)
    return pearson(value[source], value[target])


def pagerank_agreement(net: GrowingNetwork, alpha: float = 0.5) -> pd.Series:
    """Return the `correlations` of indegree with PageRank, labelled "Pearson" and "Kendall"."""
    scores = pd.DataFrame({"indegree": indegree(net), "PageRank": pagerank(net, alpha)})
    return correlations(scores).iloc[0]


def feed_forward_loops(net: GrowingNetwork) -> int:
    """Count the cases of i citing j, j citing k and i citing k. If undirected, the triangles."""
    return count_loops(net.source, net.target, net.n_nodes)


def edges_kept(net: GrowingNetwork, sample: GrowingNetwork) -> np.ndarray:
    """Mark the rows of `net.edges` whose two ends are linked in the sample too.

    Examples
    --------
    >>> net = tn.grow(500)
    >>> bool(edges_kept(net, tn.CM(net).sample(rng=0)).mean() < 0.5)
    True
    """
    ends = np.stack(sample.arcs())
    if net.inferred:  # the sample has its own order of birth
        ends = net.ids.get_indexer(sample.ids)[ends]
    linked = np.sort(np.r_[ends[0] * net.n_nodes + ends[1], net.n_nodes**2])
    wanted = net.source * net.n_nodes + net.target
    return linked[np.searchsorted(linked, wanted)] == wanted

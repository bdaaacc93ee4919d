"""The maximum-entropy DCM: edge probabilities that keep each layer's degrees on average."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np
import pandas as pd

from tnull_lite.engine.arrays import group_by, is_simple
from tnull_lite.engine.parallel import Seed
from tnull_lite.errors import InputError, warn
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.nulls.layers import STRAY, cut
from tnull_lite.nulls.maxent_fit import FittedLayer
from tnull_lite.nulls.model import NullModel
from tnull_lite.statistics.centralities import indegree, outdegree


class MaxEntropyDCM(NullModel):
    """The DCM with soft constraints: each node keeps its degrees in each layer on average.

    In each layer, i cites j with probability x_i y_j / (1 + x_i y_j), independently of all other
    pairs. Only loops are forbidden, so a sample may cite a node born later in the same layer.
    A pair that the degrees force, or rule out, has a probability of exactly 1, or 0.

    A sampled edge has the time of a random one of its source's real edges in that layer. If
    sources link in several layers, a pair may be drawn in more than one. A sample then keeps the
    earliest, and so falls short of the expected values, which count each; a warning says so.

    Parameters
    ----------
    net : GrowingNetwork
        The real network. It must be directed, and its edges must neither repeat nor have an `end`.
    layers : int or str
        As in `DCM`.

    Attributes
    ----------
    layers, layering : int, str
        The number of layers, and what they are in words.
    layer : ndarray
        The layer of each row of `net.edges`, from 0. A stray edge has -1, and is in every sample.
    fits : dict
        The `FittedLayer` of each layer that holds edges.

    Examples
    --------
    >>> net = tn.grow(500)
    >>> soft = tn.MaxEntropyDCM(net, layers=20)
    >>> np.allclose(soft.expected_degrees()["indegree"], tn.indegree(net))
    True
    """

    def __init__(self, net: GrowingNetwork, layers: int | str = "auto") -> None:
        if not net.directed or net.end is not None:
            raise InputError(
                "MaxEntropyDCM needs a directed network whose edges do not end. Use DCM instead."
            )
        if net.repeated:
            raise InputError("MaxEntropyDCM links a pair at most once. For events, use DCM.")
        self.net, layering = net, cut(net, layers)
        self.layer, self.layers, self.layering = layering.layer, layering.count, layering.words
        self._stray = np.flatnonzero(self.layer == STRAY)
        rows = pd.Series(self.layer).groupby(self.layer).indices
        self.fits = {int(k): FittedLayer(net, rows[k]) for k in sorted(rows.keys() - {STRAY})}
        sources = np.concatenate([fit.sources.nodes for fit in self.fits.values()])
        if returning := np.count_nonzero(np.bincount(sources) > 1):
            warn(
                f"{returning:,} nodes link in several layers. A pair drawn in more than one keeps "
                "its earliest edge, so samples fall short of the real degrees. DCM keeps them."
            )

    def __repr__(self) -> str:
        return f"<MaxEntropyDCM: {self.layering}, of {self.net}>"

    @property
    def words(self) -> str:
        return f"the maximum-entropy DCM with {self.layering}"

    def sample(self, rng: Seed = None) -> GrowingNetwork:
        """Draw one network on the same nodes. Its edges have no columns but their ends and time."""
        net, random = self.net, np.random.default_rng(rng)
        drawn = [fit.draw(random) for fit in self.fits.values()]
        row, target = np.hstack([(self._stray, net.target[self._stray]), *drawn])
        start, target = group_by(row, target, net.n_edges)  # back into the order of time
        source, time = (np.repeat(column, np.diff(start)) for column in (net.source, net.time))
        # Pairs are independent, so to drop a self-loop is to forbid it.
        keep = is_simple(source, target, net.n_nodes)
        return replace(net, time=time, _edge_columns=pd.DataFrame()).rewired(source, target, keep)

    def probability(self, i: Hashable, j: Hashable) -> float:
        """Return the probability that a sample has an edge from id i to id j."""
        net = self.net
        u, v = net.positions([i, j])
        chance = float(((net.source[self._stray] == u) & (net.target[self._stray] == v)).any())
        for layer in set(self.layer[net.source == u].tolist()) - {STRAY}:
            fit = self.fits[layer]
            if u != v and v in fit.targets.nodes:
                chance += (1 - chance) * float(fit.p[fit.sources.of(u), fit.targets.of(v)])
        return chance

    def expected_degrees(self) -> pd.DataFrame:
        """Return each node's expected `indegree` and `outdegree`, summed from the probabilities."""
        ones = np.ones(self.net.n_nodes)
        k_in, k_out = self._sum_over("citing", ones), self._sum_over("cited", ones)
        return pd.DataFrame({"indegree": k_in, "outdegree": k_out}, self.net.ids)

    def expected_neighbor_degree(self, side: str) -> pd.Series:
        """Return `neighbor_degree(net, side, by="node")` as the model expects it, with no sampling.

        It is the mean real indegree of a node's possible "citing" or "cited" neighbours, weighted
        by their probabilities.
        """
        if side not in ("citing", "cited"):
            raise InputError(f"side must be 'citing' or 'cited', not {side!r}.")
        degree = indegree(self.net)
        neighbors = degree if side == "citing" else outdegree(self.net)
        return self._sum_over(side, degree.to_numpy()) / neighbors.where(neighbors > 0).rename(side)

    def expected_forward_share(self) -> float:
        """Return the expected number of forward edges, as a share of all edges."""
        if self.net.inferred:  # each sample dates its nodes by its own edges
            return 0.0
        forward = sum(fit.expected_forward(self.net) for fit in self.fits.values())
        return float(forward + self.net.forward[self._stray].sum()) / self.net.n_edges

    def _sum_over(self, side: str, values: np.ndarray) -> np.ndarray:
        """For each node, the expected sum of the values of its neighbours on this side."""
        net, step = self.net, 1 if side == "cited" else -1
        own, other = (net.source[self._stray], net.target[self._stray])[::step]
        total = np.bincount(own, values[other], net.n_nodes).astype(float)
        for fit in self.fits.values():
            near, far = (fit.sources, fit.targets)[::step]
            p = fit.p if side == "cited" else fit.p.T
            total[near.nodes] += (p @ np.bincount(far.kind, values[far.nodes]))[near.kind]
            both, a, b = np.intersect1d(near.nodes, far.nodes, True, return_indices=True)
            total[both] -= p[near.kind[a], far.kind[b]] * values[both]  # no loops
        return total

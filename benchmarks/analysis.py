"""The paper's whole analysis with ten samples on two cores, written with and without this package.

Both use 100 layers, and measure lags, neighbour degrees, correlations, and identification rates at
seven ages. The milestones are 87 random nodes, or 3 in the large network, where the peer would
otherwise take long.
"""

from functools import partial
from itertools import combinations
from time import perf_counter

import igraph
import networkit
import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import stats

import tnull_lite as tn
from benchmarks.common import in_turns, networks, row, seconds
from benchmarks.peers import curveball, pandas_rescale, split

AGES = [1, 2, 3, 5, 10, 15, 20]


def measure(net):
    curves = [tn.neighbor_degree(net, side) for side in ("citing", "cited")]
    rates = tn.identification_rate(net, tn.centralities, AGES)
    return tn.correlations(tn.centralities(net)), rates, curves, tn.lag_distribution(net)


def draw(null, n_samples, cores):
    return list(tn.simulate(measure, null, n_samples, n_jobs=cores))


def ours(net, n_samples=10):
    return [measure(net), *draw(tn.DCM(net, 100), n_samples, 2)]


def peer_metrics(graph):
    plain = pd.DataFrame({"k": graph.indegree(), "p": graph.pagerank(damping=0.5)})
    return plain.join(pandas_rescale(plain).fillna(0), rsuffix="_rescaled")


def peer_measure(birth, source, target, layer, milestones, shuffle):
    if shuffle:
        networkit.setNumberOfThreads(1)
        layers = split(source, target, layer)
        parts = [nodes[np.array(list(curveball(g).getGraph().iterEdges()))] for nodes, g in layers]
        source, target = np.concatenate(parts).T
    graph = igraph.Graph(
        len(birth), zip(source.tolist(), target.tolist(), strict=True), directed=True
    )
    scores = peer_metrics(graph)
    correlations = [
        (stats.pearsonr(scores[a], scores[b])[0], stats.kendalltau(scores[a], scores[b])[0])
        for a, b in combinations(scores, 2)
    ]
    k, curves = scores["k"].to_numpy(), []
    for own, other in ((target, source), (source, target)):
        means = pd.Series(k[other]).groupby(own).mean()
        curves.append(means.groupby(k[means.index]).mean())
    cases = pd.DataFrame(
        [(m, t, birth[m] + t) for m in milestones for t in AGES], columns=["node", "age", "time"]
    )
    found = []
    for time, group in reversed(list(cases[cases["time"] <= birth[-1]].groupby("time"))):
        graph.delete_vertices(range(np.searchsorted(birth, time, "right"), graph.vcount()))
        past = peer_metrics(graph)
        found.append((past.iloc[group["node"]] >= past.quantile(0.99)).set_axis(group["age"]))
    lags = np.unique(np.floor(birth[source] - birth[target]), return_counts=True)
    return correlations, pd.concat(found).groupby("age").mean(), curves, lags


def peer(net, pool):
    layer = np.minimum(99, (net.time - net.time[0]) * 100 // np.ptp(net.time))
    given = net.birth, net.source, net.target, layer, net.ids.get_indexer(net.milestones)
    return pool(delayed(peer_measure)(*given, shuffle=k > 0) for k in range(11))


def rows(quick):
    with Parallel(2) as pool:
        peer(tn.grow(500), pool)  # starts the peer's processes off the clock
        for name, net in networks(quick):
            picks = 3 if net.n_edges > 10**6 else 87
            net = net.with_milestones(np.random.default_rng(0).choice(net.ids, picks, False))
            mine, theirs = ours(net, 1)[0], peer_measure(net.birth, *net.arcs(), None, [0], False)
            np.testing.assert_allclose(mine[0].iloc[0], theirs[0][0], atol=1e-3)
            theirs = seconds(peer, net, pool, runs=1)
            yield row(
                "whole analysis",
                name,
                seconds(ours, net),
                "NetworKit, igraph, pandas, scipy",
                theirs,
                "10x",
            )
            null, n = tn.DCM(net, 100), 12 if net.n_edges > 10**6 else 20
            jobs = (partial(draw, null, n, cores) for cores in (2, 1))
            two, one = in_turns(*jobs, runs=3, timer=perf_counter)
            yield row(f"{n} samples on 2 cores", name, two, "1 core", one, "1.7x")

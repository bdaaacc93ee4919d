"""Time `tn.disruption` against `cdindex`, on a graph that is already built."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter
from typing import Any

import cdindex
import numpy as np
import pandas as pd

import tnull_lite as tn
from benchmarks.common import in_turns, row, seconds
from tnull_lite.io.datasets import describe


def with_three_hubs(n_nodes: int) -> tn.GrowingNetwork:
    """Every node cites the same three old nodes, and five others at random."""
    source = np.arange(10, n_nodes).repeat(8).reshape(-1, 8)
    target = (source * np.random.default_rng(0).random(source.shape)).astype(int)
    target[:, :3] = [0, 1, 2]
    edges = pd.DataFrame({"source": source.ravel(), "target": target.ravel()})
    nodes = pd.DataFrame({"id": range(n_nodes), "time": np.linspace(1980, 2020, n_nodes)})
    return tn.GrowingNetwork.from_pandas(edges, nodes)


def rows(quick: bool) -> Iterator[dict[str, Any]]:
    """Yield a row for each network on this machine. `cdindex` gets a random subset of the nodes."""
    jobs = (partial(tn.disruption, with_three_hubs(n)) for n in (200_000, 20_000))
    large, small = in_turns(*jobs, runs=7)
    yield row("CD index", "200,000 nodes with three hubs", large, "20,000 nodes", small, "0.067x")
    for name in ["rfc", "scotus", "hepth"]:
        if not describe(name).available:
            continue
        net, graph = tn.load(name), cdindex.Graph()
        for node, birth in enumerate(net.birth.tolist()):
            graph.add_vertex(node, round(12 * birth))  # it takes whole numbers, here months
        for source, target in zip(net.source.tolist(), net.target.tolist(), strict=True):
            graph.add_edge(source, target)
        subset = np.random.default_rng(0).choice(net.n_nodes, 200 if quick else 2000, replace=False)
        start = perf_counter()
        theirs = [graph.cdindex(node, 5 * 12) for node in subset.tolist()]
        peer = (perf_counter() - start) * net.n_nodes / len(subset)
        np.testing.assert_array_equal(tn.disruption(net).iloc[subset], np.array(theirs, float))
        note = f"theirs is scaled up from {len(subset):,} random nodes, on which the two are equal"
        yield row("CD index", name, seconds(tn.disruption, net), "cdindex", peer, "15x", note)

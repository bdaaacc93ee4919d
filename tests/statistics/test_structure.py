"""Statistics of who cites whom, against networkx, scipy and plain pandas."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from shapes import SHAPES, shaped

import tnull_lite as tn
from tnull_lite.chapter import toy
from tnull_lite.engine.arrays import group_by
from tnull_lite.engine.triangles import count_triangles


@pytest.fixture(scope="module", params=SHAPES)
def net(request):
    return shaped(request.param)


def test_structure_equals_networkx(net):
    graph = net.to_networkx().to_directed()
    k = dict(graph.in_degree)
    for side, neighbors in [("citing", graph.pred), ("cited", graph.succ)]:
        means = pd.Series({n: np.mean([k[m] for m in ms]) for n, ms in neighbors.items() if ms})
        assert tn.neighbor_degree(net, side).to_dict() == pytest.approx(
            means.groupby(k).mean().to_dict()
        )
        bins = {n: k[n] and 2 ** int(np.log2(k[n])) for n in k}
        assert tn.neighbor_degree(net, side, "bin").to_dict() == pytest.approx(
            means.groupby(bins).mean().to_dict()
        )
        assert tn.neighbor_curves(net)[side].equals(tn.neighbor_degree(net, side, "bin"))
        own = np.log1p([k[n] for n in means.index])
        assert tn.tilt(net)[side] == pytest.approx(stats.pearsonr(own, np.log1p(means))[0])
    ends = np.log1p([(k[u], k[v]) for u, v in graph.edges])
    assert tn.assortativity(net, log=True) == pytest.approx(stats.pearsonr(*ends.T)[0])
    assert tn.assortativity(net) == pytest.approx(
        nx.degree_pearson_correlation_coefficient(graph, "in", "in")
    )
    a = net.adjacency()
    assert tn.feed_forward_loops(net) == (a @ a).multiply(a).sum() / (1 if net.directed else 6)


def test_pagerank_agreement_equals_scipy(net):
    k, p = tn.indegree(net), tn.pagerank(net, 0.8).round(13)
    expected = {"Pearson": stats.pearsonr(k, p)[0], "Kendall": stats.kendalltau(k, p)[0]}
    assert tn.pagerank_agreement(net, alpha=0.8).to_dict() == pytest.approx(expected)


@pytest.mark.filterwarnings("error")
def test_a_correlation_without_variation_is_nan():
    pair = toy("b>a", {2000: "a", 2001: "b"})
    for net in (pair, pair.until(2000)):
        assert tn.tilt(net).isna().all()
        assert np.isnan(tn.assortativity(net, log=True))


def test_loops_among_lists_of_very_different_lengths():
    rng = np.random.default_rng(0)
    linked = rng.random((400, 400)) < rng.choice([0.01, 0.3, 0.9], (400, 1), p=[0.8, 0.1, 0.1])
    np.fill_diagonal(linked, False)
    edges = pd.DataFrame(np.argwhere(linked), columns=["source", "target"])
    net, a = tn.GrowingNetwork.from_pandas(edges.assign(time=2000)), linked.astype(float)
    assert tn.feed_forward_loops(net) == (a @ a * a).sum()


def test_a_node_that_cites_much_and_is_cited_much():
    # Node k cites the k before it. The k after it cite it, and one each of those. To walk its list
    # for each citer would take 10**11 steps.
    k = 300_000
    old, hub, new = np.arange(k), np.full(k, k), np.arange(k) + k + 1
    cites = group_by(np.r_[hub, new, new], np.r_[old, hub, old], 2 * k + 1)
    assert count_triangles(cites, cites, cites) == k

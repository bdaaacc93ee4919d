"""Each statistic on a table of events: some count the events, and the others the linked pairs."""

from collections import Counter

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from labelled import arcs
from scipy import stats

import tnull_lite as tn


def log(directed, repeats="keep"):
    rng = np.random.default_rng(0)
    ends = rng.choice(25, (500, 2), p=np.arange(1, 26) / 325)
    edges = pd.DataFrame(ends, columns=["source", "target"]).query("source != target")
    edges["time"] = 2005 + rng.integers(0, 6, len(edges))
    nodes = pd.DataFrame({"id": range(25), "time": 2000 + np.arange(25) / 5})
    nodes["team"] = np.arange(25) % 3
    options = {"directed": directed, "repeats": repeats, "milestones": [12, 20]}
    return tn.GrowingNetwork.from_pandas(edges, nodes, **options)


@pytest.fixture(scope="module", params=[True, False])
def net(request):
    return log(request.param)


def test_degrees_mixing_and_pagerank_count_events(net):
    pairs = [(u, v) for u, v, _ in arcs(net)]
    graph = nx.MultiDiGraph(pairs)
    k = dict(graph.in_degree)
    assert len(set(pairs)) < len(pairs)
    assert tn.indegree(net).to_dict() == k
    assert tn.outdegree(net).to_dict() == dict(graph.out_degree)
    assert tn.pagerank(net).to_dict() == pytest.approx(nx.pagerank(graph, 0.5, tol=1e-14))
    ends = np.array([(k[u], k[v]) for u, v in pairs])
    assert tn.assortativity(net) == pytest.approx(stats.pearsonr(*ends.T)[0])
    mean = np.mean([k[u] for u, v in pairs if v == 24])
    assert tn.neighbor_degree(net, "citing", by="node")[24] == pytest.approx(mean)
    cells = tn.mixing(net, "team").stack(future_stack=True)
    assert cells.to_dict() == Counter((u % 3, v % 3) for u, v in pairs)
    assert tn.self_citations(net, "team") == sum(u % 3 == v % 3 for u, v in pairs[: net.n_edges])


def test_snapshots_of_events_equal_one_at_a_time(net):
    slow = tn.identified(net, lambda past: tn.centralities(past), [3, 4, 5], 0.4)
    assert tn.identified(net, tn.centralities, [3, 4, 5], 0.4).equals(slow)


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize(
    "statistic", [tn.h_index, tn.feed_forward_loops, tn.triad_census, tn.cocitations, tn.disruption]
)
def test_statistics_of_pairs_see_each_pair_once(statistic):
    np.testing.assert_array_equal(statistic(log(True)), statistic(log(True, "first")))


def test_an_event_is_kept_only_at_its_own_time_and_as_often_as_it_recurs(net):
    shuffled = np.random.default_rng(1).permutation(net.target)
    sample = net.rewired(net.source, shuffled, shuffled != net.source)
    real, drawn = (Counter(arcs(each)[: each.n_edges]) for each in (net, sample))
    kept = net.edges[tn.edges_kept(net, sample)]
    assert Counter(kept.itertuples(index=False, name=None)) == real & drawn
    assert tn.edges_kept(net, net).all()


def test_maximum_entropy_refuses_events():
    with pytest.raises(tn.InputError, match="For events, use DCM"):
        tn.MaxEntropyDCM(log(True))

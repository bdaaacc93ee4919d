"""The exact sampler's record of pairs, for lists of every length, and its samples."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import tnull_lite as tn
from tnull_lite.engine import sweep
from tnull_lite.engine.adjacency import DIRECTED, HUB, STUB, UNDIRECTED, lay_out, plan_lists

pytestmark = pytest.mark.filterwarnings("ignore:Left out")


def with_hubs(directed=True, n_rows=40_000):
    """Its degrees run from 1 to thousands, its hubs link to each other, and edges have times."""
    rng = np.random.default_rng(0)
    ends = (5000 * rng.random((n_rows, 2)) ** 6).astype(int)
    born = 2000 + np.arange(5000) // 500
    edges = pd.DataFrame(ends, columns=["source", "target"])
    edges["time"] = born[ends].max(axis=1) + rng.integers(0, 3, len(ends))
    nodes = pd.DataFrame({"id": range(5000), "time": born})
    return tn.GrowingNetwork.from_pandas(edges, nodes, directed=directed, repeats="first")


@pytest.mark.parametrize("directed", [True, False])
def test_the_record_holds_the_linked_pairs_and_no_others(directed):
    net = with_hubs(directed, 120_000)
    assert (tn.outdegree(net) > HUB).sum() >= 2
    stubs = np.zeros(2 * net.n_edges, STUB)
    ends = np.zeros((len(stubs), 2), np.int32)
    ends[:, 0] = np.column_stack((net.source, net.target)).ravel()
    address, length = plan_lists(tn.outdegree(net).to_numpy())
    lists = np.zeros(length, np.int32)
    kind = DIRECTED if directed else UNDIRECTED
    lay_out(stubs, ends, lists, address, kind)
    real, bounds, oneway = stubs.copy(), np.array([0, len(stubs)]), np.array([int(directed)])
    work, counts = np.empty((4, len(stubs)), np.uint32), np.zeros((2, 1), np.int64)
    wiring = sweep.Wiring(stubs, lists, bounds, oneway, kind, work, counts)
    sweep.mix(wiring, np.array([0]), np.array([5]), np.zeros(1, np.uint64))

    def count_missing(of):
        each_edge = wiring._replace(bounds=np.arange(0, len(stubs) + 1, 2))
        counts = np.zeros(net.n_edges, np.int64)
        sweep.count_missing(each_edge, of, np.arange(net.n_edges), counts)
        return counts

    def pairs(stubs):
        rows = stubs["node"].reshape(-1, 2)
        return [tuple(row) for row in (rows if directed else np.sort(rows)).tolist()]

    linked = set(pairs(wiring.stubs))
    assert len(linked) == net.n_edges
    assert all(u != v for u, v in linked)
    assert not count_missing(stubs).any()
    missing = count_missing(real)
    assert list(missing) == [pair not in linked for pair in pairs(real)]
    assert missing.mean() > 0.5


def test_thin_layers_take_few_sweeps_and_more_change_nothing():
    grown = tn.grow(2000, copying=0.5)
    later = grown.time + np.random.default_rng(0).integers(3, size=grown.n_edges) / 12
    net = tn.GrowingNetwork.from_pandas(grown.edges.assign(time=later), grown.nodes)
    null = tn.DCM(net)
    assert (null.sweeps > 0).mean() > 0.9  # nodes link in many layers, which rules out rejection
    assert null.sweeps.mean() < tn.DCM(net, 100).sweeps.mean()
    labelled = tn.DCM(net, within=net.birth[net.target] // 1)
    assert labelled.sweeps[labelled.sweeps > 0].min() >= 20

    def measure(effort, seed):
        sample = null.sample([effort, seed], effort=effort)
        return tn.edges_kept(net, sample).sum(), tn.feed_forward_loops(sample)

    short, long = ([measure(effort, seed) for seed in range(60)] for effort in (1, 4))
    assert (stats.ttest_ind(short, long).pvalue > 1e-3).all()


def test_edges_that_other_layers_lock_in_are_not_swept_thousands_of_times():
    grown = tn.grow(4000)
    later = grown.time + np.random.default_rng(0).exponential(2, grown.n_edges)
    null = tn.DCM(tn.GrowingNetwork.from_pandas(grown.edges.assign(time=later), grown.nodes))
    assert null.sweeps.max() < 1000


def test_a_node_that_cites_all_does_not_slow_the_mixing_of_its_date():
    grown = tn.grow(3000)
    review = pd.DataFrame({"source": grown.ids[-1], "target": grown.ids[:-1]})
    edges = pd.concat([grown.edges[["source", "target"]], review])
    net = tn.GrowingNetwork.from_pandas(edges, grown.nodes)
    null, slow = tn.DCM(net), tn.DCM(net, sweeps=100)
    others = (net.time == net.time[-1]) & (net.source != net.n_nodes - 1)
    assert null.sweeps[others].max() <= 24
    kept = [[tn.edges_kept(net, m.sample(k))[others].sum() for k in range(9)] for m in (null, slow)]
    assert stats.ttest_ind(*kept).pvalue > 1e-3

"""The maximum-entropy DCM, against a fit and sums over all pairs of nodes."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, special

import tnull_lite as tn
from tnull_lite.chapter import toy
from tnull_lite.nulls import maxent_fit


def matrix(soft):
    return np.array([[soft.probability(i, j) for j in soft.net.ids] for i in soft.net.ids])


def plain_fit(adjacency):
    """Maximize the likelihood with two unknowns for each node, and no classes."""
    n, allowed = len(adjacency), 1 - np.eye(len(adjacency))

    def loss(logs):
        odds = logs[:n, None] + logs[n:]
        excess = allowed * special.expit(odds) - adjacency
        value = (allowed * np.logaddexp(0, odds) - adjacency * odds).sum()
        return value, np.r_[excess.sum(axis=1), excess.sum(axis=0)]

    logs = optimize.minimize(loss, np.zeros(2 * n), jac=True, tol=1e-8).x
    return allowed * special.expit(logs[:n, None] + logs[n:])


def random_network(seed, n=12):
    """Dense or sparse, with cycles and forward edges."""
    rng = np.random.default_rng(seed)
    odds = rng.normal(0, 2, (n, 1)) + rng.normal(0, 2, n) + np.tri(n) + rng.uniform(-2, 1)
    linked = (rng.random((n, n)) < special.expit(odds)) & ~np.eye(n, dtype=bool)
    edges = pd.DataFrame(np.argwhere(linked), columns=["source", "target"])
    nodes = pd.DataFrame({"id": range(n), "time": 2000 + np.arange(n) // 4})
    edges = edges[edges["target"] < edges["source"] + 4]
    return tn.GrowingNetwork.from_pandas(edges, nodes, directed=True)


def assert_degrees_match(soft):
    expected, net = soft.expected_degrees(), soft.net
    assert np.abs(expected["indegree"] - tn.indegree(net)).max() < 1e-6
    assert np.abs(expected["outdegree"] - tn.outdegree(net)).max() < 1e-6


@pytest.mark.parametrize("seed", range(12))
def test_probabilities_and_expectations_equal_those_over_all_pairs(seed):
    net = random_network(seed)
    soft, real = tn.MaxEntropyDCM(net, 1 + seed % 2), net.adjacency().toarray()
    in_layers = [np.isin(range(12), net.source[soft.layer == n])[:, None] * real for n in soft.fits]
    p, k = matrix(soft), real.sum(axis=0)
    assert p == pytest.approx(sum(map(plain_fit, in_layers)), abs=1e-4)
    assert p.sum(axis=0) == pytest.approx(k, abs=1e-6)
    assert p.sum(axis=1) == pytest.approx(real.sum(axis=1), abs=1e-6)
    assert_degrees_match(soft)
    forward = p[net.birth[:, None] < net.birth].sum() / net.n_edges
    assert soft.expected_forward_share() == pytest.approx(forward)
    for side, weights in {"cited": p, "citing": p.T}.items():
        with np.errstate(invalid="ignore"):
            means = weights @ k / weights.sum(axis=1)
        assert soft.expected_neighbor_degree(side).to_numpy() == pytest.approx(means, nan_ok=True)


def test_forced_pairs_have_probability_exactly_zero_or_one():
    rigid = toy("x>a x>b x>c y>a y>b z>a", {2000: "a b c", 2001: "x y z"})
    soft = tn.MaxEntropyDCM(rigid)
    assert np.array_equal(matrix(soft), rigid.adjacency().toarray())
    assert np.array_equal(soft.sample(0).adjacency().toarray(), rigid.adjacency().toarray())


@pytest.mark.parametrize("spared", [0, 1])
@pytest.mark.parametrize("layers", [1, 20])
def test_degrees_match_when_every_source_or_all_but_one_cites_a_hub(layers, spared):
    net = tn.grow(3000)
    hub = pd.DataFrame({"source": net.ids[: net.n_nodes - spared], "target": -1})
    nodes = pd.concat([net.nodes.reset_index(), pd.DataFrame({"id": [-1], "time": [1979.0]})])
    edges = pd.concat([net.edges[["source", "target"]], hub])
    soft = tn.MaxEntropyDCM(tn.GrowingNetwork.from_pandas(edges, nodes), layers)
    assert_degrees_match(soft)
    assert (soft.probability(net.ids[-1], -1) == 1) == (not spared)


def test_samples_draw_each_pair_independently_with_its_probability():
    soft = tn.MaxEntropyDCM(random_network(3), 2)
    p, drawn = matrix(soft), np.array([s.adjacency().toarray() for s in soft.samples(2000, 0)])
    assert (np.abs(drawn.mean(axis=0) - p) <= 4.5 * np.sqrt(p * (1 - p) / 2000)).all()
    assert drawn.sum(axis=(1, 2)).var() == pytest.approx((p * (1 - p)).sum(), rel=0.15)


def test_samples_are_ordinary_networks_that_significance_can_use():
    soft = tn.MaxEntropyDCM(tn.grow(1000, copying=0.5), 20)
    sample = soft.sample(0)
    assert np.array_equal(sample.time, sample.birth[sample.source])
    assert (np.diff(sample.time) >= 0).all()
    assert sample.edges.equals(pickle.loads(pickle.dumps(soft)).sample(0).edges)
    assert tn.significance(tn.feed_forward_loops, soft, 39).pvalue == 0.05


def test_a_source_in_several_layers_keeps_the_earliest_of_a_repeated_pair():
    edges = pd.DataFrame(
        {"source": [*"xyxy"], "target": [*"abba"], "time": [2001, 2001, 2002, 2002]}
    )
    nodes = pd.DataFrame({"id": [*"abxy"], "time": 2000})
    with pytest.warns(tn.DataWarning, match="2 nodes link in several layers"):
        soft = tn.MaxEntropyDCM(tn.GrowingNetwork.from_pandas(edges, nodes), 2)
    assert soft.probability("x", "a") == pytest.approx(0.75)
    assert_degrees_match(soft)
    times = np.concatenate([sample.time for sample in soft.samples(1000, 0)])
    assert np.unique(times, return_counts=True)[1] / 1000 == pytest.approx([2, 1], abs=0.12)


@pytest.mark.parametrize("births", [True, False])
def test_forward_share_when_sources_link_at_several_times(births):
    net, rng = tn.grow(150, references=3), np.random.default_rng(0)
    edges = net.edges.assign(time=net.time + rng.uniform(-2, 10, net.n_edges))
    net = tn.GrowingNetwork.from_pandas(edges, net.nodes if births else None)
    soft = tn.MaxEntropyDCM(net, 1)
    forward = np.mean([sample.forward.sum() for sample in soft.samples(300, 0)]) / net.n_edges
    assert soft.expected_forward_share() == pytest.approx(forward, abs=0.005)


def test_stray_edges_stay():
    net = tn.grow(300)
    nodes, last = net.nodes, net.ids[net.source[-1]]
    nodes.loc[last, "time"] = 20150
    net = tn.GrowingNetwork.from_pandas(net.edges[["source", "target"]], nodes)
    with pytest.warns(tn.DataWarning, match="stay fixed"):
        soft = tn.MaxEntropyDCM(net, 10)
    assert_degrees_match(soft)
    assert tn.edges_kept(net, soft.sample(0))[soft.layer == -1].all()
    assert soft.probability(last, net.ids[net.target[-1]]) == 1


def test_refusals_name_their_cause(monkeypatch):
    net = tn.grow(100)
    for edges, directed in ((net.edges, False), (net.edges.assign(end=2030), True)):
        with pytest.raises(tn.InputError, match="directed network whose edges do not end"):
            tn.MaxEntropyDCM(tn.GrowingNetwork.from_pandas(edges, net.nodes, directed=directed))
    with pytest.raises(tn.InputError, match="no edges"):
        tn.MaxEntropyDCM(net.until(1900))
    with pytest.raises(tn.InputError, match="no node 'q'"):
        tn.MaxEntropyDCM(net).probability(5, "q")
    with pytest.raises(tn.InputError, match="side must be"):
        tn.MaxEntropyDCM(net).expected_neighbor_degree("both")
    monkeypatch.setattr(maxent_fit, "MAX_CLASS_PAIRS", 100)
    with pytest.raises(tn.InputError, match="Use more layers"):
        tn.MaxEntropyDCM(net, 1)

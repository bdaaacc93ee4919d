"""The samplers, against enumeration and against what they promise to keep."""

import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from enumeration import assert_uniform, random_network, state, valid_networks
from scipy import stats

import tnull_lite as tn
from tnull_lite.chapter import toy
from tnull_lite.engine.adjacency import HUB

pytestmark = pytest.mark.filterwarnings("ignore:Left out", "ignore:.*still mixing")
BORN = {2000: "a b c o", 2001: "x y z"}
LADDER = toy("b>a c>a d>b e>c", dict(enumerate("abcde", 2000)))


def degrees(net, *labels):
    """Each node's stubs, by side and by label."""
    sides = (0, 1) if net.directed else (0, 0)
    return Counter(
        (side, *row)
        for side, end in zip(sides, (net.source, net.target), strict=True)
        for row in zip(net.ids[end], *labels, strict=True)
    )


def assert_simple(net):
    assert (net.source != net.target).all()
    assert len({pair for pair, _ in state(net)}) == net.n_edges


@pytest.mark.parametrize(
    ("net", "count"),
    [
        (toy("x>a x>b y>a y>c z>b", BORN), 5),
        (toy("a>b b>c c>a a>o b>o c>o", BORN), 2),
        (toy("x>a x>b x>c y>a y>b z>a", BORN), 1),
        (toy("v>a w>b x>c y>d z>e", {2000: "a b c d e", 2001: "v w x y z"}), 120),
        (LADDER, 4),
    ],
)
@pytest.mark.parametrize("sweeps", [None, 100])  # by default, these get rejection sampling
def test_exact_is_uniform_on_known_cases(net, count, sweeps):
    expected = valid_networks(net, np.zeros(net.n_edges))
    assert len(expected) == count
    assert_uniform(tn.DCM(net, layers=1, sweeps=sweeps), expected, max(20, 2000 // count))


def test_cm_ignores_births():
    expected = valid_networks(LADDER, np.zeros(4), time_rule=False)
    assert len(expected) == 7
    assert sum(any(u < v for (u, v), _ in network) for network in expected) == 3
    assert_uniform(tn.CM(LADDER), expected, 200)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("n_edges", "options"),
    [
        (8, {}),
        (6, {"own_times": True}),
        (6, {"own_times": True, "births": False}),
        (4, {"directed": False}),
        (4, {"directed": False, "own_times": True}),
    ],
)
def test_exact_is_uniform_on_random_cases(seed, n_edges, options):
    net = random_network(seed, 6, n_edges, dates=3, **options)
    null = tn.DCM(net, layers=1 + seed % 2)
    expected = valid_networks(net, null.layer, time_rule=not net.inferred)
    assert_uniform(null, expected, 25)
    if "rejection" in null.sampling:
        assert_uniform(tn.DCM(net, layers=null.layers, sweeps=200), expected, 25)


def test_edges_that_end_are_uniform_over_the_networks_with_the_same_losses():
    edges = toy("v>a w>b x>c y>d z>e", {2000: "a b c d e", 2001: "v w x y z"}).edges
    edges["end"] = [2003, 2003, np.nan, np.nan, np.nan]
    net = tn.GrowingNetwork.from_pandas(edges)
    expected = valid_networks(net, np.isnan(net.end), time_rule=False)
    assert len(expected) == 2 * 6
    assert_uniform(tn.DCM(net), expected)


def test_a_cycle_is_reversed_inside_a_large_layer():
    born = {2000 + k: f"a{k} b{k} c{k}" for k in range(400)}
    net = toy(" ".join(f"a{k}>b{k} b{k}>c{k} c{k}>a{k}" for k in range(400)), born)
    kept = len(state(net) & state(tn.DCM(net, layers=1).sample(0))) / net.n_edges
    assert kept == pytest.approx(0.5, abs=0.1)


def test_a_nearly_full_layer_gets_the_sweeps_it_needs():
    pairs = [f"s{i}>t{j}" for i in range(30) for j in range(30) if i != j]
    names = {year: " ".join(f"{k}{i}" for i in range(30)) for year, k in [(0, "t"), (1, "s")]}
    net = toy(" ".join(pairs), names)
    # The holes are a random permutation, which has one fixed point on average.
    moved = [len(state(net) - state(sample)) for sample in tn.DCM(net).samples(40, 0)]
    assert np.mean(moved) == pytest.approx(29, abs=0.6)


def test_stubs_discard_as_often_as_expected():
    null = tn.DCM(toy("x>a x>b y>a y>b z>a", BORN), method="stubs")
    left = Counter(sample.n_edges for sample in null.samples(3000, 0))
    assert stats.chisquare([left[5], left[4], left[3]], [1200, 1200, 600]).pvalue > 1e-3


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("options", [{}, {"own_times": True}, {"own_times": True, "births": False}])
@pytest.mark.parametrize(("n_nodes", "n_edges"), [(40, 300), (3000, 45_000)])
def test_samples_keep_what_they_promise(directed, options, n_nodes, n_edges):
    net = random_network(0, n_nodes, n_edges, dates=12, directed=directed, **options)
    label = np.arange(net.n_edges) % 3
    null = tn.DCM(net, layers=5, within=label)
    sample = null.sample(0)
    assert_simple(sample)
    assert degrees(sample, null.layer, label) == degrees(net, null.layer, label)
    assert np.array_equal(sample.forward, net.forward)
    assert sample.edges[net.forward].equals(net.edges[net.forward])
    assert len(state(sample) & state(net)) < 0.8 * net.n_edges
    assert_simple(tn.DCM(net, layers=5, method="stubs", within=label).sample(0))


@pytest.mark.parametrize("directed", [True, False])
def test_hubs_that_link_to_each_other(directed):
    rng = np.random.default_rng(0)
    edges = pd.DataFrame((5000 * rng.random((120_000, 2)) ** 6).astype(int))
    net = tn.GrowingNetwork.from_pandas(
        edges.assign(time=2000), source=0, target=1, directed=directed
    )
    is_hub = tn.outdegree(net) > HUB
    assert (is_hub.iloc[net.source].to_numpy() & is_hub.iloc[net.target].to_numpy()).any()
    sample = tn.DCM(net).sample(0)
    assert_simple(sample)
    assert degrees(sample) == degrees(net)


def test_within_takes_labels_and_columns():
    net = tn.grow(600)
    nodes = net.nodes.assign(field=np.arange(600) % 3)
    edges = net.edges.assign(year=net.birth[net.target] // 1)
    net = tn.GrowingNetwork.from_pandas(edges, nodes)
    field = net.nodes["field"].to_numpy()
    sample = tn.DCM(net, 5, within="field").sample(0)
    assert np.array_equal(field[sample.target], field[net.target])
    assert (sample.target != net.target).mean() > 0.5
    sample = tn.DCM(net, 5, within="year").sample(0)
    assert np.array_equal(sample.birth[sample.target] // 1, net.edges["year"])
    tuples = list(zip(field[net.source], field[net.target], strict=True))
    assert np.array_equal(field[tn.DCM(net, 5, within=tuples).sample(0).target], field[net.target])
    for wrong in ("colour", [1, 2]):
        with pytest.raises(tn.InputError, match="within"):
            tn.DCM(net, within=wrong)


def test_each_sample_infers_its_own_births():
    net = random_network(1, 200, 600, own_times=True, births=False)
    sample = tn.DCM(net, layers=1).sample(0)
    first = sample.edges.melt("time").groupby("value")["time"].min()
    assert sample.nodes["time"].to_dict() == first.to_dict() != net.nodes["time"].to_dict()
    assert sample.nodes["time"].is_monotonic_increasing


@pytest.mark.parametrize("method", ["exact", "stubs"])
def test_samples_ignore_the_order_of_rows_and_the_workers(method):
    net = random_network(2, 100, 600)
    edges, nodes = (table.sample(frac=1, random_state=0) for table in (net.edges, net.nodes))
    null, other = (tn.DCM(n, 3, method) for n in (net, tn.GrowingNetwork.from_pandas(edges, nodes)))
    assert null.sample(5).edges.equals(other.sample(5).edges)
    in_turn = [tn.assortativity(sample) for sample in null.samples(8, rng=3)]
    for n_jobs, n in [(1, 8), (3, 6)]:
        test = tn.significance(tn.assortativity, other, n, rng=3, n_jobs=n_jobs)
        assert list(test.null_distribution) == in_turn[:n]


def test_samples_ignore_the_hash_seed():
    code = "import tnull_lite as tn; print(tn.DCM(tn.load('rfc')).sample(0).edges[::999].to_csv())"
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": s}
        )
        for s in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize(("model", "options"), [(tn.DCM, {}), (tn.DCM, {"layers": 1}), (tn.CM, {})])
def test_ten_times_the_sweeps_change_nothing_on_a_network_with_hubs(model, options):
    net = tn.load("rfc").until(2003)
    null, real = model(net, **options), net.adjacency()

    def measure(sample):
        return real.multiply(sample.adjacency()).sum(), tn.feed_forward_loops(sample)

    short, long = ([measure(null.sample(k, effort=e)) for k in range(20)] for e in (1, 10))
    assert (stats.ttest_ind(short, long).pvalue > 1e-3).all()


def test_no_thin_tail_of_real_edges_is_left_at_the_hubs():
    null = tn.DCM(tn.load("rfc"))
    short, long = (
        [tn.edges_kept(null.net, null.sample([e, k], effort=e)).sum() for k in range(150)]
        for e in (1, 3)
    )
    assert np.mean(short) - np.mean(long) < 0.35 * np.std(long)  # three standard errors

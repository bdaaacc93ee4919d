"""On networks that hold timing and nothing else, the default test must find nothing."""

import numpy as np
import pandas as pd
import pytest

import tnull_lite as tn

TRIALS = 20


def contacts(rng, directed, n_nodes=1500, n_edges=9000):
    """Topics take turns to be busy, and both ends of each edge are picked by that alone."""
    random = np.random.default_rng(rng)
    day = np.sort(random.integers(3650, size=n_edges))
    phase, period = random.random(10), random.uniform(60, 180, 10)
    busy = np.exp(1.5 * np.sin(2 * np.pi * (day[:, None] / period + phase))).cumsum(axis=1)
    topics = (busy < random.random((2, n_edges, 1)) * busy[:, -1:]).sum(axis=2)
    source, target = 10 * random.integers(n_nodes // 10, size=topics.shape) + topics
    edges = pd.DataFrame({"source": source, "target": target, "time": 2000 + day / 365})
    nodes = pd.DataFrame({"id": range(n_nodes), "topic": np.arange(n_nodes) % 10})
    return tn.GrowingNetwork.from_pandas(edges, nodes, directed=directed)


NETWORKS = {
    "monthly": lambda rng: tn.grow_timing_only(2000, rng=rng),
    "yearly, slow": lambda rng: tn.grow_timing_only(1000, dates_a_year=1, ageing=10, rng=rng),
    "weekly, fast": lambda rng: tn.grow_timing_only(3000, dates_a_year=52, ageing=1.5, rng=rng),
    "time-stamped": lambda rng: contacts(rng, directed=True),
    "undirected": lambda rng: contacts(rng, directed=False),
}


def statistics(net):
    return [tn.self_citations(net, "topic"), np.sum(net.lag < 1), tn.feed_forward_loops(net)]


def alarms(null, seed):
    return tn.significance(statistics, null, 39, rng=seed).pvalue <= 0.05


@pytest.mark.filterwarnings("ignore:Left out")
def test_at_most_one_alarm_in_ten_while_samples_keep_moving():
    counts = {}
    for kind, make in NETWORKS.items():
        nulls = [tn.DCM(make(seed)) for seed in range(TRIALS)]
        counts[kind] = sum(alarms(null, seed) for seed, null in enumerate(nulls))
        assert min(null.replaced for null in nulls) >= 0.7, kind
    table = pd.DataFrame(counts)
    assert (table.sum(axis=1) <= 0.1 * TRIALS * len(NETWORKS)).all(), table
    assert table.to_numpy().max() <= 5, table  # a test at 10% exceeds this once in a hundred


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize("kind", ["monthly", "time-stamped", "undirected"])
def test_the_papers_layers_take_that_timing_for_a_preference(kind):
    assert sum(alarms(tn.DCM(NETWORKS[kind](seed), 100), seed)[0] for seed in range(5)) >= 2


def test_a_small_network_pays_with_half_its_edges_to_raise_no_more_alarms():
    nulls = [tn.DCM(tn.grow_timing_only(600, rng=seed)) for seed in range(100)]
    assert sum(alarms(null, seed) for seed, null in enumerate(nulls)).max() <= 10
    assert min(null.replaced for null in nulls) >= 0.45


def test_thin_layers_keep_the_power_to_find_copying():
    net = tn.load("copying")
    thin, paper = (
        tn.significance(tn.feed_forward_loops, tn.DCM(net, n), 99) for n in ("auto", 100)
    )
    assert thin.zscore >= 0.8 * paper.zscore


STATISTICS = {
    "own topic": lambda net: tn.self_citations(net, "topic"),
    "mixing": lambda net: tn.mixing(net, "topic", largest=5),
    "mixing by period": lambda net: tn.mixing(net, "topic", period=20, largest=3),
    "co-citations": lambda net: tn.cocitations(net, "topic"),
    "disruption": lambda net: tn.disruption(net).mean(),
}


def test_groups_and_disruption_find_nothing_either():
    raised = dict.fromkeys(STATISTICS, 0)
    for seed in range(8):
        null = tn.DCM(tn.grow_timing_only(600, rng=seed))
        samples = list(null.samples(19, rng=seed))
        for name, statistic in STATISTICS.items():
            test = tn.compare(statistic(null.net), map(statistic, samples), "greater")
            raised[name] += np.min(test.table()["p_adjusted"]) <= 0.05
    assert max(raised.values()) <= 2, raised  # three of eight have a chance of 0.6%


def test_the_same_networks_fool_a_null_without_time():
    null = tn.CM(tn.grow_timing_only(600))
    assert tn.significance(STATISTICS["own topic"], null, 19).zscore > 5

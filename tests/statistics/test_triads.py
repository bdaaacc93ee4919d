"""The triad census against networkx, and against counts that are known by reasoning."""

from itertools import permutations
from math import comb

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import tnull_lite as tn


def network(pairs, n_nodes, directed=True):
    edges = pd.DataFrame(np.reshape(pairs, (-1, 2)).astype(int), columns=["source", "target"])
    nodes = pd.DataFrame({"id": range(n_nodes), "time": 2000.0})
    return tn.GrowingNetwork.from_pandas(edges, nodes, directed=directed)


def expected(net):
    return nx.triadic_census(net.to_networkx().to_directed())


def test_every_network_of_three_nodes():
    arcs = list(permutations(range(3), 2))
    for chosen in range(64):
        net = network([arc for bit, arc in enumerate(arcs) if chosen >> bit & 1], 3)
        assert tn.triad_census(net).to_dict() == expected(net)


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_random_networks_with_hubs_cycles_and_mutual_edges(seed, directed):
    rng = np.random.default_rng(seed)
    n = rng.integers(4, 40)
    chance = rng.random() * np.outer(rng.lognormal(-0.5, 1, n), rng.lognormal(-0.5, 1, n))
    linked = (rng.random((n, n)) < chance) & ~np.eye(n, dtype=bool)
    net = network(np.argwhere(linked if directed else np.triu(linked)), n + 2, directed)
    assert tn.triad_census(net).to_dict() == expected(net)


def test_samples_and_snapshots():
    net = tn.grow(120, references=5, copying=0.5)
    for other in (net, net.until(2010), tn.CM(net).sample(0), tn.CM(net, "stubs").sample(0)):
        assert tn.triad_census(other).to_dict() == expected(other)


def test_names_are_in_the_order_of_networkx():
    net = network([(0, 1)], 3)
    assert list(tn.triad_census(net).index) == list(expected(net))


def test_too_few_nodes_for_a_triad():
    assert not tn.triad_census(network([(0, 1), (1, 0)], 2)).any()


def test_a_hub_is_never_walked():
    # Node 0 is cited by k nodes and cites k others, which makes k * k chains.
    k = 100_000
    leaves, hub = np.arange(1, k + 1), np.zeros(k, int)
    net = network(np.r_[np.c_[leaves, hub], np.c_[hub, leaves + k]], 2 * k + 1)
    census = tn.triad_census(net)
    assert census[census > 0].to_dict() == {
        "003": comb(2 * k, 3),
        "021D": comb(k, 2),
        "021U": comb(k, 2),
        "021C": k * k,
    }


def test_counts_beyond_64_bits_stay_exact():
    class Vast:
        n_nodes = 5_000_000

        def simple(self):
            return self

        def adjacency(self):
            return csr_array(([1], ([1], [0])), shape=(self.n_nodes, self.n_nodes))

    assert tn.triad_census(Vast())["003"] == comb(Vast.n_nodes, 3) - (Vast.n_nodes - 2)

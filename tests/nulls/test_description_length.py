"""Choosing the number of layers."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, special, stats

import tnull_lite as tn
from tnull_lite.chapter import toy


def planted(periods, seed, n_nodes=2000, n_edges=20_000):
    """Nodes cite older ones by a lognormal popularity, redrawn in each of equal periods."""
    rng = np.random.default_rng(seed)
    source = np.sort(rng.integers(1, n_nodes, n_edges))
    popularity = rng.lognormal(0, 1, (periods, n_nodes)).cumsum(axis=1)
    period, target = source * periods // n_nodes, np.empty_like(source)
    for each, total in enumerate(popularity):
        rows = period == each
        target[rows] = np.searchsorted(total, rng.random(rows.sum()) * total[source[rows] - 1])
    edges = pd.DataFrame({"source": source, "target": target}).drop_duplicates()
    nodes = pd.DataFrame({"id": range(n_nodes), "time": 1980 + 40 * np.arange(n_nodes) / n_nodes})
    return edges.assign(time=nodes["time"].to_numpy()[edges["source"]]), nodes


def choice(*tables, **options):
    return tn.choose_layers(tn.GrowingNetwork.from_pandas(*tables, **options))


@pytest.mark.parametrize("periods", [1, 4, 16, 64])
def test_planted_periods_are_found_in_nine_runs_of_ten(periods):
    found = np.array([choice(*planted(periods, seed)).layers for seed in range(10)])
    assert np.count_nonzero((periods / 1.5 <= found) & (found <= periods * 1.5)) >= 9


@pytest.mark.parametrize("layers", [1, 3, 7])
def test_the_length_is_the_evidence_written_out_node_by_node(layers):
    net = tn.grow(120, references=4, fitness=1)
    layer, born = tn.DCM(net, layers, "stubs").layer, net.birth <= net.time[:, None]
    share, cited = born / born.sum(axis=1, keepdims=True), np.eye(net.n_nodes)[net.target]
    k, exposure = (np.eye(layers)[layer].T @ each for each in (cited, share))
    k, exposure = k[exposure > 0], exposure[exposure > 0]
    times = special.gammaln(k + 1).sum() - (k * np.log(exposure)).sum()

    def nats(shape):
        counts = stats.nbinom.logpmf(k, shape, shape / (shape + exposure)).sum()
        return np.log(born.sum(axis=1)).sum() - counts - times - net.n_edges

    best = optimize.minimize_scalar(nats, bounds=(0.01, 1000)).fun / np.log(2) / net.n_edges
    assert tn.choose_layers(net).curve["total"][layers] == pytest.approx(best, abs=1e-6)


def test_the_wiring_counts_the_orders_of_the_stubs():
    net = toy("x>a x>b y>a y>c z>b", {2000: "a b c", 2001: "x y z"})
    assert tn.choose_layers(net).curve["wiring"][1] == pytest.approx(np.log2(120 / 4) / 5)


def test_every_count_up_to_128_is_tried():
    tried = choice(*planted(4, 0)).curve.index
    assert list(tried[:128]) == list(range(1, 129))
    assert tried[-1] > 1000


def test_undirected_networks_find_their_periods():
    rng = np.random.default_rng(0)
    weights = rng.lognormal(0, 1, (8, 300))
    ends = np.vstack([rng.choice(300, (600, 2), p=each / each.sum()) for each in weights])
    edges = pd.DataFrame(ends, columns=["source", "target"]).assign(
        time=np.linspace(2000, 2008, len(ends))
    )
    with pytest.warns(tn.DataWarning):
        assert choice(edges, directed=False).layers == 8


def test_inferred_births_find_the_periods():
    assert choice(planted(16, 0)[0]).layers == 16


def test_a_mistyped_year_changes_nothing():
    edges, nodes = planted(16, 0)
    stray = pd.DataFrame({"source": [1999], "target": [1998], "time": [20150.0]})
    edges = edges[(edges["source"] != 1999) | (edges["target"] != 1998)]
    with_typo = choice(pd.concat([edges, stray]), nodes)
    pd.testing.assert_frame_equal(with_typo.curve, choice(edges, nodes).curve)


def test_few_dates_give_the_smallest_count_that_separates_them():
    edges, nodes = planted(3, 0)
    edges, nodes = (
        each.assign(time=2000 + (each["time"] - 1980) * 3 // 40) for each in (edges, nodes)
    )
    found = choice(edges, nodes)
    assert found.layers == found.curve.index[-1] == 3


def test_one_date_gives_one_layer_and_no_edge_an_error():
    net = toy("x>a y>a", {2000: "a", 2001: "x y"})
    assert tn.choose_layers(net).layers == 1
    with pytest.raises(tn.InputError, match="no edges"):
        tn.choose_layers(net.until(2000))

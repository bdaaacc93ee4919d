"""What `within=` takes, and what samples then keep."""

import numpy as np
import pandas as pd
import pytest
from enumeration import assert_uniform, valid_networks

import tnull_lite as tn
from tnull_lite.chapter import toy


def with_columns(directed=True):
    net = tn.grow(400)
    nodes = net.nodes.assign(field=np.arange(400) % 3, country=np.arange(400) % 2)
    edges = net.edges.assign(year=net.birth[net.target] // 10)
    return tn.GrowingNetwork.from_pandas(edges, nodes, directed=directed)


def neighbours(net, *columns):
    """How many neighbours of each kind each node has."""
    kind = net.nodes[list(columns)].astype(str).agg(" ".join, axis=1).to_numpy()
    source, target = net.arcs()
    return pd.crosstab(net.ids[source], kind[target])


@pytest.mark.parametrize("directed", [True, False])
def test_several_columns_are_kept_at_once(directed):
    net = with_columns(directed)
    null = tn.DCM(net, 3, within=["field", "country"])
    assert neighbours(null.sample(0), "field", "country").equals(
        neighbours(net, "field", "country")
    )
    assert null.replaced > 0.3


def test_columns_of_edges_and_of_nodes_combine():
    net = with_columns()
    sample = tn.DCM(net, 3, within=("year", "field")).sample(0)
    assert np.array_equal(sample.birth[sample.target] // 10, net.edges["year"])
    assert neighbours(sample, "field").equals(neighbours(net, "field"))


def test_the_methods_name_what_is_kept():
    words = tn.DCM(with_columns(), 3, within="field").words
    assert words.startswith("the DCM with 3 layers of equal length, sampled exactly, with")
    assert words.endswith("exchanges only between edges that agree in “field”")


def test_a_series_is_aligned_by_its_index():
    net = with_columns()
    edges, field = net.edges, net.nodes["field"]

    def groups(within):
        return list(tn.DCM(net, 3, "stubs", within=within).group)

    shuffled = edges.sample(frac=1, random_state=0)
    assert groups(shuffled["year"]) == groups("year")
    assert groups(shuffled.set_index(["source", "target"])["year"]) == groups("year")
    assert groups(field.iloc[::-1]) == groups("field")
    assert groups(field.loc[edges["target"]]) == groups(field.to_numpy()[net.target])
    for wrong in (edges["year"].set_axis(edges.index + 1), edges["year"][1:], ["field", "colour"]):
        with pytest.raises(tn.InputError, match="within"):
            groups(wrong)


@pytest.mark.parametrize("method", ["exact", "stubs"])
@pytest.mark.parametrize("model", [tn.DCM, tn.CM])
def test_users_and_items_stay_apart(model, method):
    rng = np.random.default_rng(0)
    edges = pd.DataFrame({"source": rng.integers(60, size=400), "time": 2000 + rng.random(400)})
    edges = edges.assign(target=rng.integers(100, 200, 400)).drop_duplicates(["source", "target"])
    null = model(tn.GrowingNetwork.from_pandas(edges, directed=False), method=method)
    is_user = null.sample(0).edges[["source", "target"]] < 100
    assert (is_user.sum(axis=1) == 1).all()
    assert null.replaced > 0.4


def test_two_mode_samples_are_uniform():
    pairs, born = "x>a x>b y>a y>c z>b", {2000: "a b c", 2001: "x y z"}
    directed = valid_networks(toy(pairs, born), np.zeros(5))
    expected = {frozenset((pair[::-1], time) for pair, time in each) for each in directed}
    null = tn.DCM(toy(pairs, born, directed=False))
    assert_uniform(null, expected)
    assert null.expected_edges("a", "x") == pytest.approx(2 * 2 / 5)
    assert null.expected_edges("x", "y") == 0


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize("dated_nodes", [True, False])
def test_ties_that_only_newcomers_make_show_nothing_in_a_network_of_timing(dated_nodes):
    def z_and_odds(seed):
        grown = tn.grow_timing_only(1000, rng=seed)
        nodes = grown.nodes if dated_nodes else grown.nodes[["topic"]]
        net = tn.GrowingNetwork.from_pandas(grown.edges, nodes, directed=False)
        test = tn.significance(tn.feed_forward_loops, tn.DCM(net), 18, n_jobs=1)
        return test.zscore, tn.preferences(net, "topic").table()["odds_ratio"].item()

    z, odds = np.mean([z_and_odds(seed) for seed in range(6)], axis=0)
    assert abs(z) < 1.5 and odds == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("within", [None, "topic"])
def test_newcomers_keep_their_ties_unless_time_is_ignored(within):
    grown = tn.grow_timing_only(500)
    years = grown.nodes.assign(time=grown.birth // 1)  # so that some ties join two newcomers
    net = tn.GrowingNetwork.from_pandas(grown.edges[["source", "target"]], years, directed=False)
    sample, blind = (model(net, within=within).sample(0) for model in (tn.DCM, tn.CM))
    assert np.array_equal(sample.time, sample.birth[sample.source])
    assert not np.array_equal(blind.time, blind.birth[blind.source])
    assert tn.indegree(sample).equals(tn.indegree(net))
    assert not tn.edges_kept(net, sample).all()

"""Building, cleaning and cutting a network."""

import pickle
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import tnull_lite as tn
from tnull_lite import errors
from tnull_lite.chapter import toy

from_pandas = tn.GrowingNetwork.from_pandas


def pairs(net):
    return set(zip(net.edges["source"], net.edges["target"], strict=True))


@pytest.mark.parametrize("dtype", [object, "category"])
def test_cleaning_counts_all_that_goes_and_warns_once(dtype):
    nodes = pd.DataFrame({"id": list("abccuz"), "time": [2000, 2001, 2005, 2002, None, 2003]})
    rows = ["ba", "ba", "bb", "ca", "cq", "cu", "bc", ("c", None)]
    edges = pd.DataFrame(map(tuple, rows), columns=["source", "target"]).astype(dtype)
    with pytest.warns(tn.DataWarning) as caught:
        net = from_pandas(edges, nodes.astype({"id": dtype}), milestones=["a", "q"])
    assert len(caught) == 1
    assert net.nodes["time"].to_dict() == {"a": 2000, "b": 2001, "c": 2002, "z": 2003}
    assert pairs(net) == {("b", "a"), ("c", "a"), ("b", "c")}
    assert (net.forward.sum(), list(net.milestones)) == (1, ["a"])
    assert net.left_out == {
        "nodes without an id or a time": 1,
        "repeated rows of a node": 1,
        "edges with an unknown or undated end": 3,
        "self-loops": 1,
        "repeated edges": 1,
        "milestones that are not in the network": 1,
    }


def test_a_placeholder_for_many_dates_bends_nothing():
    grown = tn.grow(400)
    nodes = grown.nodes.assign(time=np.where(np.arange(400) % 14 == 0, 9999, grown.birth))
    with pytest.warns(tn.DataWarning, match="placeholders: 29"):
        net = from_pandas(grown.edges.drop(columns="time"), nodes)
    assert net.edges.equals(grown.subgraph(nodes["time"] < 9999).edges)


@pytest.mark.parametrize(("in_edges", "in_nodes"), [(int, str), (str, int), (float, str)])
def test_integer_ids_and_the_same_ids_as_text_are_the_same_nodes(in_edges, in_nodes):
    edges = pd.DataFrame({"source": [2, 3], "target": [1, 2]}).astype(in_edges)
    nodes = pd.DataFrame({"id": [1, 2, 3], "time": [2000, 2001, 2002]}).astype({"id": in_nodes})
    net = from_pandas(edges, nodes, milestones=[in_edges(2)])
    assert (net.n_edges, list(net.milestones), net.left_out) == (2, [in_nodes(2)], {})
    assert list(net.positions([3, "1"])) == [2, 0]
    assert net.subgraph(["1", 2]).n_edges == 1
    assert len(net.with_milestones(["1", 3]).milestones) == 2
    assert from_pandas(edges.astype({"source": str}).assign(time=2000)).n_nodes == 3


def test_a_mask_picks_the_nodes_that_it_marks():
    nodes = pd.DataFrame({"id": [1, 0, 2], "time": [2002, 2001, 2000]}, index=[5, 6, 7])
    edges = pd.DataFrame({"source": [1, 0], "target": [0, 2]})
    mask = nodes["time"] == 2000
    for given in (mask, mask[::-1], list(mask), nodes.set_index("id")["time"] == 2000):
        assert list(from_pandas(edges, nodes, milestones=given).milestones) == [2]
        assert list(tn.read(edges, nodes, given).milestones) == ["2"]
    net = from_pandas(edges, nodes)
    for given in (net.birth < 2002, net.nodes["time"][::-1] < 2002):
        assert pairs(net.subgraph(given)) == {(0, 2)}
        assert list(net.with_milestones(given).milestones) == [2, 0]
        assert sorted(net.positions(given)) == [0, 1]
    with pytest.raises(tn.InputError, match="each of 3 nodes"):
        net.subgraph([True, False])


def test_a_repeated_pair_keeps_its_earliest_edge_and_columns():
    edges = pd.DataFrame(
        {"u": ["a", "b"], "v": ["b", "a"], "t": [2005, 2001], "source": ["x", "y"]}
    )
    with pytest.warns(tn.DataWarning, match="repeated edges: 1"):
        net = from_pandas(edges, source="u", target="v", time="t", directed=False)
    assert net.edges[["time", "source_column"]].to_numpy().tolist() == [[2001, "y"]]
    assert list(net.birth) == [2001, 2001]


def test_unusable_tables_are_refused_with_the_cause(monkeypatch):
    nodes = pd.DataFrame({"id": ["a", "b"], "time": [2000, 2001]})
    edges = pd.DataFrame({"source": ["b"], "target": ["a"]})
    with pytest.raises(tn.InputError, match="swapped"):
        from_pandas(edges, nodes, source="target", target="source")
    with pytest.raises(tn.InputError, match=r"'B'.*'a'"):
        from_pandas(edges.map(str.upper), nodes)
    with pytest.raises(tn.InputError, match="source="):
        from_pandas(edges, nodes, source="citing")
    with pytest.raises(tn.InputError, match="times"):
        from_pandas(edges)
    with pytest.raises(tn.InputError, match="'year'"):
        from_pandas(edges.assign(time=2001), nodes, time="year")
    monkeypatch.setattr(errors, "MAX_EDGES", 1)
    with pytest.raises(tn.InputError, match="limit"):
        from_pandas(edges, nodes)


@pytest.mark.parametrize("directed", [True, False])
def test_round_trips(directed):
    grown = tn.grow(200)
    edges = grown.edges.assign(weight=np.arange(grown.n_edges))
    net = from_pandas(edges, grown.nodes, milestones=grown.milestones, directed=directed)
    graph = net.to_networkx()
    for back in (tn.GrowingNetwork.from_networkx(graph), pickle.loads(pickle.dumps(net))):
        pd.testing.assert_frame_equal(back.edges, net.edges)
        pd.testing.assert_frame_equal(back.nodes, net.nodes)
        assert list(back.milestones) == list(net.milestones)
    assert (net.adjacency() != nx.to_scipy_sparse_array(graph, net.ids, weight=None)).nnz == 0


def test_a_snapshot_sees_nothing_later():
    net = toy("b>a b>c c>a d>a", dict(enumerate("abcd", 2000)), milestones=["a", "d"])
    past = net.until(2001.5)
    assert (list(past.ids), pairs(past), list(past.milestones)) == (["a", "b"], {("b", "a")}, ["a"])
    assert pairs(net.until(2002)) == {("b", "a"), ("b", "c"), ("c", "a")}
    assert pairs(past.subgraph("ab")) == {("b", "a")}
    assert pairs(net.subgraph("dca")) == {("c", "a"), ("d", "a")}
    assert tn.centralities(net.until(1990)).empty


def test_a_network_cannot_be_changed():
    net = tn.grow(50)
    with pytest.raises(ValueError, match="read-only"):
        net.target[0] = 0
    nodes, edges = net.nodes, net.edges
    nodes.iloc[0] = edges.iloc[0] = -1
    assert (net.nodes >= 0).all(axis=None)
    assert (net.edges >= 0).all(axis=None)


def test_import_loads_no_heavy_library():
    code = "import sys, tnull_lite; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"matplotlib", "papermill", "sphinx", "distributed", "IPython"} & set(loaded)


def test_growth_models():
    trend, copying = tn.grow(2000), tn.grow(2000, copying=0.5)
    assert trend.edges.equals(tn.grow(2000).edges)
    assert (trend.birth[trend.target] < trend.time).all()
    assert set(trend.milestones) == set(trend.nodes["fitness"].nlargest(20).index)
    assert tn.feed_forward_loops(copying) > 2 * tn.feed_forward_loops(trend)
    matched = tn.grow(like=copying, fitness=0, ageing=np.inf, rng=1)
    assert sorted(tn.outdegree(matched)) == sorted(tn.outdegree(copying))


def test_an_empty_column_of_ends_is_named():
    edges = pd.DataFrame({"source": ["b", "c"], "target": None, "time": [2001, 2002]})
    with pytest.raises(tn.InputError, match="each edge's target is empty"):
        tn.GrowingNetwork.from_pandas(edges)

"""Identification rates, against known answers and against rebuilding each snapshot."""

import numpy as np
import pandas as pd
import pytest
from shapes import SHAPES, shaped

import tnull_lite as tn
from tnull_lite.chapter import toy


def test_a_tie_across_the_cut_shares_the_places_left():
    born = {2000: " ".join(f"n{i}" for i in range(200))}
    edges = "n9>n0 n8>n0 n9>n1 n9>n2 n9>n3 n9>n4"
    net = toy(edges, born, milestones=["n2"])
    assert tn.identification_rate(net, tn.indegree).to_dict() == {0: 1 / 4}
    assert tn.identification_rate(net.with_milestones(["n0"]), tn.indegree, top=0.002)[0] == 0.4
    cited_only = tn.identification_rate(net, lambda n: tn.indegree(n).loc[lambda k: k > 0])
    assert cited_only[0] == 1 / 4
    with pytest.raises(tn.InputError, match="no milestones"):
        tn.identification_rate(net.with_milestones([]), tn.indegree)


def test_identification_equals_rebuilding_each_snapshot():
    net = tn.grow(400, rng=3)
    net = net.with_milestones(net.ids[5::30])
    nodes, graph, expected = net.nodes, net.to_networkx(), {}
    for age in (1, 4, 15):
        credits = []
        for name in net.milestones:
            when = nodes["time"][name] + age + 1e-9
            if when <= nodes["time"].max() + 2e-9:
                k = pd.Series(dict(graph.subgraph(nodes.index[nodes["time"] <= when]).in_degree))
                credits.append(
                    np.clip((0.2 * len(k) - (k > k[name]).sum()) / (k == k[name]).sum(), 0, 1)
                )
        expected[age] = np.mean(credits)
    for metric in (lambda n: tn.indegree(n).sort_values(), lambda n: tn.indegree(n).to_numpy()):
        rate = tn.identification_rate(net, metric, [1, 4, 15, 99], top=0.2)
        assert rate.to_dict() == pytest.approx(expected)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("window", "alpha", "top"), [(30, 0.5, 0.1), (7, 0.9, 0.37), (10**30, 0, 0.8), (1, 0.5, 0.001)]
)
def test_all_snapshots_at_once_equal_one_at_a_time(shape, window, alpha, top):
    net = shaped(shape)
    net, ages = net.with_milestones(net.ids[::13]), [4, 0, 0.5, 15]
    slow = tn.identified(net, lambda past: tn.centralities(past, window, alpha), ages, top)
    fast = tn.identified(net, tn.Centralities(window, alpha), ages, top)
    pd.testing.assert_frame_equal(fast, slow, check_exact=True)


@pytest.mark.parametrize("metric", [tn.centralities, tn.pagerank])
@pytest.mark.parametrize("ages", [[1, 8], [99]])
def test_plain_metrics_give_the_same_table_by_either_route(metric, ages):
    net = shaped("time-stamped")
    net = net.with_milestones(net.ids[::13])
    slow = tn.identified(net, lambda past: metric(past), ages, 0.2)
    assert tn.identified(net, metric, ages, 0.2).equals(slow)


def test_a_metric_may_return_its_ids_as_text():
    net = tn.grow(300)

    def as_text(past):
        return tn.indegree(past).rename(str).sort_values()

    rates = [tn.identification_rate(net, metric, [2, 9], 0.1) for metric in (tn.indegree, as_text)]
    assert rates[0].max() > 0
    assert rates[1].equals(rates[0])
    assert tn.rescale(net, as_text(net), 20).equals(tn.rescale(net, tn.indegree(net), 20))
    assert tn.kendall_tau(tn.indegree(net), as_text(net)) == pytest.approx(1)
    with pytest.raises(tn.InputError, match="must hold the nodes' ids"):
        tn.identification_rate(net, lambda past: tn.indegree(past).add_prefix("x"))


def test_many_milestones_get_the_credit_of_the_definition():
    net = tn.grow(300)
    scores = np.random.default_rng(0).integers(12, size=300).astype(float)
    net = net.with_milestones(net.ids)
    credit = tn.identified(net, lambda past: scores[: past.n_nodes], [0], top=0.3)
    for node, n in enumerate(net.birth.searchsorted(net.birth, "right")):
        higher, same = (scores[:n] > scores[node]).sum(), (scores[:n] == scores[node]).sum()
        assert credit.iloc[node] == pytest.approx(np.clip((0.3 * n - higher) / same, 0, 1))


@pytest.mark.parametrize("wrong", [{"window": 0}, {"alpha": 1}])
def test_the_fast_route_checks_its_settings(wrong):
    with pytest.raises(tn.InputError, match="must be"):
        tn.identification_rate(tn.grow(100), tn.Centralities(**wrong))

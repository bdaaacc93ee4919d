"""The CD index against its definition in sets, and against the values of `cdindex` 1.0.20."""

import numpy as np
import pandas as pd
import pytest
from labelled import references, relatives, tagged

import tnull_lite as tn
from tnull_lite.io.datasets import describe


def by_definition(net, window):
    cited, born, index = references(net), net.nodes["time"].to_dict(), []
    for node in net.ids:
        later = [other for other in net.ids if 0 < born[other] - born[node] <= window]
        of_node = {other for other in later if node in cited[other]}
        of_past = {other for other in later if cited[other] & cited[node]}
        difference = len(of_node - of_past) - len(of_node & of_past)
        index.append(difference / len(of_node | of_past) if of_node | of_past else np.nan)
    return index


def network(pairs, births):
    edges = pd.DataFrame([pair.split(">") for pair in pairs.split()], columns=["source", "target"])
    nodes = pd.DataFrame({"id": list("abcde")[: len(births)], "time": births})
    return tn.GrowingNetwork.from_pandas(edges, nodes)


@pytest.mark.parametrize("kind", ["dated", "inferred"])
@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_the_definition(seed, kind):
    for net in relatives(tagged(seed, kind)[0]):
        for window in (0.5, 5, np.inf):
            np.testing.assert_array_equal(tn.disruption(net, window), by_definition(net, window))


@pytest.mark.parametrize("share", [0.02, 0.2, 1])
def test_it_agrees_with_the_definition_among_many_hubs(share):
    rng, n = np.random.default_rng(0), 400
    chance = np.where(np.arange(n) < 70, share, 0.02)
    edges = np.argwhere(np.tril(rng.random((n, n)) < chance, -1))
    nodes = pd.DataFrame({"id": range(n), "time": 2000 + np.arange(n) // 20})
    net = tn.GrowingNetwork.from_pandas(pd.DataFrame(edges, columns=["source", "target"]), nodes)
    np.testing.assert_array_equal(tn.disruption(net), by_definition(net, 5))


def test_cases_worked_by_hand():
    assert tn.disruption(network("b>a c>b d>b d>a e>a", [2000, 2001, 2002, 2002, 2002]))["b"] == 0
    assert tn.disruption(network("b>a c>b", [2000, 2001, 2002]))["b"] == 1
    assert tn.disruption(network("b>a c>b c>a", [2000, 2001, 2002]))["b"] == -1


@pytest.mark.parametrize("month", range(1, 13))
def test_the_window_includes_its_last_month(month):
    # The spacing of floats doubles at 2048, so a birth plus five may round below the later date.
    assert tn.disruption(network("b>a", [f"2045-{month:02}", f"2050-{month:02}"]))["a"] == 1


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize(
    ("name", "defined", "mean"),
    [("rfc", 8_758, 0.02792), ("scotus", 20_424, 0.07947), ("hepth", 26_804, 0.06816)],
)
def test_real_networks(name, defined, mean):
    if not describe(name).available:
        pytest.skip(f"{name} is not on this machine")
    index = tn.disruption(tn.load(name))
    assert (index.count(), round(index.mean(), 5)) == (defined, mean)


def test_refusals():
    with pytest.raises(tn.InputError, match="undirected"):
        tn.disruption(tagged(0, "undirected")[0])
    with pytest.raises(tn.InputError, match="positive"):
        tn.disruption(tagged(0)[0], window=0)

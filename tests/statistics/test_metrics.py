"""Scores and their correlations, against known answers, networkx, scipy and plain numpy."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from shapes import SHAPES, shaped

import tnull_lite as tn


def isolated(n):
    nodes = pd.DataFrame({"id": range(n), "time": np.arange(n) + 1000.0})
    return tn.GrowingNetwork.from_pandas(pd.DataFrame(columns=["source", "target"]), nodes)


@pytest.fixture(scope="module", params=SHAPES)
def net(request):
    return shaped(request.param)


@pytest.mark.parametrize("n_nodes", [6, 449_935])
def test_pagerank_by_hand(n_nodes):
    edges = pd.DataFrame({"source": [1, 2, 2, 3, 4], "target": [0, 0, 1, 2, 2]})
    nodes = pd.DataFrame({"id": range(n_nodes), "time": 2000})
    score = tn.pagerank(tn.GrowingNetwork.from_pandas(edges, nodes))
    expected = np.array([9, 6, 8, 4, 4, 4]) / (35 + 4 * (n_nodes - 6))
    np.testing.assert_allclose(score[range(6)], expected, rtol=1e-11)


@pytest.mark.parametrize("alpha", [0, 0.5, 0.95])
def test_pagerank_equals_networkx(net, alpha):
    expected = pd.Series(nx.pagerank(net.to_networkx(), alpha, tol=1e-16, max_iter=5000))
    assert (tn.pagerank(net, alpha) - expected).abs().sum() < 1e-11


def test_degrees_and_h_index_equal_networkx(net):
    graph = net.to_networkx().to_directed()
    k = dict(graph.in_degree)
    assert tn.indegree(net).to_dict() == k
    assert tn.outdegree(net).to_dict() == dict(graph.out_degree)
    for node, h in tn.h_index(net).items():
        citers = sorted((k[citer] for citer in graph.predecessors(node)), reverse=True)
        assert h == sum(degree >= rank for rank, degree in enumerate(citers, 1))


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (1, 1e6)])
def test_rescale_by_hand(scale, shift):
    scores = np.array([9, 1, 2, 0, 0, 0, 0, 3]) * scale + shift
    expected = [1.404879, -0.842927, 1.224745, -0.707107, 0, 0, -0.707107, 1.414214]
    np.testing.assert_allclose(tn.rescale(isolated(8), scores, window=2), expected, rtol=1e-6)


@pytest.mark.parametrize("window", [1, 2, 7, 10, 98, 99, 500])
def test_rescale_equals_the_definition(window):
    rng, size = np.random.default_rng(window), min(window + 1, 100)
    scores = np.where(rng.random(100) < 0.7, 0.1, rng.lognormal(0, 6, 100))
    expected = []
    for i in range(100):
        part = scores[np.clip(i - window // 2, 0, 100 - size) :][:size]
        expected.append((scores[i] - part.mean()) / part.std() if np.ptp(part) else 0)
    result = tn.rescale(isolated(100), pd.Series(scores).sort_values(), window)
    np.testing.assert_allclose(result, expected, rtol=1e-9)


def test_rounding_is_a_tie():
    assert not tn.rescale(isolated(3), [0.3, 0.1 + 0.2, 0.3]).any()
    assert tn.kendall_tau([1, 2, 2, 3], [0.1, 0.1 + 0.2, 0.3, 0.5]) == 1
    assert np.isnan(tn.kendall_tau([1, 2], [0.3, 0.1 + 0.2]))
    with pytest.raises(tn.InputError, match="each of the 3"):
        tn.rescale(isolated(3), pd.Series({0: 1.0, 1: 2.0}))


@pytest.mark.parametrize("levels", [2, 3, 16, 17, 10**6])
def test_correlations_equal_scipy(levels):
    x, y = np.random.default_rng(levels).integers(levels, size=(2, 300))
    result = tn.correlations(pd.DataFrame({"x": x, "y": y - x})).iloc[0]
    assert list(result) == pytest.approx(
        [stats.pearsonr(x, y - x)[0], stats.kendalltau(x, y - x)[0]]
    )


def test_centralities_are_the_four_metrics(net):
    plain = [tn.indegree(net), tn.pagerank(net, 0.7)]
    expected = np.column_stack(plain + [tn.rescale(net, scores, 40) for scores in plain])
    np.testing.assert_array_equal(tn.centralities(net, np.int64(40), 0.7), expected)
    np.testing.assert_array_equal(tn.Centralities(40, 0.7)(net), expected)


@pytest.mark.parametrize(
    ("name", "value"),
    [("alpha", 1), ("alpha", -0.1), ("alpha", np.nan), ("window", 0), ("window", 2.5)],
)
def test_settings_out_of_bounds_are_refused(name, value):
    with pytest.raises(tn.InputError, match=f"{name} must be"):
        tn.centralities(isolated(3), **{name: value})

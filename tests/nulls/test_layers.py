"""Layers, strays, and Equations 1 to 3."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import tnull_lite as tn
from tnull_lite.chapter import toy


def star(times):
    """One old node, cited by a new one at each of these times."""
    nodes = pd.DataFrame({"id": range(len(times) + 1), "time": [min(times), *times]})
    edges = pd.DataFrame({"source": range(1, len(times) + 1), "target": 0})
    return tn.GrowingNetwork.from_pandas(edges, nodes)


def test_whole_years_fall_in_their_own_layer():
    layer = tn.DCM(star(np.arange(1900.0, 2001)), layers=100).layer
    assert list(layer) == [*range(100), 99]


def test_few_times():
    assert list(tn.DCM(star([2000.0, 2001.0]), layers=10**6).layer) == [0, 999_999]
    assert list(tn.DCM(star([2000.0] * 3)).layer) == [0, 0, 0]
    with pytest.raises(tn.InputError, match="no edges"):
        tn.DCM(star([2000.0, 2001.0]).until(1999))


def test_calendar_layers():
    net = star([1999.5, 2000.0, 2000 + 1 / 12, 2000 + 1.5 / 12, 2000 + 11 / 12, 2002.0])
    assert list(tn.DCM(net, "year").layer) == [0, 1, 1, 1, 1, 3]
    assert list(tn.DCM(net, "Month").layer) == [0, 6, 7, 7, 17, 30]
    assert list(tn.DCM(net, "date").layer) == [0, 1, 2, 3, 4, 5]
    assert [tn.DCM(net, unit).layers for unit in ("year", "month", "date")] == [4, 31, 6]


@pytest.mark.parametrize(("unit", "period"), [("day", "D"), ("week", "W")])
@pytest.mark.parametrize("start", ["1899-12-20", "2023-12-20"])
def test_days_and_weeks_follow_the_calendar(unit, period, start):
    midnights = pd.date_range(start, periods=400)
    moments = midnights.union(midnights - pd.Timedelta(seconds=1))
    null = tn.DCM(star(moments), unit)
    assert list(null.layer) == list(pd.factorize(moments.to_period(period))[0])
    assert null.layering == f"one layer a {unit}"


def test_the_rule_for_the_layers_says_where_the_halving_stopped():
    monthly, daily = tn.grow(6000), tn.grow_timing_only(1500, dates_a_year=365)
    assert tn.DCM(monthly).layer_rule.endswith("until each date had a layer of its own")
    assert "27% of the real edges" in tn.DCM(daily).layer_rule
    assert tn.DCM(daily, 50).layer_rule == "by cutting the time span into 50 parts of equal length"


def test_the_layers_in_words():
    monthly, daily = tn.grow(6000), tn.grow_timing_only(600, dates_a_year=365)
    assert tn.DCM(monthly, method="stubs").layering == "one layer a month"
    assert tn.DCM(monthly, "year", "stubs").layering == "one layer a year"
    assert tn.DCM(monthly, 1000, "stubs").layering == "1,000 layers of equal length"
    assert "room to move" in tn.DCM(daily, method="stubs").layering


@pytest.mark.parametrize("model", [tn.DCM, tn.NDCM])
@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("dated_nodes", [True, False])
def test_the_default_refines_the_hundred_by_what_samples_keep(model, directed, dated_nodes):
    grown = tn.grow_timing_only(1500, dates_a_year=365)
    nodes = grown.nodes if dated_nodes or model is tn.NDCM else None
    links = grown.edges
    links.loc[::50, "time"] += not directed  # some ties come later, so that both ends move
    net = tn.GrowingNetwork.from_pandas(links, nodes, directed=directed)
    null = model(net)
    edges = pd.DataFrame({"thin": null.layer, "paper": model(net, 100).layer, "time": net.time})
    assert edges.groupby("thin")["paper"].nunique().max() == 1
    assert edges.groupby("time")["thin"].nunique().max() == 1
    assert edges["thin"].nunique() == null.layers > 1.5 * edges["paper"].nunique()
    assert np.array_equal(model(null.sample(0)).layer, null.layer)


def random_ties(n_edges, seed, two_mode=False):
    rng = np.random.default_rng(seed)
    ends = rng.integers(n_edges // 3, size=(n_edges, 2)) + two_mode * np.array([0, n_edges])
    times = 2000 + 10 * rng.random(n_edges)
    return pd.DataFrame(ends, columns=["source", "target"]).assign(time=times)


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize("n_edges", [120, 300, 1000])
@pytest.mark.parametrize("two_mode", [False, True])
@pytest.mark.parametrize("repeats", ["first", "keep"])
def test_the_default_leaves_a_small_undirected_network_room_to_move(n_edges, two_mode, repeats):
    edges = random_ties(n_edges, n_edges, two_mode)
    net = tn.GrowingNetwork.from_pandas(edges, directed=False, repeats=repeats)
    assert tn.DCM(net).replaced > min(0.35, 0.8 * tn.DCM(net, 100).replaced)


@pytest.mark.filterwarnings("error:.*still mixing", "ignore:Left out")
@pytest.mark.parametrize("directed", [True, False])
def test_edges_that_end_are_sampled_without_a_warning(directed):
    rng, edges = np.random.default_rng(0), random_ties(5000, 0)
    busy = rng.lognormal(0, 1, 300)
    edges[["source", "target"]] = rng.choice(300, (5000, 2), p=busy / busy.sum())
    edges["end"] = edges["time"] + rng.exponential(2, 5000)
    net = tn.GrowingNetwork.from_pandas(edges, directed=directed, repeats="first")
    null = tn.DCM(net)
    assert all(model.testable for model in [null, *null.doubled])


def test_ndcm_counts_strictly_older_nodes():
    net = star([2000.0, 2001.0, 2001.0, 2002.0, 2010.0])
    assert list(tn.NDCM(net, layers=3).layer) == [0, 1, 1, 2, 2]


@pytest.mark.parametrize("typos", [[20150.0], [1015.0], [1015.0, 2105.0, 20150.0]])
@pytest.mark.parametrize("method", ["exact", "stubs"])
@pytest.mark.parametrize("layers", [100, "auto", "year", "date"])
def test_a_mistyped_year_moves_no_other_edge(typos, method, layers):
    times = list(np.linspace(1990, 2020, 1000))
    with pytest.warns(tn.DataWarning, match=rf"1001 \({typos[0]:.0f}\)"):
        null = tn.DCM(star(times + typos), layers, method)
    assert list(null.layer[null.layer >= 0]) == list(tn.DCM(star(times), layers).layer)


def test_a_far_group_of_five_percent_is_no_stray():
    assert tn.DCM(star([*np.linspace(1990, 2000, 95), *[2100.0] * 5])).layer.min() == 0


@pytest.mark.parametrize(
    "options",
    [{"layers": 0}, {"layers": 2.5}, {"layers": "many"}, {"method": "swap"}, {"sweeps": -1}],
)
def test_bad_options_are_named(options):
    with pytest.raises(tn.InputError, match=next(iter(options))):
        tn.DCM(star([2000.0]), **options)


def test_expected_edges_by_hand():
    net = toy("x>a x>b y>a z>a z>x", {2000: "a b", 2001: "x y", 2002: "z"})
    assert tn.CM(net).expected_edges("x", "a") == pytest.approx(2 * 3 / 5)
    null = tn.DCM(net, layers=2)
    assert null.expected_edges("x", "a") == pytest.approx(2 * 2 / 3)
    assert null.expected_edges("x", "a", layer=1) == null.expected_edges("y", "x") == 0
    with pytest.raises(tn.InputError, match="'q'"):
        null.expected_edges("x", "q")


@pytest.mark.parametrize("directed", [True, False])
def test_expected_edges_is_the_mean_of_stub_matching(directed):
    net = toy("x>a y>a z>a w>b v>b", {2000: "a b", 2001: "v w x y z"}, directed=directed)
    null = tn.DCM(net, method="stubs")
    x, a = net.ids.get_indexer(["x", "a"])
    seen = np.mean([((s.source == x) & (s.target == a)).sum() for s in null.samples(3000, 0)])
    assert null.expected_edges("x", "a") == pytest.approx(seen, abs=0.03)


def test_entropy_equals_the_sum_over_all_pairs():
    net = tn.grow(150)
    null, sizes, entropies = tn.DCM(net, layers=7), [], []
    for _, edges in net.edges.groupby(null.layer):
        expected = np.outer(edges["source"].value_counts(), edges["target"].value_counts())
        sizes.append(len(edges))
        entropies.append(stats.entropy(expected.ravel()))
    assert null.entropy() == pytest.approx(sum(entropies))
    assert null.entropy(mean=True) == pytest.approx(np.average(entropies, weights=sizes))


def test_lags_by_hand():
    born = {2000: "a", 2001: "b", 2003: "c"}
    net, other = toy("b>a c>a c>b", born), toy("b>c c>a c>b", born)
    assert tn.lag_distribution(other).to_dict() == {
        -2: 1 / 3,
        -1: 0,
        0: 0,
        1: 0,
        2: 1 / 3,
        3: 1 / 3,
    }
    assert tn.lag_distance(net, other) == pytest.approx(2 / 3)

"""Odds ratios from trades, against an independent fit and against planted odds."""

from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from planted import contacts, papers, ties
from scipy.optimize import minimize

import tnull_lite as tn
from tnull_lite.inference import preferences_trades

pytestmark = pytest.mark.filterwarnings("ignore:Left out")
HISTORY = ["repeat", "reply", "closure"]


@pytest.fixture(scope="module")
def net():
    return papers(0, 3000, own=4)


def odds(net, *args, **options):
    return tn.preferences(net, *args, **options).table()["odds_ratio"]


def fit_by_hand(net, terms):
    """List every trade inside a year, and maximise the likelihood with scipy."""
    edges = list(zip(net.source, net.target, net.time, strict=True))
    linked, gains = {edge[:2] for edge in edges}, []
    for (i, j, t), (k, m, u) in combinations(edges, 2):
        unborn = not net.inferred and (net.birth[m] > t or net.birth[j] > u)
        repeats = not net.repeated and ((i, m) in linked or (k, j) in linked)
        if int(t) == int(u) and i != m and k != j and not unborn and not repeats:
            gains.append(terms(i, j, t) + terms(k, m, u) - terms(i, m, t) - terms(k, j, u))
    gains = np.array(gains)
    best = minimize(lambda b: np.logaddexp(0, -gains @ b).mean(), 0 * gains[0], tol=1e-10)
    return np.exp(best.x)


def test_citations_equal_an_independent_fit_over_all_trades(monkeypatch):
    monkeypatch.setattr(preferences_trades, "PARTNERS", 500)
    net = papers(1, 200, own=3)
    field = net.nodes["field"].to_numpy()
    tags = pd.Series([{n % 7, n % 5} for n in range(net.n_nodes)], net.ids)
    nodes = net.nodes.assign(tags=[";".join(f"t{n}" for n in cell) for cell in tags])
    net = tn.GrowingNetwork.from_pandas(net.edges, nodes)

    def gap(net, source, target):
        return np.sqrt(abs(field[source] - field[target]))

    def terms(i, j, _):
        return np.array([field[i] == field[j], bool(tags.iloc[i] & tags.iloc[j]), gap(net, i, j)])

    found = odds(net, ["field", "tags"], terms={"gap": gap}, layers="year")
    assert found.to_numpy() == pytest.approx(fit_by_hand(net, terms), rel=1e-4)


def test_history_equals_an_independent_fit_over_all_trades(monkeypatch):
    monkeypatch.setattr(preferences_trades, "PARTNERS", 500)
    net = contacts(0, n=70, events=260, repeat=6, reply=3)
    first_year = net.time < 2011
    sent = nx.DiGraph(zip(net.source[first_year], net.target[first_year], strict=True))
    sent.add_nodes_from(range(net.n_nodes))
    known = {node: set(nx.all_neighbors(sent, node)) for node in sent}

    def terms(i, j, time):
        past = [sent.has_edge(i, j), sent.has_edge(j, i), bool(known[i] & known[j])]
        return np.array(past, float) * (time >= 2011)

    found = odds(net, history=HISTORY, layers="year")
    assert found.to_numpy() == pytest.approx(fit_by_hand(net, terms), rel=1e-4)


@pytest.mark.parametrize("own", [1, 1.5, 4, 10])
def test_planted_odds_are_found_whatever_the_layers(own):
    nets = [papers(seed, 800, own=own) for seed in range(4)]
    for layers in ("auto", "month", "year"):
        found = [odds(net, "field", layers=layers)["field"] for net in nets]
        assert np.mean(found) == pytest.approx(own, rel=0.1)


def test_intervals_cover_with_hubs_and_are_not_idle():
    fits = [tn.preferences(papers(seed, 600, own=3, spread=1.5), "field") for seed in range(40)]
    table = pd.concat(fit.table() for fit in fits)
    assert ((table["low"] < 3) & (table["high"] > 3)).mean() >= 0.9
    assert np.log(table["high"] / table["low"]).mean() < 8 * np.log(table["odds_ratio"]).std()


def test_the_margin_keeps_hidden_timing_from_looking_like_a_preference():
    nets = [tn.grow_timing_only(2000, dates_a_year=12, rng=seed) for seed in range(10)]
    tables = [
        pd.concat(tn.preferences(net, "topic", layers=layers).table() for net in nets)
        for layers in ("year", int(np.ptp(nets[0].time)))
    ]
    with_margin, without = ((table["p"] <= 0.05).sum() for table in tables)
    assert with_margin <= 2 < without
    assert tables[0]["p"].le(0.05).equals((tables[0]["low"] > 1) | (tables[0]["high"] < 1))


def test_a_proxy_falls_to_one_beside_the_true_cause(net):
    assert tn.preferences(net, "shelf").table().loc["shelf", "low"] > 1.5
    assert odds(net, ["field", "shelf"]).tolist() == pytest.approx([4, 1], rel=0.1)


def test_a_planted_trend_is_found_and_a_constant_has_none(net):
    flat = tn.preferences(net, "field", period=5)
    assert flat.table().index.get_level_values("period").tolist() == list(range(1990, 2020, 5))
    assert flat.trend().loc["field", "p"] > 0.05
    rising = papers(0, 3000, own=lambda time, field: 1.05 ** (time - 1990))
    trend = tn.preferences(rising, "field", period=5).trend().loc["field"]
    assert 1 < trend["low"] < 1.05 < trend["high"]


@pytest.mark.filterwarnings("ignore:Too few trades")
def test_the_trend_does_not_depend_on_how_sparse_the_periods_are():
    nets = [papers(seed, 600, own=3) for seed in range(15)]
    trends = pd.concat(tn.preferences(net, "field", period=0.5).trend() for net in nets)
    assert trends["odds_ratio"].mean() == pytest.approx(1, abs=0.012)


def test_by_finds_the_one_field_that_keeps_to_itself(net):
    assert tn.preferences(net, "field", by="field").difference()["field"] > 0.05
    uneven = papers(0, 3000, own=lambda time, field: np.where(field == 2, 6, 2))
    fit = tn.preferences(uneven, "field", by="field")
    assert fit.table()["odds_ratio"].tolist() == pytest.approx([2, 2, 6, 2, 2, 2], rel=0.25)
    assert fit.difference()["field"] < 0.001


@pytest.mark.parametrize("two_mode", [False, True])
def test_undirected_ties(two_mode):
    found = [odds(ties(seed, own=3, two_mode=two_mode), "team")["team"] for seed in range(3)]
    assert np.mean(found) == pytest.approx(3, rel=0.1)


def test_no_trade_joins_two_nodes_of_one_side():
    def one_side(net, source, target):
        return net.ids[source] % 2 == net.ids[target] % 2

    with pytest.raises(tn.InputError, match="'one side', which no trade"):
        tn.preferences(ties(0, two_mode=True), terms={"one side": one_side})


def test_planted_history_is_found():
    net = contacts(0, own=2, repeat=6, reply=3, closure=1.5)
    assert odds(net, "team", history=HISTORY).tolist() == pytest.approx([2, 6, 3, 1.5], rel=0.15)


def test_a_term_that_decides_every_trade_gets_a_one_sided_bound(net):
    field = net.nodes["field"].to_numpy()
    closed = net.rewired(net.source, net.target, keep=field[net.source] == field[net.target])
    table = tn.preferences(closed, "field").table()
    assert table.loc["field", ["odds_ratio", "high"]].tolist() == [np.inf, np.inf]
    assert 10 < table.loc["field", "low"] < closed.n_edges
    with pytest.raises(tn.InputError, match="'field', 'twin'"):
        tn.preferences(closed, "field", terms={"twin": same_field})
    apart = net.rewired(net.source, net.target, keep=field[net.source] != field[net.target])
    table = tn.preferences(apart, ["field", "marked"]).table()
    assert table.loc["field", ["odds_ratio", "low"]].tolist() == [0, 0]
    assert 0 < table.loc["field", "high"] < 0.01
    assert table.loc["marked", "odds_ratio"] == pytest.approx(1, rel=0.15)


def test_a_part_without_trades_is_missing_and_named(net):
    late = {"late": lambda net, i, j: (net.birth[i] >= 2005) * np.sin(i * j)}
    with pytest.warns(tn.DataWarning, match="'late', 1990"):
        found = odds(net, terms=late, period=10)
    assert found.isna().tolist() == [True, False, False]


def test_the_unit_of_a_term_does_not_matter(net):
    def gap(unit):
        return {"gap": lambda net, i, j: abs(i % 9 - j % 9) / unit}

    logs = [np.log(odds(net, "field", terms=gap(unit))) for unit in (1, 1e-6)]
    assert (logs[1] * [1, 1e6]).tolist() == pytest.approx(logs[0].tolist(), rel=1e-4)


def same_field(net, source, target):
    field = net.nodes["field"].to_numpy()
    return field[source] == field[target]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"terms": {"lag": lambda net, i, j: net.birth[i] - net.birth[j]}}, "'lag'.*one end"),
        ({"same": "field", "terms": {"twin": same_field}}, "'field', 'twin'.*repeats"),
        ({"terms": {"gaps": lambda net, i, j: np.where(i % 2, np.nan, j)}}, "'gaps' must give"),
        ({"terms": {"one": lambda net, i, j: 1.0}}, "'one' must give"),
        ({"history": "closure"}, "no history to go by"),
        ({"history": "replies"}, "'reply'"),
        ({"same": "journal"}, "'journal'"),
        ({"same": "marked", "by": "marked"}, "three values"),
        ({}, "one term or more"),
        ({"same": "field", "period": 5, "by": "field"}, "not both"),
        ({"same": "field", "period": 0.01}, "limit"),
    ],
)
def test_refusals_name_the_cause(net, options, message):
    with pytest.raises(tn.InputError, match=message):
        tn.preferences(net, **options)


def test_the_seed_decides_and_the_order_of_rows_does_not(net):
    mixed = tn.GrowingNetwork.from_pandas(net.edges.sample(frac=1, random_state=0), net.nodes)
    assert odds(mixed, "field", rng=1).equals(odds(net, "field", rng=1))
    assert not odds(net, "field", rng=2).equals(odds(net, "field", rng=1))


def test_plots_show_the_table(net):
    fit = tn.preferences(net, ["field", "shelf"])
    ax = fit.plot()
    assert [label.get_text() for label in ax.get_yticklabels()] == ["field", "shelf"]
    assert list(ax.lines[0].get_xdata()) == fit.table()["odds_ratio"].tolist()
    fit = tn.preferences(net, "field", period=10)
    assert list(fit.plot().lines[0].get_ydata()) == fit.table()["odds_ratio"].tolist()


@pytest.mark.parametrize("habits", [{}, {"repeat": 8, "reply": 4}])
def test_a_log_without_a_preference_for_teams_seldom_shows_one(habits):
    logs = (contacts(seed, n=60, events=2000, **habits) for seed in range(30))
    p = [tn.preferences(log, "team", layers="month").table()["p"].item() for log in logs]
    assert np.mean(np.less(p, 0.05)) <= 0.15


def test_a_term_gets_the_two_modes_in_the_order_of_their_columns():
    edges = ties(0, two_mode=True).edges[["source", "target", "time"]]
    edges[["source", "target"]] = [
        sorted(row, key=lambda id: id % 2) for row in edges.values[:, :2]
    ]
    edges = edges[(edges["source"] < edges["target"]) | (edges.index % 4 == 0)]

    def upward(net, source, target):
        return net.ids[source] < net.ids[target]

    for directed in (True, False):
        net = tn.GrowingNetwork.from_pandas(edges, directed=directed)
        fit = tn.preferences(net, terms={"upward": upward}).table().loc["upward"]
        assert 3 < fit["odds_ratio"] < 6  # about 4, and not its inverse


def test_a_trend_is_right_when_the_data_covers_only_parts_of_periods():
    net = papers(0, 4000, own=lambda time, _: 1.1 ** (time - 2003))
    net = net.subgraph((net.birth >= 2005) & (net.birth < 2015))
    trend = tn.preferences(net, "field", period=10).trend().loc["field"]
    assert trend["odds_ratio"] == pytest.approx(1.1, abs=0.03)


def test_small_parts_get_no_estimate_and_show_no_difference():
    net = papers(0, 800, own=3)
    journal = pd.Series(np.random.default_rng(0).zipf(1.6, 800).clip(max=40), name="journal")
    with pytest.warns(tn.DataWarning, match="Too few trades"):
        fit = tn.preferences(net, "field", by=journal)
    n_edges = journal[net.edges["source"]].value_counts()
    assert set(fit.table().dropna().index.unique("journal")) == set(n_edges.index[n_edges >= 50])
    assert fit.difference().item() > 0.05


def test_history_that_a_network_cannot_have_is_named(net):
    with pytest.raises(tn.InputError, match='repeats="keep"'):
        tn.preferences(net, history="repeat")
    with pytest.raises(tn.InputError, match="a reply is a repeat"):
        tn.preferences(contacts(0, n=30, events=300, directed=False), history="reply")


def test_crowded_ties_have_their_planted_odds_from_start_to_end():
    nets = [ties(seed, 100, own=4) for seed in range(12)]  # a sixth of all pairs become ties
    by_half = pd.concat(odds(net, "team", period=5) for net in nets).groupby("period").mean()
    assert by_half.tolist() == pytest.approx([4, 4], rel=0.12)


def test_a_log_with_only_a_few_items_seldom_shows_a_preference():
    def log(rng):
        edges = {"source": rng.integers(100, size=1000), "target": rng.integers(100, 104, 1000)}
        edges["time"] = 2000 + rng.random(1000)
        nodes = pd.DataFrame({"id": range(104), "team": np.arange(104) % 2})
        return tn.GrowingNetwork.from_pandas(pd.DataFrame(edges), nodes)

    logs = (log(np.random.default_rng(seed)) for seed in range(40))
    p = [tn.preferences(net, "team", layers="month").table()["p"].item() for net in logs]
    assert np.mean(np.less(p, 0.05)) <= 0.125


def test_the_parts_may_come_from_a_column_called_term(net):
    fit = tn.preferences(net, "field", by=net.nodes["marked"].rename("term"))
    assert fit.table()["odds_ratio"].tolist() == pytest.approx([4, 4], rel=0.15)

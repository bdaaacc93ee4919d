"""The functions of the chapter Other networks, against networkx and networks with known habits."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from chapters import chapter
from planted import contacts

import tnull_lite as tn


@pytest.fixture(scope="module")
def book():
    return chapter("other_networks")


def test_only_first_contacts_show_triangles_in_a_log_without_habits(book):
    log = book["simulate_log"](np.random.default_rng(1))
    first, whole = (
        tn.significance(tn.feed_forward_loops, tn.DCM(net), 18).zscore
        for net in (log.simple(), log)
    )
    assert abs(whole) < 3 < first


def test_the_habits_planted_in_a_log_are_found(book):
    log = book["simulate_log"](np.random.default_rng(1), repeat=8, reply=4)
    odds = book["fit_habits"](log).table()["odds_ratio"]
    assert odds.to_dict() == pytest.approx({"repeat": 8, "reply": 4, "closure": 1}, rel=0.2)


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize(
    ("directed", "shift", "terms"),
    [(False, 0, ["repeat", "closure"]), (True, 1000, ["repeat"]), (False, 1000, ["repeat"])],
)
def test_only_the_habits_that_a_network_can_have_are_fitted(book, directed, shift, terms):
    edges = contacts(0, n=100, events=2000).edges
    edges["target"] += shift  # then no sender is ever a recipient
    net = tn.GrowingNetwork.from_pandas(edges, directed=directed)
    assert list(book["fit_habits"](net).table().index) == terms


def test_an_answer_is_quick_only_if_it_comes_from_the_other_person_within_the_hour(book):
    hours = np.array([0, 0.5, 0.6, 0.7, 2, 2.9])
    edges = pd.DataFrame(
        {"source": [*"abbcab"], "target": [*"baaaba"], "time": 2000 + hours / 8766}
    )
    assert book["quick_answers"](tn.GrowingNetwork.from_pandas(edges)) == 2 / 6


def test_coauthors_and_their_clustering_equal_networkx(book):
    rng = np.random.default_rng(0)
    teams = [100 + rng.choice(60, rng.integers(1, 5), replace=False) for _ in range(100)]
    wrote = pd.DataFrame({"source": range(100), "target": teams}).explode("target").astype(int)
    papers = tn.GrowingNetwork.from_pandas(wrote.assign(time=2000 + wrote["source"] // 10))
    graph = nx.projected_graph(nx.from_pandas_edgelist(wrote), set(wrote["target"]))
    assert book["closing"](book["coauthors"](papers)) == {
        "triangles": sum(nx.triangles(graph).values()) // 3,
        "clustering (%)": pytest.approx(100 * nx.transitivity(graph)),
    }


def test_a_preference_for_colleagues_is_not_taken_for_a_habit(book):
    odds = book["fit_habits"](contacts(0, n=100, events=3000, own=4), ["team"]).table()
    expected = {"team": 4, "repeat": 1, "reply": 1, "closure": 1}
    assert odds["odds_ratio"].to_dict() == pytest.approx(expected, rel=0.25)

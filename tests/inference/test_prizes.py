"""Milestones against random lists of the same ages."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import tnull_lite as tn


@pytest.fixture(scope="module")
def net():
    return tn.grow(2000)


def test_random_lists_that_favour_the_old_raise_few_alarms(net):
    rng, scores = np.random.default_rng(0), tn.indegree(net)
    chance = np.exp(-(net.birth - 1980) / 4)
    p, naive = [], []
    for trial in range(100):
        picked = rng.choice(net.ids, 20, replace=False, p=chance / chance.sum())
        prized = net.with_milestones(picked)
        p.append(tn.compare_milestones(prized, scores, n_resamples=39, rng=trial).pvalue)
        naive.append(scores[picked].mean() > scores.mean())
    assert np.mean(naive) > 0.95  # so age alone does set these lists apart
    assert np.mean(np.array(p) <= 0.05) <= 0.1
    assert 0.4 < np.mean(p) < 0.65


def test_the_lists_are_all_those_with_the_same_dates():
    nodes = pd.DataFrame({"id": range(7), "time": [2000] * 4 + [2001] * 2 + [2002]})
    edges = pd.DataFrame({"source": [6], "target": [0]})
    net = tn.GrowingNetwork.from_pandas(edges, nodes, milestones=[0, 1, 4])
    bits = pd.Series(2 ** np.arange(7))
    test = tn.compare_milestones(net, bits, summary=np.sum, peers=1, n_resamples=1200)
    lists = pd.Series(test.null_distribution).value_counts()
    assert test.statistic == 1 + 2 + 16
    assert set(lists.index) == {a + b + c for a, b in combinations(bits[:4], 2) for c in (16, 32)}
    assert lists.between(65, 135).all()


def test_nodes_with_dates_of_their_own_still_have_peers():
    nodes = pd.DataFrame({"id": range(105), "time": 2000 + np.arange(105) / 10})
    edges = pd.DataFrame({"source": [6], "target": [0]})
    net = tn.GrowingNetwork.from_pandas(edges, nodes, milestones=[104])
    assert set(tn.compare_milestones(net, np.arange(105)).null_distribution) == set(range(90, 105))


def test_a_function_a_shuffled_series_and_a_table_agree(net):
    scores = tn.centralities(net, window=100)
    table = tn.compare_milestones(net, scores, n_resamples=39).table()
    for given in (tn.indegree, scores["indegree"].sort_values()):
        test = tn.compare_milestones(net, given, n_resamples=39)
        assert test.null_mean == pytest.approx(table.loc["indegree", "null_mean"])
        assert test.statistic == pytest.approx(scores["indegree"][net.milestones].mean())
    assert table.loc["rescaled indegree", "p"] == 0.05


def test_nodes_without_a_score_take_no_part(net):
    scores = pd.Series(1.0, net.ids).where(np.arange(net.n_nodes) % 2 == 0)
    test = tn.compare_milestones(net, scores, summary=np.sum, n_resamples=9)
    assert set(test.null_distribution) == {scores[net.milestones].count()}


def test_prizes_that_cannot_move_cannot_be_tested(net):
    test = tn.compare_milestones(net.with_milestones(net.ids), tn.indegree, n_resamples=1)
    assert tn.verdict(test, "greater") == "cannot be tested"


def test_refusals(net):
    with pytest.raises(tn.InputError, match="no milestones"):
        tn.compare_milestones(net.with_milestones([]), tn.indegree)
    with pytest.raises(tn.InputError, match="No milestone has a score"):
        tn.compare_milestones(net, tn.indegree(net).drop(net.milestones))
    with pytest.raises(tn.InputError, match="2,000 nodes"):
        tn.compare_milestones(net, [1, 2, 3])

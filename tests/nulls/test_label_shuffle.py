"""Shuffling a column among nodes of one age."""

import numpy as np
import pandas as pd
import pytest
from planted import papers

import tnull_lite as tn


def odds_of_marked(net):
    cited = net.nodes["marked"].to_numpy()[net.target]
    return cited.sum() / (~cited).sum()


def shuffle_test(net, **options):
    null = tn.LabelShuffle(net, "marked", **options)
    return tn.significance(odds_of_marked, null, 39, n_jobs=1)


def test_every_order_within_a_date_and_field_is_equally_likely():
    nodes = pd.DataFrame({"id": range(8), "time": [2000] * 6 + [2001] * 2})
    nodes = nodes.assign(field=list("xxxxxyxx"), name=["a", "b", "c", None, "", "d", "e", "f"])
    net = tn.GrowingNetwork.from_pandas(pd.DataFrame({"source": [7], "target": [0]}), nodes)
    null = tn.LabelShuffle(net, "name", within="field", peers=1)
    drawn = [sample.nodes["name"].sort_index() for sample in null.samples(600, rng=0)]
    counts = pd.Series(
        ["".join(names.fillna("").replace("", "-")) for names in drawn]
    ).value_counts()
    orders = ["abc", "acb", "bac", "bca", "cab", "cba"]
    assert set(counts.index) == {f"{old}--d{new}" for old in orders for new in ("ef", "fe")}
    assert counts.between(28, 75).all()


def test_a_sample_changes_nothing_else():
    net = papers(0, 300)
    before, sample = net.nodes, tn.LabelShuffle(net, "marked").sample(0)
    assert sample.edges.equals(net.edges)
    assert sample.nodes.drop(columns="marked").equals(before.drop(columns="marked"))
    assert not sample.nodes.equals(before)
    assert net.nodes.equals(before)


def test_a_group_at_half_the_odds_is_found_at_that_size():
    tests = [shuffle_test(papers(seed, 3000, neglect=0.5)) for seed in range(3)]
    assert {tn.verdict(test, "less") for test in tests} == {"holds"}
    assert np.mean([test.table()["ratio"] for test in tests]) == pytest.approx(0.5, rel=0.15)


@pytest.mark.parametrize("within", [(), "tiny"])
def test_a_group_that_is_merely_young_is_not_found(within):
    nets = [papers(seed, 1000, young=True) for seed in range(10)]
    for net in nets:
        cited = tn.indegree(net).groupby(net.nodes["marked"]).mean()
        assert cited[True] < 0.7 * cited[False]
    tiny = np.random.default_rng(0).integers(30, size=1000)  # each spans all ages with few nodes
    nets = [tn.GrowingNetwork.from_pandas(net.edges, net.nodes.assign(tiny=tiny)) for net in nets]
    verdicts = [tn.verdict(shuffle_test(net, within=within), "less") for net in nets]
    assert verdicts.count("undecided") >= 8 and verdicts.count("holds") <= 1


def test_a_group_in_a_neglected_field_is_explained_within_fields():
    net = papers(0, 3000, neglect=0.3)
    rng, neglected = np.random.default_rng(0), net.nodes["marked"]
    nodes = net.nodes.assign(field=neglected, marked=rng.random(3000) < 0.1 + 0.6 * neglected)
    net = tn.GrowingNetwork.from_pandas(net.edges, nodes)
    assert tn.verdict(shuffle_test(net), "less") == "holds"
    assert shuffle_test(net, within="field").table()["ratio"].item() == pytest.approx(1, abs=0.08)


def test_a_column_that_cannot_move_cannot_be_tested():
    nodes = pd.DataFrame({"id": range(40), "time": np.repeat([2000, 2001], 20)})
    edges = pd.DataFrame({"source": [39, 38], "target": [0, 37]})
    for marked in (nodes["time"] == 2001, True):
        net = tn.GrowingNetwork.from_pandas(edges, nodes.assign(marked=marked))
        assert not tn.LabelShuffle(net, "marked").testable


def test_refusals():
    net = papers(0, 100)
    with pytest.raises(tn.InputError, match="'country' is none of the columns"):
        tn.LabelShuffle(net, "marked", within="country")
    with pytest.raises(tn.InputError, match="peers"):
        tn.LabelShuffle(net, "marked", peers=0)
    empty = tn.GrowingNetwork.from_pandas(net.edges, net.nodes.assign(marked=None))
    with pytest.raises(tn.InputError, match="No node has a value"):
        tn.LabelShuffle(empty, "marked")


@pytest.mark.parametrize("directed", [True, False])
def test_labels_stay_on_their_side_of_a_two_mode_network(directed):
    edges = pd.DataFrame({"source": range(30), "target": range(30, 60), "time": 2001})
    nodes = pd.DataFrame({"id": range(90), "time": 2000})  # the last 30 have no edge
    nodes["marked"] = (nodes["id"] < 20) | (nodes["id"] > 56)
    null = tn.LabelShuffle(tn.GrowingNetwork.from_pandas(edges, nodes, directed=directed), "marked")
    marked = null.sample(0).nodes["marked"].sort_index()
    assert (marked[:30].sum(), marked[30:60].sum()) == (20, 3)
    assert list(marked) != list(nodes["marked"])

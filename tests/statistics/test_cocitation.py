"""Co-citation and novelty against plain loops, and on a planted pair."""

from collections import Counter
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from labelled import KINDS, references, relatives, tagged

import tnull_lite as tn


def pairs_by_node(net, tags, period):
    """For each node, every pair that it cites, after the start of its period if there is one."""
    born, listed = net.nodes["time"], {}
    order = (lambda name: name) if tags or net.inferred else net.ids.get_loc
    for node, cited in references(net).items():
        values = [tags[name] if tags else [name] for name in cited]
        when = (born[node] // period * period,) if period else ()
        pairs = (pair for two in combinations(values, 2) for pair in product(*two))
        listed[node] = [(*when, *sorted(pair, key=order)) for pair in pairs]
    return listed


def counted(net, tags, period):
    return Counter(pair for own in pairs_by_node(net, tags, period).values() for pair in own)


@pytest.mark.parametrize("period", [None, 5])
@pytest.mark.parametrize("column", [None, "tags"])
@pytest.mark.parametrize("kind", KINDS)
def test_cocitations_agree_with_a_loop(kind, column, period):
    real, tags = tagged(0, kind)
    for net in relatives(real):
        counts = tn.cocitations(net, column, period=period)
        assert counts.to_dict() == counted(net, column and tags, period)
        assert counts.dtype == np.int64


@pytest.mark.parametrize("period", [None, 5])
@pytest.mark.parametrize("column", [None, "tags"])
@pytest.mark.parametrize("kind", KINDS)
def test_novelty_agrees_with_a_loop(kind, column, period):
    net, tags = tagged(1, kind)
    null, tags = tn.DCM(net, 2, "stubs"), column and tags
    samples, z = [counted(sample, tags, period) for sample in null.samples(9, rng=3)], {}
    for pair, real in counted(net, tags, period).items():
        values = [sample[pair] for sample in samples]
        z[pair] = (real - np.mean(values)) / (np.std(values, ddof=1) or 1 / 3)
    expected = [
        np.percentile([z[pair] for pair in own] or np.nan, [50, 10])
        for own in pairs_by_node(net, tags, period).values()
    ]
    scores = tn.novelty(null, column, period=period, n_resamples=9, rng=3, n_jobs=1)
    np.testing.assert_allclose(scores[["conventionality", "novelty"]], expected, atol=1e-12)
    assert scores.index.equals(net.ids)


def from_lists(lists):
    """Nodes 0 to 99 are cited, and in ten journals by their last digit."""
    edges = pd.DataFrame({"source": range(100, 100 + len(lists)), "target": lists})
    ids = np.arange(100 + len(lists))
    nodes = pd.DataFrame({"id": ids, "time": 2000 + (ids >= 100), "journal": ids % 10})
    return tn.GrowingNetwork.from_pandas(edges.explode("target").astype(int), nodes)


def test_a_planted_pair_is_the_only_one_found():
    rng = np.random.default_rng(0)
    lists = [rng.choice(100, 3, replace=False) for _ in range(3000)] + [[17, 42]] * 40
    test = tn.significance(tn.cocitations, tn.DCM(from_lists(lists), 1), 39, "greater")
    assert [set(pair) for pair in test.table().query("p_adjusted <= 0.05").index] == [{17, 42}]


def test_nodes_that_bridge_two_camps_are_the_most_novel():
    rng = np.random.default_rng(0)
    camps = [np.arange(0, 100, 2), np.arange(1, 100, 2)]
    lists = [rng.choice(camps[k % 2], 4, replace=False) for k in range(300)]
    net = from_lists([[2, 4, 5, 7], [10, 16, 19, 33], *lists])
    scores = tn.novelty(tn.DCM(net, 1), "journal", n_resamples=19)["novelty"]
    assert set(scores.index[scores < 0]) == {100, 101}


def test_a_network_with_no_pair():
    net = from_lists([[1], [2]])
    assert tn.cocitations(net).empty
    assert tn.novelty(tn.DCM(net, 1), n_resamples=2).isna().all().all()


def test_too_many_pairs_are_refused_unless_a_column_merges_them():
    nodes = pd.DataFrame({"id": range(20_001), "time": [2001] + [2000] * 20_000, "journal": "J"})
    edges = pd.DataFrame({"source": 0, "target": range(1, 20_001)})
    net = tn.GrowingNetwork.from_pandas(edges, nodes)
    with pytest.raises(tn.InputError, match="199,990,000 pairs"):
        tn.cocitations(net)
    assert tn.cocitations(net, "journal").tolist() == [199_990_000]
    with pytest.raises(tn.InputError, match="references of 0 make 199,990,000 pairs"):
        tn.novelty(tn.DCM(net, 1, "stubs"), "journal")

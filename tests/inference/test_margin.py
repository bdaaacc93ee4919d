"""Timing that the layers still hide, and the tests of several chapters as one family."""

import numpy as np
import pandas as pd
import pytest

import tnull_lite as tn
from tnull_lite.inference.family import stand_together
from tnull_lite.io.datasets import describe


def own_topic(net):
    return tn.self_citations(net, "topic")


def cut_to_years(net):
    nodes = net.nodes.assign(time=net.birth // 1)
    return tn.GrowingNetwork.from_pandas(net.edges[["source", "target"]], nodes)


def test_the_margin_follows_its_definition():
    null = tn.DCM(cut_to_years(tn.grow_timing_only(1500)))
    test = tn.significance(own_topic, null, 39)
    pairs = [np.unique(null.layer, return_inverse=True)[1] + shift for shift in (0, 1)]
    for model, shifted in zip(null.doubled, pairs, strict=True):
        assert np.array_equal(model.layer, shifted // 2)
    thick = [own_topic(sample) for model in null.doubled for sample in model.samples(10, rng=0)]
    scale = null.replaced / np.mean([model.replaced for model in null.doubled])
    gap, wide = test.statistic - test.null_mean, scale * (test.statistic - np.mean(thick))
    assert wide > gap > 0
    assert test.table()["margin"].item() == pytest.approx(2 * (wide - gap))
    assert test.pvalue == tn.compare(test.statistic, test.null_distribution).pvalue


def test_yearly_dates_give_small_p_values_and_no_findings():
    nets = (cut_to_years(tn.grow_timing_only(4000, rng=seed)) for seed in range(10))
    tests = [tn.significance(own_topic, tn.DCM(net), 39) for net in nets]
    assert sum(test.pvalue <= 0.05 for test in tests) >= 5
    assert sum(tn.verdict(test, "greater") == "holds" for test in tests) <= 1


@pytest.mark.parametrize("dated", [cut_to_years, lambda net: net], ids=["years", "months"])
def test_a_real_effect_in_a_small_network_survives(dated):
    null = tn.DCM(dated(tn.grow(800, copying=0.1)))
    assert tn.verdict(tn.significance(tn.feed_forward_loops, null, 39), "greater") == "holds"


@pytest.mark.parametrize(
    ("real", "margin", "outcome"),
    [(50, 11, "holds"), (50, 12, "may be timing"), (50, 99, "may be timing"), (-9, 8, "reversed")],
)
def test_a_finding_must_stand_with_its_gap_less_the_margin(real, margin, outcome):
    test = tn.compare({"a": real}, [{"a": value} for value in range(39)], margin=margin)
    assert tn.verdict(test, "greater") == tn.verdict(test.only("a"), "greater") == outcome
    assert test.pvalue["a"] == 0.05


def test_scores_of_nodes_get_the_same_margin():
    null = tn.DCM(tn.grow(400))
    test, _ = tn.compare_scores(tn.centralities, tn.correlations, null, 19)
    alone = tn.significance(lambda net: tn.correlations(tn.centralities(net)), null, 19)
    assert test.table()["margin"].any()
    pd.testing.assert_frame_equal(test.table(), alone.table())


@pytest.mark.skipif(not describe("arxiv").available, reason="arxiv is not downloaded")
@pytest.mark.filterwarnings("ignore::tnull_lite.DataWarning")
@pytest.mark.parametrize("largest", [20, 50])
def test_the_largest_category_of_arxiv_holds_in_a_sparse_table(largest):
    null = tn.DCM(tn.load("arxiv"))
    test = tn.significance(lambda net: tn.mixing(net, "category", largest=largest), null, 39)
    assert tn.verdict(test, "greater", ("hep-ph", "hep-ph")) == "holds"


def claims(seed):
    """Eighteen tests and two estimates of nothing."""
    rng = np.random.default_rng(seed)
    real, *samples = rng.exponential(size=(200, 18))
    table = pd.DataFrame({"real": real, "margin": 0.0}).reindex(range(20))
    return table.assign(p=rng.random(20)), dict(enumerate(np.transpose(samples)))


def test_twenty_claims_on_noise_seldom_announce_anything():
    assert sum(stand_together(*claims(seed)).any() for seed in range(60)) <= 6


def test_a_strong_claim_stands_among_twenty_unless_it_may_be_timing():
    table, samples = claims(0)
    table["real"] = 1.0
    table.loc[[0, 1], ["real", "margin"]] = [30, 1], [30, 28]
    table.loc[[18, 19], "p"] = 0, 0.02
    assert list(table.index[stand_together(table, samples)]) == [0, 18]

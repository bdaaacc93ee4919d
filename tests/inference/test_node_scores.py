"""Each node's scores against the samples, from running sums."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

import tnull_lite as tn

METRICS = tn.Centralities(window=100)


@pytest.mark.parametrize("dated", [True, False], ids=["dated nodes", "inferred births"])
def test_running_sums_give_what_keeping_every_sample_does(dated):
    net = tn.grow(400, copying=0.5)
    null = tn.DCM(net if dated else tn.GrowingNetwork.from_pandas(net.edges), 20)
    test, nodes = tn.compare_scores(METRICS, tn.correlations, null, 9, rng=3)
    whole = tn.significance(METRICS, null, 9, rng=3)
    for name in whole.statistic:
        for suffix, right in ((", null mean", whole.null_mean), (", null s.d.", whole.null_std)):
            assert np.allclose(nodes[name + suffix], right[name][nodes.index], atol=1e-10)
    z = nodes["PageRank, z"].dropna()
    assert len(z) > 200
    assert np.allclose(z, whole.zscore["PageRank"][z.index])
    alone = tn.significance(lambda sample: tn.correlations(METRICS(sample)), null, 9, rng=3)
    pd.testing.assert_frame_equal(test.table(), alone.table())


def test_no_node_stands_out_that_is_never_cited():
    _, nodes = tn.compare_scores(METRICS, tn.correlations, tn.DCM(tn.grow(800, copying=0.5)), 9)
    never = nodes[nodes["indegree"] == 0]
    assert len(never) > 20
    assert (never["rescaled PageRank, null s.d."] > 0).all()
    assert never.filter(like=", z").isna().all(axis=None)


def test_memory_does_not_grow_with_nodes_times_samples():
    null = tn.DCM(tn.grow(20_000, references=1), 10)

    def peak(n_resamples):
        tracemalloc.start()
        tn.compare_scores(METRICS, lambda scores: scores["PageRank"].max(), null, n_resamples, 0, 1)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    tn.compare_scores(METRICS, tn.correlations, null, 1)  # compiling takes memory too
    assert peak(40) < 1.5 * peak(4)

"""Single entries that stand out among thousands."""

import numpy as np
import pandas as pd
import pytest

import tnull_lite as tn

pytestmark = pytest.mark.filterwarnings("ignore:Entries that lie far")


def bells_and_rare_events(seed, n_rows=200):
    rng = np.random.default_rng(seed)
    rare = (rng.random((n_rows, 600)) < 0.005) * rng.pareto(1, (n_rows, 600))
    return np.hstack([rng.normal(size=(n_rows, 400)), 1.5 + rare])


def test_rare_events_do_not_hide_a_planted_entry():
    values = bells_and_rare_events(0)
    values[0, 7] = 12
    test = tn.compare(values[0], values[1:])
    assert list(test.discoveries().index) == [7]


def test_the_share_of_false_discoveries_is_held():
    found = []
    for values in map(bells_and_rare_events, range(10)):
        values[0, :50] += 5
        found += list(tn.compare(values[0], values[1:]).discoveries(0.1).index)
    assert np.sum(np.array(found) < 50) > 0.9 * 500
    assert np.mean(np.array(found) >= 50) <= 0.1


@pytest.mark.parametrize(("n_resamples", "noise"), [(19, 0), (199, 1e-3)])
def test_too_few_samples_are_said_to_be_so(n_resamples, noise):
    # With noise, an entry that jumps in one sample looks just like the planted one.
    values = bells_and_rare_events(0, n_resamples + 1)
    values += noise * np.random.default_rng(0).normal(size=values.shape)
    values[0, 7] = 12
    with pytest.warns(tn.DataWarning, match=rf"{n_resamples} samples cannot .* takes about \d"):
        assert tn.compare(values[0], values[1:]).discoveries().empty


@pytest.fixture(scope="module")
def pageranks():
    null = tn.DCM(tn.grow_timing_only(800))
    return tn.significance(tn.pagerank, null, 300).null_distribution.to_numpy()


def test_a_null_sample_seldom_has_a_discovery(pageranks):
    tests = (tn.compare(pageranks[k], pageranks[101:]) for k in range(100))
    assert sum(len(test.discoveries()) > 0 for test in tests) <= 10


def test_planted_nodes_are_found_with_199_samples(pageranks):
    real, samples = pageranks[0].copy(), pageranks[101:]
    planted = np.argsort(samples.mean(axis=0))[-50::10]
    real[planted] = (samples.mean(axis=0) + 12 * samples.std(axis=0))[planted]
    assert len(set(planted) & set(tn.compare(real, samples).discoveries().index)) >= 4


def test_counts_of_pairs_in_a_null_sample_show_nothing():
    null = tn.DCM(tn.grow(120, references=4, copying=0.5), 5)
    counts = [tn.cocitations(sample) for sample in null.samples(59, 0)]
    tests = [tn.compare(real, counts[20:]) for real in counts[:20]]
    assert sum(test.pvalue_adjusted.min() <= 0.05 for test in tests) <= 1
    assert sum(len(test.discoveries()) > 0 for test in tests) <= 2


def test_zeros_that_are_not_stored_count_as_those_that_are():
    counts = np.random.default_rng(0).poisson(np.geomspace(0.01, 30, 300), (200, 300))
    counts[0, [5, 150, 299]] = 9, 14, 0
    real, *samples = (pd.Series(row)[row > 0] for row in counts)
    found = list(tn.compare(real, samples).discoveries().index)
    assert found == list(tn.compare(counts[0], counts[1:]).discoveries().index)
    assert {5, 150, 299} <= set(found)

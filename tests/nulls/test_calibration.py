"""False alarms on networks for which the null is true, and the check that users run."""

import numpy as np
import pandas as pd
import pytest

import tnull_lite as tn
from tnull_lite.chapter import toy
from tnull_lite.engine.ranks import pearson, tied

TRIALS, SAMPLES = 400, 199
ORDINARY = tn.grow(150, references=2.5)
HUB_HEAVY = tn.grow(150, references=2, fitness=1.5, ageing=np.inf)


def two_eras():
    """Put one network after the other. They share no layer, so one sample randomizes both."""
    later = HUB_HEAVY.edges[["source", "target"]] + 150
    edges = pd.concat([ORDINARY.edges[["source", "target"]], later])
    births = pd.concat(
        [ORDINARY.nodes["time"].sort_index(), HUB_HEAVY.nodes["time"].sort_index() + 44]
    )
    return tn.GrowingNetwork.from_pandas(
        edges, pd.DataFrame({"id": range(300), "time": births.to_numpy()})
    )


def by_rejection(net, count, rng):
    """Match stubs at random among the born, and throw away each layer that repeats a pair."""
    layer, columns = tn.DCM(net, method="stubs").layer, []
    for rows in (layer == each for each in np.unique(layer)):
        source, time, stubs = net.source[rows], net.time[rows], np.sort(net.target[rows])
        valid = np.empty((0, len(stubs)), int)
        while len(valid) < count:
            tries = np.tile(stubs, (2000, 1))
            for date, first in zip(*np.unique(time, return_index=True), strict=True):
                pool = tries[:, first : np.searchsorted(net.birth[stubs], date, "right")]
                rng.permuted(pool, axis=1, out=pool)
            pairs = np.sort(source * net.n_nodes + tries)
            valid = np.vstack([valid, tries[np.diff(pairs).all(1) & (tries != source).all(1)]])
        columns.append(valid[:count])
    return [net.rewired(net.source, target) for target in np.hstack(columns)]


def four_statistics(net):
    indegree = tn.indegree(net).to_numpy()
    return [
        tn.assortativity(net),
        pearson(indegree, tn.pagerank(net).to_numpy()),
        np.var(net.time - net.birth[net.target]),
        tn.feed_forward_loops(net),
    ]


def statistics(net):
    """The four statistics of the ordinary era, then those of the hub-heavy one."""
    cut = ORDINARY.n_edges
    first = ORDINARY.rewired(net.source[:cut], net.target[:cut])
    second = HUB_HEAVY.rewired(net.source[cut:] - 150, net.target[cut:] - 150)
    return np.array(four_statistics(first) + four_statistics(second))


def alarms(null, seed, statistic=statistics):
    """Whether p <= 0.05 with 199 samples. Five on each side of the real value settle it as no."""
    real, values, sides = np.array(statistic(null.net)), [], 0
    for sample in null.samples(SAMPLES, seed):
        values.append(value := np.array(statistic(sample)))
        sides += np.array([value > real, value < real]) | tied(value, real)
        if sides.min() >= 5:
            return np.zeros(len(real), bool)
    return tn.compare(real, values).pvalue <= 0.05


@pytest.fixture(scope="module")
def fakes():
    return by_rejection(two_eras(), TRIALS, np.random.default_rng(0))


def test_the_default_test_raises_five_percent_false_alarms(fakes):
    layer = tn.DCM(fakes[0]).layer
    assert layer[ORDINARY.n_edges - 1] < layer[ORDINARY.n_edges]
    assert tn.indegree(HUB_HEAVY).max() > HUB_HEAVY.n_nodes / 3
    counts = sum(alarms(tn.DCM(fake), seed) for seed, fake in enumerate(fakes))
    assert counts.max() <= 36
    assert counts.reshape(2, 4)[:, :3].min() >= 7  # the fourth is a count: ties make alarms rarer


def test_stopping_early_decides_as_significance_does(fakes):
    for seed, fake in enumerate(fakes[:10]):
        null = tn.DCM(fake, method="stubs")
        test = tn.significance(four_statistics, null, SAMPLES, rng=seed, n_jobs=1)
        assert list(alarms(null, seed, four_statistics)) == list(test.pvalue <= 0.05)


def test_the_same_count_exposes_a_wrong_null(fakes):
    assert sum(alarms(tn.CM(fake, "stubs"), 0, four_statistics) for fake in fakes[:10]).max() >= 8


def test_a_rigid_network_is_too_constrained():
    net = toy("x>a x>b x>c y>a y>b z>a", {2000: "a b c", 2001: "x y z"})
    found = tn.diagnose(tn.DCM(net))
    assert (found.free, found.real_left, found.testable, found.mixed) == (0, 1, False, True)


def test_thin_layers_are_too_constrained():
    net = tn.grow(150)
    assert tn.diagnose(tn.DCM(net, 5)).testable
    assert not tn.diagnose(tn.DCM(net, 10_000)).testable


def test_real_edges_left_agree_with_theory():
    # In a random matching of 50 sources to 50 targets, one keeps its partner on average.
    born = {2000: " ".join(f"t{i}" for i in range(50)), 2001: " ".join(f"s{i}" for i in range(50))}
    found = tn.diagnose(tn.DCM(toy(" ".join(f"s{i}>t{i}" for i in range(50)), born)))
    assert found.free == 1
    assert found.real_left == pytest.approx(1 / 50, abs=0.01)


@pytest.mark.parametrize(("sweeps", "mixed"), [(None, True), (1, False)])
def test_too_few_sweeps_are_noticed(sweeps, mixed):
    net = tn.grow(600, references=5, fitness=1.5, ageing=np.inf)
    assert tn.diagnose(tn.DCM(net, 1, sweeps=sweeps)).mixed == mixed


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("method", ["exact", "stubs"])
def test_edges_kept_follow_ids_when_births_are_inferred(directed, method):
    rng = np.random.default_rng(0)
    pairs = np.column_stack(np.triu_indices(25, 1))[rng.permutation(300)[:90]]
    edges = pd.DataFrame(pairs, columns=["source", "target"]).assign(time=2000 + rng.random(90))
    net = tn.GrowingNetwork.from_pandas(edges, directed=directed)
    sample = tn.DCM(net, 2, method).sample(0)
    graph = sample.to_networkx()
    expected = [graph.has_edge(u, v) for u, v in net.edges[["source", "target"]].to_numpy()]
    assert list(tn.edges_kept(net, sample)) == expected


def test_diagnose_refuses_a_model_without_sweeps():
    with pytest.raises(tn.InputError, match="CM, DCM or NDCM"):
        tn.diagnose(tn.MaxEntropyDCM(tn.grow(100)))

"""Rejection sampling: which groups may have it, and that its samples are those of the sweeps."""

from itertools import combinations

import numpy as np
import pytest
from enumeration import assert_uniform, random_network, state, valid_networks
from scipy import stats

import tnull_lite as tn
from tnull_lite.chapter import toy
from tnull_lite.engine.rejection import self_contained

pytestmark = pytest.mark.filterwarnings("ignore:Left out", "ignore:.*still mixing")


def by_rejection(null):
    return (null.group >= 0) & (null.sweeps == 0)


@pytest.mark.parametrize(
    ("edges", "born", "count"),
    [
        ("x>a x>b y>a y>c z>b", {2000: "a b c", 2001: "x y z"}, 5),
        ("a>b b>c c>a", {2000: "a b c"}, 2),  # no loops
        ("b>a c>a d>b e>c", {2000.1: "a", 2000.2: "b", 2000.3: "c", 2000.4: "d", 2000.5: "e"}, 4),
    ],
)
def test_rejection_sampling_is_uniform_on_known_cases(edges, born, count):
    null = tn.DCM(toy(edges, born), "year")
    expected = valid_networks(null.net, null.layer)
    assert by_rejection(null).all()
    assert len(expected) == count
    assert_uniform(null, expected, 400)


@pytest.mark.parametrize("own_times", [False, True])
@pytest.mark.parametrize("labels", ["none", "of the target", "of the edge"])
def test_shuffled_and_swept_groups_together_are_uniform(own_times, labels):
    n_rejection = 0
    for seed in range(12):
        net = random_network(seed, 7, 11, dates=3, own_times=own_times)
        within = {
            "none": np.zeros(net.n_edges, int),
            "of the target": net.target % 2,
            "of the edge": np.arange(net.n_edges) % 2,
        }[labels]
        if labels == "of the edge":  # two networks that differ only in labels must look different
            edges = net.edges.assign(time=net.time + within / 100, label=within)
            net = tn.GrowingNetwork.from_pandas(edges, net.nodes)
            within = net.edges["label"].to_numpy()
        null = tn.DCM(net, "year", within=within)
        if np.bincount(null.group + 1)[1:].max(initial=0) <= 6:  # else too many to list
            assert_uniform(null, valid_networks(net, 2 * null.layer + within), 25)
            n_rejection += by_rejection(null).any()
    assert n_rejection


def test_no_other_group_can_link_a_pair_of_a_self_contained_one():
    random, n_marked = np.random.default_rng(0), 0
    for _ in range(300):
        ends = random.integers([12, 25], size=(18, 2)).astype(np.int32)
        bounds = np.r_[0, np.sort(random.choice(np.arange(1, 18), 6, replace=False)), 18]
        groups = np.split(ends, bounds[1:-1])
        could_link = [{(u, v) for u in group[:, 0] for v in group[:, 1]} for group in groups]
        marked = self_contained(ends, bounds)
        for one, other in combinations(range(7), 2):
            assert could_link[one].isdisjoint(could_link[other]) or not marked[[one, other]].any()
        for sources in (group[:, 0] for group, mark in zip(groups, marked, strict=True) if mark):
            assert 1 + np.count_nonzero(np.diff(sources)) == len(set(sources))
        n_marked += marked.sum()
    assert 300 < n_marked < 1800


@pytest.mark.parametrize("by_year", [False, True])
def test_rejection_sampling_gives_the_statistics_of_many_sweeps(by_year):
    net = tn.grow(1500, copying=0.5)
    within = net.birth[net.target] // 1 if by_year else None
    null, swept = (tn.DCM(net, within=within, sweeps=sweeps) for sweeps in (None, 30))
    assert by_rejection(null).mean() > 0.5
    assert not by_rejection(swept).any()

    def measure(sample):
        return tn.edges_kept(net, sample).sum(), tn.feed_forward_loops(sample), sample.lag.std()

    ours, theirs = (list(tn.simulate(measure, each, 150)) for each in (null, swept))
    assert not (stats.ttest_ind(ours, theirs).pvalue < 1e-3).any()
    assert len(state(null.sample(0))) == net.n_edges


def test_a_layer_in_which_nearly_every_shuffle_fails_is_swept():
    pairs = [f"s{i}>t{j}" for i in range(12) for j in range(12) if i != j]
    names = {year: " ".join(f"{k}{i}" for i in range(12)) for year, k in [(0, "t"), (1, "s")]}
    assert tn.DCM(toy(" ".join(pairs), names)).sweeps.all()


def test_the_phrase_for_methods_says_how_the_edges_are_drawn():
    born = {2000: "a b c d", 2001: "x y", 2002: "z"}
    net = toy("x>a x>b y>c z>d", born)
    assert tn.DCM(net).sampling == "by rejection sampling for 75% of the edges, with 25% held fixed"
    assert tn.CM(net, sweeps=5).sampling == "by Markov chain Monte Carlo for 100% of the edges"
    assert tn.DCM(net, method="stubs").sampling.startswith("by stub matching")
    purchases = toy("x>a x>a y>b z>a", born, repeats="keep")
    assert tn.CM(purchases).sampling == "by a direct shuffle for 100% of the edges"

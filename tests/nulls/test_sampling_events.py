"""The null models on tables of events, in which a pair may be linked again and again."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from enumeration import assert_uniform, random_network, valid_networks
from scipy import stats

import tnull_lite as tn
from tnull_lite.commands.cli import main

pytestmark = pytest.mark.filterwarnings("ignore:Left out", "ignore:.*still mixing")


def events(rows, nodes=None, **options):
    """One event a day, from text such as "x>a x>a y>b"."""
    edges = pd.DataFrame([row.split(">") for row in rows.split()], columns=["source", "target"])
    edges["time"] = 2010 + edges.index / 365
    return tn.GrowingNetwork.from_pandas(edges, nodes, repeats="keep", **options)


def independent(seed, n_people=60, n_events=2500, **options):
    """People differ in how active they are, and who is active changes halfway. No one is picky."""
    rng = np.random.default_rng(seed)
    shares = rng.dirichlet(np.full(n_people, 0.7), 2)
    ends = np.vstack([rng.choice(n_people, (n_events // 2, 2), p=share) for share in shares])
    edges = pd.DataFrame(ends, columns=["source", "target"])
    edges["time"] = np.linspace(2010, 2011, n_events)
    return tn.GrowingNetwork.from_pandas(edges, **options)


def in_layers(net, layer):
    source = Counter(zip(net.edges["source"], layer, strict=True))
    target = Counter(zip(net.edges["target"], layer, strict=True))
    return (source, target) if net.directed else source + target


@pytest.mark.parametrize("sweeps", [None, 2])
def test_the_one_event_to_b_takes_each_row_equally_often(sweeps):
    null = tn.DCM(events("x>a x>a y>b y>a"), 1, sweeps=sweeps)
    rows = Counter(list(sample.edges["target"]).index("b") for sample in null.samples(400, 0))
    assert sorted(rows) == [0, 1, 2, 3]
    assert stats.chisquare(list(rows.values())).pvalue > 1e-3


def test_no_event_becomes_a_self_loop():
    null = tn.DCM(events("a>b b>a"), 1)
    assert all(sample.edges.equals(null.net.edges) for sample in null.samples(20, 0))
    assert not null.testable


@pytest.mark.parametrize("sweeps", [None, 30])
@pytest.mark.parametrize(
    ("rows", "options", "count"),
    [
        ("a>b b>c c>a", {}, 2),  # only a rotation reverses the cycle
        ("a>b a>b b>a b>c c>a", {}, 4),
        ("a>b a>b b>c c>d", {"directed": False}, 48),
        ("x>a x>a y>b y>a z>b", {"directed": False}, 10),  # two-mode
    ],
)
def test_samples_are_uniform_over_the_assignments_to_rows(rows, options, count, sweeps):
    net = events(rows, **options)
    expected = valid_networks(net, np.zeros(net.n_edges), time_rule=False)
    assert len(expected) == count
    assert_uniform(tn.DCM(net, 1, sweeps=sweeps), expected, 20)


@pytest.mark.parametrize("seed", range(1, 4))
@pytest.mark.parametrize("sweeps", [None, 30])
@pytest.mark.parametrize(("directed", "n_edges"), [(True, 11), (False, 6)])
def test_samples_are_uniform_with_births_and_labels(seed, sweeps, directed, n_edges):
    drawn = random_network(seed, 5, n_edges, 3, own_times=True, directed=directed, repeats="keep")
    edges = drawn.edges.assign(time=drawn.time + np.arange(drawn.n_edges) / 100)
    net = tn.GrowingNetwork.from_pandas(edges, drawn.nodes, directed=directed, repeats="keep")
    label = np.arange(net.n_edges) % 2
    assert_uniform(tn.DCM(net, 1, within=label, sweeps=sweeps), valid_networks(net, label), 10)


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("layers", ["auto", "week", 1])
def test_each_node_keeps_its_events_in_each_layer(directed, layers):
    net = independent(0, directed=directed)
    null = tn.DCM(net, layers)
    sample = null.sample(0)
    assert net.repeated
    assert sample.repeated
    assert (sample.source != sample.target).all()
    assert in_layers(sample, null.layer) == in_layers(net, null.layer)
    assert np.array_equal(tn.DCM(sample, layers).layer, null.layer)


def test_stub_matching_discards_only_self_loops():
    null = tn.CM(events("a>b a>b a>b b>a"), "stubs")
    left = Counter(sample.n_edges for sample in null.samples(400, 0))
    assert stats.chisquare([left[4], left[2]], [100, 300]).pvalue > 1e-3
    assert null.expected_edges("a", "b") == pytest.approx(3 * 3 / 4)
    assert null.entropy() == pytest.approx(2 * stats.entropy([3, 1]))


def test_labels_may_be_given_for_each_pair():
    net = events("x>a x>a y>b y>a")
    by_pair = pd.Series({("y", "a"): 1, ("x", "a"): 0, ("y", "b"): 1})
    assert list(tn.DCM(net, 1, within=by_pair).group) == [0, 0, 1, 1]


def test_a_mailbox_is_mixed_although_its_owner_is_in_every_event():
    rng = np.random.default_rng(0)
    others, sent = rng.integers(1, 500, 3000), rng.random(3000) < 0.05
    edges = pd.DataFrame({"source": others * ~sent, "target": others * sent})
    net = tn.GrowingNetwork.from_pandas(edges.assign(time=np.linspace(2010, 2011, 3000)))
    real = net.edges["target"][sent]
    unmoved = [(sample.edges["target"][sent] == real).sum() for sample in tn.CM(net).samples(60, 0)]
    expected = (real.value_counts() ** 2).sum() / len(real)  # as in one shuffle of what was sent
    assert np.mean(unmoved) == pytest.approx(expected, abs=0.5)


@pytest.mark.parametrize("directed", [True, False])
def test_an_event_is_replaced_if_its_row_changes(directed):
    net = independent(0, n_people=8, directed=directed)  # any sample links nearly all pairs again
    null = tn.DCM(net, "month")
    real, drawn = (each.edges[["source", "target"]].to_numpy() for each in (net, null.sample(0)))
    changed = (np.sort(real) != np.sort(drawn)).any(axis=1)
    assert null.replaced == pytest.approx(changed.mean(), abs=0.04)
    assert null.testable
    assert tn.diagnose(null).mixed


@pytest.mark.parametrize("directed", [True, False])
def test_independent_events_give_few_findings(directed):
    def statistics(net):
        pairs = net.simple()
        found = {"triangles": tn.feed_forward_loops(pairs), "assortativity": tn.assortativity(net)}
        if directed:
            found["reciprocity"] = pairs.adjacency().multiply(pairs.adjacency().T).sum()
        return found

    findings = []
    for seed in range(12):
        null = tn.DCM(independent(seed, n_events=1200, directed=directed))
        tests = tn.significance_each(statistics, null, 39, rng=seed, n_jobs=1)
        findings += [tn.verdict(test, "greater") for test in tests.values()]
    assert "cannot be tested" not in findings
    assert np.isin(findings, ["holds", "reversed"]).mean() <= 0.1


def test_replies_are_found():
    edges = independent(0, n_events=1200).edges
    replies = edges[::5].rename(columns={"source": "target", "target": "source"})
    net = tn.GrowingNetwork.from_pandas(pd.concat([edges, replies.assign(time=replies.time + 0.1)]))

    def reciprocity(net):
        linked = net.simple().adjacency()
        return linked.multiply(linked.T).sum() / linked.sum()

    assert tn.verdict(tn.significance(reciprocity, tn.DCM(net), 39, rng=0), "greater") == "holds"


def test_randomize_writes_every_event(tmp_path):
    net = independent(0, n_events=600)
    net.edges.to_csv(tmp_path / "log.csv", index=False)
    main(["randomize", str(tmp_path / "log.csv"), "--samples", "1", "--out", str(tmp_path / "out")])
    sample = tn.read(tmp_path / "out" / "sample_001.csv")
    assert sample.repeated
    assert tn.indegree(sample).to_dict() == tn.indegree(tn.read(tmp_path / "log.csv")).to_dict()
    assert sample.n_edges == net.n_edges


def test_randomize_keeps_two_modes_in_their_columns(tmp_path):
    edges = independent(0, n_events=600).edges
    edges.assign(target=edges["target"] + 1000).to_csv(tmp_path / "log.csv", index=False)
    options = ["--undirected", "--samples", "1", "--out", str(tmp_path / "out")]
    main(["randomize", str(tmp_path / "log.csv"), *options])
    sample = pd.read_csv(tmp_path / "out" / "sample_001.csv")
    assert sample["source"].max() < 1000 <= sample["target"].min()

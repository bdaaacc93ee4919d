"""Every public function and command, on a small and a large network."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import tnull_lite as tn
from benchmarks.common import TNULL, command, networks, row, seconds


def with_labels(net):
    """The same network, in which each node has one of 200 groups and three authors, at random."""
    random = np.random.default_rng(0)
    people = random.integers(net.n_nodes // 2, size=(net.n_nodes, 3))
    labels = {
        "group": random.integers(200, size=net.n_nodes).astype(str),
        "authors": ["; ".join(names) for names in people.astype(str)],
    }
    return tn.GrowingNetwork.from_pandas(net.edges, net.nodes.assign(**labels))


def calls(net):
    edges, nodes, scores, null = net.edges, net.nodes, tn.centralities(net), tn.DCM(net)
    sample, middle = null.sample(0), net.time[net.n_edges // 2]
    yield "from_pandas", tn.GrowingNetwork.from_pandas, edges, nodes
    yield "edges", getattr, net, "edges"
    yield "until", net.until, middle
    yield "subgraph", net.subgraph, net.ids[::2]
    yield "adjacency", net.adjacency
    if net.n_edges < 10**6:  # above that, networkx needs gigabytes
        yield "to_networkx", net.to_networkx
        yield "from_networkx", tn.GrowingNetwork.from_networkx, net.to_networkx()
    yield "grow", tn.grow, net.n_nodes
    yield "expected_edges", null.expected_edges, net.ids[-1], net.ids[0]
    yield "entropy", null.entropy
    yield "lag_distance", tn.lag_distance, net, sample
    yield "neighbor_degree", tn.neighbor_degree, net, "citing"
    yield "correlations", tn.correlations, scores
    yield "identification_rate", tn.identification_rate, net, tn.centralities
    yield "significance, 10 samples", tn.significance, tn.assortativity, null, 10
    yield "diagnose", tn.diagnose, null
    yield "robustness, 10 samples", tn.robustness, tn.tilt, {"CM": tn.CM(net), "DCM": null}, 10
    yield "compare_milestones", tn.compare_milestones, net, scores["PageRank"]
    yield "grow_timing_only", tn.grow_timing_only, net.n_nodes
    yield "grow, with fields", partial(tn.grow, founding=0.03), net.n_nodes
    labelled = with_labels(net)
    yield "mixing", tn.mixing, labelled, "group"
    yield "self_citations", tn.self_citations, labelled, "authors"
    yield "cocitations", tn.cocitations, labelled, "group"
    yield "novelty, 10 samples", partial(tn.novelty, n_resamples=10), tn.DCM(labelled), "group"
    for name in [
        "CM",
        "DCM",
        "NDCM",
        "MaxEntropyDCM",
        "choose_layers",
        "indegree",
        "h_index",
        "centralities",
        "assortativity",
        "tilt",
        "neighbor_curves",
        "pagerank_agreement",
        "disruption",
        "feed_forward_loops",
        "triad_census",
    ]:
        yield name, getattr(tn, name), net


def commands(net, folder):
    edges, nodes, milestones = (folder / f"{name}.csv" for name in ("edges", "nodes", "milestones"))
    net.edges[["source", "target"]].to_csv(edges, index=False)
    net.nodes.to_csv(nodes)
    net.milestones.to_series().to_csv(milestones, index=False)
    files = edges, "--nodes", nodes
    yield "describe", "describe", *files
    yield "randomize, 10 samples", "randomize", *files, "--samples", 10, "--out", folder / "samples"
    report = "report", *files, "--milestones", milestones, "--out", folder / "report"
    yield "report, 10 samples", *report, "-p", "n_resamples", 10


def timed(task, network, *words, target=""):
    took, _, peak = command(*words)
    return row(task, network, took, target=target, note=f"{peak:.2f} GiB")


def rows(quick):
    for name, net in networks(quick, ["rfc"]):
        for task, function, *args in calls(net):
            yield row(f"`{task}`", name, seconds(function, *args, runs=2))
        with tempfile.TemporaryDirectory() as folder:
            for task, *words in commands(net, Path(folder)):
                yield timed(f"`tnull` {task}", name, *TNULL, *words)
    code = "import tnull_lite as tn; tn.DCM(tn.load('rfc')).sample(0)"
    yield timed("import, load and a first sample", "rfc", sys.executable, "-c", code, target="2 s")

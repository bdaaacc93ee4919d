"""Every public function and command, on a small and a large network."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import tnull_lite as tn
from benchmarks.common import TNULL, command, networks, row, seconds
from benchmarks.kinds import messages
from tnull_lite.io.home import HOME
from tnull_lite.network.memberships import from_cells

HISTORY = ["repeat", "reply", "closure"]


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
    yield "memberships, from text", from_cells, labelled.nodes["authors"]
    yield "preferences, two terms", tn.preferences, labelled, ["group", "authors"]
    yield "preferences, by decade", partial(tn.preferences, period=10), labelled, "group"
    shuffle = tn.LabelShuffle(labelled, "group")
    yield "LabelShuffle", tn.LabelShuffle, labelled, "group"
    yield "LabelShuffle, one sample", shuffle.sample
    log = messages(net.n_edges, directed=True)
    yield "events: simple", log.simple
    yield "events: DCM", tn.DCM, log
    yield "events: preferences", partial(tn.preferences, history=HISTORY), log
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
    with_labels(net).nodes.to_csv(nodes)
    net.milestones.to_series().to_csv(milestones, index=False)
    files = edges, "--nodes", nodes
    yield "`tnull describe`", *TNULL, "describe", *files
    randomize = "randomize", *files, "--samples", 10, "--out", folder / "samples"
    yield "`tnull randomize`, 10 samples", *TNULL, *randomize
    report = "report", *files, "--milestones", milestones, "--out", folder / "report"
    columns = "--group", "group", "--authors", "authors"
    yield "`tnull report`, 10 samples", *TNULL, *report, *columns, "-p", "n_resamples", 10

    description = folder / "network.yml"
    text = "edges: edges.csv\nnodes: {file: nodes.csv, group: group, authors: authors}"
    description.write_text(text, encoding="utf-8")
    chapter = HOME / "notebooks" / "groups.ipynb", folder / "out.ipynb", "--cwd", folder
    papermill = sys.executable, "-m", "papermill", "--no-progress-bar", *chapter
    yield "the chapter *How much?*", *papermill, "-p", "dataset", description


def timed(task, network, *words, target=""):
    took, _, peak = command(*words)
    return row(task, network, took, target=target, note=f"{peak:.2f} GiB")


def rows(quick):
    for name, net in networks(quick, ["rfc"]):
        for task, function, *args in calls(net):
            yield row(f"`{task}`", name, seconds(function, *args, runs=2))
        with tempfile.TemporaryDirectory() as folder:
            for task, *words in commands(net, Path(folder)):
                yield timed(task, name, *words)
    code = "import tnull_lite as tn; tn.DCM(tn.load('rfc')).sample(0)"
    yield timed("import, load and a first sample", "rfc", sys.executable, "-c", code, target="2 s")

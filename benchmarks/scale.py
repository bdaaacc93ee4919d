"""Time and memory as networks grow, and on other kinds of network."""

import pickle
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import tnull_lite as tn
from benchmarks.common import command, row, seconds, synthetic

# A fresh process, so that its memory is that of sampling and not of growing the network.
SAMPLING = """
import pathlib, pickle, sys, timeit, tnull_lite as tn
null = tn.DCM(pickle.loads(pathlib.Path(sys.argv[1]).read_bytes()))
print(min(timeit.repeat(null.sample, number=1, repeat=3)))
tn.significance(lambda sample: sample.n_edges, null, int(sys.argv[2]))
"""


def variants(net):
    """The same network with one huge reference list, with edges that come later, and undirected."""
    edges, nodes, build = net.edges, net.nodes, tn.GrowingNetwork.from_pandas
    hub = pd.DataFrame({"source": net.ids[-1], "target": net.ids[:100_000]})
    later = net.time + np.random.default_rng(0).exponential(2, net.n_edges)
    yield f"one node with {len(hub):,} references", build(pd.concat([edges, hub]), nodes), ""
    yield (
        "time-stamped edges",
        build(edges.assign(time=np.where(later < 2020, later, net.time)), nodes),
        "0.5x",
    )
    yield "undirected", build(edges, nodes, directed=False), "0.5x"


def seconds_per_edge(net, layers="auto"):
    return seconds(tn.DCM(net, layers).sample, runs=5) / net.n_edges


def other_kinds(net):
    others = list(variants(net))
    for layers in (100, "auto"):
        per_edge = seconds_per_edge(net, layers)
        for name, other, target in others:
            ours, theirs = seconds(tn.DCM(other, layers).sample, runs=5), per_edge * other.n_edges
            yield row(f"exact sample, {layers=}", name, ours, "citations, as many", theirs, target)


def rows(quick):
    share = 0.1 if quick else 1
    net = synthetic(share)
    yield from other_kinds(net)
    per_edge = seconds_per_edge(net)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "net.pickle")
        for size, samples in ((1, 10), (1, 100), (10, 4)):
            net = synthetic(share * size)
            path.write_bytes(pickle.dumps(net))
            _, output, peak = command(sys.executable, "-c", SAMPLING, path, samples)
            note = f"{samples} samples on 2 cores peak at {peak:.2f} GiB"
            target = "0.67x, 8 GiB" if size > 1 else ""
            yield row(
                "exact sample",
                f"{net.n_edges:,} edges",
                float(output),
                "the first size, per edge",
                per_edge * net.n_edges,
                target,
                note,
            )
    synthetic.cache_clear()

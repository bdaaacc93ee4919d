"""A sample in the default layers, on the kinds of network that are not plain citations."""

from functools import partial

import numpy as np
import pandas as pd

import tnull_lite as tn
from benchmarks.common import in_turns, row, synthetic


def variants(net):
    """Yield the network with a node that cites all, and with a time of its own for each edge."""
    edges, nodes = net.edges, net.nodes
    review = pd.DataFrame({"source": net.ids[-1], "target": net.ids[:-1]})
    yield "one node cites all", tn.GrowingNetwork.from_pandas(pd.concat([edges, review]), nodes)
    later = net.time + np.random.default_rng(0).exponential(2, net.n_edges)
    edges["time"] = np.where(later < 2020, later, net.time)
    yield "each edge has its own time", tn.GrowingNetwork.from_pandas(edges, nodes)


def messages(n_events, directed):
    """Make up independent messages over three years, among people of unequal activity."""
    rng = np.random.default_rng(0)
    activity = rng.lognormal(0, 1, n_events // 100)
    ends = rng.choice(len(activity), (n_events, 2), p=activity / activity.sum())
    edges = pd.DataFrame(ends, columns=["source", "target"])
    edges["time"] = 2000 + 3 * rng.random(n_events)
    return tn.GrowingNetwork.from_pandas(edges, directed=directed, repeats="keep")


def event_rows(n_events):
    import reticula

    sent, ties = messages(n_events, directed=True), messages(n_events, directed=False)
    events = zip(ties.source.tolist(), ties.target.tolist(), ties.time.tolist(), strict=True)
    network = reticula.undirected_temporal_network[reticula.int64, reticula.double](list(events))
    shuffle = reticula.microcanonical_reference_models.instant_event_shuffling
    *ours, plain, theirs = in_turns(
        tn.DCM(sent).sample,
        tn.DCM(ties).sample,
        partial(np.random.default_rng(0).permutation, ties.target.copy()),
        partial(shuffle, network, reticula.mersenne_twister(0)),
        runs=5,
    )
    for kind, each in zip(("directed", "undirected"), ours, strict=True):
        name = f"{n_events:,} {kind} events"
        yield row("exact sample", name, each, "one plain shuffle", plain, "0.25x")
        yield row("exact sample", name, each, "reticula, undirected", theirs, "10x")


def rows(quick):
    net = synthetic(0.1 if quick else 1)
    later = net.edges.assign(time=net.time + 1 / 12)
    for name, edges in {"dated by newcomers": net.edges, "with both ends moving": later}.items():
        ties = tn.GrowingNetwork.from_pandas(edges, net.nodes, directed=False)
        ours, theirs = in_turns(tn.DCM(ties).sample, tn.DCM(net).sample, runs=3)
        yield row("exact sample", f"undirected, {name}", ours, "directed", theirs, "0.5x")
    for name, other in variants(net):
        ours, theirs = in_turns(tn.DCM(other).sample, tn.DCM(other, 100).sample, runs=3)
        yield row("exact sample", name, ours, "L = 100", theirs, "0.67x")
    yield from event_rows(10**6)

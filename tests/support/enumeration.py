"""Every network that a null model should draw, found by brute force and without the sampler."""

from collections import Counter
from itertools import permutations, product

import numpy as np
import pandas as pd
from scipy import stats

import tnull_lite as tn


def random_network(seed, n_nodes, n_edges, dates=4, own_times=False, births=True, **options):
    """Has hubs, same-date edges, and now and then a forward one."""
    rng = np.random.default_rng(seed)
    born = np.sort(rng.integers(2000, 2000 + dates, n_nodes)).astype(float)
    ends = (n_nodes * rng.random((n_edges, 2)) ** [1, 2]).astype(int)
    back = (born[ends[:, 0]] < born[ends[:, 1]]) & (rng.random(n_edges) < 0.95)
    ends[back] = ends[back, ::-1]
    edges = pd.DataFrame(ends, columns=["source", "target"])
    if own_times:
        edges["time"] = born[ends].max(axis=1) + rng.integers(0, 3, n_edges)
    nodes = pd.DataFrame({"id": range(n_nodes), "time": born}) if births else None
    return tn.GrowingNetwork.from_pandas(edges, nodes, **{"repeats": "first"} | options)


def state(net):
    """What tells two networks on the same nodes apart: their dated pairs. Events need own times."""
    ends = zip(net.ids[net.source], net.ids[net.target], strict=True)
    pairs = [pair if net.directed else tuple(sorted(pair)) for pair in ends]
    return frozenset(zip(pairs, net.time, strict=True))


def valid_networks(net, group, time_rule=True):
    """Try every way to arrange the stubs of each group of edges."""
    edges, born = net.edges, net.nodes["time"]
    ends = edges[["source", "target"]].to_numpy()
    movable = ~net.forward if time_rule else np.ones(net.n_edges, bool)
    rows = [np.flatnonzero((group == g) & movable) for g in np.unique(group)]
    columns = slice(1, 2) if net.directed else slice(0, 2)
    if (sides := net.nodes.get("two_mode_side")) is not None:  # the first column stays, as a source
        ends = np.array([sorted(pair, key=sides.get) for pair in ends])
        columns = slice(1, 2)
    found = set()
    for arrangement in product(*(set(permutations(ends[r, columns].ravel())) for r in rows)):
        new = ends.copy()
        for r, stubs in zip(rows, arrangement, strict=True):
            new[r, columns] = np.reshape(np.array(stubs, object), new[r, columns].shape)
        pairs = [tuple(pair if net.directed else sorted(pair)) for pair in new]
        repeats = len(set(pairs)) < len(pairs) and not net.repeated
        if repeats or any(u == v for u, v in pairs):
            continue
        dated = list(zip(pairs, net.time, strict=True))
        early = [max(born[u], born[v]) > time for (u, v), time in dated]
        if not (time_rule and (movable & early).any()):
            found.add(frozenset(dated))
    return found


def assert_uniform(null, expected, per_network=60):
    """The samples are these networks and no others, and about equally often."""
    seen = Counter(map(state, null.samples(per_network * len(expected), rng=1)))
    assert set(seen) == expected
    assert len(seen) == 1 or stats.chisquare(list(seen.values())).pvalue > 1e-4

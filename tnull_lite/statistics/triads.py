"""Patterns of edges among three nodes."""

from math import comb

import numpy as np
import pandas as pd

from tnull_lite.engine.arrays import group_by
from tnull_lite.engine.triangles import count_triangles
from tnull_lite.network.growing import GrowingNetwork

TRIADS = "003 012 102 021D 021U 021C 111D 111U 030T 030C 201 120D 120U 120C 210 300"


def feed_forward_loops(net: GrowingNetwork) -> int:
    """Count the cases of i citing j, j citing k and i citing k. If undirected, the triangles.

    Among events, each linked pair counts once.
    """
    pairs = net.simple()
    cites = group_by(pairs.source, pairs.target, pairs.n_nodes)
    return count_triangles(cites, cites, cites)


def triad_census(net: GrowingNetwork) -> pd.Series:
    """Count the sets of three nodes by their pattern of edges, as networkx's `triadic_census` does.

    The digits of a name count the pairs that are linked both ways, one way and not at all. A
    letter tells apart Down, Up, Chain or Cycle, and Transitive; "030T" is the feed-forward loop.
    An undirected edge counts as a link both ways. Among events, each linked pair counts once.

    Only triangles are searched for. The rest follows from the degrees, so a hub costs little.

    Examples
    --------
    >>> net = tn.grow(500)
    >>> bool(tn.triad_census(net)["030T"] == tn.feed_forward_loops(net))
    True
    """
    links = net.simple().adjacency().astype(bool)
    both_ways = links.multiply(links.T)
    one_way = links > both_ways
    out, in_, mutual = ((m.indptr, m.indices) for m in (one_way, one_way.T.tocsr(), both_ways))
    n = dict.fromkeys(TRIADS.split(), 0)
    n["030T"] = count_triangles(out, out, out)
    n["030C"] = count_triangles(out, in_, out) // 3
    n["120D"] = count_triangles(mutual, in_, in_) // 2
    n["120U"] = count_triangles(mutual, out, out) // 2
    n["120C"] = count_triangles(mutual, out, in_)
    n["210"] = count_triangles(mutual, mutual, out)
    n["300"] = count_triangles(mutual, mutual, mutual) // 6

    # Two links at one node make an open triad, unless they are a corner of a triangle.
    k_out, k_in, k_mutual = (np.diff(start).astype(np.int64) for start, _ in (out, in_, mutual))
    n["021D"] = int(k_out @ (k_out - 1)) // 2 - n["030T"] - n["120D"]
    n["021U"] = int(k_in @ (k_in - 1)) // 2 - n["030T"] - n["120U"]
    n["021C"] = int(k_out @ k_in) - n["030T"] - 3 * n["030C"] - n["120C"]
    n["111D"] = int(k_mutual @ k_in) - 2 * n["120D"] - n["120C"] - n["210"]
    n["111U"] = int(k_mutual @ k_out) - 2 * n["120U"] - n["120C"] - n["210"]
    n["201"] = int(k_mutual @ (k_mutual - 1)) // 2 - n["210"] - 3 * n["300"]
    # Each link is in one triad with every other node.
    for name, digit, pairs in (("102", 0, both_ways.nnz // 2), ("012", 1, one_way.nnz)):
        n[name] = pairs * (net.n_nodes - 2) - sum(int(other[digit]) * n[other] for other in n)
    n["003"] = comb(net.n_nodes, 3) - sum(n.values())
    return pd.Series(n, name="count").rename_axis("triad")

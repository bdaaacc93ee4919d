"""The triad census: how often each pattern of edges among three nodes occurs."""

from itertools import product
from math import comb

import pandas as pd

from tnull_lite.engine.triangles import IN, MUTUAL, OUT, count_by_links
from tnull_lite.network.growing import GrowingNetwork

TRIADS = pd.Index(
    "003 012 102 021D 021U 021C 111D 111U 030T 030C 201 120D 120U 120C 210 300".split(),  # noqa: SIM905
    name="triad",
)
# A triangle is known by its mutual pairs, and its highest and lowest outdegree minus indegree.
TRIANGLES = {
    (0, 2, -2): "030T",
    (0, 0, 0): "030C",
    (1, 2, -1): "120D",
    (1, 1, -2): "120U",
    (1, 1, -1): "120C",
    (2, 1, -1): "210",
    (3, 0, 0): "300",
}


def triad_census(net: GrowingNetwork) -> pd.Series:
    """Count the sets of three nodes by their pattern of edges, as networkx's `triadic_census` does.

    The digits of a name count the pairs that are linked both ways, one way and not at all. A
    letter tells apart Down, Up, Chain or Cycle, and Transitive; "030T" is the feed-forward loop.
    An undirected edge counts as a link both ways.

    Only triangles are searched for. The rest follows from the degrees, so a hub costs little.

    Examples
    --------
    >>> net = tn.grow(500)
    >>> bool(triad_census(net)["030T"] == tn.feed_forward_loops(net))
    True
    """
    closed, degrees = count_by_links(*net.arcs(), net.n_nodes)
    n = dict.fromkeys(TRIADS, 0)
    flow = {OUT: 1, IN: -1, MUTUAL: 0}
    for uv, uw, vw in product(flow, repeat=3):
        surplus = flow[uv] + flow[uw], flow[vw] - flow[uv], -flow[uw] - flow[vw]
        name = TRIANGLES[(uv, uw, vw).count(MUTUAL), max(surplus), min(surplus)]
        n[name] += int(closed[uv, uw, vw])

    # Two links at one node make an open triad, unless they are a corner of a triangle.
    out, in_, mutual = degrees[OUT], degrees[IN], degrees[MUTUAL]
    n["021D"] = int(out @ (out - 1)) // 2 - n["030T"] - n["120D"]
    n["021U"] = int(in_ @ (in_ - 1)) // 2 - n["030T"] - n["120U"]
    n["021C"] = int(out @ in_) - n["030T"] - 3 * n["030C"] - n["120C"]
    n["111D"] = int(mutual @ in_) - 2 * n["120D"] - n["120C"] - n["210"]
    n["111U"] = int(mutual @ out) - 2 * n["120U"] - n["120C"] - n["210"]
    n["201"] = int(mutual @ (mutual - 1)) // 2 - n["210"] - 3 * n["300"]
    # Each link is in one triad with every other node.
    for name, digit, links in (("102", 0, int(mutual.sum()) // 2), ("012", 1, int(out.sum()))):
        n[name] = links * (net.n_nodes - 2) - sum(int(other[digit]) * n[other] for other in n)
    n["003"] = comb(net.n_nodes, 3) - sum(n.values())
    return pd.Series(list(n.values()), TRIADS, name="count")

"""Scores of nodes, each a Series in the order of `net.nodes`, and how well two scores agree.

In an undirected network, an edge counts as a citation in both directions. Scores within 1e-12 of
each other, relatively, count as equal, because they differ only by rounding.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tnull_lite.engine import pagerank as walk
from tnull_lite.engine import ranks, rescaling
from tnull_lite.errors import InputError
from tnull_lite.network.alignment import by_id, by_node
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.settings import Settings

METRICS = pd.Index(["indegree", "PageRank", "rescaled indegree", "rescaled PageRank"])


def indegree(net: GrowingNetwork) -> pd.Series:
    """Count the citations that each node receives. Every event counts."""
    return pd.Series(np.bincount(net.arcs()[1], minlength=net.n_nodes), net.ids, name="indegree")


def outdegree(net: GrowingNetwork) -> pd.Series:
    """Count the references that each node makes. Every event counts."""
    return pd.Series(np.bincount(net.arcs()[0], minlength=net.n_nodes), net.ids, name="outdegree")


def h_index(net: GrowingNetwork) -> pd.Series:
    """Find the largest h such that h of a node's citers have an indegree of h or more.

    Among events, each linked pair counts once.
    """
    n, (source, target) = net.n_nodes, net.simple().arcs()
    degree = np.bincount(target, minlength=n)
    # One sort lists the citers of each node in turn, from the least cited to the most.
    node, citer_degree = np.divmod(np.sort(target * n + degree[source]), max(n, 1))
    rank = np.cumsum(degree)[node] - np.arange(len(node))
    return pd.Series(np.bincount(node[citer_degree >= rank], minlength=n), net.ids, name="H-index")


def pagerank(net: GrowingNetwork, alpha: float = 0.5) -> pd.Series:
    """Solve Eq. 5: the share of its time that a random reader spends at each node.

    The reader follows a random reference with probability `alpha`, and otherwise, or if there is
    none, starts again at a random node. So a node's score is a constant, plus `alpha` times the
    sum of score / outdegree over its citers. The constant makes the scores sum to 1.
    Every event counts as a reference.

    Examples
    --------
    >>> round(float(tn.pagerank(tn.grow(500)).sum()), 12)
    1.0
    """
    alpha = Settings.checked(alpha=alpha).alpha
    return pd.Series(walk.pagerank(*net.arcs(), net.birth, alpha), net.ids, name="PageRank")


def rescale(net: GrowingNetwork, scores: ArrayLike, window: int = 1000) -> pd.Series:
    """Compare each score with those of nodes of similar age (Eqs. 6 and 7).

    The result is (score - mean) / standard deviation, both taken over the node's window.

    Parameters
    ----------
    net : GrowingNetwork
        It gives the order of age.
    scores : Series or array
        A Series is aligned by id. An array is in the order of `net.nodes`.
    window : int
        A node is compared with the `window + 1` nodes centred on it, itself included. At either
        end the window shifts inward. A node whose window is constant gets 0.

    Examples
    --------
    >>> net = tn.grow(500)
    >>> bool(abs(tn.rescale(net, tn.indegree(net), window=100).mean()) < 0.1)
    True
    """
    window = min(Settings.checked(window=window).window, net.n_nodes)
    values = by_node(net, scores).to_numpy(float, copy=True, na_value=np.nan)
    if values.shape != (net.n_nodes,) or not np.isfinite(values).all():
        raise InputError(f"rescale needs a finite score for each of the {net.n_nodes:,} nodes.")
    return pd.Series(rescaling.rescale(values, window), net.ids, copy=False)


def centralities(net: GrowingNetwork, window: int = 1000, alpha: float = 0.5) -> pd.DataFrame:
    """Return the paper's four metrics: indegree, PageRank, and both rescaled. Events count.

    Examples
    --------
    >>> list(tn.centralities(tn.grow(500)))
    ['indegree', 'PageRank', 'rescaled indegree', 'rescaled PageRank']
    """
    plain = [indegree(net), pagerank(net, alpha)]
    rescaled = [rescale(net, scores, window) for scores in plain]
    return pd.DataFrame(np.stack(plain + rescaled).T, net.ids, METRICS, copy=False)


@dataclass(frozen=True)
class Centralities:
    """`centralities` with its settings filled in: a metric for `identification_rate`.

    It gives the same rates as a function that calls `centralities`, many times as fast, because
    it can rank all snapshots in a few walks over the edges.

    Examples
    --------
    >>> tn.identification_rate(tn.grow(500), tn.Centralities(window=100), ages=[1, 5]).shape
    (2, 4)
    """

    window: int = 1000
    alpha: float = 0.5

    def __call__(self, net: GrowingNetwork) -> pd.DataFrame:
        return centralities(net, self.window, self.alpha)


def correlations(scores: pd.DataFrame) -> pd.DataFrame:
    """Return Pearson's r and `kendall_tau` for each pair of columns, or NaN if one is constant.

    Examples
    --------
    >>> tn.correlations(pd.DataFrame({"a": [1, 2, 3], "b": [1, 3, 2]})).round(2)
              Pearson  Kendall
    a with b      0.5     0.33
    """
    columns = scores.to_numpy(float).T
    if not np.isfinite(columns).all():
        raise InputError("A correlation needs a finite score for every node in every column.")
    pairs = list(combinations(range(len(columns)), 2))
    names = [f"{a} with {b}" for a, b in combinations(scores.columns, 2)]
    return pd.DataFrame(ranks.correlate(columns, pairs), names, ["Pearson", "Kendall"])


def kendall_tau(x: ArrayLike, y: ArrayLike) -> float:
    """Return Kendall's tau-b, from -1 to 1. Two Series are aligned by id.

    It counts the pairs of nodes that x and y put in the same order, less those that they put in
    opposite orders, over the root of (pairs not tied in x) × (pairs not tied in y).

    Examples
    --------
    >>> tn.kendall_tau([1, 2, 2, 3], [0.1, 0.1 + 0.2, 0.3, 0.5])
    1.0
    """
    if len(np.asarray(x)) != len(np.asarray(y)):
        raise InputError("Kendall's tau needs two scores for each node, but the lengths differ.")
    if isinstance(x, pd.Series):
        y = by_id(x.index, y)
    return float(correlations(pd.DataFrame({"x": x, "y": y}))["Kendall"].iloc[0])

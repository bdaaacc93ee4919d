"""Scores of nodes, each a Series in the order of `net.nodes`, and how well two scores agree.

In an undirected network, an edge counts as a citation in both directions. Scores within 1e-12 of
each other, relatively, count as equal, because they differ only by rounding.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tnull_lite.engine import ranks, scoring
from tnull_lite.engine.arrays import count, group_by
from tnull_lite.engine.snapshots import Snapshots
from tnull_lite.errors import InputError
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.settings import Settings

METRICS = pd.Index(["indegree", "PageRank", "rescaled indegree", "rescaled PageRank"])


def indegree(net: GrowingNetwork) -> pd.Series:
    """Count the citations that each node receives."""
    return pd.Series(count(net.arcs()[1], net.n_nodes), net.ids, name="indegree", copy=False)


def outdegree(net: GrowingNetwork) -> pd.Series:
    """Count the references that each node makes."""
    return pd.Series(count(net.arcs()[0], net.n_nodes), net.ids, name="outdegree", copy=False)


def h_index(net: GrowingNetwork) -> pd.Series:
    """Find the largest h such that h of a node's citers have an indegree of h or more."""
    source, target = net.arcs()
    citers = group_by(target, count(target, net.n_nodes)[source], net.n_nodes)
    return pd.Series(scoring.h_index(*citers), net.ids, name="H-index")


def pagerank(net: GrowingNetwork, alpha: float = 0.5) -> pd.Series:
    """Solve Eq. 5: the share of its time that a random reader spends at each node.

    The reader follows a random reference with probability `alpha`, and otherwise, or if there is
    none, starts again at a random node. So a node's score is a constant, plus `alpha` times the
    sum of score / outdegree over its citers. The constant makes the scores sum to 1.

    Examples
    --------
    >>> round(float(pagerank(tn.grow(500)).sum()), 12)
    1.0
    """
    alpha = Settings.checked(alpha=alpha).alpha
    values = scoring.pagerank(*net.arcs(), net.birth, alpha)
    return pd.Series(values, net.ids, name="PageRank", copy=False)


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
    >>> bool(abs(rescale(net, indegree(net), window=100).mean()) < 0.1)
    True
    """
    window = min(Settings.checked(window=window).window, net.n_nodes)
    if isinstance(scores, pd.Series) and scores.index is not net.ids:
        scores = scores.reindex(net.ids)
    values = np.array(scores, float)
    if values.shape != (net.n_nodes,) or not np.isfinite(values).all():
        raise InputError(f"rescale needs a finite score for each of the {net.n_nodes:,} nodes.")
    return pd.Series(scoring.rescale(values, window), net.ids, copy=False)


def centralities(net: GrowingNetwork, window: int = 1000, alpha: float = 0.5) -> pd.DataFrame:
    """Return the paper's four metrics: indegree, PageRank, and both rescaled.

    Examples
    --------
    >>> list(centralities(tn.grow(500)))
    ['indegree', 'PageRank', 'rescaled indegree', 'rescaled PageRank']
    """
    valid, (source, target) = Settings.checked(window=window, alpha=alpha), net.arcs()
    citations = count(target, net.n_nodes).astype(float)
    plain = [citations, scoring.pagerank(source, target, net.birth, valid.alpha)]
    rescaled = [scoring.rescale(scores, min(valid.window, net.n_nodes)) for scores in plain]
    return pd.DataFrame(np.stack(plain + rescaled).T, net.ids, METRICS, copy=False)


@dataclass(frozen=True)
class Centralities:
    """`centralities` with its settings filled in: a metric for `identification_rate`.

    It gives the same rates as a function that calls `centralities`, many times as fast, because
    it can rank all snapshots in a few walks over the edges.

    Examples
    --------
    >>> tn.identification_rate(tn.grow(500), Centralities(window=100), ages=[1, 5]).shape
    (2, 4)
    """

    window: int = 1000
    alpha: float = 0.5

    def __call__(self, net: GrowingNetwork) -> pd.DataFrame:
        return centralities(net, self.window, self.alpha)

    def in_top(
        self, net: GrowingNetwork, when: np.ndarray, node: np.ndarray, top: float
    ) -> np.ndarray:
        """Say by each metric whether `node[i]` was in the top of `net.until(when[i])`."""
        valid = Settings.checked(window=self.window, alpha=self.alpha, top=top)
        window = min(valid.window, net.n_nodes)
        past = Snapshots(net.arcs(), net.time, net.birth, when + 1e-9, node)  # as in `until`
        degree, rescaled_degree = past.credit(past.indegrees(), window, valid.top)
        rank, rescaled_rank = past.credit(past.pageranks(valid.alpha), window, valid.top)
        return np.column_stack((degree, rank, rescaled_degree, rescaled_rank))


def correlations(scores: pd.DataFrame) -> pd.DataFrame:
    """Return Pearson's r and `kendall_tau` for each pair of columns, or NaN if one is constant.

    Examples
    --------
    >>> correlations(pd.DataFrame({"a": [1, 2, 3], "b": [1, 3, 2]})).round(2)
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
    >>> kendall_tau([1, 2, 2, 3], [0.1, 0.1 + 0.2, 0.3, 0.5])
    1.0
    """
    return float(correlations(pd.DataFrame({"x": x, "y": y}))["Kendall"].iloc[0])

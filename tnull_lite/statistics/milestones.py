"""How early a metric finds the nodes that experts picked."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pandas as pd

from tnull_lite.engine.ranks import top_share
from tnull_lite.engine.rescaling import rescale
from tnull_lite.engine.snapshots import Snapshots
from tnull_lite.errors import InputError
from tnull_lite.network.alignment import by_node
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.settings import Settings
from tnull_lite.statistics.centralities import Centralities, centralities, pagerank

type Metric = Callable[[GrowingNetwork], pd.Series | pd.DataFrame | np.ndarray]


def identification_rate(
    net: GrowingNetwork, metric: Metric, ages: Iterable[float] | None = None, top: float = 0.01
) -> pd.Series | pd.DataFrame:
    """Return the share of milestones that a metric ranks in the top, by their age.

    Each milestone is ranked in the network as it stood that many years after its birth, and
    counts only at the ages that the data reaches. The metric sees every event.

    Parameters
    ----------
    net : GrowingNetwork
        A network with milestones.
    metric : callable
        From a network to its nodes' scores. If it returns a DataFrame of several, so does this.
        A node without a score ranks last. For the paper's four, `Centralities` is the fastest.
    ages : iterable of float, optional
        In years; by default 0 to 20.
    top : float
        The share of the nodes that counts as the top.

    Examples
    --------
    >>> list(tn.identification_rate(tn.grow(500), tn.pagerank, ages=[1, 5]).index)
    [1, 5]
    """
    return identified(net, metric, ages, top).groupby("age").mean()


def identified(
    net: GrowingNetwork, metric: Metric, ages: Iterable[float] | None = None, top: float = 0.01
) -> pd.Series | pd.DataFrame:
    """Say for each age and milestone whether the metric then ranked it in the top.

    It takes the parameters of `identification_rate`. Among N nodes the top has `top` × N places.
    A milestone earns (places - nodes that score higher) / nodes that score the same, kept within
    0 and 1. An age that the data does not reach has no row.
    """
    ids = net.milestones
    if ids.empty:
        raise InputError("The network has no milestones to identify.")
    if not callable(metric):
        raise InputError("metric must be a function, such as tn.pagerank, to score each snapshot.")
    top = Settings.checked(top=top).top
    years = np.array(range(21) if ages is None else list(ages))
    if not (years >= 0).all():
        raise InputError("An age cannot be negative.")
    cases = pd.MultiIndex.from_product([years, ids], names=["age", "id"])
    node = np.tile(net.positions(ids), len(years))
    when = (net.birth[node] + np.repeat(years, len(ids))).round(10)
    reached = when <= net.time.max(initial=net.birth[-1]) + 1e-9
    cases, node, when = cases[reached], node[reached], when[reached]

    scores = metric(net)
    rows_at = dict(sorted(pd.Series(when).groupby(when).indices.items()))
    credit = np.empty((len(cases), np.shape(scores)[1] if np.ndim(scores) == 2 else 1))
    snapshots = _scores_at(np.array(list(rows_at)), net, metric)
    for rows, columns in zip(rows_at.values(), snapshots, strict=True):
        for k, column in enumerate(columns):
            credit[rows, k] = top_share(column, top, node[rows])
    if isinstance(scores, pd.DataFrame):
        return pd.DataFrame(credit, cases, scores.columns)
    return pd.Series(credit[:, 0], cases)


def _scores_at(times: np.ndarray, net: GrowingNetwork, metric: Metric) -> Iterator[Iterable]:
    """Yield each snapshot's columns of scores. The paper's metrics need no snapshot to be built."""
    metric = Centralities() if metric is centralities else metric
    if metric is pagerank or type(metric) is Centralities:
        snapshots = Snapshots(net.arcs(), net.time, net.birth, times + 1e-9)  # as in `until`
    if metric is pagerank:
        yield from zip(snapshots.pageranks(Centralities.alpha))
    elif type(metric) is Centralities:
        window = min(int(metric.window), net.n_nodes)
        for k, p in zip(
            snapshots.indegrees(), snapshots.pageranks(float(metric.alpha)), strict=True
        ):
            yield k, p, rescale(k, window), rescale(p, window)
    else:
        for past in map(net.until, times):
            scores = by_node(past, metric(past)).to_numpy(float, na_value=np.nan)
            columns = np.array(scores.T, order="C", ndmin=2)
            yield np.nan_to_num(columns, copy=False, nan=-1e300, posinf=1e300, neginf=-1e300)
